"""The control panel, in the order of thought: scheme, features, training, and what comes of them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from ...core.schemes import SCHEMES
from ...core.settings import CLASS_NAME, SETTINGS
from ..panel import Panel
from ..store import Store
from ..widgets import Segmented, label, scrolling, stack
from .badge import Badge
from .conventions import Conventions
from .discriminants import Discriminants
from .features import Features
from .fields import SettingRow
from .rules import Rules

WIDTH = 264


class Controls(Panel):
    gives_way = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.scheme = Segmented(2)
        self.scheme.chosen.connect(lambda scheme: store.try_to_set(scheme=scheme))
        self.rows: dict[str, SettingRow] = {}  # made when they are first shown, as most windows never need them
        self._schemes = stack(self.scheme, spacing=5)
        self.features, self.rules, self.conventions = Features(store), Rules(store), Conventions(store)
        self.discriminants, self.badge = Discriminants(store), Badge(store)
        sections: list[QWidget | QBoxLayout] = [
            _section("SCHEME", self._schemes),
            _section("FEATURES", self.features),
            _section("TRAINING", self.rules, self.conventions, spacing=0),
            self.discriminants,
            self.badge,
        ]
        area = scrolling(stack(*sections, "stretch", spacing=11, margins=(0, 2, 0, 0)))
        if content := area.widget():
            content.setFixedWidth(WIDTH - 10)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(stack(area))
        self.setFixedWidth(WIDTH)

    def refresh(self) -> None:
        store, data, training = self.store, self.store.document.data, self.store.trainer.training
        run = training and (training.scheme.symbols, training.rate_words(store.style))
        if not self.differs("settings", store.settings, data.classes, data.features, len(data), run, store.theme):
            return
        tips = {name: scheme.help for name, scheme in SCHEMES.items()}
        self.scheme.show_choices(SETTINGS["scheme"].kind.choices, store.settings.scheme, tips)
        named = len(data.classes) > 2 or store.settings.positive or store.settings.negative
        defaults = {
            "positive": "the first class",
            "negative": "the rest" if store.settings.positive else "the second class",
        }
        for name in ("positive", "negative", "decision"):
            shown = SETTINGS[name].applies(store.settings) and bool(named or SETTINGS[name].kind is not CLASS_NAME)
            if shown and name not in self.rows:
                self.rows[name] = SettingRow(store, SETTINGS[name])
                self._schemes.addWidget(self.rows[name])
            if row := self.rows.get(name):
                row.refresh(defaults.get(name, ""))
                row.setVisible(shown)
        for part in (self.features, self.rules, self.conventions):
            part.refresh()


def _section(title: str, *parts: QWidget | QBoxLayout, spacing: int = 5) -> QBoxLayout:
    return stack(label(title, "heading"), stack(*parts, spacing=spacing), spacing=5)
