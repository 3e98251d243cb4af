"""Words on a picture, and where they cover least."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ...core.explain.blocks import Part
from ...core.notation import Style
from ...core.numbers import Array
from .. import typeset
from ..theme import Theme, faded
from ..typeset import Pen
from . import ink
from .viewport import Viewport

QUIET = Pen(11, "quiet")
NOWHERE = np.zeros((0, 2))


def write(painter: QPainter, theme: Theme, box: typeset.Box, at: Sequence[float] | Array, align: float = 0.5) -> None:
    """Centred on `at`, or with `align` 0 beginning there and with 1 ending there."""
    box.paint(painter, theme, at[0] - align * box.width, round(at[1] + (box.ascent - box.descent) / 2))


def plate(painter: QPainter, theme: Theme, rect: QRectF, colour: str = "") -> None:
    """A ground on which words can be read over a picture."""
    ink.smooth(painter)
    painter.setPen(ink.pen(theme.line))
    painter.setBrush(faded(colour or theme.card, 0.92))
    painter.drawRoundedRect(QRectF(rect.toRect()).translated(0.5, 0.5), 6, 6)
    ink.smooth(painter, False)


def tag(painter: QPainter, theme: Theme, box: typeset.Box, at: Array, align: float = 0.5, framed: bool = False) -> None:
    """Words on a ground of their own."""
    rect = QRectF(at[0] - align * box.width, at[1] - box.height / 2, box.width, box.height)
    if framed:
        plate(painter, theme, rect.adjusted(-7, -3, 7, 3))
    else:
        ink.smooth(painter, False)
        painter.fillRect(rect.adjusted(-2, 0, 2, 0), faded(theme.card, 0.85))
    write(painter, theme, box, at, align)


def clearest(view: Viewport, box: typeset.Box, places: Array, obstacles: Array) -> Array:
    """The first of the places for a box's middle, kept within the view, at which it covers the fewest obstacles."""
    half = np.array([box.width, box.height]) / 2
    places = np.clip(places, half + 4, np.array([view.width, view.height]) - half - 4)
    return places[hidden(box, places, obstacles).argmin()]


def hidden(box: typeset.Box, places: Array, obstacles: Array) -> Array:
    """How many obstacles a box would touch with its middle at each place."""
    across = np.abs(places[:, :1] - obstacles[:, 0]) < box.width / 2 + 7
    return (across & (np.abs(places[:, 1:] - obstacles[:, 1]) < box.height / 2 + 7)).sum(axis=1)


def covered(box: typeset.Box, at: Array, align: float = 0.5) -> Array:
    """A box that is written at a place, as obstacles for the next."""
    return at + np.outer(np.linspace(-align, 1 - align, int(box.width) // 8 + 2), (box.width, 0))


def along(line: Array, shares: Array | None = None) -> Array:
    """The places at these shares of a polyline's length, or else all along it, as obstacles."""
    lengths = np.append(0, np.hypot(*(line[1:] - line[:-1]).T).cumsum())
    wanted = np.arange(0, lengths[-1] + 1, max(lengths[-1] / 100, 12)) if shares is None else shares * lengths[-1]
    return np.array([np.interp(wanted, lengths, axis) for axis in line.T]).T


class Caption(NamedTuple):
    """Words on a plate in the middle of the view."""

    rect: QRectF
    lines: list[typeset.Box]

    @classmethod
    def of(cls, view: Viewport, parts: Sequence[Part], top: float, width: float, style: Style) -> Caption:
        items = list(typeset.boxes(parts, Pen(12), style, False))
        lines = [typeset.row(line) for line in typeset.wrapped(items, width - 20, 2)[:6]]
        across, down = max(line.width for line in lines) + 20, sum(line.height + 1 for line in lines) + 8
        return cls(QRectF((view.width - across) / 2, top, across, down), lines)

    def paint(self, painter: QPainter, theme: Theme) -> None:
        plate(painter, theme, self.rect)
        y = self.rect.top() + 4
        for line in self.lines:
            line.paint(painter, theme, self.rect.center().x() - line.width / 2, round(y + line.ascent))
            y += line.height + 1


def within(rect: QRectF) -> Array:
    """Places all over a rectangle, as obstacles for names."""
    across, down = (np.linspace(0, size, int(size) // 12 + 2) for size in (rect.width(), rect.height()))
    return np.stack(np.meshgrid(across + rect.left(), down + rect.top()), axis=-1).reshape(-1, 2)
