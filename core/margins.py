"""The shortest weights that give every constraint a lead of 1, in floats or exactly."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .linalg import LeastSquares, nonnegative_least_squares, product
from .numbers import Array, cleaned, fractions, is_exact, largest_size
from .problem import Problem
from .progress import report

MOST_KEPT = 1000  # constraints from one round to the next; beyond that, the idle ones cost more than they save


@dataclass(frozen=True)
class Solution:
    """If `least` is 1, `weights` solve the problem. If it cannot be solved, `support` is why."""

    weights: Array
    support: Array  # the constraints that hold the solution in place
    shares: Array  # their non-negative multipliers
    least: Fraction | float  # the least lead under the weights


def least_distance(problem: Problem, lifted: Array, working: Array | None = None) -> Solution:
    """Minimise ‖a‖ subject to aᵀy ≥ 1, as a non-negative least-squares problem on a growing set of constraints."""
    exact = is_exact(lifted)
    batch = 1 if exact else 2 * problem.start.size + 6
    if working is None or not len(working):
        count = len(problem) * problem.rivals
        working = np.unique(np.linspace(0, count - 1, min(count, batch)).astype(int))
    for _ in range(1000):
        report()
        rows = problem.constraint_rows(lifted[working // problem.rivals], working)
        ones = _ones(len(rows), exact)
        goal = np.append(_ones(rows.shape[1], exact) * 0, ones[0])
        shares = nonnegative_least_squares(np.vstack([rows.T, ones]), goal)
        held = shares > 0
        weights = LeastSquares(rows[held]).solve(ones[held]).reshape(problem.start.shape)
        leads = problem.leads(lifted, weights)
        solution = Solution(weights, working[held], shares[held], leads.min())
        if solution.least >= (1 if exact else 1 - 1e-11) or leads[solution.support].min() < 0.5:
            break
        worst = _lowest(leads, batch)
        if worst[leads[worst].argmin()] in working:  # rounding allows no better
            break
        kept = solution.support if exact or len(working) > MOST_KEPT else working
        working = np.union1d(kept, worst[leads[worst] < 1])
    return solution


def widest(problem: Problem, exact: bool, working: Array | None = None) -> Solution:
    """Minimise ‖w‖ subject to aᵀy ≥ 1, whatever the bias."""
    bias = problem.terms.bias
    if bias is None:
        return shortest(problem, exact, working)
    lifted = problem.lifted(exact)
    centre = lifted[0] * (np.arange(len(problem.terms)) != bias).astype(int)
    stretched = lifted - centre
    stretched[:, bias] *= 0
    radius, long = largest_size(stretched) or _ones(1, exact)[0], 10**20 if exact else 1000
    stretched /= radius
    # A long bias column makes the bias all but free, which finds the support; `fit_support` then frees it wholly.
    stretched[:, bias] = lifted[:, bias] * long
    stretch = np.array([long if j == bias else 1 / radius for j in range(len(centre))], dtype=lifted.dtype)
    rough = least_distance(problem, stretched, working)
    weights = fit_support(problem, lifted[rough.support // problem.rivals] - centre, rough.support, bias)
    least = problem.leads(stretched, weights / stretch).min()
    if not least >= (1 if exact else 1 - 1e-9):
        weights, least = rough.weights * stretch, rough.least
    shift = product(weights, centre) * lifted[0, bias]
    weights[:, bias] = cleaned(weights[:, bias] - shift, np.abs(shift))
    return Solution(weights, rough.support, rough.shares, least)


def shortest(problem: Problem, exact: bool, working: Array | None = None) -> Solution:
    """Minimise ‖a‖, bias included, subject to aᵀy ≥ 1."""
    lifted = problem.lifted(exact)
    size = largest_size(lifted) or 1
    found = least_distance(problem, lifted / size, working)
    return Solution(found.weights / size, found.support, found.shares, found.least)


def fit_support(problem: Problem, lifted: Array, support: Array, bias: int) -> Array:
    """The shortest w that, with some bias, gives each constraint in `support` a lead of exactly 1."""
    rows = problem.constraint_rows(lifted, support)
    ones = _ones(len(rows), is_exact(rows))
    free = np.arange(rows.shape[1]) % len(problem.terms) == bias
    biases = LeastSquares(rows[:, free])
    weights = rows[0] * 0
    if not free.all():
        both = np.column_stack([rows[:, ~free], ones])
        beyond_bias = both - product(rows[:, free], biases.solve(both))
        weights[~free] = LeastSquares(beyond_bias[:, :-1]).solve(beyond_bias[:, -1])
    weights[free] = biases.solve(ones - product(rows, weights))
    return weights.reshape(problem.start.shape)


def _ones(count: int, exact: bool) -> Array:
    return fractions(np.ones(count)) if exact else np.ones(count)


def _lowest(values: Array, count: int) -> Array:
    """The place of the least value in each of about `count` stretches; far quicker than sorting."""
    length = -(-len(values) // count)
    return np.array([first + values[first : first + length].argmin() for first in range(0, len(values), length)])
