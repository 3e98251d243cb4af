"""Figures for the command line, from views that are never on a screen."""

from collections.abc import Generator
from pathlib import Path
from time import sleep

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from ...core.errors import InputError, at, unknown
from ...core.formats import files
from ...core.formats.experiment import Opened
from ..panels.side import FIGURES, VIEWS
from ..store import Store
from ..theme import LIGHT
from ..views.canvas import Canvas
from .figure import Figure


def draw(opened: Opened, out: Path, name: str, size: tuple[int, int]) -> None:
    if name not in ("canvas", *FIGURES):
        with at("--view"):
            raise unknown("view", name, ["canvas", *FIGURES])
    holder = QWidget()
    holder.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    holder.setStyleSheet(LIGHT.style_sheet())
    store = Store(LIGHT, holder)
    canvas = Canvas(store)
    view = canvas if name == "canvas" else VIEWS[name](store)
    try:
        for part in (canvas, view):
            part.setParent(holder)
            part.resize(*size)
        holder.show()
        store.open(opened.document, opened.view)
        canvas.restore(opened.view)
        store.choose(side=name if name in VIEWS else store.side)
        _settle(holder)
        if not store.classifier and (name != "canvas" or len(store.document.classes) > 1):
            raise InputError(store.trainer.refusal)
        files.write_atomically(out, [_encoded(view, store, out.suffix.lower())])
    finally:
        store.close()
        holder.hide()
        holder.deleteLater()
        QApplication.sendPostedEvents(holder, QEvent.Type.DeferredDelete)


def _encoded(view: QWidget, store: Store, suffix: str) -> bytes:
    if suffix != ".gif":
        return Figure(view, store).drawn(suffix)()
    from . import animation

    return animation.encoded(_result(animation.frames(view, store), view))


def _result[Result](slices: Generator[float, None, Result], view: QWidget) -> Result:
    try:
        while True:
            next(slices)
            _settle(view.window())
    except StopIteration as end:
        return end.value


def _settle(holder: QWidget) -> None:
    """Wait for training and whatever else runs in the background."""
    QApplication.processEvents()
    while any(timer.isActive() for timer in holder.findChildren(QTimer)):
        sleep(0.002)
        QApplication.processEvents()
