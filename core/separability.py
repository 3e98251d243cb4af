"""Whether a problem is linearly separable, with evidence that is checked before it is given."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from .classifier import rounding_error
from .linalg import LeastSquares, product
from .margins import Solution, least_distance, shortest, widest
from .numbers import Array, fractions, is_exact
from .problem import Problem, Scaling
from .refuted import remember

EXACT_WEIGHTS, EXACT_ENTRIES = 24, 100_000  # up to these sizes, what floats cannot settle is settled exactly


@dataclass(frozen=True, eq=False)
class Evidence:
    """Separating weights, or a witness: constraints whose rows, in these shares, add up to zero."""

    problem: Problem
    separable: bool | None  # None: too close to call in floating point, and too large to settle exactly
    solution: Solution

    @property
    def witness(self) -> list[int]:
        """The witness's places in the data."""
        return np.unique(self.problem.rows[self.solution.support // self.problem.rivals]).tolist()

    @cached_property
    def widest(self) -> Solution | None:
        return self._best(widest)

    @cached_property
    def shortest(self) -> Solution | None:
        return self._best(shortest)

    @property
    def weights(self) -> Array:
        return (self.widest or self.solution).weights

    @cached_property
    def margin(self) -> float:
        """The least distance from a sample to the surface of `weights`; for two sides, the widest if that is known.

        Infinite if there is no surface, as when a class with no points takes part.
        """
        problem, solution = self.problem, self.widest or self.solution
        w = np.delete(solution.weights.astype(float), [] if problem.terms.bias is None else problem.terms.bias, axis=1)
        if not problem.joint:
            length = float(np.hypot.reduce(w[0], initial=0.0))
            return float(solution.least) / length if length else np.inf
        lengths = np.zeros((len(w), len(w)))
        for i, j in combinations(range(len(w)), 2):
            lengths[i, j] = lengths[j, i] = np.hypot.reduce(w[i] - w[j], initial=0.0)
        leads = problem.leads(problem.lifted(solution.weights.dtype == object), solution.weights).astype(float)
        each = np.arange(len(leads))
        steepest = float((lengths[problem.sides[each // problem.rivals], problem.rival_of(each)] / leads).max())
        return 1 / steepest if steepest else np.inf

    @cached_property
    def update_bound(self) -> float | None:
        """max‖y‖²/γ²: the single-sample perceptron makes no more updates than this from zero."""
        if not self.shortest:
            return None
        lifted, a = self.problem.lifted(False), self.shortest.weights.astype(float)
        longest = float(np.einsum("ij,ij->i", lifted, lifted).max()) * (2 if self.problem.joint else 1)
        return longest * float(np.hypot.reduce(a.ravel())) * float(np.hypot.reduce(a.ravel()))

    def _best(self, solve: Callable[[Problem, bool, Array], Solution]) -> Solution | None:
        if not self.separable:
            return None
        found = solve(self.problem, False, self.solution.support)
        good = found.least >= 1 - 1e-7 and _surely_separates(self.problem, found)
        if _can_be_exact(self.problem) and (self.problem.hand_sized or not good):
            return solve(self.problem, True, found.support)
        return found if good else None


def examine(problem: Problem) -> Evidence:
    if problem.scaling:  # which changes no verdict, but would leave nothing exact
        plain = examine(replace(problem, scaling=None))
        weights = problem.scaling.from_data_units(plain.solution.weights.astype(float))
        return Evidence(problem, plain.separable, replace(plain.solution, weights=weights))
    lifted = problem.lifted(False)
    scaling = _to_unit_box(problem)
    found = least_distance(problem, scaling.apply(lifted))
    found = replace(found, weights=scaling.to_data_units(found.weights))
    if _surely_separates(problem, found):
        return Evidence(problem, True, found)
    if witness := _checked_witness(problem, found, scaling):
        # A witness in floats holds only to the rounding of all the points.
        remember(problem, witness.support // problem.rivals if is_exact(witness.shares) else slice(None))
        return Evidence(problem, False, witness)
    if not _can_be_exact(problem):
        return Evidence(problem, None, found)
    found = least_distance(problem, problem.lifted(True), found.support)
    return Evidence(problem, bool(found.least > 0), found)


def _to_unit_box(problem: Problem) -> Scaling:
    """The shift and scale that make the solver's work equally easy on tiny, huge and far-off data."""
    columns, bias = problem.lifted(False).T, problem.terms.bias
    low, high = np.array([[column.min(), column.max()] for column in columns]).T
    centre = (low + high) / 2 * (bias is not None and np.arange(len(low)) != bias)
    spread = np.maximum(high - centre, centre - low)
    return Scaling(
        centre, np.where(spread > 0, spread, 1.0), bias, 1 if bias is None else problem.terms.items[bias].sign
    )


def _can_be_exact(problem: Problem) -> bool:
    small = problem.start.size <= EXACT_WEIGHTS and len(problem) * problem.start.size <= EXACT_ENTRIES
    return small and not problem.scaling


def _surely_separates(problem: Problem, found: Solution) -> bool:
    """Whether every lead is positive by more than rounding could explain."""
    if not found.least > 0:
        return False
    lifted = problem.lifted(False)
    return bool(problem.leads(lifted, found.weights).min() > 2 * rounding_error(found.weights, lifted.T).max())


def _checked_witness(problem: Problem, found: Solution, scaling: Scaling) -> Solution | None:
    """The support with shares that sum to 1 and cancel its rows, if there are such shares."""
    exact = problem.start.size <= 2 * EXACT_WEIGHTS
    lifted = problem.lifted(exact, found.support // problem.rivals)
    rows = problem.constraint_rows(lifted if exact else scaling.apply(lifted), found.support)
    system, goal = np.vstack([rows.T, np.ones(len(rows), int)]), np.eye(rows.shape[1] + 1)[-1]
    if exact:
        system, goal = fractions(system), fractions(goal)
    shares = LeastSquares(system).solve(goal)
    slack = 0 if exact else 1e-12
    if shares.min() < -slack or np.abs(product(system, shares) - goal).max() > slack:
        return None
    return replace(found, support=found.support[shares > slack], shares=shares[shares > slack])
