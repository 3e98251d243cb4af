"""Training a document: one run for each problem that its scheme poses, on a common timeline."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from threading import Lock
from weakref import ref

import numpy as np

from .classifier import Classifier
from .document import Document
from .engine.descent import Descent
from .engine.run import Run
from .engine.solver import NEVER, State
from .errors import InputError, quoted
from .notation import Style
from .numbers import Array, is_exact
from .pocket import errors_within
from .problem import Problem, Scaling
from .progress import report
from .schemes import TwoClass
from .schemes.base import LEFT_OUT, places_of


def pose(document: Document) -> list[Problem]:
    """The problems of a document's scheme, in the order of its discriminants."""
    scheme, data, terms, settings = document.scheme, document.data, document.terms, document.in_force
    document.check()
    if missing := terms.undefined(data.points):
        raise InputError(f"The term {quoted(missing[1].name)} is undefined or too large at row {missing[0] + 1}.")
    scaling = None
    if settings.standardize:
        used = ~data.test & (scheme.truth(data.labels, len(data.classes)) != LEFT_OUT)
        scaling = Scaling.of(terms.lift(data.points[used]), terms)
    problems = []
    for place, contest in enumerate(scheme.contests):
        sides = places_of(data.labels, contest.sides, len(data.classes))
        rows = np.flatnonzero((sides != LEFT_OUT) & ~data.test)
        points, sides = (data.points, sides) if len(rows) == len(data) else (data.points[rows], sides[rows])
        start = document.start if contest.joint else document.start[place : place + 1]
        problems.append(Problem(rows, points, sides, contest.joint, terms, start, settings, scaling))
    return problems


def in_data_units(problem: Problem, weights: Array) -> Array:
    return problem.scaling.to_data_units(weights) if problem.scaling else weights


def _shown_weights(state: State) -> Array:
    problem = state.solver.problem
    return in_data_units(problem, state.weights) if state.step else problem.start


class Training:
    """Step k advances each unfinished run. Made at step 0; `slices` or `finish` takes the steps."""

    def __init__(self, document: Document) -> None:
        self.document, self.scheme = document, document.scheme
        self._turn = Lock()
        self._answer: ref[Frame] | None = None
        self._tallies: dict[object, Tally] = {}
        solver, pocket = document.in_force.algorithm.solver, document.in_force.pocket
        self.runs = [
            Run(problem, solver.best_for(problem), partial(errors_within, self.scheme, contest) if pocket else None)
            for problem, contest in zip(pose(document), self.scheme.contests, strict=True)
        ]

    @property
    def steps(self) -> int:
        """The last step that every run has reached or ended before."""
        heads = [run.head for run in self.runs]
        return min((head.step for head in heads if not head.stop), default=max(head.step for head in heads))

    @property
    def finished(self) -> bool:
        return all(run.stop for run in self.runs)

    @property
    def progress(self) -> float:
        """The share of the steps allowed that has been taken, or saved by ending early."""
        return sum(1 if run.stop else run.steps / run.limit for run in self.runs) / len(self.runs)

    def updating_steps(self) -> list[int]:
        """For a short timeline. A run that updates at every step, but perhaps a last one, need not be replayed."""
        if not self.document.in_force.algorithm.single or self.document.in_force.rule == "mse":
            return list(range(1, min(max(run.head.updates for run in self.runs), self.steps) + 1))
        stretches = (stretch for run in self.runs[:10] for stretch in run.stretches(0, self.steps))
        return sorted({s.before.step + 1 + k for s in stretches for k in np.flatnonzero(s.trail.updated).tolist()})

    def slices(self) -> Iterator[None]:
        """Take the steps in short slices. The runs keep abreast, so that showing the latest step replays none."""
        while running := self._running():
            steps = {run.steps for run in running}
            goal = max(steps) if len(steps) > 1 else NEVER  # if all are level, the first that goes on sets it
            for run in running:
                while self._extend(run, goal):
                    if goal == NEVER and not run.stop:
                        goal = run.steps
                    yield

    def _running(self) -> list[Run]:
        with self._turn:  # a cancelled worker may still be in its last slice
            return [run for run in self.runs if not run.stop]

    def _extend(self, run: Run, goal: int) -> bool:
        """Whether it had some way to go."""
        with self._turn:
            if behind := not run.stop and run.steps < goal:
                run.extend(at_most_to=goal)
            return behind

    def rounds(self) -> Iterator[None]:
        """As many slices at a time as there are runs, for a caller that looks at every run in between."""
        for count, _ in enumerate(self.slices(), 1):
            if count % len(self.runs):
                report()
            else:
                yield

    def finish(self) -> Training:
        for _ in self.rounds():
            report(self.progress)
        return self

    def at(self, step: int) -> Frame:
        return Frame(self, max(0, min(step, self.steps)))

    def shown_at(self, step: int | None = None) -> Frame:
        """With no step, the last so far. The last of a finished training is its answer."""
        at_end = step is None or step >= self.steps
        return self.answer if at_end and self.finished else self.at(self.steps if step is None else step)

    @property
    def answer(self) -> Frame:
        """Once training has finished, the last frame, with the pocket's weights if it is in use."""
        frame = (self._answer and self._answer()) or Frame(self, self.steps, ended=True)
        self._answer = ref(frame)  # a cycle would keep the samples in memory until the collector came
        return frame

    def next_update(self, step: int) -> int:
        """The first later step at which some run updates, or else the last step."""
        waiting = [(run, run.state(step).updates) for run in self.runs]
        found = [run.after_update(updates + 1).step for run, updates in waiting if updates < run.head.updates]
        return min([*found, self.steps])

    def rate_words(self, style: Style) -> str:
        """The rate as the number, or each problem's number, that it became; nothing for a method with none."""
        return ", ".join(dict.fromkeys(run.head.solver.rate_words(style) for run in self.runs))

    def tally(self, states: list[State]) -> Tally:
        """Steps with no update between them share one, and with it all that is worked out from it."""
        key = tuple((state.solver, state.updates, not state.step) for state in states)
        tally = self._tallies.get(key) or Tally(self.document, self._classifier(states))
        self._tallies = {**dict(list(self._tallies.items())[-3:]), key: tally}
        return tally

    def _classifier(self, states: list[State]) -> Classifier:
        weights = list(map(_shown_weights, states))
        kind = object if all(map(is_exact, weights)) else float
        return Classifier(self.document.terms, self.scheme, np.concatenate([rows.astype(kind) for rows in weights]))


@dataclass(frozen=True, eq=False)
class Frame:
    """Training as it stands after one step."""

    training: Training
    step: int
    ended: bool = False

    @property
    def pocketed(self) -> bool:
        return self.ended and self.training.document.in_force.pocket

    @cached_property
    def states(self) -> list[State]:
        return [run.state(self.step) for run in self.training.runs]

    @cached_property
    def tally(self) -> Tally:
        if self.pocketed:
            return self.training.tally([run.state(run.pocket[1]) for run in self.training.runs if run.pocket])
        return self.training.tally(self.states)

    @property
    def classifier(self) -> Classifier:
        return self.tally.classifier

    @property
    def before_update(self) -> int | None:
        """The step before the latest update, if there has been one."""
        updated = max(state.step - state.streak if state.solver.single else state.updates for state in self.states)
        return updated - 1 if updated and not self.pocketed else None

    def earlier(self, only: int | None = None) -> Classifier | None:
        """The classifier before the latest update. Many runs are slow to replay, so `only` one may be taken back."""
        if (step := self.before_update) is None:
            return None
        if only is None:
            return self.training.tally([run.state(step) for run in self.training.runs]).classifier
        weights = self.classifier.floats.copy()
        weights[only] = _shown_weights(self.training.runs[only].state(step))
        return replace(self.classifier, weights=weights)

    def rows_in_use(self, problem: int) -> Array:
        """The sample that this step presented to a problem, or those that it summed because they failed the test."""
        run = self.training.runs[problem]
        solver = run.head.solver
        if not 0 < self.step <= run.steps or not isinstance(solver, Descent) or self.ended:
            return np.zeros(0, int)
        if not solver.single and (len(run.problem) > 1000 or run.problem.settings.rule == "mse"):
            return np.zeros(0, int)
        return run.problem.rows[run.step(self.step).details.samples]


@dataclass(frozen=True, eq=False)
class Tally:
    """How a classifier does on a document's points."""

    document: Document
    classifier: Classifier

    @cached_property
    def verdicts(self) -> Array:
        return self.classifier.verdicts(self.document.data.points)

    @cached_property
    def truth(self) -> Array:
        return self.classifier.scheme.truth(self.document.data.labels, len(self.document.data.classes))

    @cached_property
    def wrong(self) -> Array:
        """The rows that take part and are not decided for their own class."""
        return (self.verdicts != self.truth) & self.counted

    @cached_property
    def counted(self) -> Array:
        """Only the two-class scheme sets classes aside. Any other is wrong about a class that it has never seen."""
        known = self.truth != LEFT_OUT
        return known if isinstance(self.classifier.scheme, TwoClass) else known | self.document.data.test

    @cached_property
    def training_rows(self) -> Array:
        return (self.truth != LEFT_OUT) & ~self.document.data.test

    @cached_property
    def training_errors(self) -> int:
        return int(np.count_nonzero(self.wrong & self.training_rows))

    @cached_property
    def training_size(self) -> int:
        return int(np.count_nonzero(self.training_rows))

    @property
    def test_errors(self) -> int | None:
        test = self.document.data.test
        return int(np.count_nonzero(self.wrong & test)) if test.any() else None
