"""What a classifier makes of one point, and why."""

from collections.abc import Iterable

import numpy as np

from ..classifier import Classifier
from ..geometry.hyperplane import Hyperplane
from ..notation import counted
from ..numbers import Array
from ..schemes import LinearMachine, OneVsOne, OneVsRest
from ..schemes.base import BOUNDARY, Scheme
from .blocks import Block, Name, Num, Part, factor, joined, math, parts, products, text
from .tables import verdict_name

MOST_WORKED = 12  # discriminants


def readout(classifier: Classifier, point: Array, surface: int) -> tuple[Part, ...]:
    """One line: the chosen surface's g, the distance, and the verdict."""
    verdict = verdict_name(classifier.scheme, classifier.verdicts(point[None])[0])
    if classifier.terms.undefined(point[None]):
        return parts("{}:  {}", point, verdict)
    chosen, scores = classifier.scheme.surfaces[surface], classifier.scores(point[None])[:, 0]
    symbols, flat = classifier.scheme.symbols, Hyperplane.of(classifier.surface(surface), classifier.terms)
    name, g = symbols[chosen.plus], scores[chosen.plus]
    if chosen.minus is not None:
        name, g = f"{name} − {symbols[chosen.minus]}", g - scores[chosen.minus]
    return parts(
        "{}:  ${}$ = {},  {}{}", point, name, g, parts("$r$ = {},  ", flat.distance(point)) if flat else (), verdict
    )


def explain(classifier: Classifier, point: Array, surface: int) -> list[Block]:
    scheme, terms = classifier.scheme, classifier.terms
    if missing := terms.undefined(point[None]):
        return [text("${}$ is undefined at {}, so there is no verdict.", missing[1].symbol, point, tone="strong")]
    y, scores, verdict = (
        terms.lift(point[None])[0],
        classifier.scores(point[None])[:, 0],
        classifier.verdicts(point[None])[0],
    )
    chosen = scheme.surfaces[surface]
    shown = (
        range(len(scores)) if len(scores) <= MOST_WORKED else [k for k in (chosen.plus, chosen.minus) if k is not None]
    )
    return [
        text("$x$ = {}: {}", point, verdict_name(scheme, verdict), tone="strong"),
        *([] if terms.linear else [math("y = {}", y)]),
        *(
            math("{} = {}{}", scheme.symbols[k], products(classifier.weights[k], y), Num(scores[k], "strong"))
            for k in shown
        ),
        text("{}", reason(scheme, scores, int(verdict))),
        *_distance(classifier, point, surface),
        *[text("In floating point.", tone="quiet")] * (not classifier.exact or not terms.rational),
    ]


def reason(scheme: Scheme, scores: Array, verdict: int) -> tuple[Part, ...]:
    def names(groups: Iterable[int]) -> tuple[Part, ...]:
        return _and([(Name(scheme.groups[group].name),) for group in groups])

    positive, negative = scheme.signs(scores)
    if isinstance(scheme, LinearMachine):
        top = np.flatnonzero(scores == scores.max()).tolist()
        if len(top) == 1:
            return parts("${}$ is the largest score.", scheme.symbols[top[0]])
        return parts("{} tie{}.", names(top), f", and the {scheme.settings.ties}-numbered wins" * (verdict >= 0))
    zeros = _and([(f"${scheme.symbols[k]}$",) for k in np.flatnonzero(scores == 0).tolist()])
    reading = "so the verdict depends on how that is read" if verdict == BOUNDARY else "which changes nothing"
    if scheme.settings.on_boundary in ("positive", "negative"):
        reading = f"which counts as {scheme.settings.on_boundary}"
    zero = parts(" {} = 0, {}.", zeros, reading) if zeros else ()
    if isinstance(scheme, OneVsRest):
        claims = np.flatnonzero(positive).tolist()
        words = (
            parts("{} all claim it.", names(claims)) if len(claims) > 2 else parts("{} both claim it.", names(claims))
        )
        if len(claims) < 2:
            words = (
                parts("Only {} claims it.", names(claims))
                if claims
                else ("No score is positive, so no class claims it.",)
            )
        return (*words, *zero)
    if isinstance(scheme, OneVsOne):
        winners = [i if positive[k] else j if negative[k] else -1 for k, (i, j) in enumerate(scheme.pairs)]
        cast = [parts("${}$ for {}", scheme.symbols[k], names([w])) for k, w in enumerate(winners) if w >= 0]
        tally = [parts("{} {}", names([g]), winners.count(g)) for g in range(len(scheme.groups))]
        votes = joined(", ", cast if len(winners) <= MOST_WORKED else tally) or ("none",)
        by_votes = scheme.settings.decision == "votes"
        result = parts("No class {}.", "has the most alone" if by_votes else "wins all its pairs")
        if verdict >= 0:
            won = f"has the most, {counted(winners.count(verdict), 'vote')}" if by_votes else "wins all its pairs"
            result = parts("{} {}.", names([verdict]), won)
        return parts("Votes: {}. {}{}", votes, result, zero)
    return zero or parts("$g {} 0$, so it is {}.", "><"[verdict], names([verdict]))


def _distance(classifier: Classifier, point: Array, surface: int) -> list[Block]:
    chosen, flat = (
        classifier.scheme.surfaces[surface],
        Hyperplane.of(classifier.surface(surface), classifier.terms),
    )
    if not flat:
        return []
    g, w = chosen.symbol, "w"
    if chosen.minus is not None:
        first, second = (classifier.scheme.symbols[k][1:] for k in (chosen.plus, chosen.minus))
        g, w = f"(g{first} − g{second})", f"w{first} − w{second}"
    side = "on the positive side" if flat.w0 > 0 else "on the negative side" if flat.w0 else "on the surface"
    return [
        text("${}${} has the normal ${}$ = {}.", chosen.symbol, " = 0" * (chosen.minus is None), w, flat.w),
        math(
            "r = {}/‖{}‖ = {} / {} = {}", g, w, factor(flat.g(point)), flat.length, Num(flat.distance(point), "strong")
        ),
        math("xₚ = x − r·w/‖w‖ = {}", flat.foot(point)),
        text("The origin lies {}: $w₀/‖w‖$ = {}.", side, flat.distance(point * 0), tone="quiet"),
    ]


def _and(items: list[tuple[Part, ...]]) -> tuple[Part, ...]:
    return parts("{} and {}", joined(", ", items[:-1]), items[-1]) if len(items) > 1 else joined("", items)
