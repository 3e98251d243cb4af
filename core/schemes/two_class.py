"""One discriminant: the positive class where g > 0, the negative where g < 0."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..errors import InputError, quoted
from ..numbers import Array
from .base import BOUNDARY, Contest, Group, Scheme, Surface

if TYPE_CHECKING:
    from ..settings import Settings


class TwoClass(Scheme):
    label = "Two-class"
    help = "One discriminant, positive for one class and negative for the other."

    @classmethod
    def among(cls, classes: dict[str, int], settings: Settings) -> Scheme:
        for key, name in (("positive", settings.positive), ("negative", settings.negative)):
            if name is not None and name not in classes:
                raise InputError(f"The {key} class, {quoted(name)}, has no training points.")
        positive = settings.positive or next(name for name in classes if name != settings.negative)
        if positive == settings.negative:
            raise InputError(f"The class {quoted(positive)} cannot be both positive and negative.")
        rest = [name for name in classes if name != positive]
        if settings.positive and not settings.negative and len(rest) > 1:
            negative = Group(f"not {positive}", tuple(classes[name] for name in rest))
        else:
            negative = Group(settings.negative or rest[0], (classes[settings.negative or rest[0]],))
        return cls((Group(positive, (classes[positive],)), negative), settings)

    @cached_property
    def contests(self) -> tuple[Contest, ...]:
        return (Contest(self.groups),)

    @cached_property
    def surfaces(self) -> tuple[Surface, ...]:
        return (Surface("g", 0, None, frozenset({0}), frozenset({1})),)

    def relation(self, verdict: int) -> str:
        """How g compares with 0 in that verdict's region."""
        return ("≥≤" if self.signs(np.zeros(()))[verdict] else "><")[verdict]

    def verdicts(self, scores: Array) -> Array:
        positive, negative = self.signs(scores[0])
        return negative + np.int16(BOUNDARY) * ~(positive | negative)
