"""A method at work on one problem in one arithmetic, and the states that it passes through."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any, ClassVar

import numpy as np

from ..notation import Style
from ..numbers import Array, Number
from ..problem import Problem
from .sweeps import Trail, Watch, recurs

NEVER = 2**62


class Stop(StrEnum):
    SEPARATED = "separated"
    MINIMUM = "minimum"
    SMALL_STEP = "small-step"
    CYCLE = "cycle"
    NOT_SEPARABLE = "not-separable"
    DIVERGED = "diverged"
    LIMIT = "limit"


@dataclass(frozen=True, eq=False, slots=True)
class State:
    """All that is needed to go on from a step."""

    solver: Solver
    a: Array  # one row a discriminant, in the solver's arithmetic and units
    step: int = 0
    updates: int = 0
    place: int = 0  # in the order of presentation
    streak: int = 0  # samples right in a row
    b: Array | None = None  # for rules that also train the margins
    stop: Stop | None = None
    spent: bool = False  # the solver's arithmetic can take no further step

    @property
    def weights(self) -> Array:
        """The weights as training sees them: Fractions while the run is exact."""
        return self.solver.decode(self.a)


@dataclass(frozen=True, eq=False)
class Step:
    """What one step did. `details` holds what its method's explanation needs."""

    before: State
    after: State
    details: Any = field(default=None)

    @property
    def updated(self) -> bool:
        return self.after.updates > self.before.updates


class Solver(ABC):
    """The base for methods whose step is a few array operations. `Descent` serves those that visit each sample."""

    single: ClassVar[bool] = False
    has_minimum: ClassVar[bool] = False  # whether `is_minimum` can ever hold
    effort: ClassVar[int] = 1  # the time of a pass, beside that of scoring every sample
    usual_limit: ClassVar[int] = NEVER  # of steps, if lower than the general one
    readable: int = 10**24  # exact arithmetic gives way to floats at this denominator,
    exact_samples: int = 1000  # or after so many samples

    def __init__(self, problem: Problem, exact: bool) -> None:
        self.problem, self.settings, self.exact = problem, problem.settings, exact

    @classmethod
    def best_for(cls, problem: Problem) -> Solver:
        return cls(problem, problem.hand_sized)

    def successor(self, state: State) -> Solver | None:
        """The solver that takes over once this arithmetic has been outgrown."""
        if not self.exact:
            return None
        samples = state.step * (1 if self.single else len(self.problem))
        if samples < self.exact_samples and max(value.denominator for value in state.a.flat) < self.readable:
            return None
        return type(self)(self.problem, False)

    def first(self) -> State:
        start, scaling = self.problem.start, self.problem.scaling
        return State(self, self.encode(scaling.from_data_units(start.astype(float)) if scaling else start))

    def take_over(self, state: State) -> State:
        b = None if state.b is None else self.encode(state.b)
        return replace(state, solver=self, a=self.encode(state.weights), b=b, spent=False)

    def encode(self, weights: Array) -> Array:
        return weights.astype(object if self.exact else float)

    def decode(self, a: Array) -> Array:
        return a

    def number(self, value: Fraction | int) -> Number:
        return Fraction(value) if self.exact else float(value)

    def stride(self) -> int:
        """How many steps to take between checkpoints, or 0 while something is still loading."""
        return 1 if self.exact else min(max(20_000 // (len(self.problem) * self.problem.start.size), 1), 16)

    @property
    def can_cycle(self) -> bool:
        """Whether the weights and the place alone decide all later steps."""
        return True

    @property
    def first_review(self) -> int:
        """The number of passes before the first test for the minimum."""
        return 1

    @property
    def review_factor(self) -> int:
        """By how much the number of passes grows from one test for the minimum to the next."""
        return 2

    def rate_words(self, style: Style) -> str:
        return ""

    def is_minimum(self, state: State) -> bool:
        return False

    def is_hopeless(self) -> bool:
        """Whether a run that has not ended after many passes never will."""
        return False

    @abstractmethod
    def step(self, state: State) -> Step: ...

    def advance(
        self, state: State, until: int, updates: int = NEVER, watch: Watch | None = None, trail: Trail | None = None
    ) -> State:
        """Go on to step `until` or update `updates`, whichever comes first, or to a stop."""
        first = state.step
        while state.step < until and state.updates < updates and not state.stop:
            step = self.step(state)
            state = step.after
            if trail:
                trail.weights[state.step - first - 1], trail.updated[state.step - first - 1] = state.a, step.updated
            if watch and not state.stop and recurs(watch, state.a, 0, state.updates):
                state = replace(state, stop=Stop.CYCLE)
        return state

    def new_watch(self, state: State) -> Watch:
        return Watch(state.a.copy(), np.array([state.updates, state.place if not state.streak else -1, 1]))

    def new_trail(self, state: State, steps: int) -> Trail:
        return Trail(np.empty((steps, *state.a.shape), state.a.dtype), np.zeros(steps, bool), np.full(steps, -1))
