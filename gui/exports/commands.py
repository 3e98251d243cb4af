"""The File menu's exports. Each shows the state that the window shows."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from ...core.errors import InputError, quoted
from ...core.formats import csv_tables, exports, files
from ..dialogs import choose_file, complain
from ..tasks import BLINK, in_background, in_slices
from .figure import Figure

if TYPE_CHECKING:
    from ..window import Window

PICTURES = {".png": "PNG image", ".svg": "SVG drawing", ".pdf": "PDF document"}
FAILED = "Nothing was exported."


def _choose(window: Window, what: str, kinds: dict[str, str], write: Callable[[Path], None]) -> None:
    def chosen(path: Path) -> None:
        if window.files.source and path.exists() and path.samefile(window.files.source):
            complain(
                window, FAILED, f"{quoted(path.name)} is the file that was opened, which an export never replaces."
            )
        else:
            write(path)

    choose_file(window, f"Export {what}", window.files.folder / f"{window.files.stem} {what}", kinds, chosen)


def _view(window: Window, main: bool = True) -> QWidget:
    """The canvas and the secondary view can change places."""
    if secondary := main == window.enlarged:
        window.show_side(window.store.side)
    else:
        window.reveal(window.canvas)
    return (secondary and window.side.view) or window.canvas


def figure(window: Window, main: bool) -> None:
    view = _view(window, main)

    def write(path: Path) -> None:
        content = Figure(view, window.store).drawn(path.suffix.lower())
        in_background(window, "Writing", lambda: files.write_atomically(path, [content()]), None, FAILED, BLINK)

    _choose(window, getattr(view, "title", "canvas").lower(), PICTURES, write)


def copy_image(window: Window) -> None:
    QGuiApplication.clipboard().setImage(Figure(_view(window), window.store).image())


def animation(window: Window) -> None:
    from . import animation

    def write(path: Path) -> None:
        def encode(pictures: list[Any]) -> None:
            in_background(
                window, "Writing", lambda: files.write_atomically(path, [animation.encoded(pictures)]), failure=FAILED
            )

        window.player.pause()
        in_slices(window, "Drawing the frames", animation.frames(_view(window), window.store), encode)

    _choose(window, "run", {".gif": "Animated GIF"}, write)


def text(window: Window, what: str) -> None:
    """One of `exports.TABLES` or `exports.SHEETS`."""
    store, kinds = (
        window.store,
        {".csv": "CSV table"} if what in exports.TABLES else {".md": "Markdown", ".tex": "LaTeX"},
    )

    def write(path: Path) -> None:
        data, shown = store.document.data, store.tally and exports.Shown(store.tally, store.frame, store.style)

        def work() -> None:
            if what != "points" and not shown:
                raise InputError(store.trainer.refusal)
            exports.write(
                path,
                exports.pieces(what, path.suffix.lower(), shown)
                if shown and what != "points"
                else csv_tables.points(data),
            )

        in_background(window, "Writing", work, failure=FAILED)

    _choose(window, what, kinds, write)
