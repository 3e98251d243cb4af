"""The fold of settings in which courses differ."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ...core import edits
from ...core.kinds import as_text
from ...core.notation import typed_list
from ...core.settings import SETTINGS
from ...core.terms import BIAS_STYLES
from ..field import Field
from ..store import Store
from ..widgets import Choice, Fold, button, holding, stack
from .fields import Row, SettingRow

MOST_STARTS, MOST_MARGINS = 15, 200  # beyond these, they are typed as one list
PLACEHOLDERS = {"tolerance": "none", "max_steps": "automatic"}
FOLDED = [setting for setting in SETTINGS.values() if setting.section == "conventions"]


def changes(store: Store) -> int:
    """How many conventions differ from the defaults."""
    settings = store.settings
    own = sum(each.applies(settings) and getattr(settings, each.name) != each.default for each in FOLDED)
    return own + isinstance(settings.margin, tuple) + (store.document.terms.bias_style != "first")


class Conventions(Fold):
    """Its fields are a third of the window's widgets, so they are made only when it is first opened."""

    def __init__(self, store: Store) -> None:
        self._body = stack()
        super().__init__("Course conventions", holding(self._body), "The settings in which books and courses differ")
        self.store = store
        self.fields: ConventionFields | None = None
        self.heading.toggled.connect(self.refresh)

    def refresh(self) -> None:
        self.show_note(f"{count} changed" if (count := changes(self.store)) else "")
        if self.heading.isChecked():
            if not self.fields:
                self.fields = ConventionFields(self.store)
                self._body.addWidget(self.fields)
                self.fields.show()
            self.fields.refresh()


class ConventionFields(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.rows = [SettingRow(store, setting) for setting in FOLDED]
        self.bias = Choice("Bias")
        self.bias.chosen.connect(self._choose_bias)
        self.margins = Field("Margins by row", lambda text: store.set(margin=text or None))
        self._margins = Row("b by row", self.margins, "A margin for each row, in order")
        self.starts: list[tuple[Row, Field]] = []
        self._starts = stack()
        self.reset = button("Back to the defaults", "offer", "Undo every change of convention")
        self.reset.clicked.connect(self._reset)
        bias = Row("Bias", self.bias, "Where the constant stands in y, and whether it is 1 or −1")
        self.setLayout(stack(bias, self._margins, self._starts, *self.rows, self.reset))

    def refresh(self) -> None:
        document, settings = self.store.document, self.store.settings
        for row in self.rows:
            row.refresh(PLACEHOLDERS.get(row.setting.name, ""))
        self.bias.show_choices({style: style for style in BIAS_STYLES}, document.terms.bias_style)
        by_row = isinstance(settings.margin, tuple)
        self._margins.setVisible(
            settings.rule == "mse" and not document.why_dormant("margin") and 0 < len(document.data) <= MOST_MARGINS
        )
        self.margins.show_value(
            as_text(settings.margin if by_row else (settings.margin,) * min(len(document.data), MOST_MARGINS))
        )
        self._show_starts()
        self.reset.setVisible(bool(changes(self.store)))

    def _show_starts(self) -> None:
        training = self.store.trainer.training
        symbols = training.scheme.symbols if training and self.store.settings.algorithm.iterative else ()
        symbols = symbols if 1 < len(symbols) <= MOST_STARTS else ()
        while len(self.starts) < len(symbols):
            field = Field("Start", partial(self._enter_start, len(self.starts)))
            self.starts.append((Row("Start", field, "The first weights of this discriminant"), field))
            self._starts.addWidget(self.starts[-1][0])
        for place, (row, field) in enumerate(self.starts):
            row.setVisible(place < len(symbols))
            if place < len(symbols):
                row.title.setText(f"Start a{symbols[place][1:]}")
                field.setAccessibleName(row.title.text())
                field.show_value(typed_list(self.store.document.start[place]))

    def _enter_start(self, place: int, text: str) -> None:
        self.store.edit(edits.set_one_start, place, text)

    def _choose_bias(self, style: str) -> None:
        self.store.try_to_set(terms=self.store.document.terms.with_bias(style).setting)

    def _reset(self) -> None:
        values: dict[str, object] = {row.setting.name: None for row in self.rows}
        if isinstance(self.store.settings.margin, tuple):
            values["margin"] = None
        self.store.try_to_set(terms=self.store.document.terms.with_bias("first").setting, **values)
