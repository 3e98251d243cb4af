"""Marks a typed answer, or a table of steps from the clipboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication

from ...core.errors import InputError
from ...core.explain.blocks import Name, Text, text
from ...core.teaching.answers import Answer
from ...core.teaching.marking import Marked, MarkedTable, mark, mark_table
from ..field import Field
from ..sheet import ScrollingSheet, Sheet
from ..store import Store
from ..tasks import in_background
from ..widgets import button, stack
from .practice import SEVERAL_LISTS
from .secondary import Secondary

HINT = "Type a final answer, in the order of the terms. Or copy a table whose rows end with the weights, and paste it."


class Marking(Secondary):
    title, asks = "Marking", True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.sheet, self.field, paste = (
            Sheet(store, gap=4),
            Field("Answer", self._enter, keeps_focus=True, tip="Your final weights, then Enter"),
            button("Paste a table", "offer", "Mark the table of steps on the clipboard"),
        )
        self.field.returnPressed.connect(self._mark_again)
        store.opened.connect(partial(self.field.show_value, ""))
        paste.clicked.connect(self._paste)
        self.arrange(stack(self.field, self.field.reason, ScrollingSheet(self.sheet), spacing=4), paste)

    def refresh(self) -> None:
        if self.differs("document", self.store.document.data, self.store.document.settings):
            self.sheet.show_blocks([text(HINT, tone="quiet")])
            self.store.marked = None
        if self.differs("style", self.store.style):
            self.sheet.show_blocks(self.sheet.blocks)
        several = self.store.classifier and len(self.store.classifier.weights) > 1
        self.field.setPlaceholderText(SEVERAL_LISTS if several else "such as 11/3, -4/3, -0.67")

    def _enter(self, entry: str) -> None:
        if not self.store.trainer.training:
            raise InputError(self.store.trainer.refusal)
        Answer.read([entry], self.store.document.start.shape)  # so that a mistake is marked in the field
        self.field.show_value(entry)
        self._mark(partial(mark, self.store.document, [entry]), self._show_answer)

    def _mark_again(self) -> None:
        if self.field.text() and not self.field.isModified():
            self.field.enter(self.field.text())

    def _paste(self) -> None:
        self.field.abandon()  # or it would be marked too
        table = QGuiApplication.clipboard().text()
        self._mark(partial(mark_table, self.store.document, table, self.store.problem), self._show_table)

    def _mark[Result](self, work: Callable[[], Result], show: Callable[[Result], None]) -> None:
        def refuse(error: InputError) -> None:
            self.sheet.show_blocks([Text((Name(str(error), most=300),), "bad")])

        self.store.sought.emit(None)  # so that the model's own line is the one on the canvas
        in_background(self.window(), "Marking", work, show, refuse)

    def _show_answer(self, marked: Marked) -> None:
        self.store.choose(marked=marked.answer)
        self.sheet.show_blocks(marked.verdict)
        in_background(self.window(), "Trying other settings", lambda: marked.blocks, self.sheet.show_blocks)

    def _show_table(self, marked: MarkedTable) -> None:
        self.store.choose(marked=None)
        self.sheet.show_blocks(marked.blocks)
