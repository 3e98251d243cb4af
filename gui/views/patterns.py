"""Hatching for ambiguous regions and dots for unclaimed ones: a texture on screen, and real strokes in a drawing."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from PySide6.QtGui import QBrush, QColor, QPainter, QPixmap

from ...core.numbers import Array
from ...core.schemes.base import AMBIGUOUS, UNCLAIMED
from ..theme import Theme, mix
from . import ink

PITCH = 8  # pixels
_SQUARE = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])


def draw(painter: QPainter, theme: Theme, verdict: int, rings: Sequence[Array]) -> None:
    """Within some closed outlines. The strokes are cut to fit, as Qt writes nested clips wrongly in SVG."""
    if verdict == AMBIGUOUS:
        painter.fillPath(ink.path(rings), mix(theme.card, theme.ambiguous, 0.09))
        painter.setPen(ink.pen(mix(theme.card, theme.ambiguous, 0.5)))
        strokes = _chords(rings, np.array([1, 1]))
    elif verdict == UNCLAIMED:
        dots = ink.pen(mix(theme.card, theme.quiet, 0.7), 1.6)
        dots.setDashPattern([1, PITCH / 1.6 - 1])
        painter.setPen(dots)
        strokes = _chords(rings, np.array([0, 1]))
        strokes[:, 0] = np.ceil((strokes[:, 0] - 4) / PITCH) * PITCH + 4
        strokes = strokes[strokes[:, 0] < strokes[:, 2]]
    else:
        return
    ink.smooth(painter)
    ink.segments(painter, strokes)


def _chords(rings: Sequence[Array], normal: Array) -> Array:
    """The parts within the rings of evenly spaced parallel lines, each from left to right."""
    starts, ends = np.vstack(rings), np.vstack([np.roll(ring, -1, axis=0) for ring in rings])
    low, high, chords = starts @ normal, ends @ normal, [np.zeros((0, 4))]
    for level in np.arange(low.min() // PITCH, low.max() / PITCH) * PITCH + 4.5:
        cut = (low < level) != (high < level)
        crossings = starts[cut] + (ends - starts)[cut] * ((level - low[cut]) / (high - low)[cut])[:, None]
        chords.append(crossings[crossings[:, 0].argsort()].reshape(-1, 4))
    return np.vstack(chords)


@cache
def brush(theme: Theme, verdict: int, ratio: float) -> QBrush:
    if verdict not in (AMBIGUOUS, UNCLAIMED):
        return QBrush(QColor(theme.card))
    tile = QPixmap(round(8 * PITCH * ratio), round(8 * PITCH * ratio))
    tile.setDevicePixelRatio(ratio)
    tile.fill(QColor(theme.card))
    with QPainter(tile) as painter:
        draw(painter, theme, verdict, [_SQUARE * 10 * PITCH - PITCH])
    return QBrush(tile)


def swatch(painter: QPainter, theme: Theme, verdict: int, middle: Array) -> None:
    box = np.rint(middle) - (7.5, 5.5) + _SQUARE * (15, 11)
    draw(painter, theme, verdict, [box])
    ink.stroke(painter, box[[0, 1, 2, 3, 0]], theme.quiet)
