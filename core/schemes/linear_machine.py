"""A discriminant for each class, trained together; the largest wins."""

from functools import cached_property
from itertools import combinations

import numpy as np

from ..numbers import Array
from .base import BOUNDARY, Contest, Scheme, Surface, count_true, last_true


class LinearMachine(Scheme):
    label = "Linear machine"
    help = "A discriminant for each class, trained together. The largest score wins."
    joint = True

    @cached_property
    def contests(self) -> tuple[Contest, ...]:
        return (Contest(self.groups, joint=True),)

    @cached_property
    def surfaces(self) -> tuple[Surface, ...]:
        alone = [frozenset({i}) for i in range(len(self.groups))]
        pairs = combinations(range(len(alone)), 2)
        return tuple(Surface(f"H{self._pair(i, j)}", i, j, alone[i], alone[j]) for i, j in pairs)

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        return tuple(f"g{index}" for index in self._indices)

    def verdicts(self, scores: Array) -> Array:
        top = scores == scores.max(axis=0)
        if self.settings.ties == "lowest":
            return len(top) - 1 - last_true(top[::-1])
        if self.settings.ties == "highest":
            return last_true(top)
        return np.where(count_true(top) == 1, last_true(top), BOUNDARY)

    def close_calls(self, scores: Array, error: Array, weights: Array) -> Array:
        # Discriminants with the same weights tie in floats as they do exactly.
        distinct = list({tuple(row): place for place, row in enumerate(weights.tolist())}.values())
        scores, error = scores[distinct], error[distinct]
        return count_true(scores + error >= (scores - error).max(axis=0)) > 1
