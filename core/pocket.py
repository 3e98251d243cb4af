"""The training errors of many weights at once, from which the pocket keeps the best."""

import numpy as np

from .engine.descent import Descent
from .engine.solver import Solver
from .linalg import product
from .numbers import Array, is_exact
from .schemes import Scheme, within
from .schemes.base import Contest


def errors_within(scheme: Scheme, contest: Contest, solver: Solver, stack: Array) -> Array:
    """The errors within one problem of each of a stack of weights, in the solver's own arithmetic."""
    problem = solver.problem
    own = within(scheme, contest)
    if isinstance(solver, Descent) and solver.exact:
        lifted = solver.lifted
    else:
        stack = stack if len(problem) <= 1000 else stack.astype(float)
        lifted = problem.lifted(is_exact(stack))
    courses, sides, always = stack.transpose(1, 0, 2), problem.sides, 0
    if problem.settings.rule == "mse" and len(stack) > 1 and not is_exact(stack):  # its many steps move few verdicts
        verdicts, close = _midway(own, courses, lifted)
        always = int(np.count_nonzero((verdicts != sides) & ~close))
        lifted, sides = lifted[close], sides[close]
    scores = product(courses.reshape(-1, stack.shape[2]), lifted.T)
    verdicts = own.verdicts(scores.reshape(problem.discriminants, -1)).reshape(len(stack), len(sides))
    return always + np.count_nonzero(verdicts != sides, axis=1)


def _midway(scheme: Scheme, courses: Array, lifted: Array) -> tuple[Array, Array]:
    """The verdicts amid the weights that each discriminant takes, and the samples for which those may differ."""
    values = np.ascontiguousarray(courses.transpose(0, 2, 1))  # numpy is quick only along long rows
    low, high = values.min(axis=2), values.max(axis=2)
    scores = (low + high) / 2 @ lifted.T
    reach = ((high - low) / 2 + 1e-9 * np.maximum(high, -low)) @ np.abs(lifted.T)
    # No two discriminants are taken to be the same, as finding out would cost more than it saves.
    return scheme.verdicts(scores), scheme.close_calls(scores, reach, np.arange(len(values))[:, None])
