"""A discriminant for each pair of classes."""

from functools import cached_property
from itertools import combinations

import numpy as np

from ..numbers import Array
from .base import AMBIGUOUS, BOUNDARY, Contest, Scheme, Surface, count_true, last_true


class OneVsOne(Scheme):
    label = "One-vs-one"
    help = "A discriminant for each pair of classes. A point is decided when one class wins all its pairs."
    undecided = (AMBIGUOUS,)

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.groups)), 2))

    @cached_property
    def contests(self) -> tuple[Contest, ...]:
        return tuple(Contest((self.groups[i], self.groups[j])) for i, j in self.pairs)

    @cached_property
    def surfaces(self) -> tuple[Surface, ...]:
        # Under votes, a class can lose a pair and still win.
        barred = [frozenset({group} if self.settings.decision == "all" else ()) for group in range(len(self.groups))]
        pairs = enumerate(self.pairs)
        return tuple(Surface(f"g{self._pair(i, j)}", k, None, barred[i], barred[j]) for k, (i, j) in pairs)

    def verdicts(self, scores: Array) -> Array:
        positive, negative = self.signs(scores)
        wins, losses = np.zeros((2, len(self.groups), scores.shape[1]), np.int16)
        rivals, start = len(self.groups) - 1, 0
        for i in range(rivals):  # a class's pairs with all the later ones stand together
            own = slice(start, start := start + rivals - i)
            wins[i] += count_true(positive[own])
            losses[i] += count_true(negative[own])
            wins[i + 1 :] += negative[own]
            losses[i + 1 :] += positive[own]
        if self.settings.decision == "all":
            champion, undecided = wins == rivals, np.where((losses == 0).any(axis=0), np.int16(BOUNDARY), AMBIGUOUS)
            return np.where(champion.any(axis=0), last_true(champion), undecided)
        contenders = rivals - losses >= wins.max(axis=0)
        verdicts = np.where(count_true(contenders) == 1, last_true(contenders), AMBIGUOUS)
        zero = ~(positive | negative)
        doubtful = np.flatnonzero((verdicts == AMBIGUOUS) & zero.any(axis=0))
        if len(doubtful):
            signs = positive[:, doubtful].astype(np.int8) - negative[:, doubtful]
            _, first, kind = np.unique(signs, axis=1, return_index=True, return_inverse=True)
            can = np.array([self._someone_can_win(wins[:, n].tolist(), zero[:, n]) for n in doubtful[first]])
            verdicts[doubtful[can[kind.ravel()]]] = BOUNDARY
        return verdicts

    def _someone_can_win(self, wins: list[int], zero: Array) -> bool:
        """Whether some reading of the zero scores gives one class the most votes alone."""
        open_pairs = [pair for pair, is_zero in zip(self.pairs, zero, strict=True) if is_zero]
        for leader in range(len(wins)):
            lead = wins[leader] + sum(leader in pair for pair in open_pairs)
            room = [lead - 1 - votes if group != leader else 0 for group, votes in enumerate(wins)]
            if min(room) >= 0 and _can_share_out([pair for pair in open_pairs if leader not in pair], room):
                return True
        return False


def _can_share_out(pairs: list[tuple[int, int]], room: list[int]) -> bool:
    """Whether each pair's vote can go to one of its two classes with none getting more than its `room`."""
    held: list[list[tuple[int, int]]] = [[] for _ in room]

    def place(pair: tuple[int, int], tried: set[int]) -> bool:
        for group in pair:
            if group not in tried:
                tried.add(group)
                if len(held[group]) < room[group]:
                    held[group].append(pair)
                    return True
                for slot, other in enumerate(held[group]):
                    if place(other, tried):
                        held[group][slot] = pair
                        return True
        return False

    return all(place(pair, set()) for pair in pairs)
