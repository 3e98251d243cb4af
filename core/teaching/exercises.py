"""New exercises: small whole numbers, few steps, and no sample ever on a boundary, so that no tie has to be read."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from random import Random

import numpy as np

from .. import edits
from ..data import Dataset
from ..document import Document
from ..engine.run import Run
from ..engine.solver import Stop
from ..errors import InputError
from ..progress import report
from ..settings import Settings
from ..training import Training, pose
from .presets import Preset

TRIES, STARTS = 4000, 20  # trainings in all, and starts for one set of points
FRIENDLY = 12  # the largest denominator in an answer


def exercise(seed: int, values: Mapping[str, object], preset: Preset | None = None) -> Document:
    asked, random = Settings().changed(values), Random(seed)
    classes = 2 if asked.scheme in (None, "two-class") else 3
    tries, any_fitted, misfit = iter(range(TRIES)), False, ""
    for attempt in tries:
        report(attempt / TRIES)
        count = random.choice([4, 5] if classes == 2 else [4, 5, 6])
        points = random.sample([[x, y] for x in range(-3, 5) for y in range(-3, 5)], count)
        labels = [f"ω{row * classes // count + 1}" for row in range(count)]
        document = Document(Dataset.of(points, labels), about=f"Exercise {seed}.")
        if preset:  # but with a start of its own, and numbers that stay easy
            document = edits.set_settings(document, preset.changes(document) | {"start": None, "standardize": None})
        document = document.configured(values)
        try:
            if found := _posed(document, random, tries):
                return found
            any_fitted = True
        except InputError as error:  # such as margins for another number of rows
            misfit = misfit or f" The first points did not suit them: {error}"
    why = "" if any_fitted else misfit
    raise InputError(f"No exercise with small numbers and no ties was found for these settings.{why}")


def is_exercise(document: Document) -> bool:
    return bool(re.fullmatch(r"Exercise \d+\.", document.about))


def _posed(document: Document, random: Random, tries: Iterator[int]) -> Document | None:
    settings = document.in_force
    if not settings.algorithm.iterative:
        training = Training(document).finish()
        return document if all(map(_is_friendly, training.runs)) and _is_clear(training) else None
    if settings.rule == "perceptron" and not all(problem.separable for problem in pose(document)):
        return None
    document = _shortened(document)
    start, problems = document.start.copy(), len(document.scheme.contests)
    waiting, rows = set(range(problems)), len(start) // problems
    for _ in islice(tries, STARTS if settings.start == "zero" else 1):
        for problem in waiting if settings.start == "zero" else ():
            for row in range(problem * rows, (problem + 1) * rows):
                start[row] = [Fraction(random.randint(-3, 3)) for _ in start[row]]
        posed = replace(document, settings=document.settings.changed({"start": start.tolist()}))
        capped = replace(posed, settings=replace(posed.settings, max_steps=posed.settings.max_steps or 60))
        training = Training(capped).finish()
        waiting = {
            problem
            for problem, run in enumerate(training.runs)
            if not _is_short(run) or not _is_clear(training, problem)
        }
        if not waiting:
            return posed
    return None


def _shortened(document: Document) -> Document:
    """Rules other than the perceptron need not end, so they are set a few steps, at a rate that is easy by hand."""
    settings, changes = document.in_force, dict[str, object]()
    if settings.rule != "perceptron":
        changes["max_steps"] = settings.max_steps or (len(document.data) if settings.algorithm.single else 2)
        if settings.rate == "auto" and settings.algorithm.rated and settings.rule != "ho-kashyap":
            changes["rate"] = 1 if settings.rule == "relaxation" else "0.1" if settings.algorithm.single else "0.01"
    return document.configured(changes)


def _is_short(run: Run) -> bool:
    if run.problem.settings.rule != "perceptron":
        return run.head.updates >= 1 and run.stop is not Stop.DIVERGED
    ended = run.stop is Stop.SEPARATED or run.problem.settings.max_steps != 60
    return ended and 2 <= run.head.updates <= 8


def _is_friendly(run: Run) -> bool:
    weights = run.head.weights
    small = weights.dtype == object and all(w.denominator <= FRIENDLY and abs(w) <= 20 for w in weights.flat)
    full_rank = np.linalg.matrix_rank(run.problem.lifted(False)) == min(len(run.problem), weights.shape[1])
    return bool(small and full_rank and run.stop is not Stop.NOT_SEPARABLE and weights.any())


def _is_clear(training: Training, only: int | None = None) -> bool:
    """Whether no point is ever on a boundary, nor the perceptron's test an exact tie."""
    lifted, settings = training.document.terms.lift(training.document.data.points), training.document.in_force
    b = float(settings.margin) if settings.rule == "perceptron" and isinstance(settings.margin, Fraction) else 0.0
    for run in training.runs if only is None else training.runs[only : only + 1]:
        for update in range(not settings.algorithm.iterative, run.head.updates + 1):
            scores = lifted @ run.after_update(update).weights.astype(float).T
            if run.problem.joint:
                scores = (scores[:, :, None] - scores[:, None])[:, *np.triu_indices(scores.shape[1], 1)]
            if (np.abs(scores) < 1e-9).any() or (np.abs(np.abs(scores) - b) < 1e-9).any():
                return False
    return True
