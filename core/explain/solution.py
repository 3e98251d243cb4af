"""The worked solution: the data, the settings, the steps and the result, for any renderer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from ..engine.order import Order
from ..kinds import as_text
from ..notation import Style, counted
from ..progress import report
from ..settings import SETTINGS
from ..training import Frame, Tally, Training
from .blocks import Math, Name, Text, joined, math, parts, text
from .evidence import about
from .outcome import outcome
from .scene import flat, standardising
from .tables import Cell, PointTable, StepTable, results
from .working import discriminants, working

MOST_POINTS, MOST_WORKED, MOST_TABLED, MOST_PROBLEMS, MOST_TERMS = 60, 40, 300, 12, 40
_ORDERS: dict[object, str] = {
    "cyclic": "Take the rows in order{}.",
    "restart": "Take the rows in order{}, and after each update begin again.",
    "repeat": "Take the rows in order{}, repeating each until it calls for no correction.",
}


@dataclass(frozen=True)
class Heading:
    level: int
    parts: Cell


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Sequence[Cell]]  # the first is the header


type Section = Heading | Grid | Text | Math


def solution(tally: Tally, frame: Frame | None, style: Style) -> Iterator[Section]:
    """Training up to the frame or, with no frame, what weights set by hand make of the points."""
    document = tally.document
    yield Heading(1, ("Worked solution",))
    if document.about:
        origin = "" if _is_title(document.about) else "The file’s note, from before any changes: "
        yield text("{}{}", origin, Name(document.about))
    if len(document.data):
        yield Heading(2, ("Data",))
        yield from _points(PointTable(document.data, None))
    yield Heading(2, ("Settings",))
    yield from _settings(tally, frame, style)
    for problem in range(min(len(frame.training.runs), MOST_PROBLEMS)) if frame else ():
        assert frame
        yield from _steps(frame, problem)
    if frame and len(frame.training.runs) > MOST_PROBLEMS:
        yield text("The steps of {} more problems are left out.", len(frame.training.runs) - MOST_PROBLEMS)
    yield Heading(2, ("Result",))
    yield from _result(tally, frame)


def question(tally: Tally, frame: Frame | None, style: Style) -> Iterator[Section]:
    """The same data and settings with nothing worked."""
    document, settings = tally.document, tally.classifier.scheme.settings
    yield Heading(1, (Name(document.about.rstrip(".") if _is_title(document.about) else "Exercise"),))
    yield from _points(PointTable(document.data, None)) if len(document.data) else ()
    yield from _settings(tally, frame, style)
    if not frame:
        yield from discriminants(tally.classifier, MOST_TERMS)
        yield text("Sketch the boundaries, and name the verdict in each region.")
        return
    if not tally.classifier.scheme.joint:
        positives = joined(
            ", ", ((Name(contest.title),) for contest in tally.classifier.scheme.contests[:MOST_PROBLEMS])
        )
        yield text("Train {}, negating the samples of the side named second.", positives)
    if settings.algorithm.single:
        yield from _order(frame.training)
    if settings.algorithm.iterative:
        end = f"for {counted(settings.max_steps, 'step')}" if settings.max_steps else "until the run stops"
        yield text("Give the weights after each step, {}.", end)
    yield text("Give each discriminant, sketch the boundary, and say how many points are wrong.")


def _is_title(about: str) -> bool:
    return about.startswith("Exercise")


def _order(training: Training) -> Iterator[Section]:
    settings = training.document.in_force
    if settings.order != "shuffle":
        first = f", beginning with row {settings.first_sample}" * (settings.first_sample > 1)
        yield text(_ORDERS.get(settings.order, "Take the rows that the settings list, once.").replace("{}", first))
        return
    for contest, run in zip(training.scheme.contests, training.runs[:MOST_PROBLEMS], strict=False):
        count = min(settings.max_steps or max(run.steps, 10 * run.steps_a_pass), MOST_TABLED)  # so as not to tell
        rows = run.problem.rows[Order(run.problem).at(0)[:count]] + 1
        named = about(contest) if len(training.runs) > 1 else ()
        yield text("{}Take the rows in the order {}{}.", named, ", ".join(map(str, rows)), " …" * (count < run.steps))


def _points(table: PointTable) -> Iterator[Section]:
    count = len(table.data)
    header: list[Cell] = [(Name(title),) for title in table.header]
    rows = [header, *map(table.row, range(min(count, MOST_POINTS)))]
    features = len(table.data.features)
    yield Grid([[*row[:9], ("…",), *row[1 + features :]] for row in rows] if features > 10 else rows)
    if count > MOST_POINTS:
        yield text("The other {} are left out.", counted(count - MOST_POINTS, "row"))


def _settings(tally: Tally, frame: Frame | None, style: Style) -> Iterator[Section]:
    settings, terms = tally.classifier.scheme.settings, tally.classifier.terms
    always = ("scheme", "rule", "method", "rate", "margin", "start") if frame else ("scheme",)
    rows: list[list[Cell]] = [[("Setting",), ("Value",)]]
    for name, setting in SETTINGS.items():
        value = getattr(settings, name)
        chosen = (
            value != setting.default
            and name != "terms"
            and (frame or name in ("positive", "negative", "decision", "on_boundary", "ties"))
        )
        if (name in always or chosen) and setting.scope.holds(settings):
            words = (
                f"auto: {frame.training.rate_words(style)}"
                if frame and name == "rate" and value == "auto"
                else as_text(value)
            )
            rows.append([(Name(setting.label),), (Name(words if len(words) < 200 else words[:200] + "…"),)])
    yield Grid(rows)
    yield math(
        "y = ({}{})", ", ".join(term.symbol for term in terms.items[:MOST_TERMS]), ", …" * (len(terms) > MOST_TERMS)
    )
    if frame:
        yield from (Math((line,)) for line in settings.update)
        if settings.start == "random":
            yield text("The start is {}.", flat(tally.document.start[:MOST_PROBLEMS]))
        yield from standardising(frame.training.runs[0].problem)


def _steps(frame: Frame, problem: int) -> Iterator[Section]:
    training = frame.training
    run, several = training.runs[problem], len(training.runs) > 1
    last = min(run.steps, frame.step)
    yield Heading(2, parts("Steps: {}", Name(training.scheme.contests[problem].title)) if several else ("Steps",))
    for step in range(min(last, 1), min(last, MOST_WORKED) + 1):
        report(problem / len(training.runs))
        if last > 1:
            yield Heading(3, parts("Step {}", step))
        yield from (
            block for block in working(training.at(step), problem, interactive=False) if isinstance(block, Text | Math)
        )
    if last > MOST_WORKED:
        yield text("The working of the other {} is left out.", counted(last - MOST_WORKED, "step"))
    if last > 1:
        table, numbers = StepTable(training, run), range(1, last + 1)
        shown = numbers if last <= MOST_TABLED else [*numbers[: MOST_TABLED - 10], 0, *numbers[-10:]]
        gap: list[Cell] = [("…",)] * len(table.header)
        yield Heading(3, ("Table of steps",))
        yield Grid([[(Name(title),) for title in table.header], *(table.row(step) if step else gap for step in shown)])
        if last > MOST_TABLED:
            yield text("Steps {} to {} are left out.", MOST_TABLED - 9, last - 10)


def _result(tally: Tally, frame: Frame | None) -> Iterator[Section]:
    if frame and frame.ended:
        yield outcome(frame, lambda problem: frame.training.runs[problem].problem.separable).words
    else:
        yield text("After step {}, before training has ended:", frame.step) if frame else text("Set by hand:")
    yield from discriminants(tally.classifier, MOST_TERMS)
    if len(tally.document.data):
        for width, group in groupby(results(tally, frame)[len(tally.classifier.weights) :], len):
            rows = list(group)
            yield from [Grid(rows)] if width > 1 else (Text(row[0]) for row in rows if row)
    if not frame and len(tally.document.data):
        yield from _points(PointTable(tally.document.data, tally))
