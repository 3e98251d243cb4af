"""“This step”: its arithmetic, in the problem that is chosen."""

from dataclasses import replace

from ...core.explain.blocks import Block, Name, Text, text
from ...core.explain.working import discriminants, working
from ...core.notation import NUMBER_FORMS
from ..panel import Panel
from ..sheet import ScrollingSheet, Sheet
from ..store import Store
from ..widgets import Choice, Segmented, label, stack, with_role

FORM_TIPS = {
    "auto": "Short decimals stay decimals; other exact numbers are fractions while they are readable",
    "fractions": "Fractions wherever the arithmetic is exact",
    "decimals": "Decimals throughout",
}


class ThisStep(Panel):
    can_lag = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        with_role(self, "card")
        self.sheet, self._epsilon = Sheet(store), 0.01
        self.sheet.setAccessibleName("This step")
        self.sheet.epsilon_chosen.connect(self._choose_epsilon)
        self.problem = Choice("Surface")
        self.problem.setToolTip("The discriminant or boundary that is explained")
        self.problem.chosen.connect(lambda surface: store.choose(surface=surface))
        self.form, self.digits = Segmented(3), Choice("Digits")
        self.form.chosen.connect(lambda form: store.choose(style=replace(store.style, form=form)))
        self.digits.chosen.connect(lambda digits: store.choose(style=replace(store.style, digits=digits)))
        self.digits.setFixedWidth(88)
        self.digits.setToolTip("Decimal places")
        heading = stack(label("THIS STEP", "heading"), self.problem, across=True, spacing=12, margins=(0, 0, 8, 0))
        heading.setStretch(1, 1)
        numbers = stack(self.form, self.digits, across=True, margins=(0, 0, 8, 0))
        self.setLayout(stack(heading, ScrollingSheet(self.sheet), numbers, margins=(12, 10, 2, 8)))

    def refresh(self) -> None:
        store, frame = self.store, self.store.frame
        scheme = store.classifier.scheme if store.classifier else None
        if self.differs("choices", scheme and (scheme.contests, scheme.surfaces), store.surface, store.style):
            titles = scheme.surface_titles if scheme else ()
            self.problem.setVisible(len(titles) > 1)
            self.problem.show_choices(dict(enumerate(titles)), store.surface)
            self.form.show_choices({form: form.capitalize() for form in NUMBER_FORMS}, store.style.form, FORM_TIPS)
            self.digits.show_choices({n: f"{n} digit{'s' * (n > 1)}" for n in range(1, 16)}, store.style.digits)
        if self.differs(
            "step",
            frame,
            store.classifier,
            store.problem,
            store.style,
            store.theme,
            self._epsilon,
            store.trainer.refusal,
        ):
            self.sheet.show_blocks(self._blocks())

    def _blocks(self) -> list[Block]:
        if not self.store.frame and self.store.classifier:
            hint = "Type a formula, or drag a line to shift it, its handles to turn it, and the tip of $w$ to scale it."
            return [
                text("Set by hand.", tone="strong"),
                *discriminants(self.store.classifier, most=20)[:12],
                text(hint, tone="quiet"),
            ]
        if not self.store.frame:
            return [Text((Name(self.store.trainer.refusal, most=300),), "quiet")]
        return working(self.store.frame, self.store.problem, self._epsilon)

    def _choose_epsilon(self, epsilon: float) -> None:
        self._epsilon = epsilon
        self.refresh()
