"""What a rule solves: lifted samples and the side that each belongs to. It knows no class names."""

from copy import copy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from .errors import InputError
from .linalg import product
from .numbers import Array, cleaned, common_denominator, fractions, is_exact, tidy
from .terms import Terms

if TYPE_CHECKING:
    from .separability import Evidence
    from .settings import Settings

HAND_ROWS, HAND_WEIGHTS = 50, 48
MOST_KESLER_ENTRIES = 50_000_000


@dataclass(frozen=True)
class Scaling:
    """Standardisation: training sees each column of y as (y − centre) / spread."""

    centre: Array
    spread: Array
    bias: int | None
    bias_sign: int

    @classmethod
    def of(cls, lifted: Array, terms: Terms) -> Scaling:
        bias = terms.bias
        centre = lifted.mean(axis=0) if bias is not None else np.zeros(len(terms))  # only a bias can absorb a shift
        spread = lifted.std(axis=0)
        centre = cleaned(centre, spread)
        spread = np.where((np.ptp(lifted, axis=0) > 0) & (spread > 0), spread, 1.0)
        if bias is None:
            return cls(centre, spread, None, 1)
        centre[bias] = 0
        return cls(centre, spread, bias, terms.items[bias].sign)

    def apply(self, lifted: Array) -> Array:
        centred = lifted - self.centre
        return np.divide(centred, self.spread, out=centred)

    def to_data_units(self, weights: Array) -> Array:
        weights = weights / self.spread
        if self.bias is not None:
            bias = weights[..., self.bias] - self.bias_sign * (weights @ self.centre)
            weights[..., self.bias] = cleaned(bias, np.abs(weights) @ np.abs(self.centre))
        return weights

    def from_data_units(self, weights: Array) -> Array:
        scaled = weights * self.spread
        if self.bias is not None:
            scaled[..., self.bias] += self.bias_sign * (weights @ self.centre)
        return scaled


@dataclass(frozen=True, eq=False)
class Problem:
    """Two sides under one discriminant (side 0 is positive), or several under one discriminant each."""

    rows: Array  # the samples' places in the data
    points: Array
    sides: Array
    joint: bool
    terms: Terms
    start: Array  # Fractions in the data's units, one row a discriminant
    settings: Settings
    scaling: Scaling | None = None
    _exact_samples: dict[int, Array] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def discriminants(self) -> int:
        return len(self.start)

    @property
    def read_by_rows(self) -> bool:
        """Whether training takes one sample at a time, so that each had better lie together in memory."""
        return self.joint or self.settings.algorithm.single

    @cached_property
    def denominator(self) -> int | None:
        """What makes every coordinate whole, if they are typed numbers and train as they are."""
        return None if self.scaling or not self.terms.monomial else common_denominator(self.points)

    @cached_property
    def typed(self) -> bool:
        """Whether the coordinates are short decimals or fractions, and train as they are."""
        few = self.points.size <= 2000 and not self.scaling and self.terms.rational
        return self.denominator is not None or (few and all(tidy(v) is not None for v in self.points.ravel().tolist()))

    @cached_property
    def hand_sized(self) -> bool:
        return len(self) <= HAND_ROWS and self.start.size <= HAND_WEIGHTS and self.typed

    def thinned(self, most: int) -> Problem:
        """With only some of the samples, for a picture."""
        if len(self) <= most:
            return self
        return self.take(np.sort(np.random.default_rng(0).choice(len(self), most, replace=False)))

    def take(self, samples: Array) -> Problem:
        return replace(self, rows=self.rows[samples], points=self.points[samples], sides=self.sides[samples])

    def lifted(self, exact: bool, samples: Array | slice | None = None) -> Array:
        """y(x) as training sees it, not negated."""
        if samples is None:
            return self._exact if exact else self._floats
        return self.terms.lift(fractions(self.points[samples])) if exact else self._floats[samples]

    def samples(self, exact: bool, samples: Array | slice | None = None) -> Array:
        """The rows of Y: negated for the negative side of a two-sided problem."""
        if samples is None and not exact:
            return self._normalised
        return self.normalise(self.lifted(exact, samples), slice(None) if samples is None else samples)

    def sample(self, exact: bool, sample: int) -> Array:
        """One row of Y."""
        if not exact:
            return self._normalised[sample]
        if sample not in self._exact_samples:
            self._exact_samples[sample] = self.samples(True, slice(sample, sample + 1))[0]
        return self._exact_samples[sample]

    def normalise(self, lifted: Array, samples: Array | slice = slice(None)) -> Array:
        if self.signs is None:
            return lifted
        signs = self.signs[samples, None]
        return np.negative(lifted, out=lifted.copy(), where=signs < 0) if is_exact(lifted) else lifted * signs

    def margins(self, exact: bool) -> Array:
        """b, with one entry a sample."""
        b = self.settings.margin
        kind = object if exact else float
        return np.array(b, dtype=kind)[self.rows] if isinstance(b, tuple) else np.full(len(self), b, dtype=kind)

    def targets(self, exact: bool) -> Array:
        """What MSE fits, one column a discriminant: b, or for a joint problem 1 for the sample's side and else 0."""
        if not self.joint:
            return self.margins(exact)[:, None]
        own = np.eye(self.discriminants)
        return (fractions(own) if exact else own)[self.sides]

    # A constraint asks that a sample beat one rival. They are numbered sample by sample.

    @property
    def rivals(self) -> int:
        """The number of constraints for each sample."""
        return self.discriminants - 1 if self.joint else 1

    def rival_of(self, constraints: Array) -> Array:
        samples, nth = np.divmod(constraints, self.rivals)
        return nth + (nth >= self.sides[samples])

    def constraint_rows(self, lifted: Array, constraints: Array) -> Array:
        """Normalised samples, or Kesler's rows for a joint problem. `lifted` has a row for each constraint."""
        samples = constraints // self.rivals
        if not self.joint:
            return self.normalise(lifted, samples)
        shape = len(constraints), *self.start.shape
        rows = np.full(shape, Fraction(0)) if is_exact(lifted) else np.zeros(shape)
        each = np.arange(len(constraints))
        rows[each, self.sides[samples]] = lifted
        rows[each, self.rival_of(constraints)] = -lifted
        return rows.reshape(len(constraints), self.start.size)

    def all_constraint_rows(self, exact: bool) -> Array:
        count = len(self) * self.rivals
        if count * self.start.size > MOST_KESLER_ENTRIES:
            raise InputError(
                f"This method needs a matrix of {count * self.start.size:,} entries here, "
                f"and the limit is {MOST_KESLER_ENTRIES:,}."
            )
        if not self.joint:
            return self.samples(exact)
        return self.constraint_rows(self.lifted(exact).repeat(self.rivals, axis=0), np.arange(count))

    def leads(self, lifted: Array, weights: Array) -> Array:
        """aᵀy for every constraint, without building its row."""
        if self.signs is not None:
            scores = product(lifted, weights[0])
            return np.multiply(scores, self.signs, out=scores)
        scores = product(lifted, weights.T)
        own = self.sides[:, None] == np.arange(self.discriminants)
        return (scores[own][:, None] - scores)[~own]

    @cached_property
    def evidence(self) -> Evidence:
        """Whether some weights satisfy every constraint, with the proof."""
        from .separability import examine

        self.lifted(False)  # for the copy to share
        return examine(copy(self))  # a cycle would keep the samples in memory until the collector came

    @cached_property
    def separable(self) -> bool | None:
        """The verdict alone, which may be known from an earlier problem."""
        from .refuted import still_refuted

        return False if still_refuted(self) else self.evidence.separable

    @cached_property
    def signs(self) -> Array | None:
        """What normalises each sample."""
        return None if self.joint else 1 - 2 * self.sides

    @cached_property
    def _exact(self) -> Array:
        return self.lifted(True, slice(None))

    @cached_property
    def _floats(self) -> Array:
        lifted = self.terms.lift(self.points, by_rows=False)
        return self.scaling.apply(lifted) if self.scaling else lifted

    @cached_property
    def _normalised(self) -> Array:
        if self.scaling:
            return np.asarray(self.normalise(self._floats), order="C" if self.read_by_rows else "K")
        return self.terms.lift(self.points, signs=self.signs, by_rows=self.read_by_rows)
