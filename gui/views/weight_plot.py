"""The picture of weight space: a slice, or a cone in three dimensions."""

from functools import partial
from itertools import repeat
from math import dist

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...core import by_hand
from ...core.geometry.convex import feasible_polygon, feasible_solid, section
from ...core.geometry.hyperplane import rounded
from ...core.geometry.plane import Box
from ...core.geometry.straight import clip
from ...core.numbers import Array, fractions
from ...core.training import in_data_units
from .. import typeset
from ..panel import Memo
from ..store import Store
from ..theme import faded
from ..typeset import Pen
from . import ink, lettering
from .axes import draw_grid, name_axes
from .layer import Layer
from .lettering import NOWHERE
from .plot import Gesture
from .points import Scatter, some_rows
from .secondary import Subject
from .space import Space
from .viewport import Viewport

MOST_LINES = 40
MARKER_ROOM = 8  # pixels
_DIAGONALS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])


class WeightPlot(Space):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Weight space")
        self.subject: Subject | None = None
        self.path: Array | None = None
        self.names, self.axes = list[str](), [0, 1]
        self._rows, self._reach, self._cones = np.zeros((0, 2)), 1.0, list[list[tuple[Array, bool]]]()
        self._some = np.arange(0)  # the rows whose lines are drawn
        self._whole_path: Array | None = None  # which stands still while the run plays
        self._misses = False  # whether the slice that was last drawn holds none of the solutions
        self._differs, self._layer, self._still = Memo(), Layer(), Layer(opaque=True)

    def follow(self, whole_path: Array | None) -> None:
        """Fit the view to the whole run, so that it stands still while the run plays."""
        subject = self.subject
        self._whole_path = whole_path
        if subject and self._differs("rows", subject.problem):
            self._rows = subject.problem.all_constraint_rows(False)
            self._some = _some_lines(subject, len(self._rows))
        holds_still = self.store.document.is_by_hand and subject and np.abs(subject.weights).max() <= self._reach
        if (
            subject
            and not holds_still
            and not self.is_held
            and self._differs("fit", subject.problem, whole_path, *self.axes)
        ):
            seen = np.vstack([subject.weights.ravel(), *([] if whole_path is None else [whole_path])])
            self._reach = 1.25 * min(float(np.abs(seen).max()), 1e25) or 1.0
            ends = np.clip(
                [seen[:, self.axes].min(axis=0, initial=0), seen[:, self.axes].max(axis=0, initial=0)], -1e25, 1e25
            )
            (x, y), reach = ends.mean(axis=0), 0.85 * float(np.ptp(ends, axis=0).max()) or 1.0
            self.face(seen[-1])
            self.show_box(Box(x - reach, x + reach, y - reach, y + reach))
        self.redraw()

    @property
    def _margin(self) -> float:
        problem = self.subject.problem if self.subject else None
        return float(problem.margins(False)[0]) if problem and problem.settings.rule != "mse" else 0.0

    def _shortest(self) -> Array | None:
        """The shortest a with every aᵀy ≥ b, taking b as 1 if it is 0."""
        known = self.store.trainer.evidence
        best = (
            known[self.store.problem].shortest if known and self.subject and not self.subject.problem.scaling else None
        )
        return best.weights.astype(float).ravel() * (self._margin or 1) if best else None

    def _pixels(self, view: Viewport, weights: Array) -> Array:
        return self.camera.pixels(weights / self._reach) if self.solid else view.pixels(weights[..., self.axes])

    def _course(self, view: Viewport) -> Array:
        """Places along the whole path, for names to keep off."""
        return NOWHERE if self._whole_path is None else lettering.along(self._pixels(view, self._whole_path))

    def draw(self, painter: QPainter, view: Viewport) -> None:
        subject, theme = self.subject, self.store.theme
        if not subject:
            return
        a, path = subject.weights.ravel(), NOWHERE if self.path is None else self.path
        shown = self.store.revision, subject.problem, a.tobytes(), len(path), self.solid and self.camera, self._reach
        self._still.paint(painter, view, partial(self._draw_still, view, subject), *shown, *self.axes)
        if subject.sample is not None:
            self._light(painter, view, subject, subject.sample)
        if self.solid:
            corners = [self.camera.pixels(each) for faces in self._cones for each, _ in faces]
            self.camera.name_cross(painter, theme, view, self.names, np.vstack([self._course(view), *corners]))
        elif self._misses:
            words = ("This slice misses the solution region.",)
            lettering.Caption.of(view, words, 6, view.width - 20, self.store.style).paint(painter, theme)
        at = self._pixels(view, a)
        if subject.before is not None:
            ink.arrow(painter, self._pixels(view, subject.before.ravel()), at, theme.accent, 2)
        ink.disc(painter, at, 4.5, theme.card, ink.pen(theme.accent, 2))
        earlier = path[:-4:-1] if subject.before is None else [subject.before.ravel()]
        last = next((weights for weights in earlier if (weights != a).any()), a)
        side = _DIAGONALS[(_DIAGONALS @ (at - self._pixels(view, last))).argmax()]  # away from whence it came
        lettering.write(painter, theme, typeset.formula("a", Pen(15, "accent", True)), at + 11 * side)

    def _light(self, painter: QPainter, view: Viewport, subject: Subject, sample: int) -> None:
        """A sample's constraints, one for each rival."""
        colour, rivals = subject.colour(self.store, sample), subject.problem.rivals
        constraints = slice(sample * rivals, (sample + 1) * rivals)
        if self.solid:
            for row in self._rows[constraints]:
                self.camera.pane(painter, section(np.append(-self._margin, row * self._reach)), colour, 0.16, 0.9)
            return
        lines = self._lines(view, subject, constraints)
        for b in dict.fromkeys([self._margin, 0.0]):
            for ends in _ends(view, lines, b)[0]:
                ink.stroke(painter, ends, colour, 2.5, dashed=bool(b))

    def _draw_still(self, view: Viewport, subject: Subject, painter: QPainter) -> None:
        theme, pixels = self.store.theme, partial(self._pixels, view)
        painter.fillRect(view.rect, theme.card)
        if self.solid:
            self._draw_cone(painter, view, subject)
        regions, marks = ([], NOWHERE) if self.solid else self._draw_slice(painter, view, subject)
        if (shortest := self._shortest()) is not None and (self.solid or len(shortest) == 2):
            origin = pixels(0 * shortest)
            ink.stroke(painter, np.array([origin, pixels(shortest)]), theme.good, 1, dashed=True)
            ink.arrow(painter, origin, pixels(shortest / np.hypot.reduce(shortest)), theme.good, 1.2)
            ink.disc(painter, pixels(shortest), 3.5, theme.good)
            ink.disc(painter, np.array([view.width - 70, 14]), 3.5, theme.good)
            lettering.tag(
                painter, theme, typeset.line(["shortest a"], Pen(11, "good")), np.array([view.width - 62, 14]), 0
            )
        if self.path is not None:
            ink.stroke(
                painter, pixels(self.path), faded(theme.quiet, 1 if len(self.path) <= 30 else 0.45), 1 / view.ratio
            )  # a hairline is many times quicker
            painter.setPen(QPen(QColor(theme.quiet), 3.6, c=Qt.PenCapStyle.RoundCap))
            painter.drawPoints(ink.polygon(pixels(self.path[: 30 * (len(self.path) <= 30)])))
        if any(len(corners) for corners in regions):
            self._name_region(painter, view, subject, regions, marks)

    def _lines(self, view: Viewport, subject: Subject, constraints: slice | Array) -> Array:
        """aᵀy = 0 within the slice, whose view runs from −1 to 1."""
        box, centre, rows = view.box, subject.weights.ravel().copy(), self._rows[constraints]
        centre[self.axes] = box.corner + box.size / 2
        return np.column_stack([rows @ centre, rows[:, self.axes] * box.size / 2])

    def _draw_lines(self, painter: QPainter, view: Viewport, subject: Subject, lines: Array) -> Array:
        """Each in its class's colour, with the class's marker at one end. Returns the markers' places."""
        theme, data, classes = self.store.theme, subject.data, _classes(subject, self._some)
        ink.smooth(painter)
        for b in dict.fromkeys([self._margin * (len(self._rows) <= 12), 0.0]):
            ends, seen = _ends(view, lines, b)
            labels = classes[seen]
            for label in set(labels.tolist()):
                painter.setPen(ink.pen(faded(theme.of_class(data.styles[label]), 0.5), dashed=bool(b)))
                ink.segments(painter, ends[labels == label].reshape(-1, 4))
        places, has = _near_the_rim(ends, view, 30 if subject.weights.size == 2 else 9)  # under "shortest a"
        marks, labels = Scatter(places, view), labels[has]
        marks.few, marks.radius = False, 3.0
        marks.paint(painter, theme, data.styles, labels, np.zeros(len(labels), bool), np.zeros(len(data.classes), bool))
        return places

    def _draw_slice(self, painter: QPainter, view: Viewport, subject: Subject) -> tuple[list[Array], Array]:
        """Returns the corners of the solution region and of the one with the margin, and the places of the markers."""
        theme, known = self.store.theme, self.store.trainer.evidence
        titles = [typeset.formula(self.names[axis], Pen(13, "quiet")) for axis in self.axes]
        self._layer.paint(
            painter, view, partial(draw_grid, theme=theme, view=view, names=titles), theme, *self.axes, *self.names
        )
        separable = known[self.store.problem].separable if known else None
        regions = [] if separable is False else self._regions(view, subject)
        for corners in regions:
            ink.fill(painter, view.from_unit((corners + 1) / 2), faded(theme.good, 0.14))
        marks = self._draw_lines(painter, view, subject, self._lines(view, subject, self._some))
        name_axes(painter, theme, view, titles)
        self._misses = bool(separable and subject.weights.size > 2 and not any(len(corners) for corners in regions))
        return regions, marks

    def _regions(self, view: Viewport, subject: Subject) -> list[Array]:
        if len(self._rows) > 5000 and not len(feasible_polygon(self._lines(view, subject, self._some))):
            return []
        lines = self._lines(view, subject, slice(None))
        return [feasible_polygon(lines - (b, 0, 0)) for b in dict.fromkeys([0.0, self._margin])]

    def _name_region(
        self, painter: QPainter, view: Viewport, subject: Subject, regions: list[Array], marks: Array
    ) -> None:
        """Within it; or, if it is too small or a is in the way, beside it with a line to it."""
        theme, corners = self.store.theme, next(corners for corners in regions[::-1] if len(corners))
        name = typeset.line(["solutions" if corners is regions[0] else "aᵀy ≥ b"], Pen(12, "good", True))
        pixels = view.from_unit((corners + 1) / 2)
        middle, sides = pixels.mean(axis=0), np.roll(pixels, 1, axis=0) - pixels
        within = np.vstack([middle, (middle + pixels) / 2, (middle + pixels + sides / 2) / 2])
        beside = middle + _DIAGONALS * (name.width / 2 + 12, 40)
        small = np.ptp(pixels, axis=0).max() < name.width
        places = np.vstack([within[: 0 if small else None], beside])
        places = np.clip(places, (38 + name.width / 2, 32), (view.width - 24 - name.width / 2, view.height - 28))
        a = self._pixels(view, subject.weights.ravel())
        around_a = a + (12 * _DIAGONALS).repeat(4, axis=0)  # worse than the path
        at = lettering.clearest(view, name, places, np.vstack([around_a, marks, self._course(view)]))
        turns = sides[:, 0] * (at - pixels)[:, 1] - sides[:, 1] * (at - pixels)[:, 0]
        if not small and ((turns >= 0).all() or (turns <= 0).all()):
            (lettering.write if len(self._rows) <= 12 else lettering.tag)(painter, theme, name, at)
        else:
            ink.stroke(painter, np.array([within[np.hypot(*(within - at).T).argmin()], at]), theme.good)
            lettering.tag(painter, theme, name, at)

    def _draw_cone(self, painter: QPainter, view: Viewport, subject: Subject) -> None:
        theme, camera = self.store.theme, self.camera
        if self._differs("cones", self._rows, self._reach):
            planes = np.column_stack([np.zeros(len(self._rows)), self._rows * self._reach])
            self._cones = [feasible_solid(planes - (b, 0, 0, 0)) for b in dict.fromkeys([0.0, self._margin])]

        def draw(own: QPainter) -> None:
            camera.cross(own, theme)
            for faces in self._cones:
                for corners, made in faces:
                    camera.pane(own, corners, theme.good, 0.1 if made else 0.04, 0.5 if made else 0.15)

        self._layer.paint(painter, view, draw, theme, camera, subject.problem, self._reach)

    def gesture_at(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> Gesture:
        store, subject, at = self.store, self.subject, np.array([point.x(), point.y()])
        if not subject:
            return self.panning(point)
        a, base, shown, problem = subject.weights.ravel(), store.history.current, store.classifier, store.problem
        if np.hypot(*(self._pixels(self.view, a) - at)) > 10:
            return self.panning(point)

        def move(to: QPointF) -> None:
            weights = a.copy()
            if self.solid:
                shift = self.camera.across_screen(np.array([to.x(), to.y()]) - at) * self._reach
                weights = rounded(a + shift, 3).astype(float)
            else:
                weights[self.axes] = self.view.snap(self.view.place(to))
            rows = fractions(in_data_units(subject.problem, weights.reshape(subject.weights.shape)))
            if store.history.current is base:
                changes = {problem + k: row.tolist() for k, row in enumerate(rows)}
                store.preview(by_hand.set_weights(base, shown, changes))

        return Gesture(move, end=store.commit_preview, cancel=store.drop_preview, cursor=Qt.CursorShape.SizeAllCursor)


def _ends(view: Viewport, lines: Array, b: float) -> tuple[Array, list[bool]]:
    """The pixels at which each aᵀy = b leaves the view; and which of them cross it."""
    pairs = [clip((c - b - u - v, 2 * u, 2 * v)) for c, u, v in lines.tolist()]
    return view.from_unit(np.array([pair for pair in pairs if pair]).reshape(-1, 2, 2)), list(map(bool, pairs))


def _classes(subject: Subject, constraints: Array) -> Array:
    return subject.data.labels[subject.problem.rows[constraints // subject.problem.rivals]]


def _some_lines(subject: Subject, count: int) -> Array:
    """A share for each class."""
    if count <= MOST_LINES:
        return np.arange(count)
    pool = some_rows(count, 10 * MOST_LINES)
    return pool[_classes(subject, pool).argsort(kind="stable")][np.arange(MOST_LINES) * len(pool) // MOST_LINES]


def _near_the_rim(ends: Array, view: Viewport, top: int) -> tuple[Array, Array]:
    """A place towards each line's upper right end, clear of the axes' numbers and names; and which lines have one.

    Of lines that end too close together for a marker each, only the first has one.
    """
    ends = np.where(((ends[:, 0] - ends[:, 1]) @ (1, -1) > 0)[:, None, None], ends, ends[:, ::-1])
    start, along = ends[:, 0], ends[:, 1] - ends[:, 0]
    along[along == 0] = 1e-9
    shares = (np.array([[(44, top)], [(view.width - 9, view.height - 28)]]) - start) / along
    enters, leaves = shares.min(axis=0).max(axis=1), shares.max(axis=0).min(axis=1)
    places, has, kept = start + along * enters[:, None], enters <= leaves, list[list[float]]()
    for line, place in zip(np.flatnonzero(has).tolist(), places[has].tolist(), strict=True):
        if min(map(dist, repeat(place), kept), default=MARKER_ROOM) < MARKER_ROOM:
            has[line] = False
        else:
            kept.append(place)
    return places[has], has
