"""The likely cause of a wrong step."""

from collections.abc import Iterator

import numpy as np

from ..engine.descent import Descent
from ..explain.blocks import Text, text
from ..explain.scene import Scene
from ..numbers import Array
from .answers import Answer


def cause(scene: Scene, answer: Answer) -> Text:
    for weights, words in _slips(scene):
        if answer.equals(weights):
            return text(words)
    if not scene.step.updated:
        return text("Nothing calls for a correction here, so the weights stay as they are.")
    off = [
        k + 1
        for k, (one, other) in enumerate(zip(answer.values.flat, scene.after.flat, strict=True))
        if abs(one - other) > answer.slack.flat[k] + 1e-9
    ]
    return (
        text("Check the arithmetic of weight {}.", off[0])
        if len(off) == 1
        else text("This matches no usual slip; check the working.")
    )


def _slips(scene: Scene) -> Iterator[tuple[Array, str]]:
    """What each usual slip would have given."""
    before, problem = scene.before, scene.problem
    move = scene.after - before
    if not scene.step.updated:
        return
    yield before, "The weights were left as they were, but this step calls for a correction."
    if not isinstance(scene.step.before.solver, Descent):
        yield before - move, "The sign is wrong: the correction was taken away rather than added."
        return
    samples, rate = scene.step.details.samples[:200].tolist(), scene.rate * scene.descent.factor
    negated = not problem.joint and problem.sides[samples].any()
    for tested_too in (False, True) if negated else ():
        total = np.sum([_without_negating(scene, i, tested_too) for i in samples], axis=0)
        yield before + total * np.array(rate), "A sample of the negative class was not negated."
    yield before - move, "The sign is wrong: the correction was taken away rather than added."
    if problem.terms.bias is not None:
        yield (
            before + move * (np.arange(move.shape[1]) != problem.terms.bias),
            "The bias was forgotten: it changes like any other weight.",
        )
        if not problem.joint:
            flipped = np.where(np.arange(move.shape[1]) == problem.terms.bias, -1, 1)
            why = ": it is negated with the rest of $y$." if negated else "."
            yield before + move * flipped, "The bias moved the wrong way" + why
    if scene.rate:
        yield before + move / np.array(scene.rate), "The rate $η$ was left out."
    for count in (len(samples), len(problem)) if not scene.descent.single else ():
        yield before + move / count, "That is a mean; the batch rule takes the sum."
    if scene.descent.factor == 2:
        yield before + move / 2, "The factor 2 of the gradient was left out."
    if problem.joint:
        own = np.arange(len(move))[:, None] == problem.sides[samples[0]]
        yield before + move * own, "Its own class was raised, but no rival was lowered."


def _without_negating(scene: Scene, sample: int, tested_too: bool) -> Array:
    """A sample's correction. If its score was not negated either, its shortfall b − aᵀy is out by twice that."""
    gain, y, rule = scene.gains(sample)[0], scene.y(sample), scene.settings.rule
    if not scene.problem.sides[sample]:
        return gain * y
    if tested_too and rule != "perceptron":
        gain += 2 * scene.scores(sample)[0] / ((rule == "relaxation" and y @ y) or 1)
    return -gain * y
