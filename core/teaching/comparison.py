"""Runs side by side. A pin is only settings, so it is trained again on the data as they now are."""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from .. import edits
from ..data import Dataset
from ..document import MOST_PINS, Document
from ..errors import InputError
from ..explain.blocks import Name, parts
from ..explain.tables import Cell
from ..geometry.hyperplane import Hyperplane
from ..kinds import as_text
from ..numbers import Array
from ..rules import RULES
from ..schemes import SCHEMES, OneVsOne
from ..settings import SETTINGS, Settings
from ..training import Tally, Training

HEADER = ["Run", "Settings", "Updates", "Passes", "Samples", "Errors", "Margin", "Stop"]


def pin(document: Document) -> Document:
    return _with(document, [document.settings])


def pin_all_rules(document: Document) -> Document:
    each = (
        {"rule": rule, "method": name}
        for rule in RULES
        for name, method in RULES[rule].methods.items()
        if not method.further
    )
    return _with(replace(document, pins=()), [edits.set_settings(document, values).settings for values in each])


def unpin(document: Document, places: list[int]) -> Document:
    return replace(document, pins=tuple(each for place, each in enumerate(document.pins) if place not in places))


def _with(document: Document, more: list[Settings]) -> Document:
    pins = tuple(dict.fromkeys([*document.pins, *more]))
    if len(pins) > MOST_PINS:
        raise InputError(f"There are {MOST_PINS} pinned runs already, which is the limit.")
    return document if pins == document.pins else replace(document, pins=pins)


def title(settings: Settings, data: Dataset) -> str:
    rule, chosen = RULES[settings.rule], settings.chosen()
    words = [
        rule.label,
        *[settings.algorithm.label.lower().replace("widrow-hoff", "Widrow-Hoff")] * (len(rule.methods) > 1),
    ]
    words += [SCHEMES[settings.scheme].label.lower()] if settings.scheme else []
    active = Document(data, settings)
    others = (name for name in chosen if name not in ("rule", "method", "scheme") and not active.why_dormant(name))
    words += [f"{SETTINGS[name].label.lower()} {Name(as_text(chosen[name]), 24).shortened}" for name in others]
    return ", ".join(words)


def row(name: str, settings: Settings, data: Dataset, training: Training | None, refusal: str = "") -> list[Cell]:
    cells: list[Cell] = [(name,), (Name(title(settings, data)),)]
    if not training or not training.finished:
        return [*cells, *[()] * 5, (Name(f"stale: {refusal}" if refusal else "training …"),)]
    runs, tally = training.runs, training.answer.tally
    counts = [
        sum(run.head.updates for run in runs),
        max(run.passes(run.steps) for run in runs),
        presented(training, training.steps),
    ]
    stops, least = ", ".join(dict.fromkeys(str(run.stop) for run in runs)), margin(tally)
    return [
        *cells,
        *(parts("{}", count) for count in (*counts, tally.training_errors)),
        parts("{}", least) if least else (),
        (stops,),
    ]


def presented(training: Training, step: int) -> int:
    return sum(run.presentations(min(step, run.steps)) for run in training.runs)


def margin(tally: Tally) -> float | None:
    """The least distance from a training point to a flat surface that bars its class; None if any is wrong."""
    classifier, points, distances = tally.classifier, tally.document.data.points, []
    scheme = classifier.scheme
    barred = scheme.pairs if isinstance(scheme, OneVsOne) else [[*s.positive, *s.negative] for s in scheme.surfaces]
    for groups, weights in zip(barred, classifier.surface_floats, strict=True):
        flat = Hyperplane.of(weights, classifier.terms)
        if not flat or tally.training_errors:
            return None
        concerned = tally.training_rows & np.isin(tally.truth, groups)
        distances.append(np.abs(points[concerned] @ flat.w + flat.w0).min(initial=np.inf) / flat.length)
    return float(min(distances))


@dataclass(frozen=True, eq=False)
class Curve:
    samples: Array  # presented
    errors: Array


def curve(training: Training) -> Generator[None, None, Curve]:
    steps, errors = np.unique(np.rint(np.geomspace(1, training.steps + 1, 150)).astype(int) - 1).tolist(), []
    for step in steps:
        errors.append(training.at(step).tally.training_errors)
        yield
    return Curve(np.array([presented(training, step) for step in steps]), np.array(errors))
