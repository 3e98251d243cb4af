"""The working of a least-squares step."""

import numpy as np

from ..linalg import LeastSquares, product, symmetric_pseudoinverse
from ..numbers import Array, Number, fractions
from .blocks import MOST_SHOWN, Block, Epsilon, Mat, Num, Vec, factor, math, parts, products, text
from .scene import Scene


def explain_pseudoinverse(scene: Scene) -> list[Block]:
    fit: LeastSquares = scene.step.details
    y, b, joint = fit.rows, scene.problem.targets(scene.exact), scene.problem.joint
    gram, size = product(y.T, y), y.shape[1]
    a_name, b_name = ("A", "B") if joint else ("a", "b")
    pseudoinverse = fit.pseudoinverse(slice(MOST_SHOWN))
    fitted = product(y, scene.after.T)
    blocks: list[Block] = [
        text("The pseudoinverse finds the least $Jₛ$ in one step.", tone="strong"),
        text(
            "Each sample is a row of $Y${}",
            "; $B$ has 1 for its class:" if joint else ", negated for the negative class:",
        ),
        math("Y = {}   {} = {}", y, b_name, b),
        math("YᵀY = {}", gram),
    ]
    if fit.rank == size:
        blocks += [
            math("(YᵀY)⁻¹ = {}", fit.gram_inverse),
            math("Y† = (YᵀY)⁻¹Yᵀ = {}", Mat.of(pseudoinverse, y.T.shape)),
        ]
    else:
        blocks += [
            text(
                "$YᵀY$ is singular: its rank is {}, not {}, so it has no inverse. Many weights fit equally well, "
                "and $Y†$ picks the shortest.",
                fit.rank,
                size,
            ),
            math("(YᵀY)† = {}", fit.gram_inverse),
            math("Y† = (YᵀY)†Yᵀ = {}", Mat.of(pseudoinverse, y.T.shape)),
        ]
    return [
        *blocks,
        math("{} = Y†{} = {}", a_name, b_name, scene.after.T if joint else Vec(scene.after[0], "strong")),
        text("Check the fit:"),
        math("Y{} = {}", a_name, _shown(fitted, joint)),
        math("e = Y{} − {} = {}", a_name, b_name, _shown(fitted - b, joint)),
        math("Jₛ = ‖e‖² = {}", Num(_square(fitted - b), "strong")),
        *(_limit(scene.epsilon, y, gram, pseudoinverse) if scene.epsilon else ()),
    ]


def _limit(epsilon: float, y: Array, gram: Array, pseudoinverse: Array) -> list[Block]:
    if gram.dtype == object:
        inverse, _ = symmetric_pseudoinverse(gram + fractions(epsilon * np.eye(len(gram))))
        ridge = product(inverse, y[:MOST_SHOWN].T).astype(float)
    else:
        ridge = LeastSquares(gram + epsilon * np.eye(len(gram))).solve(y[:MOST_SHOWN].T)
    gap = float(np.abs(ridge - pseudoinverse.astype(float)).max())
    return [
        text("$YᵀY + εI$ always has an inverse, and gives $Y†$ as $ε$ shrinks to 0:"),
        Epsilon(epsilon),
        math("(YᵀY + εI)⁻¹Yᵀ = {}", Mat.of(ridge, y.T.shape)),
        text("At $ε$ = {}, these entries differ from those of $Y†$ by at most {}.", epsilon, gap, tone="quiet"),
    ]


def explain_single(scene: Scene) -> list[Block]:
    sample = int(scene.step.details.samples[0])
    y, scores, errors = scene.y(sample), scene.scores(sample), scene.gains(sample)
    blocks = [
        text("Row {} pulls the fit towards its target.", str(scene.row(sample)), tone="strong"),
        *scene.introduce(sample),
    ]
    if scene.problem.joint:
        targets = [scene.number(int(k == scene.problem.sides[sample])) for k in range(len(scores))]
        blocks += [
            text("Score it:"),
            *scene.all_scores(sample),
            text("The target is 1 for its class and 0 for the others:"),
        ]
        blocks += [
            math("b{} − {} = {} − {} = {}", scene.indices[k], scene.g(k), targets[k], factor(scores[k]), errors[k])
            for k in range(len(scores))
        ]
    else:
        blocks += [
            text("Its score, and how far that is from its target:"),
            math("aᵀy = {}{}", products(scene.before[0], y), scores[0]),
            math(
                "b − aᵀy = {} − {} = {}",
                scene.number(scene.margin(sample)),
                factor(scores[0]),
                Num(errors[0], "strong"),
            ),
        ]
    updates = (scene.update(k, "+", (scene.rate, error), y) for k, error in enumerate(errors))
    return [*blocks, *scene.about_rate(), text("Add $η(b − aᵀy)y$:"), *updates]


def explain_batch(scene: Scene) -> list[Block]:
    gradient = -2 * scene.step.details.total
    y = scene.problem.samples(scene.exact)
    hessian = [math("H = 2YᵀY = {}", 2 * product(y.T, y))] if scene.descent.plan.optimal else []
    return [*_slope(scene, y, gradient), *hessian, *scene.descend(gradient)]


def explain_newton(scene: Scene) -> list[Block]:
    y = scene.step.details.rows
    gradient = 2 * product(y.T, product(y, scene.before.T) - scene.problem.targets(scene.exact)).T
    moves = scene.before - scene.after
    return [
        *_slope(scene, y, gradient),
        math("H = 2YᵀY = {}", 2 * product(y.T, y)),
        text("$Jₛ$ is quadratic, so taking $H†∇Jₛ$ from the weights reaches its minimum:"),
        *(scene.update(k, "−", (), move) for k, move in enumerate(moves)),
    ]


def _slope(scene: Scene, y: Array, gradient: Array) -> list[Block]:
    b, joint = scene.problem.targets(scene.exact), scene.problem.joint
    error = product(y, scene.before.T) - b
    before, after = _square(error), _square(product(y, scene.after.T) - b)
    verb = "falls" if after < before else "rises" if after > before else "stays"
    slight = 0.99 * before < after < 1.01 * before  # so that the two could read the same
    change = parts("by {}, to {}", abs(after - before), after) if slight else parts("from {} to {}", before, after)
    blocks: list[Block] = [
        text("$Jₛ$ {} {}.", verb, change if after != before else parts("at {}", after), tone="strong"),
        text("The error of each sample, and the gradient:"),
        math("e = YA − B = {}" if joint else "e = Ya − b = {}", _shown(error, joint)),
    ]
    if joint:
        return [
            *blocks,
            *(math("∇{}Jₛ = 2Yᵀe{} = {}", i, i, row) for i, row in zip(scene.indices, gradient, strict=True)),
        ]
    return [*blocks, math("∇Jₛ = 2Yᵀe = {}", gradient[0])]


def _shown(columns: Array, joint: bool) -> Array:
    return columns if joint else columns[:, 0]


def _square(values: Array) -> Number:
    return product(values.ravel(), values.ravel())
