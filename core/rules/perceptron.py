"""The perceptron: Jₚ = Σ(b − aᵀy) over the samples with aᵀy ≤ b. Each of them is added to a."""

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from ..engine.descent import LOWER, ON_BOUNDARY, TIES, Corrections, Descent
from ..engine.solver import Solver, State, Step
from ..engine.sweeps import Gains, Grid, Plan, Task, kernel, largest_score, strongest_rival
from ..explain.perceptron import explain_batch, explain_single
from ..numbers import WHOLE_FLOATS, Array, common_unit, is_exact
from ..problem import Problem
from .base import Method, Rule

if TYPE_CHECKING:
    from ..settings import Settings

POSITIVE, NEGATIVE = ON_BOUNDARY.index("positive"), ON_BOUNDARY.index("negative")
HIGHEST = TIES.index("highest")
VIOLATING, ALL = LOWER.index("violating"), LOWER.index("all")


@kernel
def two_sided(task: Task, i: int, g: Grid, gain: Grid) -> bool:
    """If aᵀy ≤ b: a ← a + ηy."""
    gain[0] = 1
    return g[0] <= task.margin


@kernel
def two_sided_by_prediction(task: Task, i: int, g: Grid, gain: Grid) -> bool:
    """The same, but aᵀy = b is an error only where the boundary belongs to the other side."""
    gain[0] = 1
    at_margin = task.on_boundary == (NEGATIVE if task.side[i] == 0 else POSITIVE)
    return (g[0] < task.margin) | ((g[0] == task.margin) & at_margin)


@kernel
def joint(task: Task, i: int, g: Grid, gain: Grid) -> bool:
    """If a rival scores within b of the sample's class c: a_c gains ηy, and the rivals that `lower` names lose it."""
    own = task.side[i]
    rival = strongest_rival(g, own)
    if g[own] > g[rival] + task.margin:
        return False
    for k in range(len(g)):
        lowered = k == rival or task.lower == ALL or (task.lower == VIOLATING and g[own] <= g[k] + task.margin)
        gain[k] = -1 if lowered else 0
    gain[own] = 1
    return True


@kernel
def joint_by_prediction(task: Task, i: int, g: Grid, gain: Grid) -> bool:
    """If the predicted class is not the sample's own: its own gains ηy, and the predicted one loses it."""
    predicted = 0
    for k in range(len(g)):
        gain[k] = 0
        if g[k] > g[predicted] or (g[k] == g[predicted] and task.ties == HIGHEST):
            predicted = k
    gain[predicted] = -1
    gain[task.side[i]] += 1
    return predicted != task.side[i]


class Batch(Descent):
    """Rounding would change the perceptron's path, so where it can it counts in whole units.

    It then sees y·scale and a/unit. Floats hold these exactly, until they need Python's own `long` integers.
    """

    needs_squares = False
    readable, exact_samples = 10**1000, 40_000

    def __init__(self, problem: Problem, exact: bool, scale: int = 0, long: bool = False) -> None:
        super().__init__(problem, exact)
        self.scale, self.long, self.can_outgrow = scale, long, bool(scale) and not long
        if scale:
            assert isinstance(self.settings.margin, Fraction) and self.rate
            self.unit = common_unit([*problem.start.flat, self.rate / scale, self.settings.margin * scale])

    @classmethod
    def best_for(cls, problem: Problem) -> Solver:
        if not problem.denominator or problem.settings.schedule != "constant":
            return cls(problem, problem.hand_sized)
        scale = problem.denominator**problem.terms.degree
        if scale < WHOLE_FLOATS and (whole := cls(problem, True, scale))._fits():
            return whole
        return cls._beyond_floats(problem, scale)

    @classmethod
    def _beyond_floats(cls, problem: Problem, scale: int) -> Solver:
        return cls(problem, True, scale, long=True) if problem.hand_sized else cls(problem, False)

    def gains(self) -> Gains:
        if self.problem.joint:
            return joint if self.settings.ties == "error" else joint_by_prediction
        return two_sided if self.settings.on_boundary == "error" else two_sided_by_prediction

    def auto_rate(self) -> Fraction:
        return Fraction(1)

    def is_hopeless(self) -> bool:
        return self.problem.separable is False

    def make_task(self) -> Task:
        task = super().make_task()
        if not self.scale:
            return task
        return task._replace(margin=self._whole(task.margin * self.scale / self.unit), slack=self._whole(0))

    def samples(self) -> Array:
        problem = self.problem
        if not self.scale:
            return super().samples()
        if self.long:
            return problem.samples(True) * self.scale // 1
        assert problem.denominator
        whole = problem.points * problem.denominator
        return problem.terms.lift(np.rint(whole, out=whole), problem.denominator, problem.signs, problem.read_by_rows)

    def make_plan(self) -> Plan:
        plan = super().make_plan()
        if not self.scale:
            return plan
        rate, tolerance = self._whole(plan.rate / self.scale / self.unit), plan.tolerance / self.unit**2
        if self.long:
            return plan._replace(rate=rate, factor=1, tolerance=tolerance or 0)
        bound = max(WHOLE_FLOATS - 1 - self.task.margin, 0.5)
        return plan._replace(rate=rate, factor=1.0, tolerance=float(min(tolerance, 10**300)), bound=bound)

    def stride(self) -> int:
        return (40 if self.single else 1) if self.long else super().stride()

    def encode(self, weights: Array) -> Array:
        if not self.scale:
            return super().encode(weights)
        return weights // self.unit if self.long else (weights / self.unit).astype(float)

    def decode(self, a: Array) -> Array:
        return _integers(a) * self.unit if self.scale else a

    def step(self, state: State) -> Step:
        step = super().step(state)
        if not self.scale:
            return step
        total = None if step.details.total is None else _integers(step.details.total) * Fraction(1, self.scale)
        return replace(step, details=Corrections(step.details.samples, self.rate or 0, total))

    def when_outgrown(self, before: State, after: State) -> State:
        return replace(after, spent=True)

    def successor(self, state: State) -> Solver | None:
        if self.can_outgrow:
            return self._beyond_floats(self.problem, self.scale) if state.spent else None
        return super().successor(state)

    def _whole(self, number: Fraction | int) -> int | float:
        return int(number) if self.long else float(number)

    def _fits(self) -> bool:
        """Whether the start is within bounds, and one more step from any weights within them is still exact."""
        assert isinstance(self.settings.margin, Fraction) and self.rate
        numbers = [*self.problem.start.flat, self.rate / self.scale, self.settings.margin * self.scale]
        if max(map(abs, numbers)) / self.unit >= WHOLE_FLOATS:
            return False
        plan = self.plan
        largest_step = plan.rate * plan.reach.max() * (1 if self.single else len(self.problem))
        at_first = largest_score(plan, self.first().a, *self.problem.start.shape)
        return bool(largest_step < WHOLE_FLOATS / 2 and at_first <= plan.bound)


def _integers(whole: Array) -> Array:
    return whole if is_exact(whole) else whole.astype(np.int64).astype(object)


class Single(Batch):
    single = True


def _reworded(update: str, settings: Settings) -> str:
    if settings.ties != "error":
        return update.replace("gᵢ ≤ gⱼ + b", "winner j ≠ i")
    if settings.on_boundary != "error":
        update = update.replace("≤", "<")
    return update + _EXCEPTIONS.get(settings.on_boundary, "") + _EXCEPTIONS.get(settings.lower, "")


_EXCEPTIONS = {
    "positive": "\nalso if aᵀy = b for the negative class",
    "negative": "\nalso if aᵀy = b for the positive class",
    "violating": "\nlowering each such j",
    "all": "\nlowering every j ≠ i",
}
_FLAT = "Jₚ is piecewise linear, so its Hessian is zero"

RULE = Rule(
    "Perceptron",
    "Adds misclassified samples to the weights. It stops if the data are separable, and need not otherwise.",
    {
        "batch": Method(
            "Batch",
            Batch,
            explain_batch,
            "a ← a + η Σy over aᵀy ≤ b",
            "for each y with gᵢ ≤ gⱼ + b:\naᵢ ← aᵢ + ηy,  aⱼ ← aⱼ − ηy",
        ),
        "single": Method(
            "Single-sample",
            Single,
            explain_single,
            "if aᵀy ≤ b:  a ← a + ηy",
            "if gᵢ ≤ gⱼ + b:\naᵢ ← aᵢ + ηy,  aⱼ ← aⱼ − ηy",
        ),
    },
    criterion="Jₚ",
    margin=Fraction(0),
    lacks={"newton": _FLAT, "optimal": _FLAT},
    reworded=_reworded,
)
