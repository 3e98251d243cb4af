"""Separability in words."""

from collections.abc import Sequence
from math import floor
from typing import TYPE_CHECKING

import numpy as np

from ..notation import listed
from ..problem import Problem
from ..schemes.base import Contest
from ..separability import Evidence
from .blocks import Block, Name, Part, joined, math, parts, text

if TYPE_CHECKING:
    from ..settings import Settings


def headline(evidence: Sequence[Evidence]) -> Block:
    verdicts = [item.separable for item in evidence]
    if all(verdicts):
        return text(
            "Linearly separable" if evidence[0].problem.terms.linear else "Separable with these terms", tone="good"
        )
    if False not in verdicts:
        return text("Too close to call", tone="strong")
    share = f" in {verdicts.count(False)} of {len(verdicts)} problems" * (len(verdicts) > 1)
    return text("Not separable{}", share, tone="bad")


def about(contest: Contest) -> tuple[Part, ...]:
    """What begins a sentence about one of several problems. Each name is shortened on its own."""
    return parts("{}: ", joined(" vs ", ((Name(side.name, 20),) for side in contest.sides)))


def reasons(evidence: Evidence, contest: Contest | None = None, bound: bool = True) -> list[Block]:
    """The evidence for one problem, named if its contest is given."""
    prefix = about(contest) if contest else ()
    if evidence.separable is None:
        return [text("{}Floating point cannot tell, and the problem is too large to settle exactly.", prefix)]
    if not evidence.separable:
        return [text("{}{}", prefix, _witness(evidence))]
    if np.isinf(evidence.margin):
        return [text("{}Every sample is on the same side, so a constant will do.", prefix)]
    claim = (
        "The widest margin is {}{}."
        if evidence.widest and evidence.problem.rivals == 1
        else "The margin is at least {}{}."
    )
    margin = parts(claim, evidence.margin, measured(evidence.problem))
    updates = evidence.update_bound if bound else None
    if updates is None or not np.isfinite(updates):
        return [text("{}{}", prefix, margin)]
    most = floor(updates * (1 + 1e-9)) if updates < 1e15 else updates
    return [
        text(
            "{}{} From zero, the single-sample perceptron needs at most {} update{}.",
            prefix,
            margin,
            most,
            "s" * (most != 1),
        )
    ]


def measured(problem: Problem) -> str:
    """Where a margin is measured, if not among the points as they are."""
    if problem.scaling:
        return " among the standardised features"
    return "" if problem.terms.linear else " in the space of $y$"


def bound_holds(settings: Settings) -> bool:
    """The bound on updates is for the plain perceptron, on features as they are."""
    usual = not settings.margin and settings.lower == "strongest" and settings.schedule == "constant"
    return (usual or settings.rule != "perceptron") and not settings.standardize


def proof(evidence: Evidence) -> list[Block]:
    """The numbers behind the verdict."""
    problem, solution = evidence.problem, evidence.solution
    if evidence.separable:
        return [math("a = {}", weights) for weights in evidence.weights]
    if evidence.separable is None or problem.joint:
        return []
    shares = solution.shares / solution.shares.sum()
    rows = problem.samples(shares.dtype == object, solution.support)
    return [
        math("{} = 0", joined(" + ", (parts("{}·{}", share, row) for share, row in zip(shares, rows, strict=True))))
    ]


def _witness(evidence: Evidence) -> str:
    problem = evidence.problem
    samples = np.unique(evidence.solution.support // problem.rivals)
    groups = [
        (problem.rows[samples[problem.sides[samples] == side]] + 1).tolist()
        for side in np.unique(problem.sides[samples])
    ]
    everyone = listed(row + 1 for row in evidence.witness)
    if len(samples) == 1:
        return f"Row {everyone} has $y$ = 0, so every $g$ is 0 there."
    if len(groups) != 2 or problem.terms.bias is None:
        return f"No weights suit rows {everyone} at once: some of each, normalised, add up to zero."
    few, many = sorted(groups, key=len)
    whole = len(problem.terms) == problem.terms.features + 1 and problem.terms.linear
    if len(many) == 1:
        words = f"Rows {everyone} are the same point in different classes"
    elif len(few) == 1:
        shape = {2: "on the segment between", 3: "in the triangle of"}.get(len(many), "in the hull of")
        words = f"Row {few[0]} lies {shape} rows {listed(many)}"
    elif len(many) == 2:
        words = f"The segment between rows {listed(few)} crosses the one between rows {listed(many)}"
    else:
        words = f"The hull of rows {listed(few)} meets that of rows {listed(many)}"
    return words + ("." if whole else ", in the space of $y$.")
