"""The answers of the Python API, and the JSON that the command prints."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from .classifier import Classifier
from .data import read_points
from .document import Document
from .engine.run import Run
from .errors import InputError
from .explain.tables import counts
from .formats.names import check_order, matching
from .notation import counted
from .numbers import Array, fractions, read_whole
from .schemes.base import UNDECIDED
from .separability import Evidence
from .training import Frame, in_data_units, pose

LONGEST_TRACE = 2_000_000  # steps


class Result:
    """A trained classifier, with every step of its training."""

    def __init__(self, frame: Frame, labels: Mapping[str, Any] | None = None) -> None:
        self.frame = frame
        self._labels = labels or {}

    @property
    def classes(self) -> list[str]:
        return [group.name for group in self.frame.training.scheme.groups]

    @property
    def weights(self) -> Array:
        """One row a discriminant, in the order of the terms."""
        return self.frame.classifier.floats + 0.0

    @property
    def exact_weights(self) -> Array | None:
        """The weights as Fractions, where they are known exactly."""
        return self.frame.classifier.weights.copy() if self.frame.classifier.exact else None

    @property
    def steps(self) -> int:
        return self.frame.step

    @property
    def training_errors(self) -> int:
        return self.frame.tally.training_errors

    @property
    def test_errors(self) -> int | None:
        return self.frame.tally.test_errors

    def at(self, step: int) -> Result:
        """Training as it stood after `step`; 0 is the start, and a step past the end is the last."""
        return Result(self.frame.training.at(read_whole(step, 0, 10**18)), self._labels)

    def predict(self, points: Any) -> Array:
        """Each point's label, as it was given for training; None where the verdict is undecided."""
        classifier, features = self.frame.classifier, list(self.frame.training.document.data.features)
        if hasattr(points, "columns"):
            columns = {str(name).strip(): name for name in points.columns}
            check_order(features, names := matching(features, list(columns)) or list(columns))
            points = points[[columns[name] for name in names]]
        answers = [self._labels.get(name, name) for name in self.classes] + [None] * len(UNDECIDED)
        return np.array(answers, dtype=object)[classifier.verdicts(points_for(classifier, points))]

    def to_dict(self, trace: bool = False) -> dict[str, Any]:
        frame, exact = self.frame, self.exact_weights
        runs: list[dict[str, Any]] = []
        for contest, run, state in zip(frame.training.scheme.contests, frame.training.runs, frame.states, strict=True):
            runs.append({"name": contest.name, "stop": state.stop and state.stop.value, **counts(run, state)})
            if frame.pocketed and run.pocket:
                runs[-1]["pocket_step"] = run.pocket[1]
            if trace:
                runs[-1]["trace"] = _trace(run, state.step)
        return {
            "classes": self.classes,
            "terms": [term.name for term in frame.classifier.terms],
            "weights": self.weights.tolist(),
            "exact_weights": None if exact is None else [[str(value) for value in row] for row in exact],
            "training_errors": frame.tally.training_errors,
            "test_errors": frame.tally.test_errors,
            "runs": runs,
        }

    def __repr__(self) -> str:
        return f"<Result after {counted(self.steps, 'step')}: weights {self.weights.tolist()}>"


def points_for(classifier: Classifier, points: Any) -> Array:
    features = classifier.terms.features
    array = read_points(points, features)
    if array.shape[1] != features:
        raise InputError(f"Each point needs {counted(features, 'value')}, not {array.shape[1]}; give a list of points.")
    return array


def _trace(run: Run, until: int) -> list[dict[str, Any]]:
    if until > LONGEST_TRACE:
        raise InputError(f"The run has {until:,} steps, and a trace holds up to {LONGEST_TRACE:,}; set max_steps.")
    return list(trace_entries(run, until))


def trace_entries(run: Run, until: int) -> Iterator[dict[str, Any]]:
    problem = run.problem
    for stretch in run.stretches(0, until):
        solver, trail = stretch.before.solver, stretch.trail
        weights = solver.decode(np.concatenate([stretch.before.a[None], trail.weights]))
        after = in_data_units(problem, weights[1:].astype(float)) + 0.0
        steps = [
            {"updated": updated, "weights": a}
            for updated, a in zip(trail.updated.tolist(), after.tolist(), strict=True)
        ]
        if solver.single:
            distinct, kind = np.unique(trail.sample, return_inverse=True)
            scores = (weights[:-1] * problem.lifted(solver.exact, distinct)[kind, None]).sum(axis=2).astype(float) + 0.0
            for step, row, g in zip(steps, problem.rows[trail.sample].tolist(), scores.tolist(), strict=True):
                step.update(sample=row + 1, g=g)
        yield from steps


def classification(classifier: Classifier, points: Array) -> list[dict[str, Any]]:
    """The scores and the verdict at each point; exact for a few of them, or for Fractions."""
    names = [group.name for group in classifier.scheme.groups]
    scores = classifier.scores(fractions(points) if len(points) <= 1000 else points).T.astype(float) + 0.0
    return [
        {
            "point": point,
            "g": [None if score != score else score for score in g],
            "status": UNDECIDED.get(verdict, "decided"),
            "class": names[verdict] if verdict >= 0 else None,
        }
        for point, g, verdict in zip(
            points.astype(float).tolist(), scores.tolist(), classifier.verdicts(points).tolist(), strict=True
        )
    ]


class Separability:
    """For each problem of a scheme, whether it is separable and the evidence."""

    def __init__(self, document: Document) -> None:
        document = document.for_separability()
        self.contests = document.scheme.contests
        self.evidence: Sequence[Evidence] = [problem.evidence for problem in pose(document)]

    @cached_property
    def separable(self) -> bool:
        return all(item.separable for item in self.evidence)

    def __bool__(self) -> bool:
        return self.separable

    def to_dict(self) -> dict[str, Any]:
        return {
            "problems": [
                _problem(contest.name, item) for contest, item in zip(self.contests, self.evidence, strict=True)
            ]
        }


def _problem(name: str, evidence: Evidence) -> dict[str, Any]:
    answer: dict[str, Any] = {
        "name": name,
        "separable": evidence.separable,
        "margin": None,
        "weights": None,
        "witness": None,
    }
    if evidence.separable:
        weights = evidence.weights.astype(float) + 0.0
        margin = evidence.margin if np.isfinite(evidence.margin) else None
        answer.update(margin=margin, weights=(weights if evidence.problem.joint else weights[0]).tolist())
    elif evidence.separable is False:
        answer["witness"] = [row + 1 for row in evidence.witness]
    return answer
