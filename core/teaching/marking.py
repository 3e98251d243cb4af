"""Marks a final answer or a table of steps against the model, and looks for the convention behind a difference."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any

from ..classifier import Classifier
from ..document import Document
from ..engine.run import Run
from ..engine.solver import State
from ..errors import InputError
from ..explain.blocks import Block, Name, Offer, math, text
from ..explain.scene import flat
from ..explain.working import first_discriminants, scene_of
from ..kinds import as_json, as_text
from ..progress import report
from ..rules import RULES
from ..settings import SETTINGS
from ..terms import BIAS_STYLES
from ..training import Tally, Training, in_data_units
from .answers import Answer, last_weights
from .diagnosis import cause

PATIENCE = 20_000  # samples that a variant may present, beyond three times the model's
MOST_ROWS = 2000  # of a table
MOST_SEARCHED = 5000  # points, up to which some sixty other settings are each trained


@dataclass(frozen=True)
class Marked:
    model: Classifier
    answer: Classifier
    errors: int
    same_boundary: bool
    equals_model: bool
    training: Training
    typed: Answer

    @cached_property
    def explained_by(self) -> list[dict[str, Any]] | None:
        """The changes of one setting that give the answer, which can take long to find. None: too large to search."""
        if self.equals_model:
            return []
        return list(_explanations(self.training, self.typed)) if _can_search(self.training) else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "separates": not self.errors,
            "same_boundary": self.same_boundary,
            "equals_model": self.equals_model,
            "explained_by": [
                {name: as_json(value) for name, value in change.items()} for change in self.explained_by or ()
            ],
        }

    @property
    def blocks(self) -> list[Block]:
        return self.verdict if self.equals_model else self.verdict + _explained(self.explained_by, "answer")

    @property
    def verdict(self) -> list[Block]:
        separates = (
            text("It gets {} of the training points wrong.", self.errors)
            if self.errors
            else text("It separates the data.")
        )
        if self.equals_model:
            return [text("The answer equals the model’s.", tone="good"), separates]
        boundary = (
            "It has the model’s boundary, at another scale."
            if self.same_boundary
            else "It has the model’s boundary, but with the sides swapped."
            if not self.model.scheme.joint and _are_multiples(self.typed, self.model, signs=(1, -1))
            else "Its boundary is not the model’s."
        )
        blocks: list[Block] = [
            text("The answer differs from the model’s:", tone="bad"),
            *first_discriminants(self.model),
        ]
        return [*blocks, separates, text(boundary)]


def _can_search(training: Training) -> bool:
    return len(training.document.data) <= MOST_SEARCHED


def _explained(changes: list[dict[str, Any]] | None, what: str) -> list[Block]:
    if changes is None:
        return [text("Other settings are tried only for up to {} points.", MOST_SEARCHED, tone="quiet")]
    if not changes:
        return [text("No change of one setting gives that {}.", what)]
    offers = (
        Offer(", ".join(f"{SETTINGS[n].label}: {as_text(v)}" for n, v in change.items()), change) for change in changes
    )
    return [text("One change of setting gives exactly that {}:", what), *offers]


def mark(document: Document, texts: list[str]) -> Marked:
    training = _finished(Training(document))
    assert training
    model = training.answer.classifier
    answer = Answer.read(texts, model.weights.shape)
    given, equal = replace(model, weights=answer.values), answer.equals(model.weights)
    same = equal or _are_multiples(answer, model)
    return Marked(model, given, Tally(document, given).training_errors, same, equal, training, answer)


def _are_multiples(answer: Answer, model: Classifier, signs: tuple[int, ...] = (1,)) -> bool:
    each = [slice(None)] if model.scheme.joint else [slice(k, k + 1) for k in range(len(model.weights))]
    return all(any(answer.multiple_of(sign * model.weights, rows) for sign in signs) for rows in each)


def _finished(training: Training, samples: int | None = None) -> Training | None:
    for _ in training.rounds():
        report()
        if samples and max(run.presentations(run.steps) for run in training.runs) > samples:
            return None
    return training


def _explanations(training: Training, answer: Answer) -> Iterator[dict[str, Any]]:
    budget = PATIENCE + 3 * max(run.presentations(run.steps) for run in training.runs)
    factor = answer.multiple_of(training.answer.classifier.weights)
    others = list(variants(training, factor))
    for done, (change, other) in enumerate(others):
        report(done / len(others))
        with suppress(InputError):
            if _ends_at(answer, Training(other), budget):
                yield change
    if training.document.in_force.algorithm.iterative:
        for step in range(1, min(training.steps, MOST_ROWS)):
            report()
            if answer.equals(training.at(step).classifier.weights):
                yield {"max_steps": step}
                return


def _ends_at(answer: Answer, training: Training, samples: int) -> bool:
    """Of many runs, the first one alone rules out most settings."""
    first = training.runs[0]
    while not first.stop and first.presentations(first.steps) <= samples:
        report()
        first.extend()
    last = first.state(first.pocket[1]) if first.pocket else first.head
    if not first.stop or not answer.may_begin_with(in_data_units(first.problem, last.weights)):
        return False
    return bool(_finished(training, samples)) and answer.equals(training.answer.classifier.weights)


def variants(training: Training, factor: Fraction | None = None) -> Iterator[tuple[dict[str, Any], Document]]:
    """Each change of one setting that a book might make. `factor` suggests a rate and a margin."""
    document, settings = training.document, training.document.in_force
    usual = [Fraction(text) for text in ("1", "1/2", "1/10", "1/100", "2", "3/2")]
    rate, margin = getattr(training.runs[0].head.solver, "rate", None), settings.margin
    scaled = factor.limit_denominator(1000) if factor else Fraction(1)
    values: dict[str, list[Any]] = {
        **{
            name: list(SETTINGS[name].kind.choices)
            for name in ("order", "on_boundary", "finish", "lower", "ties", "schedule")
        },
        "method": list(RULES[settings.rule].methods),
        "rule": list(RULES),
        "scheme": list(SETTINGS["scheme"].kind.choices),
        "first_sample": list(range(1, min(len(document.data), 30) + 1)),
        "start": ["zero", "ones"],
        "rate": [value for value in (*usual, "optimal", *([rate * scaled] if rate else [])) if value != rate],
        "margin": [Fraction(0), *usual[:2], Fraction(2), *([margin * scaled] if isinstance(margin, Fraction) else [])],
        "terms": [
            document.terms.with_bias(style).setting for style in BIAS_STYLES[:-1] if style != document.terms.bias_style
        ],
        "positive": [name for name in document.classes if name != training.scheme.groups[0].name],
        "pocket": [True, False],
        "standardize": [True, False],
    }
    for name, choices in values.items():
        for value in dict.fromkeys(choices):
            with suppress(InputError):
                if value != getattr(settings, name):
                    yield {name: value}, document.configured({name: value})


# A table of steps


@dataclass(frozen=True)
class MarkedTable:
    rows: int
    departs: int | None  # the first row that does, from 1
    follows: bool | None  # whether the later rows follow from it; None if there are none
    blocks: list[Block]

    def to_dict(self) -> dict[str, Any]:
        return {"rows": self.rows, "first_departure": self.departs, "later_rows_follow": self.follows}


def mark_table(document: Document, table: str, problem: int = 0) -> MarkedTable:
    """Each row ends with the weights after its step. The table may begin with the start, and may list only updates."""
    training = Training(document)
    run = training.runs[problem]
    written = [row for line in table.splitlines()[:MOST_ROWS] if (row := last_weights(line, run.problem.start.shape))]
    if not written:
        raise InputError(f"No row of the table ends with {run.problem.start.size} weights.")
    rows = _as_trained(run, written)
    agreed, sparse, path = _best_reading(run, rows)
    if agreed == len(rows):
        return MarkedTable(len(rows), None, None, [text("All {} rows agree with the model.", len(rows), tone="good")])
    blocks: list[Block] = [text("Row {} of the table is the first to depart.", agreed + 1, tone="bad")]
    follows = None
    if agreed >= len(path):
        blocks.append(text("The model’s run has ended by then."))
    elif step := path[agreed].step:
        scene = scene_of(training, run.step(step))
        blocks += [
            text("After step {} the model has{}:", step, ", for the standardised features" * bool(run.problem.scaling)),
            math("a = {}", flat(scene.after)),
            cause(scene, rows[agreed]),
        ]
        if agreed + 1 < len(rows):
            follows = _follow(run, path[agreed], rows[agreed:], sparse)
            blocks.append(text("The later rows {} from it.", "follow rightly" if follows else "do not all follow"))
    changes = []
    for change, other in variants(training) if _can_search(training) else ():
        with suppress(InputError, IndexError):
            variant = Training(other).runs[problem]
            changes += [change] * (
                variant.problem.start.shape == run.problem.start.shape
                and _best_reading(variant, _as_trained(variant, written))[0] == len(rows)
            )
    named = [text("{}", Name(training.scheme.contests[problem].title), tone="quiet")] * (len(training.runs) > 1)
    blocks += _explained(changes if _can_search(training) else None, "table")
    return MarkedTable(len(rows), agreed + 1, follows, [*named, *blocks])


def _as_trained(run: Run, rows: list[Answer]) -> list[Answer]:
    """A standardised run's table may be in either units."""
    if not (scaling := run.problem.scaling):
        return rows
    return max(rows, [row.standardised(scaling) for row in rows], key=lambda rows: _best_reading(run, rows)[0])


def _best_reading(run: Run, rows: list[Answer]) -> tuple[int, bool, list[State]]:
    """How many rows agree, whether they are only the updates, and the states that they stand for."""
    while not run.stop and run.head.updates < len(rows) and run.steps < PATIENCE:
        report()
        run.extend()
    readings = []
    for sparse, first in product((False, True), (1, 0)):
        report()
        count = min(run.head.updates if sparse else run.steps, len(rows) - 1 + first)
        path = [run.after_update(k) if sparse and k else run.state(k) for k in range(first, count + 1)]
        matches = [row.equals(state.weights) for row, state in zip(rows, path, strict=False)]
        agreed = [*matches, False].index(False)
        onward = (
            agreed + 1 < min(len(rows), len(path))
            and path[agreed].step
            and _follow(run, path[agreed], rows[agreed:], sparse)
        )
        readings.append(((agreed, bool(onward), sum(matches)), sparse, path))
    (agreed, _, _), sparse, path = max(readings, key=lambda reading: reading[0])
    return agreed, sparse, path


def _follow(run: Run, state: State, rows: list[Answer], sparse: bool) -> bool:
    """Whether each row is what the rule makes of the student's own previous one."""
    solver = type(state.solver)(run.problem, run.problem.hand_sized)
    state = replace(solver.take_over(state), a=solver.encode(rows[0].values), stop=None, streak=0)
    for row in rows[1:]:
        reach = len(run.problem) if sparse else 1
        state = replace(solver.advance(state, state.step + reach, state.updates + 1), stop=None)
        if not replace(row, slack=4 * row.slack).equals(state.weights):  # the row before was rounded too
            return False
    return True
