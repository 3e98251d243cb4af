"""What an explanation of one step has to hand, and the passages that several rules share."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..engine.descent import Descent
from ..engine.solver import Step
from ..linalg import product
from ..notation import listed
from ..numbers import Array, Number, fractions
from ..problem import Problem
from .blocks import Block, Name, Num, Part, Text, Tone, Vec, factor, math, parts, products, text

if TYPE_CHECKING:
    from ..data import Dataset
    from ..settings import Settings

MOST_LISTED = 8  # samples of a batch whose arithmetic is written out


@dataclass(frozen=True, eq=False)
class Scene:
    data: Dataset
    step: Step
    indices: tuple[str, ...]  # the subscripts of a joint problem's discriminants
    epsilon: float | None = None  # if the reader can vary it

    @property
    def problem(self) -> Problem:
        return self.step.before.solver.problem

    @property
    def settings(self) -> Settings:
        return self.problem.settings

    @property
    def exact(self) -> bool:
        return self.step.before.solver.exact

    @property
    def descent(self) -> Descent:
        solver = self.step.before.solver
        assert isinstance(solver, Descent)
        return solver

    @cached_property
    def before(self) -> Array:
        return self.step.before.weights

    @cached_property
    def after(self) -> Array:
        return self.step.after.weights

    @property
    def rate(self) -> Number:
        return self.step.details.rate

    def number(self, value: Number) -> Number:
        return Fraction(value) if self.exact else float(value)

    def margin(self, sample: int) -> Fraction:
        margin = self.settings.margin
        assert margin is not None
        return margin[self.problem.rows[sample]] if isinstance(margin, tuple) else margin

    def row(self, sample: int) -> int:
        return int(self.problem.rows[sample]) + 1

    def rows(self, samples: Array) -> str:
        """`row 3`, or `rows 1, 2 and 4`."""
        return f"row{'s' * (len(samples) != 1)} {listed(self.problem.rows[samples] + 1)}"

    def y(self, sample: int) -> Array:
        return self.problem.sample(self.exact, sample)

    def scores(self, sample: int) -> Array:
        return product(self.before, self.y(sample))

    def gains(self, sample: int) -> Array:
        gains = self.descent.gains_for(self.step.before, sample)
        return fractions(gains) if self.exact else gains

    def a(self, k: int) -> str:
        return "a" + self.indices[k] if self.problem.joint else "a"

    def g(self, k: int) -> str:
        return "g" + self.indices[k]

    def sample_in_words(self, sample: int) -> Text:
        problem = self.problem
        name = Name(self.data.classes[self.data.labels[problem.rows[sample]]])
        x = fractions(problem.points[sample]) if problem.typed else problem.points[sample]
        return text("Row {}, $x$ = {}, belongs to {}.", str(self.row(sample)), x, name)

    def introduce(self, sample: int) -> list[Block]:
        """The sample, and how it becomes y."""
        problem = self.problem
        verbs = ["standardise"] * bool(problem.scaling)
        verbs += ["lift"] if not problem.terms.linear else ["augment"] * (problem.terms.bias is not None)
        verbs += ["negate"] * bool(not problem.joint and problem.sides[sample] == 1)
        action = f"{listed(verbs).capitalize()} it:" if verbs else "It is used as it is:"
        lifting = (
            f"({', '.join(term.symbol for term in problem.terms)}) = "
            if not problem.terms.linear and len(problem.terms) <= 10 and not problem.scaling
            else ""
        )
        return [
            text("{} {}", self.sample_in_words(sample).parts, action),
            math("y = {}{}", "−" * (bool(lifting) and "negate" in verbs) + lifting, self.y(sample)),
        ]

    def test(self, sample: int, wrong: bool) -> Block:
        """aᵀy written out and compared with b."""
        lead, margin = self.scores(sample)[0], self.number(self.margin(sample))
        sums = products(self.before[0], self.y(sample))
        sign = relation(lead, margin, wrong)
        return math("aᵀy = {}{} {} {}", sums, Num(lead, verdict_tone(wrong)), sign, margin)

    def all_scores(self, sample: int) -> list[Block]:
        y = self.y(sample)
        return [
            math("{} = {}{}", self.g(k), products(self.before[k], y), Num(score, "strong"))
            for k, score in enumerate(self.scores(sample))
        ]

    def update(self, k: int, sign: str, amounts: tuple[Number, ...], direction: Array) -> Block:
        """a ← a ± amounts·direction, with its numbers."""
        times = parts("{}·" * len(amounts), *map(factor, amounts))
        return math(
            "{} = {} {} {}{} = {}", self.a(k), self.before[k], sign, times, direction, Vec(self.after[k], "strong")
        )

    def descend(self, gradient: Array) -> list[Block]:
        """The rate, and a ← a − η∇J for each discriminant that moves."""
        moving = [k for k in range(len(gradient)) if gradient[k].any()] or [0]
        return [
            *self.about_rate(gradient),
            text("Step against the gradient:"),
            *(self.update(k, "−", (self.rate,), gradient[k]) for k in moving),
        ]

    def about_rate(self, gradient: Array | None = None) -> list[Block]:
        """Where a rate that varies comes from."""
        plan, base, k = self.descent.plan, self.descent.rate, self.step.after.updates
        divided = parts(" / {}", k) if plan.falling else ()
        if plan.optimal and gradient is not None and self.rate:
            length = (gradient * gradient).sum()
            curvature = length / (self.rate * (k if plan.falling else 1))
            formula = math(
                "η = ‖∇J‖² / ∇JᵀH∇J{} = {} / {}{} = {}", divided, factor(length), factor(curvature), divided, self.rate
            )
            return [text("The Hessian rate{}:", f", divided by {k:,} as this is update {k:,}" * plan.falling), formula]
        if plan.easing:
            current = self.step.before.step // len(self.problem) + 1
            return [
                text("The automatic rate in pass {}:", current),
                math("η = {} / (1 + {}/100){} = {}", base, current, divided, self.rate),
            ]
        if plan.falling and base:
            return [text("This is update {}, so:", k), math("η = {}{} = {}", factor(base), divided, self.rate)]
        return []

    def more(self, samples: Array) -> list[Block]:
        hidden = len(samples) - MOST_LISTED
        return [text("… and {} more.", hidden, tone="quiet")] if hidden > 0 else []


def standardising(problem: Problem) -> list[Text]:
    if not (scaling := problem.scaling):
        return []
    words = "Standardising takes the means {} from $y$, and divides by the deviations {}."
    return [text(words, scaling.centre, scaling.spread)]


def verdict_tone(wrong: bool) -> Tone:
    return "bad" if wrong else "good"


def relation(left: Number, right: Number, wrong: bool) -> str:
    """A tie is written as it was read."""
    return "<" if left < right else ">" if left > right else "≤" if wrong else "≥"


def flat(weights: Array) -> tuple[Part, ...]:
    """One discriminant's weights, or several side by side."""
    return parts(" ".join(["{}"] * len(weights)), *np.asarray(weights))
