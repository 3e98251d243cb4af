"""The tables of steps and results, a row at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..data import Dataset
from ..engine.descent import Descent
from ..engine.run import Run
from ..engine.solver import State
from ..notation import counted, listed, shown_name, typed
from ..numbers import Array, exact, fractions
from ..schemes.base import LEFT_OUT, UNDECIDED, Scheme
from ..training import Frame, Tally, Training
from .blocks import Name, Part, parts
from .scene import flat
from .working import discriminants, scene_of

type Cell = tuple[Part, ...]


@dataclass(frozen=True)
class StepTable:
    """A run as courses print it."""

    training: Training
    run: Run

    @cached_property
    def header(self) -> list[str]:
        units = ", standardised" * bool(self.run.problem.scaling)
        return [title + units * title.startswith("a ") for title in self._columns]

    @cached_property
    def _columns(self) -> list[str]:
        solver, joint = self.run.head.solver, self.run.problem.joint
        rule = self.training.document.in_force.rule
        if not isinstance(solver, Descent):
            return ["Step", *(["e", "b"] if self.run.head.b is not None else ["a before"]), "a after"]
        rate = ["η"] * (solver.plan.optimal or solver.plan.easing or solver.plan.falling)
        if solver.single:
            return [
                "Step",
                "Row",
                "y",
                "a before",
                "g" if joint else "aᵀy",
                "Test" if rule != "mse" else "b − g" if joint else "b − aᵀy",
                *rate,
                "a after",
            ]
        return [
            "Step",
            "a before",
            *["Rows corrected"] * (rule != "mse"),
            "Σy" if rule == "perceptron" else "∇J",
            *rate,
            "a after",
        ]

    def row(self, number: int) -> list[Cell]:
        scene = scene_of(self.training, self.run.step(number))
        details, updated = scene.step.details, scene.step.updated

        def sample() -> int:
            return int(details.samples[0])

        def one_or_all(values: Array) -> Cell:
            return parts("{}", values if scene.problem.joint else values[0])

        cells: dict[str, Callable[[], Cell]] = {
            "Step": lambda: parts("{}", number),
            "Row": lambda: (str(scene.row(sample())),),
            "y": lambda: parts("{}", scene.y(sample())),
            "a before": lambda: flat(scene.before),
            "a after": lambda: flat(scene.after),
            "g": lambda: one_or_all(scene.scores(sample())),
            "aᵀy": lambda: one_or_all(scene.scores(sample())),
            "b − g": lambda: one_or_all(scene.gains(sample())),
            "b − aᵀy": lambda: one_or_all(scene.gains(sample())),
            "Test": lambda: ("update" if updated else "correct",),
            "η": lambda: parts("{}", scene.rate) if updated else (),
            "Rows corrected": lambda: (listed(scene.problem.rows[details.samples] + 1, 6) or "none",),
            "Σy": lambda: flat(details.total),
            "∇J": lambda: flat(-scene.descent.factor * details.total),
            "e": lambda: parts("{}", details.error),
            "b": lambda: parts("{}", scene.step.after.b),
        }
        return [cells[title]() for title in self._columns]


@dataclass(frozen=True)
class PointTable:
    """The points as they were typed and, with a classifier, their scores and verdicts."""

    data: Dataset
    tally: Tally | None

    @cached_property
    def _symbols(self) -> tuple[str, ...]:
        symbols = self.tally.classifier.scheme.symbols if self.tally else ()
        return symbols if len(symbols) <= 12 else ()

    @property
    def header(self) -> list[str]:
        return ["Row", *map(shown_name, self.data.features), "Class", *self._symbols, *["Verdict"] * bool(self.tally)]

    def row(self, row: int) -> list[Cell]:
        data, tally, point = self.data, self.tally, self.data.points[row]
        cells: list[Cell] = [(f"{row + 1}{' (test)' * bool(data.test[row])}",)]
        cells += [
            *((typed(exact(value)).replace("-", "−"),) for value in point.tolist()),
            (Name(data.classes[data.labels[row]]),),
        ]
        if not tally:
            return cells
        scores = tally.classifier.scores(fractions(point[None]))[:, 0] if self._symbols else ()
        verdict = verdict_name(tally.classifier.scheme, tally.verdicts[row])
        note = " (wrong)" if tally.wrong[row] else "" if tally.counted[row] else " (left out)"
        return [*cells, *(parts("{}", score) for score in scores), parts("{}{}", verdict, note)]


def verdict_name(scheme: Scheme, verdict: int) -> Part:
    return UNDECIDED.get(verdict) or Name(scheme.groups[verdict].name)


def counts(run: Run, state: State) -> dict[str, int]:
    step = state.step
    return {
        "steps": step,
        "updates": state.updates,
        "presentations": run.presentations(step),
        "passes": run.passes(step),
    }


def run_table(frame: Frame) -> list[list[Cell]]:
    """The counts of each problem so far, under a header."""
    rows: list[list[Cell]] = [
        [(title,) for title in ("Problem", "Steps", "Updates", "Samples presented", "Passes begun", "Stop")]
    ]
    for contest, run, state in zip(frame.training.scheme.contests, frame.training.runs, frame.states, strict=True):
        rows.append(
            [
                (Name(contest.title),),
                *(parts("{}", count) for count in counts(run, state).values()),
                (state.stop or "",),
            ]
        )
    return rows


def results(tally: Tally, frame: Frame | None) -> list[list[Cell]]:
    """The discriminants, the counts and the errors. A row of one cell is a line of its own."""
    test = tally.document.data.test
    rows: list[list[Cell]] = [[line.parts] for line in discriminants(tally.classifier)]
    rows += [[], *run_table(frame), []] if frame else []
    rows += [
        [parts("Training errors: {} of {}.", tally.training_errors, tally.training_size)],
        *confusion(tally, ~test),
    ]
    if test.any():
        others = int(np.count_nonzero(test & (tally.truth == LEFT_OUT)))
        fate = "counted as wrong" if tally.counted[test].all() else "left out"
        aside = f" Of classes that were not trained: {counted(others, 'row')}, {fate}." * bool(others)
        count = parts("Test errors: {} of {}.{}", tally.test_errors, tally.counted[test].sum(), aside)
        rows += [[], [count], *confusion(tally, test)]
    return rows


def confusion(tally: Tally, rows: Array) -> list[list[Cell]]:
    """For some rows of the data: true classes down, verdicts across, under a header."""
    names = [(Name(group.name),) for group in tally.classifier.scheme.groups]
    size, rows = len(names), rows & (tally.truth != LEFT_OUT)
    verdicts = np.where(tally.verdicts[rows] < 0, size, tally.verdicts[rows])
    matrix = np.bincount(tally.truth[rows].astype(int) * (size + 1) + verdicts, minlength=size * (size + 1)).reshape(
        size, -1
    )
    body = [[name, *(parts("{}", count) for count in row)] for name, row in zip(names, matrix.tolist(), strict=True)]
    return [[("True \\ decided",), *names, ("undecided",)], *body]
