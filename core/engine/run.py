"""A run: the deterministic record of one method on one problem. Any step is replayed from a checkpoint."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from operator import attrgetter

import numpy as np

from ..numbers import Array
from ..problem import Problem
from .solver import NEVER, Solver, State, Step, Stop
from .sweeps import Trail

USUAL_SAMPLES, LEAST_PASSES = 10_000_000, 100
MANY_PASSES = 200  # every run is reviewed after just so many, and so ends a slice there
MOST_MARGINS = 16_000_000  # kept with the checkpoints of a rule that trains b
_STEP, _UPDATES = attrgetter("step"), attrgetter("updates")

type Judge = Callable[[Solver, Array], Array]  # the training errors of each of a stack of weights


@dataclass(frozen=True)
class Stretch:
    """Consecutive steps in one arithmetic."""

    before: State
    trail: Trail


class Run:
    """One thread may `extend` a run while others read it: checkpoints never change once they are listed."""

    def __init__(self, problem: Problem, solver: Solver, judge: Judge | None = None) -> None:
        self.problem = problem
        self.steps_a_pass = len(problem) if solver.single else 1
        self._repeat: tuple[int, int] | None = None  # two numbers of updates after which the state was the same
        self.hopeless = False  # cut short, because the data are not separable
        first = solver.first()
        self._checkpoints = [first]
        self._visited = first
        self._skimmed: dict[int, State] = {}  # checkpoints that were given up to save memory, without their b
        self._recent: dict[int, Step] = {}  # the views ask for the same few steps
        self._watch = solver.new_watch(first) if solver.can_cycle else None
        self._judge = judge
        self.pocket = (int(judge(solver, first.a[None])[0]), 0) if judge else None  # the fewest errors, and when
        self._reviewed = 0  # the passes after which the criterion was last found to be above its minimum
        self._next_review = self.steps_a_pass * (solver.first_review if solver.has_minimum else MANY_PASSES)
        usual = max(USUAL_SAMPLES // max(len(problem), 1), LEAST_PASSES) * self.steps_a_pass
        self.limit = problem.settings.max_steps or min(usual, solver.usual_limit)
        if isinstance(order := problem.settings.order, tuple):
            self.limit = min(self.limit, int(np.isin(np.array(order) - 1, problem.rows).sum()))
        if not self.limit:
            self._checkpoints = [replace(first, stop=Stop.LIMIT)]

    @property
    def head(self) -> State:
        return self._checkpoints[-1]

    @property
    def steps(self) -> int:
        return self.head.step

    @property
    def stop(self) -> Stop | None:
        return self.head.stop

    def presentations(self, step: int) -> int:
        return step * len(self.problem) // self.steps_a_pass

    def passes(self, step: int) -> int:
        """The passes begun."""
        return -(-step // self.steps_a_pass)

    # Reading

    def state(self, step: int) -> State:
        """The state after `step`, or after the last step if the run is shorter. It may lack its b."""
        return self._skimmed.get(step) or self.whole_state(step)

    def whole_state(self, step: int) -> State:
        checkpoints, visited = self._checkpoints, self._visited
        step = min(step, checkpoints[-1].step)
        place = bisect_left(checkpoints, step, key=_STEP)
        if checkpoints[place].step == step:
            return checkpoints[place]
        if recent := self._recent.get(step):
            return replace(recent.after, stop=None) if recent.after.stop else recent.after
        origin = checkpoints[place - 1]
        if origin.step < visited.step <= step:
            origin = visited
        state = origin.solver.advance(origin, step)
        self._visited = state = replace(state, stop=None) if state.stop else state
        return state

    def step(self, number: int) -> Step:
        if (step := self._recent.get(number)) is None:
            before = self._departure(number - 1)
            if len(self._recent) > (64 if len(self.problem) < 20_000 * self.steps_a_pass else 12):
                self._recent = {}
            step = self._recent[number] = before.solver.step(before)
        return step

    def after_update(self, update: int, visited: State | None = None) -> State:
        """The state just after that many updates. An earlier state that was `visited` may shorten the replay."""
        checkpoints = self._checkpoints
        origin = checkpoints[max(bisect_left(checkpoints, update, key=_UPDATES) - 1, 0)]
        visited = visited if visited and not visited.stop and not visited.spent else self._visited
        if origin.step < visited.step < checkpoints[-1].step and visited.updates < update:
            origin = visited
        state = origin.solver.advance(origin, checkpoints[-1].step, update)
        self._visited = visited if state.stop or state.spent else state
        return state

    def stretches(self, after: int, until: int) -> Iterator[Stretch]:
        """Every step from the one after `after` to `until`."""
        until = min(until, self.steps)
        while after < until:
            before, checkpoints = self._departure(after), self._checkpoints
            place = bisect_left(checkpoints, after + 1, key=_STEP)
            while checkpoints[place].step < min(until, after + 4096) and checkpoints[place + 1].solver is before.solver:
                place += 1
            end = min(until, checkpoints[place].step)
            trail = before.solver.new_trail(before, end - after)
            before.solver.advance(before, end, trail=trail)
            yield Stretch(before, trail)
            after = end

    @property
    def cycle(self) -> tuple[int, int] | None:
        """A step, and the later one at which its state recurred, for the first state that did."""
        return self._repeat and self._first_recurrence

    @cached_property
    def _first_recurrence(self) -> tuple[int, int]:
        """The watch notices a cycle only some way into it."""
        assert self._repeat
        period, unlike = self._repeat[1] - self._repeat[0], [self._checkpoints[0]] * 2

        def states(update: int) -> tuple[State, State]:
            return self.after_update(update, unlike[0]), self.after_update(update + period, unlike[1])

        def recurs(update: int) -> bool:
            early, late = states(update)
            if not (same := early.place == late.place and np.array_equal(early.weights, late.weights)):
                unlike[:] = early, late  # the search goes on beyond them
            return same

        early, late = states(bisect_left(range(self._repeat[0]), True, key=recurs))
        return early.step, late.step

    def _departure(self, step: int) -> State:
        """The state after `step`, in the arithmetic of the next one."""
        checkpoints = self._checkpoints
        listed = checkpoints[bisect_left(checkpoints, step + 1, key=_STEP) - 1]
        return replace(listed, stop=None) if listed.step == step else self.whole_state(step)

    # Growing

    def extend(self, at_most_to: int = NEVER) -> None:
        """Take the next slice of steps, which lasts about a millisecond unless one step is longer."""
        head = self.head
        stride = head.solver.stride()
        if not stride:
            return
        if self._judge:
            stride = min(stride, max(500_000 // (len(self.problem) * len(head.a)), 1))
        until = min(head.step + stride, self.limit, self._next_review, at_most_to)
        trail = head.solver.new_trail(head, until - head.step) if self._judge else None
        state = head.solver.advance(head, until, NEVER, self._watch, trail)
        if trail:
            self._fill_pocket(head, trail, state.step - head.step)
        stop = state.stop
        self._checkpoints.append(replace(state, stop=None) if stop else state)
        if stop is Stop.CYCLE:
            stop = self._close_cycle()
        if not stop and self.steps == self._next_review:
            stop = self._review()
        if not stop and self.steps >= self.limit:
            stop = Stop.CYCLE if self._repeat else Stop.LIMIT
        if stop in (Stop.LIMIT, Stop.CYCLE) and self._cut_at_minimum():
            stop = Stop.MINIMUM
        if stop:
            self._checkpoints[-1] = replace(self.head, stop=stop)
        elif successor := state.solver.successor(self.head):
            state = successor.take_over(self.head)
            # Asking prepares the solver, which the window would otherwise have to wait for.
            self._watch = successor.new_watch(state) if successor.can_cycle and self._watch else None
            self._checkpoints.append(state)
        if state.b is not None and len(self._checkpoints) > max(MOST_MARGINS // len(state.b), 12):
            self._thin_out()

    def _thin_out(self) -> None:
        """Keep about half of the checkpoints, evenly spread, and those at which the arithmetic changes."""
        checkpoints, kept = self._checkpoints, self._checkpoints[:1]
        spacing = 2 * self.steps / len(checkpoints)
        for state, following in pairwise(checkpoints[1:]):
            if state.step - kept[-1].step >= spacing or kept[-1].solver is not following.solver:
                kept.append(state)
            else:
                self._skimmed[state.step] = replace(state, b=None)
        self._checkpoints = [*kept, checkpoints[-1]]

    def _review(self) -> Stop | None:
        """Ask the costly questions, at ever longer intervals."""
        passes, settings = self.passes(self.steps), self.problem.settings
        later = self.head.solver.review_factor * passes
        self._next_review = self.steps_a_pass * (MANY_PASSES if passes < MANY_PASSES < later else later)
        if settings.tolerance is None and not isinstance(settings.order, tuple) and self._cut_at_minimum():
            return Stop.MINIMUM
        if passes == MANY_PASSES and settings.max_steps is None and not isinstance(settings.order, tuple):
            self.hopeless = self.head.solver.is_hopeless()
        return Stop.LIMIT if self.hopeless else None

    def _cut_at_minimum(self) -> bool:
        """If the criterion is at its minimum, end the run at the first pass where it is."""

        def reached(passes: int) -> bool:
            state = self.state(passes * self.steps_a_pass)
            return state.solver.is_minimum(state)

        passes, earlier = self.passes(self.steps), self._reviewed
        if not self.head.solver.has_minimum or passes == earlier or not reached(passes):
            self._reviewed = passes
            return False
        first = bisect_left(range(passes), True, earlier + 1, key=reached)
        self._cut(self.state(self.steps_a_pass * first))
        return True

    def _close_cycle(self) -> Stop | None:
        assert self._watch
        self._repeat, self._watch = (int(self._watch.at[0]), self.head.updates), None
        if self.problem.settings.max_steps:
            return None
        assert self.cycle
        self._cut(self.state(self.cycle[1]))
        return Stop.CYCLE

    def _cut(self, last: State) -> None:
        self._checkpoints = [*(c for c in self._checkpoints if c.step < last.step), replace(last, stop=None)]
        if self.pocket and self._judge and self.pocket[1] > last.step:
            self.pocket = int(self._judge(self._checkpoints[0].solver, self._checkpoints[0].a[None])[0]), 0
            for stretch in self.stretches(0, last.step):
                self._fill_pocket(stretch.before, stretch.trail, len(stretch.trail.updated))

    def _fill_pocket(self, before: State, trail: Trail, steps: int) -> None:
        assert self._judge and self.pocket
        updates = np.flatnonzero(trail.updated[:steps])
        if len(updates) and self.pocket[0]:
            errors = self._judge(before.solver, trail.weights[updates])
            self.pocket = min(self.pocket, (int(errors.min()), before.step + 1 + int(updates[errors.argmin()])))
