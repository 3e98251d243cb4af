"""The Edit menu's commands that ask something first, or take it from the clipboard."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from ..core import edits, generators
from ..core.data import MOST_CLASSES
from ..core.document import Document
from ..core.errors import InputError, at
from ..core.formats import pasted
from ..core.formats.experiment import Opened
from ..core.formats.table import Table
from ..core.numbers import read_number, read_whole
from .dialogs import ColumnsDialog, Form
from .tasks import in_background

if TYPE_CHECKING:
    from .window import Window


def paste(window: Window) -> None:
    store, text = window.store, QGuiApplication.clipboard().text()
    before = store.history.current

    def use(result: Document | Table) -> None:
        if isinstance(result, Table):
            window.files.offer_table(result, None)
        else:
            store.commit(result)
            store.typed_in.emit()

    def refuse(error: InputError) -> None:
        store.choose(notice=f"Nothing was pasted. {error}")

    in_background(window, "Reading", lambda: pasted.paste(before, text, store.label), use, refuse)


def choose_columns(window: Window) -> None:
    def use(columns: list[str]) -> None:
        if set(columns) != set(window.store.document.data.features):
            opened = Opened(window.store.history.current).using(columns)
            window.store.commit(opened.document)
            window.store.choose(notice=" ".join(opened.notes))

    ColumnsDialog(window, window.store.document.data, use).open()


def split(window: Window) -> None:
    def use(texts: dict[str, str]) -> None:
        window.store.edit(edits.split, texts["Share of each class"], _whole(texts, "Seed", 0, 10**12))

    Form(window, "Hold out test rows", {"Share of each class": "25%", "Seed": "0"}, use).open()


def generate(window: Window) -> None:
    def use(texts: dict[str, str]) -> None:
        classes = _whole(texts, "Classes", 2, MOST_CLASSES)
        count, seed = _whole(texts, "Points", classes, generators.MOST_POINTS), _whole(texts, "Seed", 0, 10**12)
        with at("Noise"):
            if not 0 <= (noise := read_number(texts["Noise"])) <= 1000:
                raise InputError("it must lie between 0 and 1,000.")
        opened = Opened(generators.generate(texts["Shape"], count, float(noise), seed, classes))
        window.files.unless_unsaved(lambda: window.files.show(opened))

    fields = {"Shape": list(generators.SHAPES), "Points": "60", "Classes": "2", "Noise": "0.4", "Seed": "0"}
    Form(window, "Generate points", fields, use).open()


def _whole(texts: dict[str, str], name: str, least: int, most: int) -> int:
    with at(name):
        return read_whole(texts[name], least, most)
