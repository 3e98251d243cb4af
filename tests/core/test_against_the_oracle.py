from fractions import Fraction
from itertools import product

import numpy as np
import oracle
import pytest
from samples import blobs, document, small, trained

import linsep
from linsep.core.classifier import Classifier
from linsep.core.engine import compiled
from linsep.core.linalg import LeastSquares
from linsep.core.numbers import fractions
from linsep.core.schemes.base import UNDECIDED
from linsep.core.terms import Terms, read_terms


def assert_same_path(training, path):
    for step in range(1, min(training.steps, len(path)) + 1):
        classifier = training.at(step).classifier
        if classifier.exact:
            assert classifier.weights.tolist() == path[step - 1]
        else:
            np.testing.assert_allclose(classifier.floats, np.array(path[step - 1], float), rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize("seed", range(40))
def test_the_perceptron_is_exact_at_every_step(seed):
    data, rate, b = small(seed, tenths=seed % 2), Fraction(seed % 3 + 1, 10), Fraction(seed % 5 == 0, 10)
    order, schedule = ("cyclic", "restart", "repeat")[seed % 3], "1/k" if seed % 7 == 0 else "constant"
    for method, extra in (("single", {"order": order}), ("batch", {})):
        training = trained(*data, method=method, rate=rate, margin=b, max_steps=60, schedule=schedule, **extra)
        assert training.answer.classifier.exact
        assert_same_path(training, oracle.two_class(*data, "perceptron", method, rate, b, 60, order, schedule == "1/k"))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("rule", "method"), list(product(["relaxation", "mse"], ["single", "batch"])))
def test_relaxation_and_mse_follow_the_hand_calculation(seed, rule, method):
    data, rate = small(seed), Fraction(1, 2 if rule == "relaxation" else 400)
    training = trained(*data, rule=rule, method=method, rate=rate, margin=2, max_steps=30)
    assert training.at(2).classifier.exact
    assert_same_path(training, oracle.two_class(*data, rule, method, rate, Fraction(2), 30))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("method", ["single", "batch"])
def test_the_linear_machine_follows_the_hand_calculation(seed, method):
    data, lower = small(seed, 3 + seed % 2, tenths=True), ("strongest", "violating", "all")[seed % 3]
    training = trained(*data, method=method, rate=0.1, lower=lower, max_steps=40)
    assert_same_path(training, oracle.machine(*data, method, Fraction(1, 10), lower, 40))


@pytest.mark.parametrize("seed", range(10))
def test_the_pseudoinverse_solves_the_normal_equations_exactly(seed):
    rows = oracle.normalised(*small(seed, tenths=True))
    a = linsep.train(*small(seed, tenths=True), rule="mse").exact_weights[0]
    assert not any(oracle.dot(column, [oracle.dot(a, y) - 1 for y in rows]) for column in zip(*rows, strict=True))
    np.testing.assert_allclose(a.astype(float), np.linalg.pinv(np.array(rows, float)).sum(axis=1), atol=1e-9)


@pytest.mark.parametrize(
    ("rule", "method", "classes", "features"),
    [
        ("perceptron", "single", 2, 2),
        ("relaxation", "batch", 2, 2),
        ("mse", "single", 2, 24),
        ("mse", "batch", 3, 2),
    ],
)
def test_compiled_and_interpreted_runs_agree_bit_for_bit(monkeypatch, rule, method, classes, features):
    settings, data = {"rule": rule, "method": method, "max_steps": 300}, blobs(150, classes, features, spread=3)
    monkeypatch.setattr(compiled, "PATIENCE", -1)  # so that it waits for the compiler
    fast = trained(*data, **settings)
    assert compiled.ready(fast.runs[0].head.solver.sweep)
    path = [fast.at(step).classifier.floats.tolist() for step in (1, 77, 300)]
    monkeypatch.setattr(compiled, "ready", lambda sweep: None)
    monkeypatch.setattr(compiled, "PATIENCE", 1e9)
    slow = trained(*data, **settings)
    assert [slow.at(step).classifier.floats.tolist() for step in (1, 77, 300)] == path


@pytest.mark.parametrize(("count", "features"), [(8003, 2), (1003, 20), (703, 30)])
def test_a_compiled_batch_is_exact_in_whatever_order_it_adds(count, features):
    points, labels = blobs(count, features=features, spread=3 * features)
    training = trained(points, labels, rate=0.1, max_steps=4)
    assert compiled.ready(training.runs[0].head.solver.sweep)
    path = oracle.two_class(points.tolist(), labels.tolist(), "perceptron", "batch", Fraction(1, 10), 0, 4)
    assert_same_path(training, path)


@pytest.mark.parametrize("offset", [0, 10, 30, 100, 1e4])
def test_many_rows_fit_alike_whether_or_not_their_gram_matrix_will_do(offset):
    points, labels = blobs(3000, spread=3)
    rows = np.column_stack([np.ones(3000), points + offset]) * (3 - 2 * labels)[:, None]
    best = np.linalg.lstsq(rows, np.ones(3000))[0]
    np.testing.assert_allclose(linsep.train(points + offset, labels, rule="mse").weights[0], best, rtol=1e-8)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("rate", ["optimal", 1e-5])
@pytest.mark.parametrize(
    "shape", [np.eye(2), [[1, 2], [2, 4]], [[1, 0], [0, 1e-4]]], ids=["plain", "collinear", "thin"]
)
def test_batch_mse_on_many_rows_takes_the_steps_that_summing_them_all_does(classes, rate, shape):
    points, labels = blobs(3000, classes, spread=3)
    rows = np.column_stack([np.ones(3000), points @ shape])
    b = (3.0 - 2 * labels)[:, None] if classes == 2 else np.eye(3)[labels - 1]
    result, a = linsep.train(rows[:, 1:], labels, rule="mse", method="batch", rate=rate, max_steps=5), 0 * rows.T @ b
    for step in range(1, result.steps + 1):
        gradient = 2 * rows.T @ (rows @ a - b)
        a = a - gradient * ((gradient**2).sum() / (2 * ((rows @ gradient) ** 2).sum()) if rate == "optimal" else rate)
        np.testing.assert_allclose(result.at(step).weights, a.T, rtol=1e-7, atol=1e-12)
    assert result.steps > 1


@pytest.mark.parametrize("classes", [2, 3])
def test_a_long_batch_of_mse_goes_on_as_it_began(classes):
    points, labels = blobs(120, classes, spread=3)
    rows = np.column_stack([np.ones(120), points])
    b = (3.0 - 2 * labels)[:, None] if classes == 2 else np.eye(3)[labels - 1]
    result, a = linsep.train(points, labels, rule="mse", method="batch", rate=1e-5, max_steps=260), 0 * rows.T @ b
    for step in range(1, 261):
        a = a - 2e-5 * rows.T @ (rows @ a - b)
        np.testing.assert_allclose(result.at(step).weights, a.T, rtol=1e-9)  # so the first bias of two classes is 0


def test_batch_mse_finds_no_line_in_many_copies_of_xor():
    points, labels = np.tile([[0, 0], [1, 1], [0, 1], [1, 0]], (600, 1)), np.tile([1, 1, 2, 2], 600)
    assert not linsep.train(points, labels, rule="mse", method="batch").weights.any()


@pytest.mark.parametrize(
    "terms", ["linear", "quadratic", "cubic", "x1,x2,x3,x4,x5,x6,x7,x8,x9,-1", "x2,x1,x3,x4,x5,x6,x7,x8,x9"]
)
def test_wide_points_lift_alike_in_floats_and_in_fractions(terms):
    points, lifting = np.rint(blobs(9, 2, 9)[0] * 10), Terms.of(read_terms(terms), 9)
    for scale, signs in ((1, None), (10, np.array([1, -1, 1] * 3))):
        assert (lifting.lift(points, scale, signs) == lifting.lift(fractions(points), scale, signs)).all()


def test_any_step_of_a_long_compiled_run_is_exact():
    points, labels = blobs(8000, spread=3)
    training = trained(points, labels, method="single", rate=0.1, max_steps=3_000_000)
    path = oracle.two_class(points.tolist(), labels.tolist(), "perceptron", "single", Fraction(1, 10), 0, 9000)
    for step in (9000, 1, 8001, 4321):
        assert training.at(step).classifier.weights.tolist() == path[step - 1]
    assert training.steps == 3_000_000 and training.answer.classifier.exact


@pytest.mark.parametrize(
    "settings",
    [{"scheme": name} for name in ("two-class", "one-vs-rest", "one-vs-one", "linear-machine")]
    + [{"scheme": "one-vs-one", "decision": "votes"}],
)
@pytest.mark.parametrize("classes", [3, 4])
def test_verdicts_at_exact_ties(settings, classes):
    base, random = document(*blobs(8, classes), **settings), np.random.default_rng(classes)
    points = np.array(list(product(range(-2, 3), repeat=2))) / 10
    for _ in range(12):
        weights = fractions(random.integers(-2, 3, base.start.shape) / (100, 10, 10))
        scores = [[oracle.dot(a, y) for a in weights] for y in oracle.augmented(points.tolist())]
        expected = [oracle.verdict(settings["scheme"], g, classes, settings.get("decision", "all")) for g in scores]
        found = Classifier(base.terms, base.scheme, weights).verdicts(points).tolist()
        assert [UNDECIDED.get(verdict, verdict) for verdict in found] == expected


@pytest.mark.parametrize("method", ["single", "batch"])
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("settings", [{}, {"rate": "1/3", "margin": 0.5, "start": "random", "pocket": True}])
@pytest.mark.parametrize("size", [1, 30])
def test_the_perceptron_takes_the_same_steps_in_long_integers_as_in_fractions(method, classes, settings, size):
    points, labels = blobs(20, classes, spread=3)
    training = trained((points * size).round(2), labels, method=method, terms="cubic", max_steps=90, **settings)
    (run,) = training.runs
    state = type(run.head.solver)(run.problem, True).first()
    for number in range(1, run.steps + 1):
        expected, found = state.solver.step(state), run.step(number)
        state = expected.after
        assert found.after.weights.tolist() == state.weights.tolist()
        assert np.array_equal(found.details.total, expected.details.total)
    assert run.head.solver.long and training.answer.classifier.exact


@pytest.mark.parametrize("shape", [(3, 6), (4, 4), (7, 3)])
@pytest.mark.parametrize("rank", [0, 1, 2, 3])
def test_an_exact_pseudoinverse_meets_the_four_conditions_of_penrose(shape, rank):
    random = np.random.default_rng(rank)
    Y = fractions(random.integers(-9, 10, (shape[0], rank)) @ random.integers(-9, 10, (rank, shape[1]))) / 10
    P = (fit := LeastSquares(Y)).pseudoinverse()
    for left, right in ((Y @ P @ Y, Y), (P @ Y @ P, P), ((Y @ P).T, Y @ P), ((P @ Y).T, P @ Y)):
        assert left.tolist() == right.tolist()
    assert fit.rank == rank and (fit.gram_inverse @ Y.T).tolist() == P.tolist()


@pytest.mark.parametrize("seed", range(10))
def test_the_shortest_solution_survives_a_column_of_rounding_error(seed):
    random = np.random.default_rng(seed)
    rows, b = random.normal(size=(3, 5)), random.normal(size=3)
    found = LeastSquares(np.column_stack([random.normal(0, 1e-17, 3), rows])).solve(b)
    np.testing.assert_allclose(found, [0, *np.linalg.pinv(rows) @ b], atol=1e-12)


def test_a_wide_batch_takes_the_steps_of_a_plain_loop():
    points, labels = blobs(1003, features=25, spread=8)  # so the last block is short
    rows, a = np.column_stack([np.ones(1003), points]) * (3 - 2 * labels)[:, None], np.zeros(26)
    for _ in range(5):
        a += 0.01 * np.maximum(1 - rows @ a, 0) / (rows**2).sum(axis=1) @ rows
    np.testing.assert_allclose(linsep.train(points, labels, rule="relaxation", rate=0.01, max_steps=5).weights[0], a)


def test_many_weights_diverge_at_the_first_step_beyond_the_bound():
    points, labels = blobs(60, 3)
    (run,) = trained(points, labels, rule="mse", method="single", rate=1).runs
    reach = np.abs(run.problem.lifted(False)).max(axis=0)
    sizes = [(np.abs(run.state(step).weights) @ reach).max() for step in range(run.steps + 1)]
    assert run.stop == "diverged" and max(sizes[:-1]) <= 1e100 < sizes[-1]


@pytest.mark.parametrize("rule", ["mse", "max-margin"])
def test_a_weight_that_is_zero_by_symmetry_is_zero_in_floats(rule):
    points = [[-0.1, 0.1], [-0.1, 0.7], [-0.3, 0.4], [0.1, 0.1], [0.1, 0.7], [0.3, 0.4]]
    weights = linsep.train(points, list("aaabbb"), rule=rule, standardize=True).weights[0]
    assert (weights != 0).tolist() == [False, True, False]
