"""The canvas's key to the undecided regions."""

from functools import cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap

from ...core.numbers import Array
from ...core.schemes.base import UNDECIDED
from .. import typeset
from ..theme import Theme, blank
from ..typeset import Pen
from . import lettering, patterns
from .viewport import Viewport


def legend(painter: QPainter, theme: Theme, view: Viewport, verdicts: tuple[int, ...], obstacles: Array) -> Array:
    """In the corner where it covers the fewest obstacles. Returns the places that it takes."""
    words = [typeset.word(UNDECIDED[verdict], Pen(11)) for verdict in verdicts]
    outline = typeset.Box(sum(word.width + 30 for word in words) + 6, 11, 11)
    right, low = view.width - 8 - outline.width / 2, view.height - 35
    corners = np.array([(right, low), (right, 48), (40 + outline.width / 2, low)])
    middle = lettering.clearest(view, outline, corners, obstacles)
    x, y = round(middle[0] - outline.width / 2), round(middle[1])
    lettering.plate(painter, theme, QRectF(x, y - 11, outline.width, 22))
    for verdict, word in zip(verdicts, words, strict=True):
        painter.drawPixmap(x + 7, y - 7, _swatch(theme, verdict, view.ratio))
        lettering.write(painter, theme, word, (x + 29, y), 0)
        x += round(word.width) + 30
    return np.vstack([lettering.covered(outline, middle + (0, dy)) for dy in (-10, 0, 10)])


@cache
def _swatch(theme: Theme, verdict: int, ratio: float) -> QPixmap:
    with QPainter(picture := blank(18, 14, ratio)) as painter:
        patterns.swatch(painter, theme, verdict, np.array([9, 7]))
    return picture
