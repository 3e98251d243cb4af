"""The lifted space, in which a curved boundary is a plane."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QPainter

from ...core.classifier import Classifier
from ...core.explain.blocks import Name
from ...core.geometry.convex import section
from ...core.geometry.curved import Field
from ...core.geometry.lifting import Lifting
from ...core.geometry.plane import Box
from ...core.numbers import Array
from ...core.schemes.base import LEFT_OUT, places
from .. import typeset
from ..store import Store
from ..theme import faded
from . import ink, probe
from .morph import Morph
from .points import Scatter, halo, marker_radius, some_rows
from .regions import Regions
from .secondary import MOST_IN_A_SIDE_VIEW, Secondary
from .space import AXIS, Space
from .viewport import Viewport

FLOOR = 160  # pixels along each side of the flat picture
MOST_ENTRIES = 1_000_000  # of the points that are lifted for a frame


def _shown_rows(store: Store) -> Array:
    terms = len(store.classifier.terms) if store.classifier else 1
    return some_rows(len(store.document.data), min(MOST_IN_A_SIDE_VIEW, MOST_ENTRIES // terms))


class Lifted(Secondary):
    title = "Lifted space"

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.morph = Morph("From flat to lifted", ("Lift", "Flatten"), 1)
        self.plot = LiftedPlot(store, self.morph)
        self.morph.valueChanged.connect(self.refresh)
        self.arrange(self.plot, self.morph, self.morph.button)
        store.pointed.connect(self._refresh_if_shown)

    def refresh(self) -> None:
        store, classifier, points = self.store, self.store.classifier, self.store.document.data.points
        if self.differs("lifting", classifier, store.surface, store.slice, points):
            self.plot.lifting = None
            if classifier:
                weights = classifier.surface_floats[store.surface]
                box = Box.around(store.slice.places(points)) if len(points) else store.focus
                self.plot.lifting = Lifting(classifier.terms, weights, store.slice, box, points)
        self.plot.redraw()
        some = " Some of the points are drawn." * (len(_shown_rows(store)) < len(points))
        if not self.plot.lifting:
            self.say_why_not()
        elif self.plot.lifting.columns:
            what = "features" if self.plot.lifting.terms.linear else "terms"
            self.note(f"Among these {what} the boundary is a plane.{some}", hint="Drag to orbit.")
        else:
            height = "g(x)"
            if classifier and (chosen := classifier.scheme.surfaces[store.surface]).minus is not None:
                height = " − ".join(classifier.scheme.symbols[k] for k in (chosen.plus, chosen.minus))
            where = ", over the slice," * store.slice.is_slice
            self.note("$z = {}${} meets $z$ = 0 at the boundary." + some, height, where, hint="Drag to orbit.")


class LiftedPlot(Space):
    def __init__(self, store: Store, morph: Morph) -> None:
        super().__init__(store, "Lifted space")
        self.solid, self._morph = True, morph
        self.lifting: Lifting | None = None

    def draw(self, painter: QPainter, view: Viewport) -> None:
        store, theme, lifting, classifier = self.store, self.store.theme, self.lifting, self.store.classifier
        if not lifting or not classifier:
            return
        camera, share, data = self.camera, self._morph.share, store.document.data
        camera.frame(painter, theme)
        if lifting.has_sheet and len(lifting.plane.axes) == 2:
            self._draw_floor(painter, view, classifier, lifting)
        spots, cut = lifting.lifted(data.points[_shown_rows(store)], share), lifting.cut
        behind = (cut[0] + spots @ cut[1:]) * (cut[1:] @ camera.eye) < 0
        self._draw_points(painter, view, classifier, spots, behind)
        camera.pane(painter, section(cut), theme.accent, 0.16 * share, 0.7 * share)
        if lifting.has_sheet:
            (self._draw_curve if len(lifting.plane.axes) == 1 else self._draw_sheet)(painter, classifier, lifting)
        if store.frame and len(in_use := store.frame.rows_in_use(store.problem)[:20]):
            halo(painter, theme, camera.pixels(lifting.lifted(data.points[in_use], share)), 12)
        self._draw_points(painter, view, classifier, spots, ~behind)
        camera.name_edges(painter, theme, view, self._axis_names(view, lifting))
        if store.probed is not None:
            ends = np.vstack([lifting.lifted(store.probed.astype(float)[None], part) for part in (0, share)])
            if np.isfinite(ends).all():
                ink.stroke(painter, camera.pixels(ends), theme.accent, 1, dashed=True)
                probe.mark(painter, theme, camera.pixels(ends[1]), theme.accent)

    def _axis_names(self, view: Viewport, lifting: Lifting) -> list[typeset.Box]:
        features, raised = self.store.document.data.features, self._morph.share >= 0.5
        if lifting.columns and raised:
            return [typeset.formula(Name(lifting.terms.items[k].symbol, 24).shortened, AXIS) for k in lifting.columns]
        names = [*(Name(features[axis]).shortened for axis in lifting.plane.axes), ""][:2]
        return [  # words are not set as mathematics
            typeset.formula(name, AXIS) if len(name) <= 3 else typeset.fitted(name, AXIS, view.width // 3)
            for name in (*names, "z" * raised)
        ]

    def _draw_points(
        self, painter: QPainter, view: Viewport, classifier: Classifier, spots: Array, shown: Array
    ) -> None:
        theme, data, tally = self.store.theme, self.store.document.data, self.store.tally
        pixels = self.camera.pixels(spots)
        pixels[~shown] = np.nan
        scatter = Scatter(pixels, view, _shown_rows(self.store))
        scatter.radius = marker_radius(len(spots), view)  # the same before the plane and behind it
        scatter.crowded = len(spots) > 3000
        grey = places(classifier.scheme.groups, len(data.classes)) == LEFT_OUT
        scatter.paint(painter, theme, data.styles, data.labels, data.test, grey)
        if tally:
            scatter.mark(painter, theme, tally.wrong)

    def _draw_floor(self, painter: QPainter, view: Viewport, classifier: Classifier, lifting: Lifting) -> None:
        flat = replace(view, box=lifting.box, width=FLOOR, height=FLOOR)
        regions = Regions(classifier, lifting.plane, flat, fine=self.at_rest)
        self.refine_at_rest()
        painter.save()
        painter.setTransform(self.camera.onto_floor(flat), True)
        regions.fill(painter, self.store.theme, self.store.document.data)
        painter.restore()
        for _, line in regions.strong(self.store.surface):
            places = lifting.on_floor(line / (FLOOR, -FLOOR) + (0, 1))
            ink.stroke(painter, self.camera.pixels(places), self.store.theme.quiet)

    def _draw_sheet(self, painter: QPainter, classifier: Classifier, lifting: Lifting) -> None:
        theme, share, grid = self.store.theme, self._morph.share, lifting.grid
        mesh = self.camera.pixels(lifting.lifted(lifting.points_at(grid.reshape(-1, 2)), share)).reshape(grid.shape)
        apart = len(mesh) // 8
        for line in (*mesh[::apart], *mesh.transpose(1, 0, 2)[::apart]):
            ink.stroke_where_defined(painter, line, faded(theme.quiet, 0.55))
        for line in Field(classifier, lifting.plane, lifting.box, 64, 64).level(self.store.surface, 0):
            self._stroke(painter, lifting, line, share, theme.plain, 2)

    def _draw_curve(self, painter: QPainter, classifier: Classifier, lifting: Lifting) -> None:
        """The line, in its regions' colours both where it lies and where it is lifted to."""
        theme, data, grid = self.store.theme, self.store.document.data, lifting.grid[0]
        verdicts = classifier.verdicts(lifting.points_at(grid))
        colours = Regions(classifier, lifting.plane, Viewport(lifting.box, 8, 8))
        cuts = (np.flatnonzero(np.diff(verdicts)) + 1).tolist()
        for first, last in zip([0, *cuts], [*cuts, len(grid)], strict=True):
            for share, width in ((0, 3.5), (self._morph.share, 2)):
                self._stroke(
                    painter, lifting, grid[first : last + 1], share, colours.colour(theme, data, verdicts[first]), width
                )
        for point in lifting.points_at(grid[cuts[:20]]):
            ends = self.camera.pixels(np.vstack([lifting.lifted(point[None], part) for part in (0, self._morph.share)]))
            if np.isfinite(ends).all():
                ink.stroke(painter, ends, theme.plain, 1, dashed=True)
                ink.disc(painter, ends[1], 3, theme.plain)

    def _stroke(
        self, painter: QPainter, lifting: Lifting, line: Array, share: float, colour: ink.Colour, width: float
    ) -> None:
        ink.stroke_where_defined(
            painter, self.camera.pixels(lifting.lifted(lifting.points_at(line), share)), colour, width
        )
