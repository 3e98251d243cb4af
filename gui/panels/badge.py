"""Whether the data are separable, with the evidence in words."""

from ...core.explain.blocks import Block, Offer, text
from ...core.explain.evidence import bound_holds, headline, proof, reasons
from ..panel import Panel
from ..sheet import Sheet
from ..store import Store
from ..widgets import restyle, stack, with_role

MOST_LISTED = 6  # problems


class Badge(Panel):
    can_lag = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        with_role(self, "badge")
        self.sheet = Sheet(store, 12, centred=False, gap=2)
        self.sheet.setAccessibleName("Separability")
        self.setLayout(stack(self.sheet, margins=(10, 8, 8, 7)))

    def refresh(self) -> None:
        store, trainer = self.store, self.store.trainer
        if self.differs(
            "evidence",
            trainer.evidence,
            bool(trainer.training),
            trainer.setting_up,
            store.problem,
            bound_holds(store.document.in_force),
            store.style,
            store.theme,
        ):
            blocks = self._blocks()
            restyle(self, "tone", getattr(blocks[0], "tone", ""))
            self.sheet.show_blocks(blocks)

    def _blocks(self) -> list[Block]:
        evidence, training = self.store.trainer.evidence, self.store.trainer.training
        if not evidence or not training:
            asked = training or self.store.trainer.setting_up
            return [text("Checking separability …" if asked else "Separability needs two classes.", tone="quiet")]
        contests, blocks = training.scheme.contests, [headline(evidence)]
        order = sorted(range(len(evidence)), key=lambda k: (k != self.store.problem, bool(evidence[k].separable)))
        for k in sorted(order[:MOST_LISTED], key=lambda k: (bool(evidence[k].separable), k)):  # the headline's first
            bound = bound_holds(training.document.in_force) and k == self.store.problem
            blocks += reasons(evidence[k], contests[k] if len(contests) > 1 else None, bound)
        if len(evidence) > MOST_LISTED:
            blocks.append(text("Choose another problem under “This step”.", tone="quiet"))
        if len(evidence) == 1 and evidence[0].separable is False:
            blocks += proof(evidence[0]) * (len(evidence[0].witness) <= 4 and evidence[0].problem.hand_sized)
        terms = self.store.document.terms
        if any(item.separable is False for item in evidence) and terms.linear and terms.features <= 20:
            blocks.append(Offer("Try quadratic features", {"terms": "quadratic"}))
        return blocks
