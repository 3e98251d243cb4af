"""The choice of rule and method, with the update typeset."""

from PySide6.QtWidgets import QWidget

from ...core.explain.blocks import Block, Math, text
from ...core.rules import RULES
from ...core.settings import SETTINGS
from ..sheet import Sheet
from ..store import Store
from ..widgets import Fold, Segmented, holding, stack
from .fields import SettingRow


class Rules(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.rule, self.method = Segmented(3), Segmented(3)
        self.more_rules, self.more_methods = Segmented(2), Segmented(2)
        self.update_formula, self.lacking = Sheet(store, 13, gap=0), Sheet(store, 12)
        for choice in (self.rule, self.more_rules):
            choice.chosen.connect(lambda rule: store.try_to_set(rule=rule))
        self.method.chosen.connect(lambda method: store.try_to_set(method=method))
        self.more_methods.chosen.connect(self._choose_further)
        self.rows = {name: SettingRow(store, SETTINGS[name]) for name in ("rate", "margin", "start")}
        self.more = Fold(
            "More rules", holding(stack(self.more_rules, self.more_methods, self.lacking)), "Beyond the usual three"
        )
        formula = holding(stack(self.update_formula, margins=(4, 7, 4, 5)), "formula")
        self.setLayout(stack(self.rule, self.method, formula, *self.rows.values(), self.more, spacing=5))

    def refresh(self) -> None:
        store, settings, training = self.store, self.store.settings, self.store.trainer.training
        rule, tips = RULES[settings.rule], {name: r.help for name, r in RULES.items()}
        for choice, further in ((self.rule, False), (self.more_rules, True)):
            choice.show_choices({n: r.label for n, r in RULES.items() if r.further == further}, settings.rule, tips)
        usual = {name: m.label for name, m in rule.methods.items() if not m.further}
        updates = {name: m.update for name, m in rule.methods.items()} | {"optimal": "η = ‖∇J‖² / ∇JᵀH∇J"}
        self.method.show_choices(usual, settings.method, updates)
        self.method.setVisible(len(usual) > 1)
        others = {"optimal": "Optimal rate"} if any(m.optimal for m in rule.methods.values()) else {}
        others |= {name: m.label for name, m in rule.methods.items() if m.further}
        current = "optimal" if settings.rate == "optimal" else settings.method
        self.more_methods.show_choices(others, current, updates)
        self.more_methods.setVisible(bool(others))
        self.more.show_note(rule.label if rule.further else others.get(str(current), ""))
        self.lacking.show_blocks(self._lacking())
        self.update_formula.show_blocks([Math((line,)) for line in settings.update])
        rate = training.rate_words(store.style) if training and settings.rate == "auto" else ""
        self.rows["rate"].refresh(f"auto: {rate.removeprefix('the ')}" if rate else "auto")
        self.rows["margin"].refresh()
        self.rows["start"].refresh()

    def _lacking(self) -> list[Block]:
        reasons = dict.fromkeys(RULES[self.store.settings.rule].lacks.values())
        return [text("No optimal rate and no Newton’s method here: {}.", reason, tone="quiet") for reason in reasons]

    def _choose_further(self, name: str) -> None:
        if name != "optimal":
            self.store.try_to_set(method=name)
        else:
            self.store.try_to_set(method="batch", rate=None if self.store.settings.rate == name else name)
