import re
from fractions import Fraction

import numpy as np
import pytest
from samples import METHODS, THREE, XOR, B, blobs, document, trained

from linsep.core import edits
from linsep.core.criteria import NAMES, Criteria
from linsep.core.examples import example_path
from linsep.core.explain.blocks import Mat, Math, Num, Offer, Vec
from linsep.core.explain.outcome import outcome
from linsep.core.explain.plain import inline, render
from linsep.core.explain.tables import StepTable
from linsep.core.explain.working import discriminants, working
from linsep.core.notation import Style
from linsep.core.training import Training

SCHEMES = ["two-class", "one-vs-rest", "one-vs-one", "linear-machine"]


def values(block, kind):
    return [part.value if kind is Num else part.values for part in block.parts if isinstance(part, kind)]


def formulas(blocks, beginning):
    return [b for b in blocks if isinstance(b, Math) and inline(b.parts, Style()).startswith(beginning)]


def close(left, right):
    np.testing.assert_allclose(np.array(left, float), np.array(right, float), rtol=1e-9, atol=1e-12)


def weights_read_from(blocks, before, names):
    """Redo the sums that an explanation shows, from its own numbers alone."""
    after = before.copy()
    if fit := formulas(blocks, "Y† = "):
        b = values(formulas(blocks, "Y = ")[0], Mat)[1]
        return (values(fit[0], Mat)[0] @ b).T
    for k, name in enumerate(names):
        for line in formulas(blocks, f"{name} = "):
            *operands, result = values(line, Vec)
            if operands:
                sign = -1 if any(isinstance(part, str) and part.strip() == "−" for part in line.parts) else 1
                close(operands[0], before[k])
                close(operands[0] + sign * np.prod(values(line, Num) or [1]) * operands[1], result)
            after[k] = result
    return after


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize(("rule", "method"), METHODS)
def test_the_numbers_shown_add_up_to_the_next_weights(scheme, rule, method):
    limit = {} if method in ("pseudoinverse", "widest", "shortest") else {"max_steps": 8, "start": "random"}
    training = trained(*THREE, scheme=scheme, rule=rule, method=method, **limit)
    problem = len(training.runs) - 1
    run = training.runs[problem]
    for step in range(1, run.steps + 1):
        blocks, before = working(training.at(step), problem), run.state(step - 1).weights
        names = ["a₁", "a₂", "a₃"] if run.problem.joint else ["a"]
        close(weights_read_from(blocks, before, names), run.state(step).weights)
        for line in formulas(blocks, "aᵀy = ") + formulas(blocks, "g₁ = "):
            if len(numbers := values(line, Num)) >= 7:
                close(np.dot(numbers[0:6:2], numbers[1:6:2]), numbers[6])
        for line in formulas(blocks, "−∇Jₚ"):
            close(sum(values(line, Vec)[:-1] or values(line, Vec)), values(line, Vec)[-1])


def test_ho_kashyap_shows_how_the_margins_rise():
    training = trained([[6, 9], [5, 7], [5, 9], [0, 10]], B[1], rule="ho-kashyap")
    blocks = working(training.at(2), 0)
    (line,), error = formulas(blocks, "b = "), values(formulas(blocks, "e = ")[0], Vec)[0]
    before, raised, after = values(line, Vec)
    assert raised.tolist() == [max(e, 0) for e in error] and raised.any()
    assert (before + 2 * values(line, Num)[0] * raised).tolist() == after.tolist()
    close(
        np.linalg.pinv(training.runs[0].problem.samples(False)) @ after.astype(float),
        training.at(2).classifier.floats[0],
    )


def test_exercise_b_reads_as_in_the_lecture():
    lines = [inline(b.parts, Style()) for b in working(trained(*B, rule="mse").answer, 0) if isinstance(b, Math)]
    assert "YᵀY = [4 8 6; 8 18 11; 6 11 14]" in lines
    assert "Y† = (YᵀY)⁻¹Yᵀ = [5/4 13/12 3/4 7/12; −1/2 −1/6 −1/2 −1/6; 0 −1/3 0 −1/3]" in lines
    assert {"a = Y†b = (11/3, −4/3, −2/3)", "Ya = (1, 1, 1, 1)", "Jₛ = ‖e‖² = 0"} <= set(lines)


def test_a_singular_matrix_is_explained_and_the_ridge_approaches_the_pseudoinverse():
    answer = trained([[1, 1], [2, 2], [3, 3], [4, 4]], B[1], rule="mse").answer
    assert "its rank is 2, not 3" in render(working(answer, 0), Style())
    gaps = [values(working(answer, 0, epsilon)[-1], Num)[-1] for epsilon in (1, 1e-2, 1e-8)]
    assert gaps[0] > gaps[1] > 1e-7 > gaps[2]


def test_large_matrices_are_elided():
    words = render(working(trained(*blobs(500), rule="mse").answer, 0), Style())
    assert "⋮" in words and len(words) < 4000


@pytest.mark.parametrize(("rule", "method"), METHODS)
@pytest.mark.parametrize("extra", [{"standardize": True}, {"terms": "quadratic", "scheme": "one-vs-one"}, {}])
def test_every_step_can_be_written_out_and_tabled(rule, method, extra):
    base = edits.set_settings(document(*blobs(60, 3, spread=2)), {"rule": rule, "method": method, **extra})
    training = Training(edits.set_settings(base, {"max_steps": 3, "pocket": True, "schedule": "1/k"})).finish()
    table = StepTable(training, training.runs[0])
    for frame in (training.at(0), training.at(1), training.answer):
        assert "nan" not in render(working(frame, 0), Style()).replace("discriminant", "")
    assert len(table.row(1)) == len(table.header)


def test_a_tie_is_named_with_the_other_readings():
    blocks = working(trained(*B, method="single").at(1), 0)
    assert "An exact tie at row 1" in render(blocks, Style())
    assert [b.changes["on_boundary"] for b in blocks if isinstance(b, Offer)] == ["correct", "positive", "negative"]


@pytest.mark.parametrize(
    ("data", "settings", "words", "offer", "stop_after"),
    [
        (B, {"rule": "mse", "method": "batch", "rate": 1}, "Diverged", "Use a safe rate", "minimum"),
        (B, {"max_steps": 5}, "more would separate", "Allow more steps", "separated"),
        (B, {"on_boundary": "correct"}, "Stopped, not separated: 4", "Count them as errors", "separated"),
        (XOR, {"method": "single"}, "A cycle", "Try quadratic features", "separated"),
        (XOR, {}, "A cycle", "Fit by MSE", "minimum"),
        (XOR, {"method": "single"}, "errors remain", "Keep the best weights", "cycle"),
        (([1000, 1001, 1003], list("abb")), {"max_steps": 50}, "limit", "Standardise the features", "separated"),
    ],
)
def test_an_outcome_offers_what_helps(data, settings, words, offer, stop_after):
    training = trained(*data, **settings)
    ending = outcome(training.answer, lambda k: training.runs[k].problem.evidence.separable)
    assert words in render([ending.words], Style())
    changes = {each.label: each.changes for each in ending.offers}[offer]
    assert Training(edits.set_settings(training.document, changes)).finish().runs[0].stop == stop_after


@pytest.mark.parametrize(
    ("style", "expected"),
    [(Style(), "11/3 − 4/3 x₁ − 2/3 x₂"), (Style("decimals", 2), "3.67 − 1.33x₁ − 0.67x₂")],
)
def test_a_discriminant_in_each_style(style, expected):
    assert inline(discriminants(trained(*B, rule="mse").answer.classifier)[0].parts, style) == f"g(x) = {expected}"


def test_numbers_that_stand_together_are_written_alike():
    assert Style().numbers([Fraction(1, 2), Fraction(1, 3)]) == ["1/2", "1/3"]
    assert Style().numbers([Fraction(1, 2), Fraction(-1, 10)]) == ["0.5", "−0.1"]
    assert Style().numbers([Fraction(1, 3), Fraction(1, 30_001)]) == ["0.3333", "0.00003333"]


@pytest.mark.parametrize(
    ("data", "settings", "rule"),
    [
        (B, {}, "if aᵀy ≤ b:  a ← a + ηy"),
        (B, {"on_boundary": "correct"}, "if aᵀy < b:  a ← a + ηy"),
        (B, {"on_boundary": "positive"}, "if aᵀy < b:  a ← a + ηy also if aᵀy = b for the negative class"),
        (THREE, {"ties": "lowest"}, "if winner j ≠ i: aᵢ ← aᵢ + ηy,  aⱼ ← aⱼ − ηy"),
        (THREE, {"lower": "all"}, "if gᵢ ≤ gⱼ + b: aᵢ ← aᵢ + ηy,  aⱼ ← aⱼ − ηy lowering every j ≠ i"),
    ],
)
def test_the_printed_rule_follows_the_conventions(data, settings, rule):
    assert " ".join(document(*data, method="single", **settings).in_force.update) == rule


@pytest.mark.parametrize(("reading", "words"), [("error", "0 ≤ 0"), ("positive", "0 ≥ 0")])
def test_a_tie_is_written_as_it_was_read(reading, words):
    assert words in render(working(trained(*B, method="single", on_boundary=reading).at(1), 0), Style())


def test_a_standardised_run_gives_the_means_the_deviations_and_its_own_start():
    words = render(working(trained(*B, standardize=True, start=[1, 0, -1]).at(0), 0), Style())
    assert "(0, 2, 1.5)" in words and "(1, 0.7071, 1.118)" in words and "(−0.5, 0, −1.118)" in words


@pytest.mark.parametrize(("lower", "promised"), [("strongest", True), ("violating", False), ("all", False)])
def test_separation_is_promised_only_where_it_is_proved(lower, promised):
    points = [[2, -2], [-2, 0], [0, 1], [0, 0], [-1, 2]]
    training = trained(points, list("ABCAA"), method="single", lower=lower, max_steps=20)
    assert ("would separate" in render([outcome(training.answer, lambda _: True).words], Style())) is promised


@pytest.mark.parametrize("flag", ["", "--margin=20", "--schedule=1/k", "--standardize=true"])
def test_the_bound_on_updates_is_given_only_where_it_holds(command, flag):
    assert ("needs at most" in command("separable", example_path("separable-pair"), *flag.split())[1]) is (not flag)


def test_rounding_error_is_not_shown_as_a_criterion_or_a_slope():
    for data, vanishing in ((B, NAMES[1:]), (blobs(60, spread=3), ())):
        training = trained(*data, rule="mse")
        criteria, weights = Criteria(training.runs[0].problem), training.answer.classifier.floats
        assert not any(criteria.value(name, weights) or criteria.descent(name, weights).any() for name in vanishing)
        assert not criteria.descent("Jₛ", weights).any() and criteria.descent("Jₛ", weights + 1e-6).all()


@pytest.mark.parametrize(
    ("settings", "place"),
    [({}, ""), ({"standardize": True}, " among the standardised features"), ({"terms": "quadratic"}, " in the space")],
)
def test_a_margin_says_where_it_is_measured(settings, place):
    answer = trained(*B, rule="max-margin", **settings).answer
    assert f"widest margin{place or '.'}" in render([outcome(answer, lambda _: True).words], Style())
    assert re.search(rf"surface is [\d.]+{place or r'\.'}", render(working(answer, 0), Style()))
