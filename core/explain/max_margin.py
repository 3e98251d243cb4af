"""The working of the maximum margin."""

import numpy as np

from ..linalg import product
from ..margins import Solution
from ..numbers import is_exact
from .blocks import Block, Vec, math, text
from .evidence import measured
from .scene import MOST_LISTED, Scene


def explain(scene: Scene) -> list[Block]:
    found: Solution | None = scene.step.details
    problem = scene.problem
    if found is None:
        if problem.separable is False:
            return [text("No weights give every sample $aᵀy ≥ b$, so there is no margin to widen.", tone="strong")]
        return [text("The margin is too narrow to find in floating point.", tone="strong")]
    samples, widest = np.unique(found.support // problem.rivals), scene.settings.method == "widest"
    lifted = problem.samples(is_exact(scene.after), samples[:MOST_LISTED])
    name = "$g$" if problem.joint else "$aᵀy$"
    blocks: list[Block] = [
        text("The shortest ${}$ with every $aᵀy ≥ b$, in one step.", "w" if widest else "a", tone="strong"),
        *(math("{} = {}", scene.a(k), Vec(weights, "strong")) for k, weights in enumerate(scene.after)),
        text("It rests on {}, which meet $b$ exactly:", scene.rows(samples)),
    ]
    for sample, y in zip(samples, lifted, strict=False):
        scores = product(scene.after, y)
        blocks.append(
            text("Row {}:  $y$ = {},  {} = {}", str(scene.row(sample)), y, name, scores if problem.joint else scores[0])
        )
    blocks += scene.more(samples)
    if widest:
        least = "The least distance from a sample to a surface is {}{}."
        return [*blocks, text(least, problem.evidence.margin, measured(problem))]
    length = float(np.linalg.norm(scene.after.astype(float)))
    return [
        *blocks,
        text("No unit vector has a larger least $aᵀy$ than $a/‖a‖$:"),
        math("γ = b/‖a‖ = {} / {} = {}", scene.margin(0), length, float(scene.margin(0)) / length),
    ]
