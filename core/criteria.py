"""The relaxation criterion Jᵣ over a whole problem, for the methods and explanations that need its derivatives."""

from fractions import Fraction

import numpy as np

from .linalg import product
from .numbers import Array
from .problem import Problem


def shortfalls(problem: Problem, a: Array, exact: bool) -> tuple[Array, Array, Array]:
    """The constraints with aᵀy ≤ b, their rows, and by how much each falls short; 0 within the slack."""
    margin = problem.settings.margin
    assert isinstance(margin, Fraction)
    b, slack = np.array([margin, margin / 10**6], dtype=object if exact else float)
    short = b - problem.leads(problem.lifted(exact), a)
    members = np.flatnonzero(short >= -slack)
    rows = problem.constraint_rows(problem.lifted(exact)[members // problem.rivals], members)
    return members, rows, np.where(short[members] > slack, short[members], 0 * b)


def derivatives(rows: Array, short: Array) -> tuple[Array, Array]:
    """The gradient and the Hessian of Jᵣ, given what `shortfalls` found."""
    squares = np.einsum("ij,ij->i", rows, rows)
    weighted = rows / np.where(squares > 0, squares, squares + 1)[:, None]
    return -product(weighted.T, short), product(weighted.T, rows)
