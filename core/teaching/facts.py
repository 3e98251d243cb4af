"""What a lesson can state, ask for or wait for: named facts about the scene."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..document import Document
from ..geometry.hyperplane import Hyperplane
from ..geometry.quadric import Quadric
from ..linalg import LeastSquares
from ..numbers import Array, fractions
from ..schemes.base import UNDECIDED
from ..settings import SETTINGS
from ..training import Frame, Tally, Training


@dataclass(frozen=True, eq=False)
class Situation:
    document: Document
    tally: Tally
    training: Training | None
    frame: Frame | None
    probe: Array | None

    @classmethod
    def of(cls, document: Document, step: int | None = None, probe: Array | None = None) -> Situation:
        training = Training(document).finish() if len(document.data) else None
        if document.is_by_hand and document.by_hand:
            return cls(document, Tally(document, document.by_hand), training, None, probe)
        training = training or Training(document)
        frame = training.shown_at(step)
        return cls(document, frame.tally, training, frame, probe)

    @cached_property
    def flat(self) -> Hyperplane | None:
        return Hyperplane.of(self.tally.classifier.surface(0), self.tally.classifier.terms)

    @property
    def ended(self) -> Training | None:
        return self.training if self.training and self.training.finished else None

    def fact(self, name: str) -> Any:
        """None if it does not hold yet, or does not apply."""
        if name in SETTINGS:
            return (
                self.tally.classifier.terms.preset
                if name == "terms"
                else getattr(self.tally.classifier.scheme.settings, name)
            )
        return FACTS[name](self)


def _probed(read: Callable[[Situation, Array], Any]) -> Callable[[Situation], Any]:
    return lambda s: None if s.probe is None else read(s, s.probe)


def _verdict(s: Situation, point: Array) -> str:
    verdict = int(s.tally.classifier.verdicts(point[None])[0])
    return UNDECIDED.get(verdict) or s.tally.classifier.scheme.groups[verdict].name


def _normalised(s: Situation, point: Array) -> Array | None:
    """y for the sample under the probe."""
    problem = s.training.runs[0].problem if s.training else None
    under = np.flatnonzero((problem.points == point.astype(float)).all(axis=1)).tolist() if problem else []
    return problem.sample(True, under[0]) if problem and under else None


def _least_squares(training: Training) -> Array:
    problem = training.runs[0].problem
    return LeastSquares(problem.samples(problem.hand_sized)).solve(
        np.ones(len(problem), int).astype(object if problem.hand_sized else float)
    )


def _quadric(s: Situation) -> str | None:
    found = Quadric.of(s.tally.classifier.surface(0), s.tally.classifier.terms)
    return found.name if found else None


def _next_weights(s: Situation) -> Array | None:
    return s.frame.training.at(s.frame.step + 1).classifier.weights[0] if s.frame else None


FACTS: dict[str, Callable[[Situation], Any]] = {
    "errors": lambda s: s.tally.training_errors,
    "weights": lambda s: s.tally.classifier.weights[0],
    "weight_count": lambda s: len(s.tally.classifier.terms),
    "w": lambda s: s.flat and s.flat.w,
    "w0": lambda s: s.flat and s.flat.w0,
    "length": lambda s: s.flat and s.flat.length,
    "origin": lambda s: s.flat and s.flat.distance(fractions(np.zeros(len(s.flat.w)))),
    "g": _probed(lambda s, point: s.tally.classifier.scores(point[None])[0, 0]),
    "r": _probed(lambda s, point: s.flat and s.flat.distance(point)),
    "verdict": _probed(_verdict),
    "y": _probed(_normalised),
    "least_squares": lambda s: s.training and _least_squares(s.training),
    "quadric": _quadric,
    "by_hand": lambda s: s.document.is_by_hand,
    "pins": lambda s: len(s.document.pins),
    "step": lambda s: s.frame and s.frame.step,
    "at_end": lambda s: bool(s.frame and s.frame.ended),
    "next_weights": _next_weights,
    "steps": lambda s: s.ended and s.ended.steps,
    "updates": lambda s: s.ended and sum(run.head.updates for run in s.ended.runs),
    "stop": lambda s: s.ended and str(s.ended.runs[0].stop),
    "answer": lambda s: s.ended and s.ended.answer.classifier.weights[0],
    "first_rate": lambda s: s.ended and getattr(s.ended.runs[0].step(1).details, "rate", None),
    "rank": lambda s: s.training and LeastSquares(s.training.runs[0].problem.samples(False)).rank,
    "separable": lambda s: s.training and all(run.problem.separable for run in s.training.runs),
    "bound": lambda s: s.training and int((s.training.runs[0].problem.evidence.update_bound or 0) * (1 + 1e-9)),
}
