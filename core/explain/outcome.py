"""How training ended, in words, and what to try next."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..engine.descent import Descent
from ..engine.run import Run
from ..engine.solver import Stop
from ..notation import counted
from ..problem import Problem
from ..training import Frame
from .blocks import Offer, Part, Text, Tone, parts
from .evidence import about, measured

type Cause = tuple[Part, ...]
_GRAVITY = [Stop.DIVERGED, Stop.NOT_SEPARABLE, Stop.CYCLE, Stop.LIMIT, Stop.SMALL_STEP, Stop.MINIMUM, Stop.SEPARATED]


@dataclass(frozen=True)
class Outcome:
    words: Text
    offers: list[Offer]


def outcome(answer: Frame, separable: Callable[[int], bool | None]) -> Outcome:
    """`separable` tells what is known about a problem; it is asked only if errors remain."""
    training, errors = answer.training, answer.tally.training_errors
    place = min(range(len(training.runs)), key=lambda k: _GRAVITY.index(training.runs[k].stop or Stop.LIMIT))
    run = training.runs[place]
    if run.stop is Stop.SEPARATED:
        return _separated(answer)
    answers = [separable(k) for k in range(len(training.runs))] if errors else [True]
    known = False if False in answers else None if None in answers else True
    alike = all(other.stop is run.stop for other in training.runs)
    several = len(training.runs) > 1 and not (alike and run.stop is Stop.MINIMUM)
    prefix = about(training.scheme.contests[place]) if several else ()
    remaining = f"{counted(errors, 'error')} remain{'s' * (errors == 1)}{' in all' * several}."
    result = remaining if errors else "The weights separate the data."
    if answer.pocketed:
        result = f"The pocket’s weights make {counted(errors, 'error')}."
    tone: Tone = "bad" if run.stop is Stop.DIVERGED else "plain" if errors or run.stop is not Stop.MINIMUM else "good"
    result = "" if run.stop is Stop.DIVERGED and not answer.pocketed else " " + result
    return Outcome(Text(parts("{}{}{}", prefix, _cause(run, known, errors), result), tone), _offers(run, errors, known))


def _separated(answer: Frame) -> Outcome:
    runs, settings, errors = answer.training.runs, answer.training.document.in_force, answer.tally.training_errors
    if errors:
        words = f"Stopped, not separated: {counted(errors, 'sample')} lie{'s' * (errors == 1)} on the boundary."
        return Outcome(Text((words,)), [Offer("Count them as errors", {"on_boundary": "error"})])
    if settings.rule == "max-margin":
        other = "shortest" if settings.method == "widest" else "widest"
        widest = "widest margin" + " for Kesler’s rows" * (runs[0].problem.rivals > 1)
        best = widest if other == "shortest" else "shortest $a$"
        words = f"Separates the data with the {best}{measured(runs[0].problem)}."
        return Outcome(Text((words,), "good"), [Offer(f"Compare the {other}", {"method": other})])
    updates, passes = sum(run.head.updates for run in runs), max(run.passes(run.steps) for run in runs)
    total = counted(updates, "update") + " in all" * (len(runs) > 1)
    words = f"Separates the data after {total}; stopped in pass {passes:,}."
    return Outcome(Text((words,), "good"), [_WIDEST])


def _cause(run: Run, separable: bool | None, errors: int) -> Cause:
    settings, steps = run.problem.settings, counted(run.steps, "step")
    if run.stop is Stop.DIVERGED:
        return parts("Diverged: the weights grow without bound{}.", _safe_rate(run))
    if run.stop is Stop.NOT_SEPARABLE:
        return ("Proved not separable.",)
    if run.stop is Stop.MINIMUM:
        return parts("${}$ is at its minimum after {}.", settings.criterion, steps)
    if run.stop is Stop.SMALL_STEP:
        what = "No error exceeds $θ$" if settings.rule == "ho-kashyap" else "The step fell below $θ$"
        return parts("{} at step {}, which need not be a minimum.", what, run.steps)
    if run.cycle:
        first, again = run.cycle
        return parts(
            "A cycle: step {} repeats {}, so the run would never end.",
            again,
            f"step {first:,}" if first else "the start",
        )
    if run.hopeless:
        return parts(
            "Stopped after {} passes: the data are not separable, so it would never end.", run.passes(run.steps)
        )
    if isinstance(settings.order, tuple) and run.steps != settings.max_steps:
        return parts("The listed order ends after {}.", steps)
    hope = "; more would separate the data" * bool(separable and errors and _converges(run))
    return parts("Stopped at the limit of {}{}.", steps, ", which proves nothing" if separable is None else hope)


def _converges(run: Run) -> bool:
    """Whether theory promises that this run will separate separable data, and it has not done so yet."""
    problem, settings = run.problem, run.problem.settings
    plain = settings.rule == "perceptron" and settings.on_boundary == "error" and not isinstance(settings.order, tuple)
    if not plain or (settings.lower != "strongest" and problem.rivals > 1):  # the proof is for one Kesler row at a time
        return False
    return bool((problem.leads(problem.lifted(False), run.head.weights.astype(float)) <= 0).any())


def _safe_rate(run: Run) -> Cause:
    solver = run.head.solver
    if not isinstance(solver, Descent):
        return ("; the rate ½ works",)
    rate = solver.auto_rate()
    if rate is None:
        y = run.problem.samples(False)
        return parts("; a rate below {} works", 1 / float(np.linalg.eigvalsh(y.T @ y)[-1]))
    return parts("; the rate {} works", rate)


_WIDEST = Offer("Find the widest margin", {"rule": "max-margin", "method": "widest"})


def _offers(run: Run, errors: int, separable: bool | None) -> list[Offer]:
    settings, offers = run.problem.settings, []
    if run.stop is Stop.DIVERGED:
        return [Offer("Use a safe rate", {"rate": "auto"})]
    unfinished = run.stop in (Stop.LIMIT, Stop.SMALL_STEP, Stop.CYCLE)
    hopeless = separable is False and settings.rule != "mse" and settings.method != "newton"
    if unfinished and not hopeless and not settings.standardize and _badly_scaled(run.problem):
        offers.append(Offer("Standardise the features", {"standardize": True}))
    if run.stop is Stop.SMALL_STEP:
        offers.append(Offer("Lower the threshold", {"tolerance": (settings.tolerance or 1) / 100}))
    if run.stop is Stop.LIMIT and isinstance(settings.order, tuple):
        offers.append(Offer("Go through all rows", {"order": "cyclic"}))
    elif run.stop is Stop.LIMIT and not hopeless and settings.algorithm.iterative:
        offers.append(Offer("Allow more steps", {"max_steps": min(10 * run.limit, 10**12)}))
    if errors and separable is False:
        if settings.algorithm.iterative and not settings.pocket and settings.rule != "mse":
            offers.append(Offer("Keep the best weights", {"pocket": True}))
        if run.problem.terms.linear and run.problem.terms.features <= 20:
            offers.append(Offer("Try quadratic features", {"terms": "quadratic"}))
    if (separable is False or unfinished) and settings.method != "pseudoinverse":
        offers.append(Offer("Fit by MSE", {"rule": "mse", "method": "pseudoinverse"}))
    if errors and separable is not False and settings.rule != "ho-kashyap":
        offers.append(Offer("Try Ho-Kashyap", {"rule": "ho-kashyap"}))
    return offers or [
        _WIDEST if separable else Offer("Try the pocket", {"rule": "perceptron", "method": "single", "pocket": True})
    ]


def _badly_scaled(problem: Problem) -> bool:
    y = problem.lifted(False)
    y = y / (np.abs(y).max() or 1)
    eigenvalues = np.linalg.eigvalsh(y.T @ y)
    return bool(eigenvalues[-1] > 1000 * eigenvalues[0])
