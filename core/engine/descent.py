"""The solver for rules that are written as gains: it prepares a sweep's arguments and chooses how it runs."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from time import perf_counter
from typing import Any, ClassVar

import numpy as np

from ..notation import Style
from ..numbers import Array, Number, column_sizes, is_exact
from ..problem import Problem
from . import compiled, sweeps
from .order import Order
from .solver import NEVER, Solver, State, Step, Stop
from .sweeps import Bend, Gains, Plan, Sweep, Task, Trail, Watch, Work

ON_BOUNDARY = ("error", "correct", "positive", "negative")
TIES = ("error", "highest", "lowest")
LOWER = ("strongest", "violating", "all")
DIVERGED = 1e100  # a score this large means that the weights grow without bound
MOST_INTERPRETED = 20_000  # products in a pass; a larger problem waits for its sweep to be compiled
_STOPS = {sweeps.SEPARATED: Stop.SEPARATED, sweeps.SMALL_STEP: Stop.SMALL_STEP, sweeps.CYCLE: Stop.CYCLE}


@dataclass(frozen=True)
class Corrections:
    """The details of a step of descent, in the units in which training sees the data."""

    samples: Array  # the one presented, or those that a batch summed
    rate: Number
    total: Array | None  # a batch's sum of corrections


class Descent(Solver):
    factor: ClassVar[int] = 1
    eases: ClassVar[bool] = False  # whether the automatic rate falls from pass to pass
    needs_squares: ClassVar[bool] = True
    can_outgrow = True  # whether the weights can grow beyond what their arithmetic holds

    def __init__(self, problem: Problem, exact: bool) -> None:
        super().__init__(problem, exact)
        self.order = Order(problem) if self.single else None
        self._seconds = 0.0

    @abstractmethod
    def gains(self) -> Gains: ...

    @abstractmethod
    def auto_rate(self) -> Fraction | None:
        """A rate that never diverges; None for the Hessian rate."""

    def bend(self) -> Bend:
        return sweeps.no_bend

    @cached_property
    def rate(self) -> Fraction | None:
        """The rate before any schedule; None for the Hessian rate."""
        rate = self.settings.rate
        return rate if isinstance(rate, Fraction) else self.auto_rate() if rate == "auto" else None

    def rate_words(self, style: Style) -> str:
        return style.number(self.rate) + " and falling" * self.plan.easing if self.rate else "the Hessian rate"

    @cached_property
    def task(self) -> Task:
        return self.make_task()

    def samples(self) -> Array:
        return self.problem.samples(self.exact)

    @cached_property
    def lifted(self) -> Array:
        """The samples in this solver's units, with none negated."""
        return np.asfortranarray(self.problem.normalise(self.task.y))

    def targets(self) -> Array:
        return np.zeros((0, 0))

    def make_task(self) -> Task:
        settings, margin, y = self.settings, self.settings.margin, self.samples()
        margin = margin if isinstance(margin, Fraction) else Fraction(1)
        return Task(
            np.asarray(y, order="F" if self._lanes > 1 else "C"),  # lanes read a column at a time
            self.problem.sides,
            np.einsum("ij,ij->i", y, y) if self.needs_squares else np.zeros(0),
            self.targets(),
            self.number(margin),
            self.number(margin / 10**6),
            ON_BOUNDARY.index(settings.on_boundary),
            TIES.index(settings.ties),
            LOWER.index(settings.lower),
        )

    @cached_property
    def plan(self) -> Plan:
        return self.make_plan()

    def make_plan(self) -> Plan:
        settings, y = self.settings, self.task.y
        reach = column_sizes(y) if self.can_outgrow else np.zeros(0, y.dtype)
        return Plan(
            self.number(self.rate or 0),
            self.number(self.factor),
            self.rate is None,
            self.eases and settings.rate == "auto",
            settings.schedule == "1/k",
            self.number((settings.tolerance or 0) ** 2),
            reach,
            reach @ reach if is_exact(y) else float(reach @ reach),
            DIVERGED * self.can_outgrow,
            self.order.at(0) if self.order is not None else np.zeros(0, np.uint32),
            self.order.after_update if self.order is not None else 0,
            self.order.finish if self.order is not None else 0,
        )

    @cached_property
    def _known_width(self) -> int:
        return width if (width := len(self.problem.terms)) <= sweeps.MOST_KNOWN else 0

    @cached_property
    def _lanes(self) -> int:
        return 1 if self.single else sweeps.lanes_for(self.problem.joint, self._known_width)

    @cached_property
    def sweep(self) -> Sweep:
        kind = (sweeps.single_sample, self.gains()) if self.single else (sweeps.batch, self.gains(), self.bend())
        scores = sweeps.score_in_any_order if self._never_interpreted and not self._known_width else sweeps.score
        return compiled.sweep_of(*kind, scores, self.problem.joint, self._known_width)

    @cached_property
    def _never_interpreted(self) -> bool:
        return len(self.task.y) * self.problem.start.size > MOST_INTERPRETED

    @property
    def can_cycle(self) -> bool:
        fixed_order = self.order is None or not (self.order.shuffled or self.order.listed)
        return not self.plan.easing and not self.plan.falling and fixed_order

    @property
    def review_factor(self) -> int:
        return 2 if self.problem.hand_sized else 8 if self._lanes > 1 else 4  # a test costs dozens of compiled passes

    @property
    def first_review(self) -> int:
        return 1 if self.problem.hand_sized else self.review_factor**2

    def stride(self) -> int:
        cost = (self.problem.start.size + 8) * (1 if self.single else len(self.task.y))
        if is_exact(self.task.y):
            return 4 if self.single else 1
        if not compiled.ready(self.sweep):
            # Interpreting would slow down the loading, but not a helper.
            tired = self._seconds > compiled.PATIENCE and not compiled.helper_at_work.is_set()
            must_wait = self._never_interpreted or tired
            if must_wait or compiled.interpreted_seconds[self.sweep] > compiled.PATIENCE:
                state = self.first()
                compiled.load(self.sweep, self._arguments(state, state.a, 0, 0, None, None), 0.02 * must_wait)
            if not compiled.ready(self.sweep):
                return 0 if must_wait else max(2000 // cost, 1)
        return max(1_200_000 * (12 if self._lanes > 1 else 1) // cost, 1)

    def advance(
        self, state: State, until: int, updates: int = NEVER, watch: Watch | None = None, trail: Trail | None = None
    ) -> State:
        first = state.step
        while state.step < until and state.updates < updates and not state.stop and not state.spent:
            end = until
            if self.order is not None and self.order.shuffled:
                end = min(until, (state.step // len(self.order) + 1) * len(self.order))
            rest = trail and Trail(*(part[state.step - first :] for part in trail))
            state, _ = self._sweep(state, end, updates, watch, rest)
        return state

    def step(self, state: State) -> Step:
        after, work = self._sweep(state, state.step + 1, NEVER, None, None)
        if self.order is not None:
            return Step(state, after, Corrections(self.order.at(state.step)[[state.place]], work.rate.item(), None))
        return Step(state, after, Corrections(np.flatnonzero(work.wrong), work.rate.item(), work.total))

    def is_steep(self, state: State, least: float) -> bool:
        """Whether a batch's sum of corrections has a square above `least`: a quick way to rule out a minimum."""
        if self.exact:
            return False
        total = self._sweep(state, state.step + 1, NEVER, None, None)[1].total
        return bool(np.vdot(total, total) > least)

    def gains_for(self, state: State, sample: int) -> Array:
        """The multiple of a sample that each discriminant should gain, at the weights of `state`."""
        g, gain = np.zeros((2, len(state.a)), state.a.dtype)
        sweeps.score(self.task.y, sample, state.a, len(state.a), state.a.shape[1], g)
        return gain if self.gains()(self.task, sample, g, gain) else gain * 0

    def when_outgrown(self, before: State, after: State) -> State:
        if not is_exact(after.a) and not np.isfinite(after.a).all():
            after = self.advance(before, after.step - 1)
        return replace(after, stop=Stop.DIVERGED)

    def _sweep(
        self, state: State, until: int, updates: int, watch: Watch | None, trail: Trail | None
    ) -> tuple[State, Work]:
        a = state.a.copy()
        arguments = self._arguments(state, a, until, updates, watch, trail)
        if is_exact(a):
            counts, why = self.sweep(*arguments)
        elif fast := compiled.ready(self.sweep):
            counts, why = fast(*arguments)
        else:
            began = perf_counter()
            task, plan = self._unboxed
            if self.order is not None and self.order.shuffled:
                plan = plan._replace(order=arguments[1].order.data)
            counts, why = self.sweep(task, plan, *map(_unboxed, arguments[2:6]), *arguments[6:])
            self._seconds += perf_counter() - began
            compiled.interpreted_seconds[self.sweep] += perf_counter() - began
        after = State(self, a, *counts, stop=_STOPS.get(why))
        return self.when_outgrown(state, after) if why == sweeps.OUTGROWN else after, arguments[2]

    @cached_property
    def _unboxed(self) -> tuple[Task, Plan]:
        return _unboxed(self.task), _unboxed(self.plan)

    def _arguments(
        self, state: State, a: Array, until: int, updates: int, watch: Watch | None, trail: Trail | None
    ) -> tuple[Any, ...]:
        plan = self.plan
        if self.order is not None and self.order.shuffled:
            plan = plan._replace(order=self.order.at(state.step))
        n, one_batch = len(self.task.y), until == state.step + 1 and not self.single  # whose samples may be listed
        partial = np.zeros((a.shape[1], min(self._lanes, n)), a.dtype)
        if is_exact(a):
            partial[:] = plan.factor * 0
        wrong, ahead = np.zeros(n * one_batch, bool), np.empty((len(a), sweeps.BLOCK), a.dtype)
        work = Work(np.zeros(1, a.dtype), np.zeros(a.shape, a.dtype), wrong, partial, ahead)
        counts = state.step, state.updates, state.place, state.streak
        watch = watch or Watch(a, np.zeros(3, np.intp))
        return self.task, plan, work, watch, trail or self._no_trail, a, counts, until, updates

    @cached_property
    def _no_trail(self) -> Trail:
        return Trail(np.empty((0, 0, 0), self.task.y.dtype), np.zeros(0, bool), np.zeros(0, int))


def _unboxed(value: Any) -> Any:
    """Arrays as memoryviews, whose items are plain Python numbers: several times quicker, and silent on overflow."""
    if isinstance(value, np.ndarray):
        return value.data
    return value._make([part.data if isinstance(part, np.ndarray) else part for part in value])
