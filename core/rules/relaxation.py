"""Relaxation: Jᵣ = ½ Σ(aᵀy − b)²/‖y‖² over the samples with aᵀy ≤ b.

The linear machine works on Kesler's rows, whose aᵀy is g_c − gⱼ and whose squared length is 2‖y‖².
"""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import lcm, log10

import numpy as np

from ..criteria import derivatives, shortfalls
from ..engine.descent import Descent
from ..engine.solver import Solver, State, Step, Stop
from ..engine.sweeps import Bend, Gains, Grid, Num, Task, kernel, strongest_rival
from ..explain.relaxation import NewtonStep, explain_batch, explain_newton, explain_single
from ..linalg import LeastSquares
from ..numbers import Array
from ..problem import Problem
from .base import Method, Rule, rounded_down

MOST_DIGITS = 1000  # beyond this, one exact step of Newton's can take a minute, and nobody could read it


@kernel
def pull(task: Task, lead: Num, square: Num) -> Num:
    """(b − aᵀy)/‖y‖². No weights can help a sample of length zero."""
    return (task.margin - lead) / square if square > 0 else square


@kernel
def two_sided(task: Task, i: int, g: Grid, gain: Grid) -> bool:
    """If aᵀy ≤ b: a ← a + η(b − aᵀy)y/‖y‖²."""
    gain[0] = pull(task, g[0], task.squares[i])
    return task.margin - g[0] > task.slack


@kernel
def against_rivals(task: Task, i: int, g: Grid, gain: Grid, only: int) -> bool:
    own, wrong = task.side[i], False
    for k in range(len(g)):
        gain[k] = 0
    for k in range(len(g)):
        if k != own and (only < 0 or k == only) and task.margin - (g[own] - g[k]) > task.slack:
            gain[k] = -pull(task, g[own] - g[k], 2 * task.squares[i])
            gain[own] -= gain[k]
            wrong = True
    return wrong


@kernel
def against_all(task: Task, i: int, g: Grid, gain: Grid) -> bool:
    return against_rivals(task, i, g, gain, -1)


@kernel
def against_strongest(task: Task, i: int, g: Grid, gain: Grid) -> bool:
    return against_rivals(task, i, g, gain, strongest_rival(g, task.side[i]))


@kernel
def bend(task: Task, i: int, g: Grid, along: Grid) -> Num:
    """H = Σyyᵀ/‖y‖² over the rows with aᵀy ≤ b."""
    own, total = task.side[i], 0 * g[0]
    if task.squares[i] == 0:
        return total
    if len(g) == 1:
        return along[0] * along[0] / task.squares[i] if g[0] - task.margin <= task.slack else total
    for k in range(len(g)):
        if k != own and g[own] - g[k] - task.margin <= task.slack:
            total += (along[own] - along[k]) * (along[own] - along[k]) / (2 * task.squares[i])
    return total


def unit_rows(rows: Array, short: Array) -> tuple[LeastSquares, Array]:
    """Jᵣ on a fixed set is a least-squares problem in the rows and shortfalls divided by ‖y‖."""
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    lengths[lengths == 0] = 1
    return LeastSquares(rows / lengths[:, None]), short / lengths


def is_least(problem: Problem, state: State) -> bool:
    """Whether Jᵣ is above zero, and a Newton step would lower it by next to nothing."""
    _, rows, short = shortfalls(problem, state.weights.astype(float), False)
    if not short.any():
        return False
    fit, scaled = unit_rows(rows[short > 0], short[short > 0])  # a row on the margin is free to leave it
    size = float(np.vdot(scaled, scaled))
    return size < np.inf and fit.explained(scaled) <= 1e-12 * size


class Batch(Descent):
    has_minimum = True

    def gains(self) -> Gains:
        return against_all if self.problem.joint else two_sided

    def bend(self) -> Bend:
        return bend

    def auto_rate(self) -> Fraction:
        """1/λmax of the unit-length rows."""
        problem, y = self.problem, self.problem.lifted(False)
        lengths = np.sqrt(np.einsum("ij,ij->i", y, y))
        unit = y / np.where(lengths > 0, lengths, 1)[:, None]
        gram = unit.T @ unit
        if problem.joint:
            count, gram = problem.discriminants, np.zeros((problem.start.size,) * 2)
            for side, own in enumerate(np.eye(count)):
                signs, rows = own - np.eye(count), unit[problem.sides == side]
                gram = gram + np.kron(signs.T @ signs / 2, rows.T @ rows)
        return rounded_down(1 / (float(np.linalg.eigvalsh(gram)[-1]) or 1))

    def is_minimum(self, state: State) -> bool:
        # With m unit rows, a gradient g leaves at least ‖g‖²/m to be explained, of at most m(b/‖y‖ + ‖a‖)².
        rows, length = len(self.problem) * self.problem.rivals, float(np.linalg.norm(state.a.astype(float)))
        shortest = float(self.task.squares.min()) ** 0.5
        reach = float(self.task.margin) / shortest + length if shortest else np.inf
        return not self.is_steep(state, 2e-12 * rows * reach * rows * reach) and is_least(self.problem, state)


class Single(Descent):
    single = True

    def gains(self) -> Gains:
        return against_strongest if self.problem.joint else two_sided

    def auto_rate(self) -> Fraction:
        return Fraction(3, 2)


class Newton(Solver):
    """a ← a − H†∇Jᵣ."""

    has_minimum, effort, usual_limit = True, 5, 1000

    @classmethod
    def best_for(cls, problem: Problem) -> Solver:
        return cls(problem, problem.hand_sized and _digits_of_a_step(problem) <= MOST_DIGITS)

    def step(self, state: State) -> Step:
        members, rows, short = shortfalls(self.problem, state.a, self.exact)
        if not short.any():
            return Step(state, replace(state, step=state.step + 1, stop=Stop.SEPARATED))
        gradient, hessian = derivatives(rows, short)
        if self.exact:
            move = LeastSquares(hessian).solve(-gradient)
        else:
            fit, scaled = unit_rows(rows, short)
            move = fit.solve(scaled)
        small = self._tolerance and np.vdot(move, move) < self._tolerance
        a = state.a + move.reshape(state.a.shape)
        after = State(self, a, state.step + 1, state.updates + 1, stop=Stop.SMALL_STEP if small else None)
        return Step(state, after, NewtonStep(members, gradient, hessian, move))

    def is_minimum(self, state: State) -> bool:
        return is_least(self.problem, state)

    @cached_property
    def _tolerance(self) -> Num:
        return self.number((self.settings.tolerance or 0) ** 2)


def _digits_of_a_step(problem: Problem) -> float:
    """About how long the fractions in H† can be. Every ‖y‖² is among the denominators of H."""
    squares = (problem.lifted(True) ** 2).sum(axis=1)
    return problem.start.size * log10(lcm(*(square.numerator for square in squares if square)))


_KESLER = "\non Kesler’s rows y"

RULE = Rule(
    "Relaxation",
    "Moves the weights towards the margin b of each sample that falls short of it.",
    {
        "batch": Method(
            "Batch",
            Batch,
            explain_batch,
            "a ← a + η Σ(b − aᵀy)y/‖y‖²\nover aᵀy ≤ b",
            "a ← a + η Σ(b − aᵀy)y/‖y‖²\nover Kesler’s rows with aᵀy ≤ b",
            optimal=True,
        ),
        "single": Method(
            "Single-sample",
            Single,
            explain_single,
            "if aᵀy ≤ b:\na ← a + η(b − aᵀy)y/‖y‖²",
            "if aᵀy ≤ b for the strongest rival:\na ← a + η(b − aᵀy)y/‖y‖²",
        ),
        "newton": Method(
            "Newton", Newton, explain_newton, "a ← a − H†∇Jᵣ", "a ← a − H†∇Jᵣ" + _KESLER, rated=False, further=True
        ),
    },
    criterion="Jᵣ",
)
