"""A discriminant for each class, against all the others."""

from functools import cached_property

import numpy as np

from ..numbers import Array
from .base import AMBIGUOUS, BOUNDARY, UNCLAIMED, Contest, Group, Scheme, Surface, count_true, last_true


class OneVsRest(Scheme):
    label = "One-vs-rest"
    help = "A discriminant for each class. A point is decided when exactly one of them is positive."
    undecided = (AMBIGUOUS, UNCLAIMED)

    @cached_property
    def contests(self) -> tuple[Contest, ...]:
        def rest(group: Group) -> Group:
            return Group("the rest", tuple(other.classes[0] for other in self.groups if other is not group))

        return tuple(Contest((group, rest(group))) for group in self.groups)

    @cached_property
    def surfaces(self) -> tuple[Surface, ...]:
        each = range(len(self.groups))
        verdicts = frozenset({*each, UNCLAIMED})
        return tuple(Surface(f"g{self._indices[i]}", i, None, frozenset({i}), verdicts - {i}) for i in each)

    def verdicts(self, scores: Array) -> Array:
        positive, negative = self.signs(scores)
        claims, on_a_line = count_true(positive), ~(positive | negative).all(axis=0)
        off_the_lines = np.where(claims == 0, UNCLAIMED, last_true(positive))
        return np.where(claims > 1, AMBIGUOUS, np.where(on_a_line, BOUNDARY, off_the_lines))
