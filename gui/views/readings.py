"""The secondary views that are words and numbers: the probe, the kind of a quadric, and the working."""

from functools import partial

from ...core.errors import InputError
from ...core.explain import probe, quadric
from ...core.explain.blocks import Block, Name, Offer, text
from ...core.explain.working import working
from ...core.geometry.quadric import Quadric
from ...core.notation import typed_list
from ...core.numbers import read_tuples
from ..field import Field
from ..jobs import Latest
from ..sheet import ScrollingSheet, Sheet
from ..store import Store
from ..widgets import stack
from .secondary import Secondary


class Probe(Secondary):
    title = "Probe"

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.sheet, self.field = Sheet(store, gap=4), Field("Probe at", self._pin)
        self.field.fix_width(130)
        self.field.setToolTip("Type a point to pin the probe there; clear it to follow the pointer")
        self.arrange(stack(self.field.reason, ScrollingSheet(self.sheet)), self.field)
        store.pointed.connect(self._refresh_if_shown)

    def _pin(self, text: str) -> None:
        points = read_tuples(text, len(self.store.document.data.features)) if text else [None]
        if len(points) > 1:
            raise InputError("The probe takes one point.")
        self.store.choose(probe=points[0])

    def refresh(self) -> None:
        store, point = self.store, self.store.probed
        example = ", ".join("1234…"[: len(store.document.data.features)])
        self.field.show_value("" if store.probe is None else typed_list(store.probe.tolist()), f"Pin at {example}")
        if not self.differs("reading", store.classifier, point, store.surface, store.style, store.theme):
            return
        hint = text(
            "Point at the canvas. To pin the probe, drag it from the corner, press P, or type a point.", tone="quiet"
        )
        self.sheet.show_blocks(
            probe.explain(store.classifier, point, store.surface) if store.classifier and point is not None else [hint]
        )


class QuadricKind(Secondary):
    can_lag = True
    title = "Quadric"

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.sheet = Sheet(store, gap=4)
        self.arrange(ScrollingSheet(self.sheet))

    def refresh(self) -> None:
        store = self.store
        if self.differs("quadric", store.classifier, store.surface, store.style, store.theme):
            self.sheet.show_blocks(self._blocks())

    def _blocks(self) -> list[Block]:
        classifier, surface = self.store.classifier, self.store.surface
        if classifier and (found := Quadric.of(classifier.surface(surface), classifier.terms)):
            return quadric.explain(found, classifier.scheme.surfaces[surface].symbol)
        words = text("This names the surface of a discriminant whose terms are of the second degree.", tone="quiet")
        return [words, Offer("Use quadratic features", {"terms": "quadratic"})] if classifier else [words]


class Working(Secondary):
    """“This step” again, so that it can take the main place, be projected, or be exported."""

    title, can_lag = "The working", True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.sheet, self._working = Sheet(store), Latest[list[Block]](self)
        self._working.ready.connect(self.refresh)
        self.arrange(ScrollingSheet(self.sheet))

    def refresh(self) -> None:
        store, blocks = self.store, None
        if asked := store.frame and (store.frame, store.problem):
            blocks = self._working.of(asked, partial(working, *asked, interactive=False), store.trainer.slow_to_explain)
        if self.differs("step", store.style, store.theme, store.trainer.busy, blocks):
            shown = [block for block in blocks or () if not isinstance(block, Offer)]
            if shown and store.frame and len(contests := store.frame.training.scheme.contests) > 1:
                shown.insert(0, text("{}", Name(contests[store.problem].title), tone="quiet"))
            self.sheet.show_blocks(shown or [text("There is no run.", tone="quiet")] * (not store.trainer.busy))
