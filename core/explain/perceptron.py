"""The working of a perceptron step."""

import numpy as np

from ..engine.sweeps import strongest_rival
from ..notation import counted, listed
from ..numbers import Array
from .blocks import Block, Num, Offer, factor, joined, math, parts, text
from .scene import MOST_LISTED, Scene, relation, verdict_tone

_READINGS = {
    "error": "an error",
    "correct": "correct",
    "positive": "the positive class",
    "negative": "the negative class",
}
_TIES = {"error": "an error", "highest": "a win for the highest class", "lowest": "a win for the lowest class"}


def explain_single(scene: Scene) -> list[Block]:
    sample, wrong = int(scene.step.details.samples[0]), scene.step.updated
    news = "calls for a correction" if wrong else "is right, so nothing changes"
    blocks = [text("Row {} {}.", str(scene.row(sample)), news, tone="strong"), *scene.introduce(sample)]
    blocks += _joint_working(scene, sample, wrong) if scene.problem.joint else _working(scene, sample, wrong)
    return blocks + _ties(scene, np.array([sample]))


def _working(scene: Scene, sample: int, wrong: bool) -> list[Block]:
    blocks = [text("Test it:"), scene.test(sample, wrong)]
    if not wrong:
        return blocks
    y, lead = scene.y(sample), scene.scores(sample)[0]
    rise = scene.rate * (y @ y)
    fault = "does not clear the margin" if scene.margin(sample) else "is not on its own side"
    return [
        *blocks,
        *scene.about_rate(),
        text("It {}, so add $ηy$ to $a$:", fault),
        scene.update(0, "+", (scene.rate,), y),
        text("Its score rises by $η‖y‖²$ = {}, from {} to {}.", rise, lead, lead + rise, tone="quiet"),
    ]


def _joint_working(scene: Scene, sample: int, wrong: bool) -> list[Block]:
    own, scores, gains = int(scene.problem.sides[sample]), scene.scores(sample), scene.gains(sample)
    blocks = [text("Score it:"), *scene.all_scores(sample)]
    if scene.settings.ties == "error":
        rival, margin = strongest_rival(scores, own), scene.number(scene.margin(sample))
        plus = parts(" + {}", margin) if margin else ()
        score, sign = Num(scores[own], verdict_tone(wrong)), relation(scores[own], scores[rival] + margin, wrong)
        blocks += [
            text("Compare its own score with the strongest rival’s:"),
            math("{} = {} {} {}{} = {}", scene.g(own), score, sign, scene.g(rival), plus, scores[rival] + margin),
        ]
    else:
        winner = int(gains.argmin()) if wrong else own
        blocks.append(
            text("${}$ wins, {}.", scene.g(winner), f"but ${scene.g(own)}$ should" if wrong else "as it should")
        )
    if not wrong:
        return blocks
    losers = listed(f"${scene.a(k)}$" for k in np.flatnonzero(gains < 0).tolist())
    changed = [own, *np.flatnonzero(gains < 0).tolist()]
    return [
        *blocks,
        *scene.about_rate(),
        text("Add $ηy$ to ${}$, and take it from {}:", scene.a(own), losers),
        *(scene.update(k, "+" if k == own else "−", (scene.rate,), scene.y(sample)) for k in changed),
    ]


def explain_batch(scene: Scene) -> list[Block]:
    problem, wrong, total = scene.problem, scene.step.details.samples, scene.step.details.total
    ties = _ties(scene, np.arange(len(problem)))
    if not len(wrong):
        shown = np.arange(len(problem))
        news = text("This pass finds nothing to correct, so the run ends.", tone="strong")
        return [news, *(_line(scene, i, False) for i in shown[:MOST_LISTED]), *scene.more(shown), *ties]
    blocks: list[Block] = [
        text("This pass corrects {}.", counted(len(wrong), "sample"), tone="strong"),
        text("At the weights with which it began, {} fail{} the test:", scene.rows(wrong), "s" * (len(wrong) == 1)),
        *(_line(scene, i, True) for i in wrong[:MOST_LISTED]),
        *scene.more(wrong),
    ]
    moving = [k for k in range(len(total)) if total[k].any()] or [0]
    if problem.joint:
        blocks += [
            text("Sum what each discriminant gains and loses:"),
            *(math("Σ{} = {}", scene.indices[k], total[k]) for k in moving),
        ]
    else:
        terms = parts("{} = ", joined(" + ", (parts("{}", scene.y(i)) for i in wrong))) if 1 < len(wrong) <= 4 else ()
        blocks += [text("Their sum is minus the gradient:"), math("−∇Jₚ = Σy = {}{}", terms, total[0])]
    updates = (scene.update(k, "+", (scene.rate,), total[k]) for k in moving)
    return [*blocks, *scene.about_rate(), text("Add $η$ times the sum:"), *updates, *ties]


def _line(scene: Scene, sample: int, wrong: bool) -> Block:
    scores, row = scene.scores(sample), str(scene.row(sample))
    if not scene.problem.joint:
        sign = relation(scores[0], margin := scene.number(scene.margin(sample)), wrong)
        return text(
            "Row {}:  $y$ = {},  $aᵀy$ = {} {} {}",
            row,
            scene.y(sample),
            Num(scores[0], verdict_tone(wrong)),
            sign,
            factor(margin),
        )
    gains = scene.gains(sample)
    moves = ", ".join(f"{'+' if gains[k] > 0 else '−'}$y$ for ${scene.a(k)}$" for k in np.flatnonzero(gains).tolist())
    return text("Row {}:  $y$ = {},  $g$ = {}{}", row, scene.y(sample), scores, f":  {moves}" * wrong)


def _ties(scene: Scene, samples: Array) -> list[Block]:
    """Say where this step met an exact tie, and offer the other readings."""
    if not scene.exact or len(samples) > 20_000:
        return []
    problem, task, settings = scene.problem, scene.descent.task, scene.settings
    scores = task.y[samples] @ scene.step.before.a.T
    if problem.joint:
        own = problem.sides[samples, None] == np.arange(problem.discriminants)
        rivals = scores[~own].reshape(len(samples), -1)
        best = rivals.max(axis=1)
        margin = task.margin if settings.ties == "error" else 0
        rivals_tie = ((rivals == best[:, None]).sum(axis=1) > 1) & (scores[own] <= best + margin)
        tied = samples[(scores[own] == best + margin) | rivals_tie]
    else:
        tied = samples[scores[:, 0] == task.margin]
    if not len(tied):
        return []
    name, readings = ("ties", _TIES) if problem.joint else ("on_boundary", _READINGS)
    current = getattr(settings, name)
    blocks: list[Block] = [
        text(
            "An exact tie at {}. Books differ here; this run reads it as {}.",
            scene.rows(tied),
            readings[current],
            tone="quiet",
        ),
        *(Offer(f"Read as {words}", {name: value}) for value, words in readings.items() if value != current),
    ]
    if problem.joint and settings.ties == "error" and settings.lower == "strongest" and rivals_tie.any():
        blocks.append(Offer("Lower each rival that ties", {"lower": "violating"}))
    return blocks
