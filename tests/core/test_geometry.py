import json
from fractions import Fraction

import numpy as np
import pytest
from samples import THREE, B, blobs, document, trained

from linsep.core import by_hand, edits
from linsep.core.classifier import Classifier
from linsep.core.course import trace
from linsep.core.criteria import NAMES, Criteria
from linsep.core.document import Document
from linsep.core.examples import example_path
from linsep.core.explain import probe, quadric
from linsep.core.explain.plain import inline, render
from linsep.core.explain.regions import without_boundary
from linsep.core.expressions import read_formula
from linsep.core.formats import experiment, files
from linsep.core.formats.experiment import Opened
from linsep.core.generators import SHAPES, generate
from linsep.core.geometry.convex import area, feasible_polygon, feasible_solid
from linsep.core.geometry.curved import Field
from linsep.core.geometry.plane import AlongW, Box, Plane
from linsep.core.geometry.quadric import Quadric
from linsep.core.geometry.separating import separating
from linsep.core.geometry.straight import Arrangement
from linsep.core.notation import Style
from linsep.core.numbers import fractions
from linsep.core.schemes import SCHEMES
from linsep.core.terms import Terms

A = files.load(example_path("exercise-a")).document
PLANE, BOX = Plane((0, 1), (0.0, 0.0)), Box(-4, 14, -9, 9)


def typed(*formulas, scheme="one-vs-rest"):
    result = edits.set_settings(A, {"scheme": scheme})
    for place, text in enumerate(formulas):
        result = by_hand.type_in(result, None, place, text)
    return result.by_hand


@pytest.mark.parametrize(
    ("point", "one_vs_rest", "one_vs_one"),
    [
        ("1,-1", "ω1", "ω3"),
        ("0,6", "ω2", "ambiguous"),
        ("0,-6", "ω3", "ω2"),
        ("2,5", "ambiguous", "ω1"),
        ("1,-5", "ambiguous", "ambiguous"),
        ("11,0", "ambiguous", "ω1"),
        ("0,0", "unclaimed", "ω3"),
        ("10/7,30/7", "boundary", "boundary"),
    ],
)
def test_exercise_a(command, point, one_vs_rest, one_vs_one):
    for scheme, expected in (("one-vs-rest", one_vs_rest), ("one-vs-one", one_vs_one)):
        (answer,) = json.loads(
            command("classify", example_path("exercise-a"), f"--scheme={scheme}", f"--at={point}", "--json")[1]
        )
        assert (answer["class"] or answer["status"]) == expected


@pytest.mark.parametrize("content", ["1,-1\n0,6\n", "x2;x1\n-1;1\n6;0\n", "a,b,class\n1,-1,p\n0,6,q\n"])
def test_classifying_a_table_with_or_without_labels(command, tmp_path, content):
    (tmp_path / "other.csv").write_text(content)
    answers = json.loads(
        command("classify", example_path("exercise-a"), "--table", tmp_path / "other.csv", "--json")[1]
    )
    assert [(answer["point"], answer["class"]) for answer in answers] == [([1, -1], "ω1"), ([0, 6], "ω2")]


def test_the_probe_gives_the_reason_the_distance_and_the_foot():
    words = render(probe.explain(A.by_hand, fractions([2, 5]), 1), Style())
    assert "g₂ = (−10)·1 + 1·2 + 2·5 = 2" in words and "ω₁ and ω₂ both claim it." in words
    assert (
        "= 0.8944" in words and "xₚ = x − r·w/‖w‖ = (1.6, 4.2)" in words and "negative side: w₀/‖w‖ = −4.4721" in words
    )
    assert "Votes: g₁₂ for ω₂, g₁₃ for ω₁, g₂₃ for ω₃." in render(
        probe.explain(typed(scheme="one-vs-one"), fractions([0, 6]), 0), Style()
    )
    assert "H₁₂ has the normal w₁ − w₂ = (9, −3)" in render(
        probe.explain(typed(scheme="linear-machine"), fractions([1, 3]), 0), Style()
    )


def assert_drawn_as_decided(shape):
    places = np.random.default_rng(0).uniform(0, 1, (400, 2))
    drawn, covers = np.full(400, shape.ground), np.zeros(400, int)
    for corners, verdict in shape.cells:
        (dx, dy), (x, y) = (np.roll(corners, -1, axis=0) - corners).T[:, :, None], (places[:, None] - corners).T
        inside = (dx * y - dy * x > -1e-12).all(axis=0)
        drawn[inside], covers = verdict, covers + inside * (verdict >= 0)
    assert covers.max() <= 1  # the share that is undecided relies on it
    assert drawn.tolist() == shape.classifier.verdicts(BOX.from_unit(places)).tolist()


@pytest.mark.parametrize("classes", [3, 7])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "settings", [*({"scheme": name} for name in SCHEMES), {"scheme": "one-vs-one", "decision": "votes"}]
)
def test_cells_and_rasters_hold_the_verdicts(settings, seed, classes):
    base = document(*blobs(14, classes), **settings)
    weights = fractions(np.random.default_rng(seed).integers(-3, 4, base.start.shape) * (5, 1, 1))
    shape = Arrangement(classifier := Classifier(base.terms, base.scheme, weights), PLANE, BOX)
    assert_drawn_as_decided(shape)
    u, v = np.meshgrid((np.arange(314) + 0.5) / 314, np.linspace(0, 1, 24)[1:-1])
    decided = classifier.verdicts(BOX.from_unit(np.column_stack([u.ravel(), v.ravel()])))
    assert (shape.raster(314, 24)[1:-1].ravel() == decided).all()
    assert shape.undecided_share() == pytest.approx((decided < 0).mean(), abs=0.04)


@pytest.mark.parametrize("reading", ["error", "positive", "negative"])
@pytest.mark.parametrize("scheme", ["one-vs-rest", "one-vs-one"])
def test_cells_hold_the_verdicts_when_some_discriminants_are_zero(scheme, reading):
    base, random = document(*blobs(8, 4), scheme=scheme, on_boundary=reading), np.random.default_rng(0)
    for _ in range(30):
        weights = random.integers(-3, 4, base.start.shape) * (random.random((len(base.start), 1)) < 0.6)
        assert_drawn_as_decided(Arrangement(Classifier(base.terms, base.scheme, fractions(weights)), PLANE, BOX))


@pytest.mark.parametrize("seed", range(4))
def test_a_machine_has_the_same_boundaries_on_a_grid_as_with_straight_lines(seed):
    base = document(*blobs(14, 7))
    classifier = Classifier(base.terms, base.scheme, np.random.default_rng(seed).normal(0, (5, 1, 1), (7, 3)))
    lengths = [
        {surface.symbol: np.hypot(*np.diff(line, axis=0).T).sum() for surface, line in shape.boundaries()}
        for shape in (Arrangement(classifier, PLANE, BOX), Field(classifier, PLANE, BOX, 400, 400))
    ]
    assert all(abs(lengths[0].get(name, 0) - lengths[1].get(name, 0)) < 0.05 for name in {*lengths[0], *lengths[1]})


def test_forty_regions_that_meet_in_a_point_have_forty_sides():
    base, turns = document(*blobs(80, 40)), np.arange(40) * np.pi / 20
    weights = np.column_stack([np.zeros(40), np.cos(turns), np.sin(turns)])
    shape = Arrangement(Classifier(base.terms, base.scheme, weights), PLANE, BOX)
    assert_drawn_as_decided(shape)
    assert [(s.minus - s.plus) % 38 for s, _ in shape.boundaries()] == [1] * 40
    for surface, ends in shape.boundaries():
        (dx, dy), normal = (ends[1] - ends[0]) * BOX.size, weights[surface.plus, 1:] - weights[surface.minus, 1:]
        assert np.abs(BOX.from_unit(ends)).sum(axis=1).min() < 1e-9 and normal @ (-dy, dx) > 0


@pytest.mark.parametrize(
    ("formulas", "scheme", "lines", "undecided", "words"),
    [
        (["x1 - 5"], "two-class", 1, 0, ""),
        (["0"], "two-class", 0, 1, "g is 0 everywhere"),
        (["3"], "two-class", 0, 0, "w = 0"),
        (["0.1x1 + 0.3x2", "0.3x1 + 0.9x2 - 1", "-1"], "one-vs-rest", 2, None, "No boundary for g₃"),
        (["x2", "-2x2", "x2 - 99"], "one-vs-rest", 2, 0, "g₁ and g₂ coincide"),
        (["0.3x1 + 0.6x2 + 0.9", "3(0.1x1 + 0.2x2 + 0.3)", "-99"], "linear-machine", 0, 1, "H₁₂ the scores tie"),
    ],
)
def test_degenerate_discriminants_draw_rightly_or_say_what_they_are(formulas, scheme, lines, undecided, words):
    classifier = typed(*formulas, scheme=scheme)
    shape = Arrangement(classifier, PLANE, BOX)
    assert len(shape.boundaries()) == lines
    assert_drawn_as_decided(shape)
    assert undecided is None or shape.undecided_share() == pytest.approx(undecided)
    assert words in " ".join(inline(line, Style()) for line in without_boundary(classifier))


def test_the_parts_of_a_boundary_that_separate_nothing():
    shape = Arrangement(typed(scheme="linear-machine"), PLANE, BOX)
    _, line = shape.boundaries(whole=True)[2]
    (part,) = separating(shape, line)
    np.testing.assert_allclose(sorted(BOX.from_unit(part[[0, -1]]).tolist()), [[-4, 0], [0, 0]], atol=1e-6)


def test_weights_set_by_hand_outlive_schemes_training_and_saving():
    current = edits.add_points(edits.add_points(A, np.array([[1.0, 1.0]]), 0), np.array([[0.0, 6.0]]), 1)
    for scheme in ("two-class", "one-vs-one", "two-class"):
        current = by_hand.show_trained(edits.set_settings(current, {"scheme": scheme}))
        current = experiment.read(experiment.write(Opened(current)).encode()).document
    assert not current.is_by_hand
    assert (
        by_hand.show(edits.set_settings(current, {"scheme": "linear-machine"}), None).discriminants == A.discriminants
    )


def test_weights_set_by_hand_follow_their_classes_and_terms():
    assert edits.remove_class(A, 1).discriminants == A.discriminants[::2]
    assert edits.add_class(A).discriminants == (*A.discriminants, (0, 0, 0))
    curved = by_hand.type_in(A, None, 1, "x2 - x1^2")
    assert curved.discriminants[:2] == ((-10, 10, -1, 0), (0, 0, 1, -1))
    assert by_hand.type_in(Document.empty(), None, 0, "1/2, -1, 3").discriminants == ((Fraction(1, 2), -1, 3),)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("x1^2 + x2^2 - 4", "a circle"),
        ("4 - (x1 - 1)^2 - 3x2^2 + x1x2", "an ellipse"),
        ("x1x2 - 1", "a hyperbola"),
        ("x1^2 + x2^2 + 1", "empty"),
        ("(x1 - 0.1)^2 + (x2 - 0.3)^2", "a point"),
        ("x1^2 - x2^2", "two crossing lines"),
        ("x1^2 - x2", "a parabola"),
        ("(0.1x1 + 0.3x2)^2 - 1", "two parallel lines"),
        ("x1^2 + 1", "empty"),
        ("(0.1x1 + 0.3x2 - 0.7)^2", "a double line"),
        ("x1 - x2", "one line"),
        ("2", "no boundary"),
        ("x1^2 + x2^2 + x3^2 - 1", "a hypersphere"),
        ("x1^2 + 2x2^2 + x3^2 - 1", "a hyperellipsoid"),
        ("x1^2 + x2^2 - x3^2 - 1", "a hyperhyperboloid"),
    ],
)
@pytest.mark.parametrize("kind", [object, float])
def test_quadrics_are_named(text, name, kind):
    terms = Terms.of("quadratic", 3 if "x3" in text else 2)
    for sign in (1, -1):
        found = Quadric.of(sign * np.array(terms.weights_of(read_formula(text)), kind), terms)
        assert found.name == name and name in render(quadric.explain(found, "g"), Style())


def test_a_quadrics_matrices_and_why_they_may_be_undefined():
    terms = Terms.of("quadratic", 2)

    def words(text):
        found = Quadric.of(np.array(terms.weights_of(read_formula(text))), terms)
        return " ".join(inline(block.parts, Style()) for block in quadric.explain(found, "g"))

    assert all(part in words("(x1 - 1)^2 + x2^2 - 4") for part in ("= (1, 0)", "[0.0625 0; 0 0.0625]", "are (2, 2)"))
    assert "W is singular" in words("x1^2 - x2") and "denominator is 0" in words("x1x2")


def test_the_solution_region_and_the_cone():
    assert area(feasible_polygon(np.array([[0, 1, 0], [0, -1, 1.0]]))) == pytest.approx(0.5)
    assert area(feasible_polygon(np.array([[-0.5, 1, 0], [0, -1, 1.0]]))) == pytest.approx(0.125)
    assert not len(feasible_polygon(np.array([[0, 1, 0], [0, -1.0, 0]])))
    rows = trained(*B).runs[0].problem.samples(False)
    faces = feasible_solid(np.column_stack([np.zeros(4), rows]))
    assert sum(made for _, made in faces) == 4 and (np.vstack([face for face, _ in faces]) @ rows.T > -1e-8).all()


def test_the_criteria_and_their_slopes():
    criteria, a = Criteria(trained(*B).runs[0].problem), np.array([[1.0, 1, -1]])
    assert [criteria.value(name, a) for name in NAMES] == pytest.approx([3, 3, (1 / 6 + 16 / 11 + 1 / 14) / 2, 22])
    for data in (B, THREE):
        criteria = Criteria(trained(*data).runs[0].problem)
        a = np.random.default_rng(0).normal(size=criteria.problem.start.shape)
        nudges = 1e-6 * np.eye(a.size).reshape(-1, *a.shape)
        for name in NAMES[1:]:
            slope = [(criteria.value(name, a - d) - criteria.value(name, a + d)) / 2e-6 for d in nudges]
            np.testing.assert_allclose(criteria.descent(name, a), slope, atol=1e-4)


@pytest.mark.parametrize("data", [B, blobs(60, spread=3)])
def test_a_course_agrees_with_the_timeline(data):
    training = trained(*data, method="single", rate=0.1)
    tracing = trace(training, 0)
    with pytest.raises(StopIteration) as end:
        while True:
            next(tracing)
    course = end.value.value
    assert course.steps[-1] == training.steps
    for step, weights, errors in list(zip(course.steps.tolist(), course.weights, course.errors, strict=True))[::7]:
        assert (weights.tolist(), errors) == (
            training.at(step).classifier.floats[0].tolist(),
            training.at(step).tally.training_errors,
        )


def test_along_w_the_first_coordinate_is_the_distance():
    points, w = blobs(50, features=4)[0], np.array([1.0, -2, 0, 2])
    plane = AlongW.of(points, w, 1.5)
    np.testing.assert_allclose(plane.places(points)[:, 0], (points @ w + 1.5) / 3)
    np.testing.assert_allclose(plane.places(plane.points(np.array([[1.0, 2.0]]))), [[1, 2]])


@pytest.mark.parametrize("shape", SHAPES)
def test_generated_points_follow_their_seed(shape):
    first, again, other = (generate(shape, 31, 0.3, seed, 3).data for seed in (1, 1, 2))
    assert first.points.tolist() == again.points.tolist() != other.points.tolist()
    assert first.counts.tolist() == [11, 10, 10] and np.array_equal(first.points, first.points.round(2))


def test_features_come_and_go_and_the_terms_follow():
    wider = edits.add_feature(document(*B, terms=["x1", "x2", "-1"], start=[1, 2, 3]))
    assert wider.data.points[0].tolist() == [1, 2, 0] and wider.start.tolist() == [[1, 2, 0, 3]]
    narrow = edits.drop_feature(edits.drop_feature(wider))
    assert narrow.data.features == ("x1",) and list(narrow.data.others) == ["x2"]


def test_classes_that_tie_each_have_their_edges():
    base, weights = document(*blobs(80, 40)), np.zeros((40, 3))
    weights[7], weights[20] = (-1, 1, 0), (-1, -1, 0)
    shape = Arrangement(Classifier(base.terms, base.scheme, weights), PLANE, BOX)
    assert_drawn_as_decided(shape)
    pairs = {frozenset((surface.plus, surface.minus)) for surface, _ in shape.boundaries()}
    assert pairs == {frozenset((tied, other)) for tied in set(range(40)) - {7, 20} for other in (7, 20)}


def test_the_lead_of_the_highest_score():
    base = document(*blobs(14, 7))
    field = Field(Classifier(base.terms, base.scheme, np.random.default_rng(0).normal(size=(7, 3))), PLANE, BOX, 9, 8)
    second, first = np.sort(field.scores, axis=0)[-2:]
    assert (field.lead() == first - second).all()


def test_lines_that_cross_through_a_rounded_centre_are_not_a_hyperbola():
    assert Quadric.of(0.1 * np.array([0, -1, -1, -1, -1, 0]), Terms.of("quadratic", 2)).name == "two crossing lines"
