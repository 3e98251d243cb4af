"""Marks one step, worked by hand from the numbers as they were shown."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from ..explain.blocks import Text, text
from ..explain.scene import Scene
from ..notation import Style
from ..numbers import Array
from .answers import Answer
from .diagnosis import cause


def fault(scene: Scene, answer: Answer, style: Style) -> Text | None:
    shown = np.array([style.as_shown(row) for row in scene.before])
    rate = getattr(scene.step.details, "rate", None)
    rounded = scene.problem.scaling or (rate and style.as_shown([rate]) != [rate])
    room = Fraction(float(np.abs(scene.after - scene.before).max())) * 5 / 10**style.digits if rounded else 0
    lenient = replace(answer, slack=answer.slack + room)
    if not (lenient.equals(scene.after) or lenient.equals(_step_from(scene, shown))):
        return cause(scene, answer)
    moved = not np.allclose(scene.after.astype(float), scene.before.astype(float), rtol=1e-6, atol=0)
    if moved and answer.equals(shown):
        return text("To so few digits, the weights are as they were. Give more.")
    return None


def _step_from(scene: Scene, weights: Array) -> Array:
    solver = scene.step.before.solver
    if scene.settings.rule == "perceptron":  # it counts in whole units, and its correction is the same from anywhere
        return scene.after - scene.before + weights.astype(scene.after.dtype)
    return solver.step(replace(scene.step.before, a=solver.encode(weights))).after.weights
