"""Ho-Kashyap: lowers ‖Ya − b‖² over both a and b > 0, by raising the margins that are already exceeded."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..engine.descent import DIVERGED
from ..engine.solver import Solver, State, Step, Stop
from ..explain.ho_kashyap import HoKashyapStep, explain
from ..linalg import LeastSquares, product
from ..notation import Style
from ..numbers import Array, largest_size
from ..problem import Problem
from .base import Method, Rule


class HoKashyap(Solver):
    effort = 5

    def __init__(self, problem: Problem, exact: bool) -> None:
        super().__init__(problem, exact)
        self.rows = problem.all_constraint_rows(exact)
        self.rate = self.settings.rate if isinstance(self.settings.rate, Fraction) else Fraction(1, 2)
        self._latest: tuple[Array, Array] | None = None

    @property
    def can_cycle(self) -> bool:
        return False  # b only grows

    def rate_words(self, style: Style) -> str:
        return style.number(self.rate)

    def first(self) -> State:
        return replace(super().first(), b=self.problem.margins(self.exact).repeat(self.problem.rivals))

    def step(self, state: State) -> Step:
        assert state.b is not None
        rate = self.number(self.rate) / (state.updates + 1 if self.settings.schedule == "1/k" else 1)
        error = self._leads(state.a) - state.b
        b = state.b + 2 * rate * np.maximum(error, 0 * rate)
        a = self._fit.solve(b).reshape(state.a.shape)
        updated = (b != state.b).any() or (a != state.a).any()
        after = State(self, a, state.step + 1, state.updates + bool(updated), b=b)
        details = HoKashyapStep(error, rate, self._leads(a))
        return Step(state, replace(after, stop=self._stop(after, details)), details)

    def _leads(self, a: Array) -> Array:
        """Ya. Each step begins with the one at which the last ended; and Kesler's rows are mostly zeros."""
        problem, latest = self.problem, self._latest
        if not latest or latest[0] is not a:
            leads = problem.leads(problem.lifted(self.exact), a) if problem.joint else product(self.rows, a[0])
            latest = self._latest = a, leads
        return latest[1]

    def _stop(self, after: State, step: HoKashyapStep) -> Stop | None:
        size, largest = largest_size(step.error), largest_size(step.leads)
        separates = step.leads.min() > (0 if self.exact else 1e-12 * largest)
        if separates if self.settings.tolerance is None else size <= self.settings.tolerance:
            return Stop.SEPARATED if self.settings.tolerance is None else Stop.SMALL_STEP
        if not largest < DIVERGED:
            return Stop.DIVERGED
        # An error with no positive part proves it. In floats that part only tends to zero, so the solver confirms.
        if after.step > 1 and not separates and step.error.max() <= size / 10**6:
            return Stop.NOT_SEPARABLE if self.problem.separable is False else None
        return None

    @cached_property
    def _fit(self) -> LeastSquares:
        return LeastSquares(self.rows)


RULE = Rule(
    "Ho-Kashyap",
    "Least squares that also trains the margins b. It separates the data, or proves that nothing can.",
    {"batch": Method("Batch", HoKashyap, explain, "e = Ya − b\nb ← b + 2η·max(e, 0),  a = Y†b")},
    criterion="Jₛ",
    further=True,
)
