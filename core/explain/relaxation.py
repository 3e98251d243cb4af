"""The working of a relaxation step."""

from dataclasses import dataclass

import numpy as np

from ..criteria import derivatives, shortfalls
from ..engine.sweeps import strongest_rival
from ..linalg import product
from ..notation import counted
from ..numbers import Array, Number
from .blocks import Block, Num, Part, factor, math, parts, text
from .scene import MOST_LISTED, Scene, relation, verdict_tone


@dataclass(frozen=True)
class NewtonStep:
    constraints: Array  # those with aᵀy ≤ b
    gradient: Array
    hessian: Array
    move: Array


_DONE = "Every sample reaches the margin, so the run ends."


def explain_single(scene: Scene) -> list[Block]:
    sample, wrong = int(scene.step.details.samples[0]), scene.step.updated
    y, scores, margin = scene.y(sample), scene.scores(sample), scene.number(scene.margin(sample))
    news = "falls short of the margin" if wrong else "reaches the margin, so nothing changes"
    blocks = [text("Row {} {}.", str(scene.row(sample)), news, tone="strong"), *scene.introduce(sample)]
    if scene.problem.joint:
        own = int(scene.problem.sides[sample])
        rival = strongest_rival(scores, own)
        lead, square, changed = scores[own] - scores[rival], 2 * (y @ y), [(own, "+"), (rival, "−")]
        blocks += [
            text("Score it:"),
            *scene.all_scores(sample),
            text(
                "Kesler’s row for its strongest rival has $y$ in the block of ${}$ and $−y$ in that of ${}$:",
                scene.a(own),
                scene.a(rival),
            ),
            math(
                "aᵀy = {} − {} = {} {} {}",
                scene.g(own),
                scene.g(rival),
                Num(lead, verdict_tone(wrong)),
                relation(lead, margin, wrong),
                margin,
            ),
        ]
    else:
        lead, square, changed = scores[0], y @ y, [(0, "+")]
        blocks += [text("Test it:"), scene.test(sample, wrong)]
    if not wrong:
        return blocks + [text("It is within a millionth of $b$, which corrects nothing.", tone="quiet")] * bool(
            lead < margin
        )
    if not square:
        return [*blocks, text("Its length is zero, so no weights can help it.")]
    gain = scene.gains(sample)[changed[0][0]]
    return [
        *blocks,
        text("Its shortfall, for each unit of its squared length:"),
        math("(b − aᵀy)/‖y‖² = {} / {} = {}", _shortfall(margin, lead), factor(square), gain),
        *scene.about_rate(),
        text("Add $η$ times that multiple of $y$:"),
        *(scene.update(k, sign, (scene.rate, gain), y) for k, sign in changed),
        text("$aᵀy$ moves from {} to {}.", lead, lead + scene.rate * (margin - lead), tone="quiet"),
    ]


def explain_batch(scene: Scene) -> list[Block]:
    wrong, gradient = scene.step.details.samples, -scene.step.details.total
    if not len(wrong):
        return [text(_DONE, tone="strong")]
    blocks: list[Block] = [
        text("This pass corrects {}.", counted(len(wrong), "sample"), tone="strong"),
        text(
            "At the weights with which it began, {} fall{} short of the margin:",
            scene.rows(wrong),
            "s" * (len(wrong) == 1),
        ),
        *(_line(scene, sample) for sample in wrong[:MOST_LISTED]),
        *scene.more(wrong),
        text("Sum them, each times its gain{}:", " over Kesler’s rows" * scene.problem.joint),
    ]
    if scene.problem.joint:
        blocks += [math("∇{}Jᵣ = {}", index, row) for index, row in zip(scene.indices, gradient, strict=True)]
    else:
        blocks.append(math("∇Jᵣ = −Σ(b − aᵀy)y/‖y‖² = {}", gradient[0]))
    if scene.descent.plan.optimal:
        blocks += _hessian(scene)
    return blocks + scene.descend(gradient)


def _line(scene: Scene, sample: int) -> Block:
    row, y, scores, gains = str(scene.row(sample)), scene.y(sample), scene.scores(sample), scene.gains(sample)
    if scene.problem.joint:
        return text("Row {}:  $y$ = {},  $g$ = {},  gains {}", row, y, scores, gains)
    margin = scene.number(scene.margin(sample))
    short = _shortfall(margin, scores[0])
    return text("Row {}:  $y$ = {},  gain {} / {} = {}", row, y, short, factor(product(y, y)), gains[0])


def _shortfall(margin: Number, lead: Number) -> tuple[Part, ...]:
    """b − aᵀy; as one number once rounding would make it read (1 − 1)."""
    return parts("({} − {})", margin, factor(lead)) if margin - lead > margin / 100 else (factor(margin - lead),)


def _hessian(scene: Scene) -> list[Block]:
    _, rows, short = shortfalls(scene.problem, scene.before, scene.exact)
    return [
        text("The Hessian, over the samples with $aᵀy ≤ b$:"),
        math("H = Σyyᵀ/‖y‖² = {}", derivatives(rows, short)[1]),
    ]


def explain_newton(scene: Scene) -> list[Block]:
    step: NewtonStep | None = scene.step.details
    if step is None:
        return [text(_DONE, tone="strong")]
    samples = np.unique(step.constraints // scene.problem.rivals)
    moves = step.move.reshape(scene.before.shape)
    return [
        text("Newton’s step fits {} to the margin at once.", counted(len(samples), "sample"), tone="strong"),
        text("$aᵀy ≤ b$ at {}. Over {}:", scene.rows(samples), "their Kesler rows" if scene.problem.joint else "those"),
        math("∇Jᵣ = −Σ(b − aᵀy)y/‖y‖² = {}", step.gradient),
        math("H = Σyyᵀ/‖y‖² = {}", step.hessian),
        math("H†∇Jᵣ = {}", -step.move),
        text("Take that from the weights:"),
        *(scene.update(k, "−", (), -move) for k, move in enumerate(moves)),
    ]
