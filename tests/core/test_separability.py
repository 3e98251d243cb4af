import json

import numpy as np
import pytest
from samples import THREE, XOR, B, blobs, document, small, trained
from scipy.optimize import linprog
from sklearn.svm import SVC

import linsep
from linsep.core import margins
from linsep.core.explain.evidence import reasons
from linsep.core.explain.plain import render
from linsep.core.notation import Style
from linsep.core.training import pose


def rows_of(points, labels):
    return np.column_stack([np.ones(len(points)), points]) * np.where(np.array(labels) == labels[0], 1, -1)[:, None]


def feasible(rows):
    return linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(rows)), bounds=(None, None)).success


@pytest.mark.parametrize("seed", range(40))
def test_the_verdict_matches_a_linear_program_and_the_evidence_holds(seed):
    points, labels = small(seed)
    rows, (answer,) = rows_of(points, labels), linsep.separable(points, labels).to_dict()["problems"]
    assert answer["separable"] == feasible(rows)
    if answer["separable"]:
        distances = rows @ answer["weights"] / np.linalg.norm(answer["weights"][1:])
        assert distances.min() == pytest.approx(answer["margin"]) and answer["margin"] > 0
    else:
        assert len(answer["witness"]) <= rows.shape[1] + 1
        assert not feasible(rows[np.array(answer["witness"]) - 1])


@pytest.mark.parametrize(("scale", "offset"), [(1e-9, 0), (1, 1e9), (1e12, 0)])
@pytest.mark.parametrize("copies", [1, 500])
def test_tiny_far_off_and_duplicated_data(scale, offset, copies):
    for (points, labels), expected in ((B, True), (XOR, False)):
        assert linsep.separable(np.tile(points, (copies, 1)) * scale + offset, labels * copies).separable is expected


def test_cubic_terms_after_an_offset():
    assert linsep.separable(np.array(XOR[0]) + 10**6, XOR[1], terms="cubic")


def test_the_margin_is_that_of_a_hard_margin_svm():
    points, labels = blobs(2000, spread=0.5)
    margin = 1 / np.linalg.norm(SVC(kernel="linear", C=1e6, tol=1e-6).fit(points, labels).coef_)
    assert linsep.separable(points, labels).evidence[0].margin == pytest.approx(margin, rel=1e-4)


@pytest.mark.parametrize("data", [B, THREE, blobs(200, spread=0.7)])
def test_the_perceptron_keeps_within_its_bound(data):
    run = trained(*data, method="single").runs[0]
    assert run.stop == "separated" and run.head.updates <= run.problem.evidence.update_bound


@pytest.mark.parametrize(
    ("points", "labels", "words"),
    [
        (*XOR, "The segment between rows 1 and 2 crosses the one between rows 3 and 4."),
        ([[1, 1], [5, 2], [1, 1]], list("abb"), "Rows 1 and 3 are the same point in different classes."),
        ([[0, 0], [2, 2], [1, 1]], list("aab"), "Row 3 lies on the segment between rows 1 and 2."),
        ([[0, 0], [4, 0], [0, 4], [1, 1]], list("aaab"), "Row 4 lies in the triangle of rows 1, 2 and 3."),
    ],
)
def test_the_witness_in_words(points, labels, words):
    assert render(reasons(linsep.separable(points, labels).evidence[0]), Style()) == words


def test_each_problem_of_a_scheme_has_its_own_verdict():
    data = [-5, -4, 0, 4, 5], list("aabcc")
    problems = linsep.separable(*data, scheme="one-vs-rest").to_dict()["problems"]
    assert [problem["separable"] for problem in problems] == [True, False, True]
    assert linsep.separable(*data, scheme="linear-machine")


@pytest.mark.parametrize(("scheme", "labels"), [("one-vs-rest", ["a", "b"]), ("linear-machine", ["a", "a"])])
def test_samples_all_on_one_side_have_no_finite_margin(command, tmp_path, scheme, labels):
    content = {"format": 1, "points": [[1, 2], [3, 1]], "labels": labels, "classes": ["a", "b", "c"]}
    (path := tmp_path / "a.linsep").write_text(
        json.dumps(content | {"settings": {"scheme": scheme, "start": [[0, 0, 1]] * 3}})
    )
    last = json.loads(command("separable", path, "--json")[1])["problems"][-1]
    assert last["separable"] and last["margin"] is None
    assert "on the same side" in command("separable", path)[1]


@pytest.mark.parametrize("seed", range(12))
def test_dropping_idle_constraints_between_rounds_changes_no_answer(monkeypatch, seed):
    data = blobs(600, 2 + seed % 4, 2 + seed % 3, spread=0.3 + seed / 15, seed=seed)
    (keeping,) = linsep.separable(*data).to_dict()["problems"]
    monkeypatch.setattr(margins, "MOST_KEPT", 0)
    (dropping,) = linsep.separable(*data).to_dict()["problems"]
    assert dropping["separable"] is keeping["separable"] is not None
    assert dropping["margin"] == pytest.approx(keeping["margin"])


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("standardize", [False, True])
def test_a_remembered_proof_is_dropped_once_its_points_move(seed, standardize):
    (points, labels), random = small(seed, classes=2 + seed % 2), np.random.default_rng(seed)
    points = np.array(points)
    for _ in range(15):
        points[random.integers(len(points))] = random.integers(-4, 5, points.shape[1])
        (problem,) = pose(document(points, labels, standardize=standardize))
        assert problem.separable is problem.evidence.separable


def test_a_proof_is_not_sought_again_while_another_point_moves(monkeypatch):
    points, labels = blobs(200, spread=3)
    (problem,) = pose(document(points, labels))
    other = min(set(range(200)) - set(problem.evidence.witness))
    monkeypatch.delattr("linsep.core.separability.examine")
    points[other] += 1
    assert trained(points, labels).runs[0].hopeless


@pytest.mark.parametrize(
    "points", [[[-1, 2], [-2, 3], [-2, -1], [3, 1], [-1, 1]], [[-1, 2], [-2, 3], [-2, -1], [3, 1], [-1, 2]]]
)
def test_standardising_changes_no_verdict(points):
    stops = {trained(points, list("ABCDB"), rule="max-margin", standardize=on).runs[0].stop for on in (False, True)}
    assert stops == {"separated" if points[0] != points[-1] else "not-separable"}
