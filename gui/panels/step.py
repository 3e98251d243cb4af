"""“This step”: its arithmetic, in the problem that is chosen."""

from functools import partial

from PySide6.QtWidgets import QMenu

from ...core.explain.blocks import Block, Name, Text, text
from ...core.explain.working import first_discriminants, working
from ..jobs import Latest
from ..panel import Panel
from ..sheet import ScrollingSheet, Sheet
from ..store import Store
from ..widgets import Choice, label, stack, with_role


class ThisStep(Panel):
    can_lag = awaits_run = True

    def __init__(self, store: Store, numbers: QMenu) -> None:
        super().__init__(store)
        with_role(self, "card")
        self.sheet, self._epsilon = Sheet(store), 0.01
        self.sheet.setAccessibleName("This step")
        self.sheet.submenu = numbers
        self._working = Latest[list[Block]](self)
        self._working.ready.connect(self.refresh)
        self.sheet.epsilon_chosen.connect(self._choose_epsilon)
        self.problem = Choice("Surface")
        self.problem.setToolTip("The discriminant or boundary that is explained")
        self.problem.chosen.connect(lambda surface: store.choose(surface=surface))
        top = stack(label("THIS STEP", "heading"), self.problem, spacing=4, margins=(0, 4, 8, 1))
        self.setLayout(stack(top, ScrollingSheet(self.sheet), spacing=3, margins=(11, 5, 2, 5)))

    def refresh(self) -> None:
        store, frame = self.store, self.store.frame
        scheme = store.classifier.scheme if store.classifier else None
        if self.differs("choices", scheme and (scheme.contests, scheme.surfaces), store.surface):
            titles = scheme.surface_titles if scheme else ()
            self.problem.setVisible(len(titles) > 1)
            self.problem.show_choices(dict(enumerate(titles)), store.surface)
        asked = frame and (frame, store.problem, self._epsilon)
        blocks = self._working.of(asked, partial(working, *asked), store.trainer.slow_to_explain) if asked else None
        if self.differs("step", store.classifier, store.style, store.theme, store.trainer.refusal, blocks):
            self.sheet.show_blocks(blocks or self._without_a_step())

    def _without_a_step(self) -> list[Block]:
        store = self.store
        if not store.document.is_by_hand or not store.classifier:
            return [Text((Name(store.trainer.refusal, most=300),), "quiet")]
        hint = "Type a formula, or drag a line to shift it, its handles to turn it, and the tip of $w$ to scale it."
        return [
            text("Set by hand.", tone="strong"),
            *first_discriminants(store.classifier),
            text(hint, tone="quiet"),
        ]

    def _choose_epsilon(self, epsilon: float) -> None:
        self._epsilon = epsilon
        self.refresh()
