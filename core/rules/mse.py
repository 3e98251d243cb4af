"""Minimum squared error: Jₛ = ‖Ya − b‖². The linear machine fits 1 for a sample's class and 0 for the others."""

from fractions import Fraction
from functools import cached_property

import numpy as np

from ..engine.descent import Descent
from ..engine.run import MANY_PASSES
from ..engine.solver import Solver, State, Step, Stop
from ..engine.sweeps import Bend, Gains, Grid, Num, Task, kernel, square
from ..explain.mse import explain_batch, explain_newton, explain_pseudoinverse, explain_single
from ..linalg import LeastSquares, product
from ..numbers import Array
from ..problem import HAND_ROWS, Problem
from .base import Method, Rule, rounded_down

MOST_SUMMED = 1000  # samples; a batch of more is condensed from the start, if it has ten for each term


@kernel
def shortfall(task: Task, i: int, g: Grid, gain: Grid) -> bool:
    """a ← a + η(b − aᵀy)y."""
    for k in range(len(g)):
        gain[k] = task.targets[i, k] - g[k]
    return True


@kernel
def bend(task: Task, i: int, g: Grid, along: Grid) -> Num:
    """H = 2YᵀY, whose 2 is the descent's factor."""
    return square(along)


class Pseudoinverse(Solver):
    """a = Y†b. From any start, Newton's a ← a − H†∇Jₛ is a + Y†(b − Ya), which is the same step."""

    @classmethod
    def best_for(cls, problem: Problem) -> Solver:
        small = len(problem.terms) <= 12 and len(problem) * len(problem.terms) <= 500
        return cls(problem, problem.hand_sized or (small and problem.typed))

    def step(self, state: State) -> Step:
        fit, b = self._fit, self.problem.targets(self.exact)
        a = state.a + fit.solve(b - product(fit.rows, state.a.T) if state.a.any() else b).T
        return Step(state, State(self, a, 1, 1, stop=Stop.MINIMUM), fit)

    @cached_property
    def _fit(self) -> LeastSquares:
        return LeastSquares(self.problem.samples(self.exact))


class Batch(Descent):
    factor, has_minimum = 2, True
    excess = 0.0  # the share by which Jₛ may exceed its minimum and count as having reached it

    def __init__(self, problem: Problem, exact: bool, condensed: bool = False) -> None:
        super().__init__(problem, exact)
        self.condenses = not self.single and (condensed or len(problem) > max(MOST_SUMMED, 10 * len(problem.terms)))

    def successor(self, state: State) -> Solver | None:
        """The first passes sum the samples as by hand, where a zero is not left as rounding error."""
        tall = len(self.problem) > max(HAND_ROWS, 2 * len(self.problem.terms))
        if tall and not self.single and not self.condenses and state.step == MANY_PASSES:
            return Batch(self.problem, False, condensed=True)
        return super().successor(state)

    def gains(self) -> Gains:
        return shortfall

    def samples(self) -> Array:
        return self._condensed[0] if self._condensed else super().samples()

    def targets(self) -> Array:
        return self._condensed[1] if self._condensed else self.problem.targets(self.exact)

    @cached_property
    def _condensed(self) -> tuple[Array, Array] | None:
        """A few rows with the same gradient and Hessian as all the samples, so that a pass costs next to nothing."""
        return self._fit.condensed(self._b) if self.condenses else None

    def bend(self) -> Bend:
        return bend

    def auto_rate(self) -> Fraction | None:
        return None

    def is_minimum(self, state: State) -> bool:
        a, (rows, b) = state.weights.astype(float).T, self._condensed or (self.problem.samples(False), self._b)
        short, (noise, size) = b - rows @ a, self._scales
        allowed, slope = noise + self.excess * float(np.vdot(short, short)), rows.T @ short
        if np.vdot(slope, slope) > 2 * allowed * size:  # a gradient g leaves at least ‖g‖²/Σ‖y‖² to be explained
            return False
        return self._fit.explained(self._b - self._fit.rows @ a) <= allowed

    @cached_property
    def _scales(self) -> tuple[float, float]:
        """How much of Jₛ is rounding error, and Σ‖y‖²."""
        return 1e-12 * float(np.vdot(self._b, self._b)), float(self.task.squares.sum())

    @cached_property
    def _b(self) -> Array:
        return self.problem.targets(False)

    @cached_property
    def _fit(self) -> LeastSquares:
        return LeastSquares(self.problem.samples(False))


class WidrowHoff(Batch):
    single, eases, factor = True, True, 1
    excess = 1e-6  # it circles the minimum, at a distance that shrinks only as the rate does

    def auto_rate(self) -> Fraction:
        return rounded_down(1 / (float(self.task.squares.max()) or 1))


RULE = Rule(
    "MSE",
    "Minimum squared error: fits aᵀy = b to all the samples. It always has an answer, which need not separate them.",
    {
        "pseudoinverse": Method(
            "Pseudoinverse", Pseudoinverse, explain_pseudoinverse, "a = Y†b", "A = Y†B", iterative=False, rated=False
        ),
        "batch": Method("Batch", Batch, explain_batch, "a ← a − η·2Yᵀ(Ya − b)", "A ← A − η·2Yᵀ(YA − B)", optimal=True),
        "single": Method("Widrow-Hoff", WidrowHoff, explain_single, "a ← a + η(b − aᵀy)y", "aᵢ ← aᵢ + η(bᵢ − aᵢᵀy)y"),
        "newton": Method(
            "Newton", Pseudoinverse, explain_newton, "a ← a − H†∇Jₛ,  H = 2YᵀY", rated=False, further=True
        ),
    },
    criterion="Jₛ",
)
