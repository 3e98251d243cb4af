"""The choice of two weights, which weight space and the four criteria share."""

from collections.abc import Callable
from functools import partial

from ..widgets import Choice
from .secondary import Subject


class WeightPair:
    """Two choices of a weight, for the axes of a slice."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.axes, self._names, self._changed = [0, 1], list[str](), changed
        self.choices = [Choice(f"Weight {way}", f"The weight that runs {way}") for way in ("across", "up")]
        for axis, choice in enumerate(self.choices):
            choice.chosen.connect(partial(self._choose, axis))

    def show(self, subject: Subject | None, names: list[str], visible: bool) -> None:
        if subject and names != self._names:
            free = [place for place in range(len(names)) if place != subject.problem.terms.bias]
            self.axes, self._names = free[:2] if len(free) > 1 else [0, 1], names
        for axis, choice in zip(self.axes, self.choices, strict=True):
            choice.setFixedWidth(52 if len(names) == 3 else 72)  # three weights leave room for 3-D
            choice.setVisible(visible and len(names) > 2)
            choice.show_choices(dict(enumerate(names)), axis)

    def _choose(self, axis: int, weight: int) -> None:
        self.axes = self.axes[::-1] if weight == self.axes[1 - axis] else self.axes
        self.axes[axis] = weight
        self._changed()
