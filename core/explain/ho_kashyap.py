"""The working of a Ho-Kashyap step."""

from dataclasses import dataclass

import numpy as np

from ..notation import counted
from ..numbers import Array, Number
from .blocks import Block, Vec, factor, math, text
from .scene import Scene


@dataclass(frozen=True)
class HoKashyapStep:
    error: Array  # Ya − b before the step
    rate: Number
    leads: Array  # Ya after it


def explain(scene: Scene) -> list[Block]:
    step: HoKashyapStep = scene.step.details
    before, after = scene.step.before.b, scene.step.after.b
    assert after is not None
    raised, failing = int(np.count_nonzero(step.error > 0)), int(np.count_nonzero(step.leads <= 0))
    news = f"{counted(raised, 'margin')} rise{'s' * (raised == 1)}" if raised else "No margin rises"
    return [
        text("{}, and $a$ is fitted to $b$.", news, tone="strong"),
        text("How far each {} is from its margin:", "of Kesler’s rows" if scene.problem.joint else "sample"),
        math("e = Ya − b = {}", step.error),
        text("Raise the margins that are exceeded, by $2η$·max($e$, 0):"),
        math(
            "b = {} + 2·{}·{} = {}",
            before,
            factor(step.rate),
            np.maximum(step.error, 0 * step.rate),
            Vec(after, "strong"),
        ),
        text("Fit them by the pseudoinverse, $a = Y†b$:"),
        *(math("{} = {}", scene.a(k), Vec(weights, "strong")) for k, weights in enumerate(scene.after)),
        math("Ya = {}", step.leads),
        text("{} not above 0.", f"{failing:,} of these {'is' if failing == 1 else 'are'}", tone="quiet")
        if failing
        else text("All are above 0, so $a$ separates the data.", tone="good"),
    ]
