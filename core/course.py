"""The course of a run at a glance: its weights, criterion and errors at up to some hundreds of steps."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from .criteria import Criteria
from .engine.run import Run
from .engine.solver import State
from .numbers import Array
from .pocket import errors_within
from .training import Training

MOST_STATES = 500


@dataclass(frozen=True, eq=False)
class Course:
    steps: Array
    weights: Array  # a flat row for each step, as training sees them
    criterion: Array
    errors: Array
    complete: bool  # whether every update is there


def measure(training: Training, problem: int, state: State) -> tuple[float, int]:
    """The rule's own criterion, and the errors within the problem."""
    solver, weights = state.solver, state.weights.astype(float)
    errors = errors_within(training.scheme, training.scheme.contests[problem], solver, state.a[None])[0]
    if (run := training.runs[problem]).head.b is not None:
        b = np.asarray(run.whole_state(state.step).b, float)
        misses = solver.problem.leads(solver.problem.lifted(False), weights) - b
        return float(np.vdot(misses, misses)), errors
    return Criteria(solver.problem).value(solver.settings.criterion, weights), errors


def trace(training: Training, problem: int, measured: bool = True) -> Generator[None, None, Course]:
    """Unless it is `measured`, which takes most of the time, the criterion and the errors are left at zero."""
    run = training.runs[problem]
    most = max(min(MOST_STATES, 20_000_000 // (len(run.problem) * len(run.problem.start))), 40)
    head, rows = run.head, []
    for state in _states(run, head, most):
        measures = measure(training, problem, state) if measured else (0.0, 0)
        rows.append((state.step, state.weights.astype(float).ravel(), *measures))
        yield
    steps, weights, criterion, errors = map(np.array, zip(*rows, strict=True))
    return Course(steps, weights, criterion, errors, head.updates <= most)


def _states(run: Run, head: State, most: int) -> Generator[State]:
    """Every update or, if there are too many, the first ones and then steps evenly spread."""
    state = run.state(0)
    yield state
    for update in range(1, head.updates + 1 if head.updates <= most else most // 4):
        yield (state := run.after_update(update))
    later = np.linspace(state.step, head.step, 2 if head.updates <= most else most - most // 4).astype(int)
    yield from map(run.state, np.unique(later)[1:].tolist())
