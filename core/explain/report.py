"""What the command prints."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from ..classifier import Classifier
from ..notation import Style, counted
from ..numbers import Array
from ..schemes.base import Contest
from ..separability import Evidence
from ..settings import Settings
from ..training import Frame, Training
from . import evidence as words
from .blocks import parts
from .outcome import outcome
from .plain import inline, render, table
from .tables import Cell, StepTable, results, verdict_name
from .working import working

MOST_WORKED, MOST_TABLED = 100, 5000  # steps of each run


def training(answer: Frame, trace: bool, style: Style) -> str:
    training, settings = answer.training, answer.training.document.in_force
    ending = outcome(answer, lambda problem: training.runs[problem].problem.separable)
    arithmetic = "exact" if answer.classifier.exact else "floating point"
    sections = [
        f"{settings.scheme}, {settings.rule}, {settings.method}{_rates(training, style)}; {arithmetic}",
        *(_trace(training, problem, style) for problem in range(len(training.runs)) if trace),
        *(_table(rows, style) for width, rows in groupby(results(answer.tally, answer), len) if width),
        render([ending.words, *ending.offers], style),
    ]
    return "\n\n".join(sections)


def _rates(training: Training, style: Style) -> str:
    rates = training.rate_words(style)
    return f", η = {rates}" if rates else ""


def _trace(training: Training, problem: int, style: Style) -> str:
    run = training.runs[problem]
    steps = StepTable(training, run)
    sections = [f"== {training.scheme.contests[problem].title} =="]
    for step in range(1, min(run.steps, MOST_WORKED) + 1):
        sections.append(f"Step {step}. " + render(working(training.at(step), problem), style))
    if run.steps > MOST_WORKED:
        sections.append(f"The working of the other {counted(run.steps - MOST_WORKED, 'step')} is left out.")
    rows = [steps.row(step) for step in range(1, min(run.steps, MOST_TABLED) + 1)]
    if run.steps > MOST_TABLED:
        rows[-1:] = [[("…",)] * len(steps.header), steps.row(run.steps)]
    sections.append(_table([[(title,) for title in steps.header], *rows], style))
    return "\n\n".join(sections)


def separability(contests: Sequence[Contest], evidence: Sequence[Evidence], settings: Settings, style: Style) -> str:
    blocks = [words.headline(evidence)]
    for contest, item in zip(contests, evidence, strict=True):
        blocks += words.reasons(item, contest, words.bound_holds(settings)) + words.proof(item)
    return render(blocks, style)


def verdicts(classifier: Classifier, points: Array, style: Style) -> str:
    rows: list[list[Cell]] = [[(title,) for title in ("x", *classifier.scheme.symbols, "Verdict")]]
    for point, scores, verdict in zip(points, classifier.scores(points).T, classifier.verdicts(points), strict=True):
        name = verdict_name(classifier.scheme, verdict)
        rows.append([parts("{}", point), *(parts("{}", score) for score in scores), (name,)])
    return _table(rows, style)


def _table(rows: Iterable[Iterable[Cell]], style: Style) -> str:
    return table([[inline(cell, style) for cell in row] for row in rows])
