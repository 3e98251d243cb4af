from fractions import Fraction

import numpy as np
import pytest
from samples import METHODS, XOR, B, blobs, trained

import linsep
from linsep.core.pocket import errors_within


def exact(result):
    return [" ".join(row) for row in result.to_dict()["exact_weights"]]


def run(result):
    return result.to_dict()["runs"][0]


@pytest.mark.parametrize(
    ("settings", "weights", "updates"),
    [
        ({"rule": "mse"}, "11/3 -4/3 -2/3", 1),
        ({"rule": "mse", "method": "newton", "start": [5, 5, 5]}, "11/3 -4/3 -2/3", 1),
        ({}, "15 -5 -2", 34),
        ({"method": "single"}, "12 -5 -2", 52),
        ({"method": "single", "rate": 0.1}, "6/5 -1/2 -1/5", 52),
        ({"method": "single", "rate": "1/3"}, "4 -5/3 -2/3", 52),
        ({"method": "single", "terms": ["x1", "x2", "-1"]}, "-5 -2 -12", 52),
    ],
)
def test_exercise_b(settings, weights, updates):
    result = linsep.train(*B, **settings)
    assert (exact(result), run(result)["updates"], result.training_errors) == ([weights], updates, 0)


def test_the_first_optimal_rate_on_exercise_b_is_one_54th():
    training = linsep.train(*B, rule="mse", method="batch", rate="optimal").frame.training
    assert training.runs[0].step(1).details.rate == Fraction(1, 54)


@pytest.mark.parametrize(("rate", "stop"), [(0.032, "minimum"), (0.033, "diverged")])
def test_a_constant_rate_diverges_above_its_bound_and_keeps_finite_weights(rate, stop):
    result = linsep.train(*B, rule="mse", method="batch", rate=rate)
    assert run(result)["stop"] == stop
    assert np.isfinite(result.weights).all()


def test_relaxation_first_separates_exercise_b_at_update_47():
    training = linsep.train(*B, rule="relaxation", method="single", rate=1).frame.training
    errors = [training.at(training.runs[0].after_update(k).step).tally.training_errors for k in range(1, 140)]
    assert errors.index(0) + 1 == 47
    assert errors[89] and not any(errors[90:])


def test_mse_can_miss_a_separating_line():
    data = [[6, 9], [5, 7], [5, 9], [0, 10]], B[1]
    result = linsep.train(*data, rule="mse")
    assert (exact(result), result.training_errors) == (["441/137 21/137 -60/137"], 1)
    assert linsep.train(*data, rule="ho-kashyap").training_errors == 0


def test_mse_masks_the_middle_class():
    result = linsep.train([-5, -4, -1, 1, 4, 5], list("aabbcc"), rule="mse")
    assert exact(result)[1] == "1/3 0"
    assert "b" not in result.predict([-1, 1])


def test_xor_has_no_mse_boundary_cycles_the_perceptron_and_yields_to_a_product():
    assert exact(linsep.train(*XOR, rule="mse")) == ["0 0 0"]
    assert linsep.train(*XOR, rule="mse").predict([[3, 3]]).tolist() == [None]
    assert run(linsep.train(*XOR, method="single"))["stop"] == "cycle"
    assert run(linsep.train(*XOR, rule="ho-kashyap"))["stop"] == "not-separable"
    assert linsep.train(*XOR, terms=["1", "x1", "x2", "x1*x2"]).training_errors == 0


def test_a_singular_problem_gets_the_shortest_answer():
    assert exact(linsep.train([[1, 1], [2, 2], [3, 3], [4, 4]], B[1], rule="mse")) == ["2 -2/5 -2/5"]


def test_a_long_run_is_not_taken_for_an_inseparable_one():
    result = linsep.train([100, 101], ["a", "b"], method="single")
    assert (run(result)["stop"], run(result)["updates"]) == ("separated", 40_405)


def test_far_off_data_are_still_fitted():
    points = np.tile(B[0], (300, 1)) + 1e8
    assert linsep.train(points, B[1] * 300, rule="mse").training_errors == 0


@pytest.mark.parametrize(
    ("points", "labels", "stop"),
    [([[5, 5], [1, 3], [5, 3]], "aab", "separated"), ([[1, 1], [0, 0], [1, 1], [3, 2]], "aabb", "not-separable")],
)
def test_ho_kashyap_where_its_literal_test_fails(points, labels, stop):
    assert run(linsep.train(points, list(labels), rule="ho-kashyap"))["stop"] == stop


def test_the_widest_margin_ignores_the_bias_and_the_shortest_does_not():
    data = [[10, 0], [12, 0], [12, 5]], list("abb")
    assert exact(linsep.train(*data, rule="max-margin")) == ["11 -1 0"]
    widest, shortest = (linsep.train(*B, rule="max-margin", method=m).weights[0] for m in ("widest", "shortest"))
    assert widest[1:] @ widest[1:] <= shortest[1:] @ shortest[1:]
    assert shortest @ shortest <= widest @ widest


@pytest.mark.parametrize(("rule", "method"), METHODS)
@pytest.mark.parametrize("scheme", ["two-class", "one-vs-rest", "one-vs-one", "linear-machine"])
def test_no_default_diverges_on_large_coordinates(rule, method, scheme):
    points, labels = blobs(12, classes=3)
    limit = {} if method in ("pseudoinverse", "widest", "shortest") else {"max_steps": 60}
    result = linsep.train(points * 100 + 500, labels, rule=rule, method=method, scheme=scheme, **limit)
    assert "diverged" not in {each["stop"] for each in result.to_dict()["runs"]}
    assert np.abs(result.weights).max() < 1e7


def test_a_reading_of_the_boundary_can_stop_a_run_that_has_not_separated():
    result = linsep.train(*B, on_boundary="correct")
    assert (run(result)["stop"], run(result)["updates"], result.training_errors) == ("separated", 0, 4)


def test_the_pocket_holds_the_earliest_best_weights():
    result = linsep.train(*blobs(30, spread=3), method="single", pocket=True, max_steps=200)
    errors = [result.at(step).training_errors for step in range(201)]
    assert (result.training_errors, run(result)["pocket_step"]) == (min(errors), errors.index(min(errors)))


@pytest.mark.parametrize(("classes", "spread"), [(2, 0.1), (2, 3), (3, 0.1), (4, 2)])
@pytest.mark.parametrize("settings", [{}, {"rate": 1e-5, "start": "ones"}, {"standardize": True}])
def test_errors_counted_for_many_steps_at_once_are_those_of_each(classes, spread, settings):
    training = trained(*blobs(300, classes, spread=spread), rule="mse", method="single", max_steps=900, **settings)
    (only,), (contest,) = training.runs, training.scheme.contests
    for steps in (range(1, 40), range(700, 900)):
        stack = np.array([only.state(step).a for step in steps])
        errors = errors_within(training.scheme, contest, only.head.solver, stack)
        assert errors.tolist() == [training.at(step).tally.training_errors for step in steps]


def test_standardising_reports_weights_in_the_units_of_the_data():
    points, labels = blobs(40, spread=2)
    plain, scaled = (linsep.train(points * 50 + 900, labels, rule="mse", standardize=on) for on in (False, True))
    np.testing.assert_allclose(scaled.weights, plain.weights, rtol=1e-8)


def test_a_shuffled_pass_presents_every_row_once_and_follows_the_seed():
    def rows(seed):
        result = linsep.train(*XOR, method="single", order="shuffle", seed=seed, max_steps=40)
        return [step["sample"] for step in result.to_dict(trace=True)["runs"][0]["trace"]]

    assert all(sorted(rows(1)[first : first + 4]) == [1, 2, 3, 4] for first in range(0, 40, 4))
    assert rows(1) == rows(1) != rows(2)


def test_newton_stays_exact_on_homework_but_not_where_its_fractions_would_have_thousands_of_digits():
    newton = {"rule": "relaxation", "method": "newton"}
    assert exact(linsep.train(*B, **newton)) == ["11/3 -4/3 -2/3"]
    crowded = linsep.train(*blobs(48, 4, spread=1.5), terms="quadratic", **newton)
    assert not crowded.frame.training.runs[0].step(1).before.solver.exact and crowded.steps > 1
