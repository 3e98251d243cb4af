"""The criteria over a whole problem, and the derivatives of Jᵣ that some methods and explanations need."""

from fractions import Fraction
from functools import cached_property

import numpy as np

from .linalg import product
from .numbers import Array, cleaned, column_sizes
from .problem import Problem

NAMES = ("Errors", "Jₚ", "Jᵣ", "Jₛ")


class Criteria:
    """In floats. A linear machine's Jₚ and Jᵣ are sums over Kesler's rows."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self._lifted = problem, problem.lifted(False)

    def margin(self, name: str) -> float:
        """The b in force under the criterion's own rule, and otherwise its default."""
        own = self.problem.settings.criterion
        return float(self.problem.margins(False)[0]) if name == own else float(name == "Jᵣ")

    def value(self, name: str, weights: Array) -> float:
        return float(self.along(name, weights, np.zeros((0, *weights.shape)), np.zeros((1, 0)))[0])

    def along(self, name: str, weights: Array, directions: Array, moves: Array) -> Array:
        """The criterion at `weights` plus each row of `moves` times the `directions`."""
        moves = np.column_stack([np.ones(len(moves)), moves])
        if name == "Jₛ":
            slopes = (self._lifted_signed @ a.T for a in directions)
            errors = np.array([each.ravel() for each in (self._errors(weights), *slopes)])
            return np.maximum(((moves @ (errors @ errors.T)) * moves).sum(axis=1), 0)
        short = np.array([self._short(name, weights), *(-self.problem.leads(self._lifted, a) for a in directions)])
        short = moves @ (short / self._lengths if name == "Jᵣ" else short)
        if name == "Errors":
            return np.count_nonzero((short >= 0).reshape(len(moves), len(self.problem), -1).any(axis=2), axis=1)
        np.maximum(short, 0, out=short)
        return short.sum(axis=1) if name == "Jₚ" else np.einsum("ij,ij->i", short, short) / 2

    def descent(self, name: str, weights: Array) -> Array:
        """−∇J, flat."""
        if name == "Jₛ":
            return -2 * _summed(self._errors(weights).T, self._lifted_signed, self._reach)
        short = self._short(name, weights)
        members = np.flatnonzero(short >= 0)
        rows = self.problem.constraint_rows(self._lifted[members // self.problem.rivals], members)
        gains = short / self._lengths**2 if name == "Jᵣ" else np.ones(len(short))
        return _summed(gains[None, members], rows, np.resize(self._reach, rows.shape[1]))

    def _errors(self, weights: Array) -> Array:
        return cleaned(self._lifted_signed @ weights.T - self._targets, np.abs(weights) @ self._reach)

    def _short(self, name: str, weights: Array) -> Array:
        short = self.margin(name) - self.problem.leads(self._lifted, weights)
        return cleaned(short, (np.abs(weights) @ self._reach).max())

    @cached_property
    def _reach(self) -> Array:
        return column_sizes(self._lifted)

    @property
    def _lifted_signed(self) -> Array:
        return self.problem.samples(False)

    @cached_property
    def _targets(self) -> Array:
        own = self.problem.joint or self.problem.settings.rule == "mse"
        return self.problem.targets(False) if own else np.ones((len(self.problem), 1))

    @cached_property
    def _lengths(self) -> Array:
        squares = np.einsum("ij,ij->i", self._lifted, self._lifted) * (2 if self.problem.joint else 1)
        return np.sqrt(np.where(squares > 0, squares, np.inf)).repeat(self.problem.rivals)


def _summed(gains: Array, rows: Array, reach: Array) -> Array:
    """With more room for rounding, as the gains carry their own."""
    return cleaned(gains @ rows, 100 * np.abs(gains).sum(axis=1, keepdims=True) * reach).ravel()


def shortfalls(problem: Problem, a: Array, exact: bool) -> tuple[Array, Array, Array]:
    """The constraints with aᵀy ≤ b, their rows, and by how much each falls short; 0 within the slack."""
    margin = problem.settings.margin
    assert isinstance(margin, Fraction)
    b, slack = np.array([margin, margin / 10**6], dtype=object if exact else float)
    short = b - problem.leads(problem.lifted(exact), a)
    members = np.flatnonzero(short >= -slack)
    if problem.joint:
        rows = problem.constraint_rows(problem.lifted(exact)[members // problem.rivals], members)
    else:
        rows = problem.samples(exact).take(members, axis=0)
    short = short.take(members)
    return members, rows, np.where(short > slack, short, 0 * b)


def derivatives(rows: Array, short: Array) -> tuple[Array, Array]:
    """The gradient and the Hessian of Jᵣ, given what `shortfalls` found."""
    squares = np.einsum("ij,ij->i", rows, rows)
    weighted = rows / np.where(squares > 0, squares, squares + 1)[:, None]
    return -product(weighted.T, short), product(weighted.T, rows)
