"""The grid of a flat view, with its numbers and the names of its axes."""

from collections.abc import Sequence
from math import ceil, floor, log10

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from ...core.geometry.plane import snapped
from ...core.notation import Style
from .. import typeset
from ..theme import Theme, faded
from . import ink
from .lettering import QUIET, tag, write
from .viewport import Viewport


def draw_grid(
    painter: QPainter, theme: Theme, view: Viewport, names: Sequence[typeset.Box], on_top: bool = False
) -> None:
    """Grid lines, with their numbers just inside the rim. These leave room for `name_axes`.

    `on_top` of points there are only the numbers, on grounds of their own.
    """
    ink.smooth(painter, False)
    faint, axis_pen = (ink.pen(faded(theme.quiet, 0 if on_top else opacity)) for opacity in (0.11, 0.42))
    put = tag if on_top else write
    for axis in range(len(names)):
        step, low = view.grid_steps[axis], view.box.corner[axis]
        style, free = Style("decimals", max(1 - floor(log10(step)), 3)), -np.inf
        for count in range(ceil(low / step), floor((low + view.box.size[axis]) / step) + 1):
            value = snapped(count * step, step)
            at = round(view.pixels(np.array([value, value]))[axis])
            painter.setPen(faint if count else axis_pen)
            painter.drawLine(QLineF(0, at, view.width, at) if axis else QLineF(at, 0, at, view.height))
            number = typeset.number(style.number(value), QUIET)
            if axis and 26 < at < view.height - 34:
                put(painter, theme, number, np.array([5, at + 8]), 0)
            elif not axis and max(free, 16) < at < view.width - number.width - 16 - names[0].width:
                put(painter, theme, number, np.array([at + 4, view.height - 10]), 0)
                free = at + number.width + 8
    if len(names) == 1:
        painter.setPen(axis_pen)
        painter.drawLine(QLineF(0, at := round(view.pixels(np.zeros(2))[1]), view.width, at))


def name_axes(
    painter: QPainter, theme: Theme, view: Viewport, names: Sequence[typeset.Box], on_top: bool = False
) -> None:
    """A long one has a ground of its own, as some line is likely to cross it."""
    for name, corner, align in zip(names, [(view.width - 8, view.height - 11), (6, 12)], (1, 0), strict=False):
        (tag if on_top or name.width > 50 else write)(painter, theme, name, np.array(corner), align)
