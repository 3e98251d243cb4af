"""The explanation of any step of any run."""

from ..classifier import Classifier
from ..engine.solver import Step
from ..notation import counted
from ..numbers import Array, is_exact
from ..terms import MOST_WEIGHTS
from ..training import Frame, Training, in_data_units
from .blocks import Block, Math, Vec, math, polynomial, text
from .scene import Scene, standardising


def scene_of(training: Training, step: Step, epsilon: float | None = None) -> Scene:
    return Scene(training.document.data, step, tuple(symbol[1:] for symbol in training.scheme.symbols), epsilon)


def working(frame: Frame, problem: int, epsilon: float = 0.01, interactive: bool = True) -> list[Block]:
    """What the frame's step did in one of its problems. On paper there is no ε to vary."""
    training = frame.training
    run = training.runs[problem]
    if not frame.step or not run.steps:
        scene = scene_of(training, Step(run.state(0), run.state(0)))
        return [text("Training has not begun.", tone="strong"), *_beginning(scene)]
    number = min(frame.step, run.steps)
    scene = scene_of(training, run.step(number), epsilon if interactive else None)
    blocks = training.document.in_force.algorithm.explain(scene)
    if number < frame.step:
        blocks.insert(0, text("This problem ended at step {}, which is shown.", number, tone="quiet"))
    if run.problem.scaling:
        blocks.append(text("Those weights are for the standardised features. In the data’s units:"))
        blocks += [math("{} = {}", scene.a(k), row) for k, row in enumerate(in_data_units(run.problem, scene.after))]
        blocks += standardising(run.problem) * interactive  # on paper, it stands once among the settings
    if frame.pocketed and run.pocket:
        errors, step = run.pocket
        blocks.append(
            text("The pocket answers with the weights of step {}, which made {}:", step, counted(errors, "error"))
        )
        kept = in_data_units(run.problem, run.state(step).weights)
        blocks += [math("{} = {}", scene.a(k), Vec(row, "strong")) for k, row in enumerate(kept)]
    return blocks + [text("In floating point.", tone="quiet")] * (not is_exact(scene.after))


def _beginning(scene: Scene) -> list[Block]:
    def listed(weights: Array) -> list[Math]:
        return [math("{} = {}", scene.a(k), Vec(row, "strong")) for k, row in enumerate(weights)]

    problem = scene.problem
    blocks: list[Block] = [text("The weights start at:"), *listed(problem.start), *standardising(problem)]
    if problem.scaling and problem.start.any():
        blocks += [text("For those features, the start is:"), *listed(scene.before)]
    return blocks


def discriminant(classifier: Classifier, place: int, most: int = MOST_WEIGHTS) -> Math:
    weights = classifier.weights[place]
    formula = polynomial(weights[:most], classifier.terms)
    return math("{}(x) = {}{}", classifier.scheme.symbols[place], formula, " + …" * bool(weights[most:].any()))


def discriminants(classifier: Classifier, most: int = MOST_WEIGHTS) -> list[Math]:
    return [discriminant(classifier, place, most) for place in range(len(classifier.weights))]


def first_discriminants(classifier: Classifier) -> list[Math]:
    """As many as a panel has room for."""
    return [discriminant(classifier, place, 20) for place in range(min(len(classifier.weights), 12))]
