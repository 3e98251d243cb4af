"""What every scheme provides: its discriminants, the problems that train them, and verdicts."""

from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from ..notation import shown_name, subscript
from ..numbers import Array

if TYPE_CHECKING:
    from ..settings import Settings

# A verdict is the place of a group in `Scheme.groups`, or one of these.
AMBIGUOUS, UNCLAIMED, BOUNDARY, UNDEFINED = -1, -2, -3, -4
UNDECIDED = {AMBIGUOUS: "ambiguous", UNCLAIMED: "unclaimed", BOUNDARY: "boundary", UNDEFINED: "undefined"}
LEFT_OUT = -5  # in place of the true group of a point whose class takes no part


@dataclass(frozen=True)
class Group:
    """What a point can be decided for: one class, or all the classes but one."""

    name: str
    classes: tuple[int, ...]


@dataclass(frozen=True)
class Contest:
    """A training problem: which groups stand on each side.

    Two sides share one discriminant, positive for the first. In a joint contest each side has its own.
    """

    sides: tuple[Group, ...]
    joint: bool = False

    @property
    def name(self) -> str:
        return "linear machine" if self.joint else " vs ".join(side.name for side in self.sides)

    @property
    def title(self) -> str:
        return "linear machine" if self.joint else " vs ".join(shown_name(side.name) for side in self.sides)


class Surface(NamedTuple):
    """Where a verdict can change: the zeros of one discriminant, or of the difference of two."""

    symbol: str
    plus: int  # the discriminant
    minus: int | None  # the one subtracted from it
    positive: frozenset[int]  # the verdicts that cannot hold on the negative side
    negative: frozenset[int]  # those that cannot hold on the positive side


@dataclass(frozen=True)
class Scheme(ABC):
    """A scheme applied to some classes, under the readings that the settings choose."""

    label: ClassVar[str]
    help: ClassVar[str]
    undecided: ClassVar[tuple[int, ...]] = ()  # the verdicts, other than decided, that can cover an area
    joint: ClassVar[bool] = False

    groups: tuple[Group, ...]
    settings: Settings

    @classmethod
    def among(cls, classes: dict[str, int], settings: Settings) -> Scheme:
        """The scheme for the classes that take part, given by name and place."""
        return cls(tuple(Group(name, (place,)) for name, place in classes.items()), settings)

    @property
    @abstractmethod
    def contests(self) -> tuple[Contest, ...]: ...

    @property
    @abstractmethod
    def surfaces(self) -> tuple[Surface, ...]: ...

    @abstractmethod
    def verdicts(self, scores: Array) -> Array:
        """The verdict for each column of `scores`, which has one row a discriminant."""

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """The discriminants' names, in order."""
        return tuple(surface.symbol for surface in self.surfaces)

    @cached_property
    def differences(self) -> Array:
        """For a joint scheme: a row of each surface's `plus`, and one of its `minus`."""
        return np.array([(surface.plus, surface.minus) for surface in self.surfaces]).T

    @cached_property
    def limits(self) -> dict[int, tuple[Array, Array]]:
        """For each verdict with a convex region: the places of its surfaces, and a column of their signs there."""
        needs = defaultdict[int, tuple[list[int], list[int]]](lambda: ([], []))
        for place, surface in enumerate(self.surfaces):
            for verdict in surface.positive:
                needs[verdict][0].append(place)
            for verdict in surface.negative:
                needs[verdict][1].append(place)
        return {
            verdict: (np.array(above + below), np.array([1.0] * len(above) + [-1.0] * len(below))[:, None])
            for verdict, (above, below) in needs.items()
        }

    @property
    def surface_titles(self) -> list[str]:
        if not self.joint:
            return [contest.title for contest in self.contests]
        names = [shown_name(group.name) for group in self.groups]
        return [f"{s.symbol}: {names[s.plus]} and {names[s.minus or 0]}" for s in self.surfaces]

    @property
    def owners(self) -> tuple[tuple[str, ...], ...]:
        """For each discriminant, the class or the pair of classes whose own it is."""
        if self.joint:
            return tuple((group.name,) for group in self.groups)
        return tuple(tuple(side.name for side in each.sides if side in self.groups) for each in self.contests)

    def verdicts_where_defined(self, scores: Array) -> Array:
        """For floats, of which NaN stands for a term with no value."""
        missing = np.isnan(scores[0])
        return (
            np.where(missing, UNDEFINED, self.verdicts(np.where(missing, 0, scores)))
            if missing.any()
            else self.verdicts(scores)
        )

    def truth(self, labels: Array, classes: int) -> Array:
        """The group for which each point should be decided."""
        return places_of(labels, self.groups, classes)

    def close_calls(self, scores: Array, error: Array, weights: Array) -> Array:
        """The columns whose verdict could change if the scores are off by `error`."""
        return np.logical_or.reduce(np.abs(scores) < error)

    def signs(self, scores: Array) -> tuple[Array, Array]:
        """Where the scores count as positive, and where as negative."""
        reading = self.settings.on_boundary
        return (
            scores >= 0 if reading == "positive" else scores > 0,
            scores <= 0 if reading == "negative" else scores < 0,
        )

    @cached_property
    def _indices(self) -> list[str]:
        """The subscript that names each group by its class's number."""
        return [subscript(group.classes[0] + 1) for group in self.groups]

    def _pair(self, i: int, j: int) -> str:
        one, other = self._indices[i], self._indices[j]
        return one + other if len(one) == len(other) == 1 else f"{one},{other}"


def places(groups: tuple[Group, ...], classes: int) -> Array:
    """For each class, the place of its group."""
    table = np.full(classes, LEFT_OUT, dtype=np.int8)
    for place, group in enumerate(groups):
        table[list(group.classes)] = place
    return table


def places_of(labels: Array, groups: tuple[Group, ...], classes: int) -> Array:
    """For each point, the place of its group. numpy would first widen every label to eight bytes."""
    table = places(groups, classes).tobytes().ljust(256)
    return np.frombuffer(bytearray(np.ascontiguousarray(labels, np.int8).data).translate(table), np.int8)


def last_true(flags: Array) -> Array:
    """For each column, the last row that is set. Much faster than argmax across a few long rows."""
    return (flags * np.arange(len(flags), dtype=np.int16)[:, None]).max(axis=0)


def count_true(flags: Array) -> Array:
    return flags.sum(axis=0, dtype=np.int16)
