"""The evidence on the canvas: the witness that data are not separable, and the band of the widest margin."""

from itertools import combinations

import numpy as np
from PySide6.QtGui import QPainter

from ...core.geometry.curved import Field
from ...core.geometry.plane import Plane
from ...core.numbers import Array
from ...core.separability import Evidence
from ...core.training import Frame
from ..theme import Theme, faded
from . import ink
from .viewport import Viewport

_SHARES = np.linspace((0, 1), (1, 0), 30)  # of an edge's two ends


def witness(painter: QPainter, theme: Theme, evidence: Evidence, plane: Plane, view: Viewport) -> Array:
    """Each side's samples, joined: the shapes meet, so no line passes between them. Elsewhere, only marked.

    Returns the places that names should keep off.
    """
    problem = evidence.problem
    samples = np.unique(evidence.solution.support // problem.rivals)
    pixels, sides = view.pixels(plane.places(problem.points[samples])), problem.sides[samples]
    edges = []
    for side in np.unique(sides) if problem.terms.linear and not plane.is_slice else ():
        corners = pixels[sides == side]
        if len(corners) == 3:
            ink.fill(painter, corners, faded(theme.bad, 0.09))
        for ends in combinations(corners, 2) if len(corners) <= 4 else ():
            ink.stroke(painter, np.array(ends), faded(theme.bad, 0.75), 1.5, dashed=True)
            edges.append(ends)
    ink.disc(painter, pixels, 9, faded(theme.bad, 0.22))
    return (_SHARES @ np.reshape(edges, (-1, 2, 2))).reshape(-1, 2)


def margin_band(painter: QPainter, theme: Theme, frame: Frame, chosen: int, plane: Plane, view: Viewport) -> None:
    """Where no class leads by the margin b, with the support points on its edges."""
    run = frame.training.runs[chosen]
    solution, problem = run.step(1).details if frame.step else None, run.problem
    if solution is None:
        return
    field = Field(frame.classifier, plane, view.box, view.width // 2 + 2, view.height // 2 + 2)
    lead = field.lead() if problem.joint else np.abs(field.values(frame.classifier.floats[chosen]))
    b = float(problem.margins(False)[0])
    ink.cells(painter, view, lead < b, {1: faded(theme.accent, 0.12)})
    for line in field.contour(lead, b):
        ink.stroke(painter, view.from_unit(line), theme.accent, 1, dashed=True)
    for at in view.pixels(plane.places(problem.points[np.unique(solution.support // problem.rivals)])):
        ink.disc(painter, at, 10, faded(theme.accent, 0.15), ink.pen(theme.accent, 2))
