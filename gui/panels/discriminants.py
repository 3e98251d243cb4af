"""The discriminants that the canvas shows: trained, or typed and dragged by hand."""

import re
from contextlib import suppress
from functools import partial

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from ...core import by_hand
from ...core.errors import InputError
from ...core.explain.working import discriminant
from .. import typeset
from ..field import Field
from ..panel import Panel
from ..sheet import Sheet
from ..store import Store
from ..typeset import Pen
from ..widgets import Choice, Segmented, button, holding, label, stack

MOST_SHOWN, ROOM = 6, 204  # fields, and the pixels for text in each
MODES = {"trained": "Trained", "hand": "By hand"}
TIPS = {
    "trained": "The weights at this step of training",
    "hand": "Weights that you type or drag; training never changes them",
}


class Formula(Field):
    """Rounded for reading, and in full for editing."""

    def __init__(self, store: Store, commit: partial[None]) -> None:
        super().__init__("Discriminant", commit)
        self.store, self.place = store, 0
        self.setToolTip("Type a formula such as 10x1 - x2 - 10, or a list of weights")
        self.entered.connect(self.show_weights)

    def show_weights(self) -> None:
        store, classifier = self.store, self.store.classifier
        if self.isModified():
            return
        if classifier and self.hasFocus():
            with suppress(InputError):
                classifier = by_hand.taken(store.document, classifier).by_hand
        style = None if self.hasFocus() else store.style
        text = by_hand.as_typed(classifier, self.place, style) if classifier else ""
        while (
            style
            and typeset.width(text, Pen()) > ROOM
            and (shorter := re.fullmatch(r"(.+) [+−] .*[^…]( …)?", text[:80]))
        ):
            text = shorter[1] + " …"  # a whole term at a time, as part of a number would mislead
        self.show_value(text, "such as 2x₁ − x₂ + 1")

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.store.classifier:
            surfaces = self.store.classifier.scheme.surfaces
            self.store.choose(
                surface=next((k for k, s in enumerate(surfaces) if s.plus == self.place), self.store.surface)
            )
        self.show_weights()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.show_weights()


class Discriminants(Panel):
    gives_way = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.mode, self.others = Segmented(2), Choice("Discriminants", "Which of them are listed")
        self.mode.chosen.connect(lambda mode: store.attempt(partial(self.switch, mode == "hand")))
        self.others.chosen.connect(self._show_from)
        self.fields, self._names, self._rows = list[Formula](), list[QLabel](), list[QWidget]()
        self._list, self._first = stack(spacing=4), 0
        self._add_field()
        self.in_full = Sheet(store, 12, centred=False)  # the chosen one, if it is too long for its field
        self.train = button("Train from here", "offer", "Take these weights as the start of a run")
        self.train.clicked.connect(lambda: store.attempt(self.train_from_here))
        heading = stack(label("DISCRIMINANT", "heading"), "stretch", self.mode, across=True)
        self.mode.setFixedWidth(134)
        self.setLayout(stack(heading, self.others, self._list, self.in_full, self.train, spacing=4))

    def switch(self, to_hand: bool) -> None:
        if to_hand != self.store.document.is_by_hand:
            self.store.edit(partial(by_hand.show, shown=self.store.classifier) if to_hand else by_hand.show_trained)

    def train_from_here(self) -> None:
        self.store.edit(by_hand.train_from_here)
        self.store.seek(0)

    def _add_field(self) -> None:
        self.fields.append(field := Formula(self.store, partial(self._enter, len(self.fields))))
        self._names.append(name := label())
        name.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._rows.append(holding(stack(stack(name, field, across=True, spacing=3), field.reason, spacing=2)))
        self._list.addWidget(self._rows[-1])

    def _enter(self, row: int, text: str) -> None:
        self.store.edit(by_hand.type_in, self.store.classifier, self.fields[row].place, text)

    def _show_from(self, first: int) -> None:
        self._first = first
        self.refresh()

    def refresh(self) -> None:
        store, classifier, is_by_hand = self.store, self.store.classifier, self.store.document.is_by_hand
        symbols = classifier.scheme.symbols if classifier else ("g",)
        self._first = self._first if self._first < len(symbols) else 0
        if self.differs("shape", symbols, self._first, is_by_hand, bool(store.trainer.training)):
            self.mode.show_choices(MODES, "hand" if is_by_hand else "trained", TIPS)
            self.train.setVisible(is_by_hand and store.trainer.training is not None)
            pages = {
                k: f"{symbols[k]} to {symbols[k : k + MOST_SHOWN][-1]}" for k in range(0, len(symbols), MOST_SHOWN)
            }
            self.others.show_choices(pages, self._first)
            self.others.setVisible(len(pages) > 1)
            while len(self.fields) < min(len(symbols), MOST_SHOWN):
                self._add_field()
            for place, (row, name, field) in enumerate(
                zip(self._rows, self._names, self.fields, strict=True), self._first
            ):
                field.place = min(place, len(symbols) - 1)
                row.setVisible(place < len(symbols))
                name.setText(f"{symbols[field.place]} =")
                field.setAccessibleName(symbols[field.place])
        if self.differs("formula", store.document.settings, symbols, store.style):
            self.in_full.least_height = 0
        if self.differs("weights", classifier, self._first, store.style, store.surface):
            for field in self.fields[: len(symbols) - self._first]:
                field.show_weights()
            long = self.in_full.least_height or any(field.text().endswith("…") for field in self.fields[: len(symbols)])
            chosen = classifier.scheme.surfaces[store.surface].plus if classifier else 0
            self.in_full.show_blocks([discriminant(classifier, chosen, most=20)] if classifier and long else [])
            self.in_full.least_height = self.in_full.height()
