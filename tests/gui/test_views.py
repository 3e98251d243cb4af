from time import sleep

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from samples import THREE, XOR, B, blobs
from user import LEFT

from linsep.core.examples import example_path
from linsep.core.training import Training
from linsep.gui.panels.side import FIGURES, VIEWS


def shown(user, name):
    user.do(f"view_{name}")
    user.settle()
    return user.window.side.view


@pytest.mark.parametrize("name", [name for name in FIGURES if name != "comparison"])
def test_every_view_follows_the_timeline_and_can_take_the_main_place(open_window, name):
    terms = {"quadric": "quadratic"}.get(name, "linear")
    user = open_window(*THREE, scheme="one-vs-one", method="single", terms=terms)
    user.keys("P")
    view = shown(user, name)
    at_the_end = view.grab().toImage()
    user.keys("Home")
    assert view.grab().toImage() != at_the_end
    user.keys("M")
    user.settle()
    assert (view.width() > user.canvas.width()) is not view.wide


@pytest.mark.parametrize(
    "data", [(), ([1, 2], ["a", "b"]), XOR, blobs(30, 3, features=3), blobs(40, 12, features=5), ([[0, 0]] * 2, [1, 2])]
)
def test_every_view_draws_or_says_why_not(open_window, data):
    user = open_window(*data, max_steps=20) if data else open_window()
    if not data:
        user.do("new")
    for name in VIEWS:
        view = shown(user, name)
        user.window.grab()
        assert view.caption.text() or view.sheet.text()


def test_dragging_a_moves_the_boundary_and_pointing_lights_a_constraint(open_window):
    user = open_window(example_path("two-weights"))
    user.keys("Home")
    plot = shown(user, "weights").plot
    inside, outside = (QColor(user.colours(place, plot=plot)[0]) for place in ((0.3, 2), (2.5, -0.4)))
    assert inside.green() > inside.red() and outside.name() == user.store.theme.card
    unlit = plot.grab().toImage()
    QTest.mouseMove(user.canvas.viewport(), user.at((3, 1)))
    assert plot.subject.sample == 4 and plot.grab().toImage() != unlit
    user.drag((-2, -1), (0, 2), plot=plot)
    assert user.weights == [[0, 2]] and user.store.document.is_by_hand and user.store.tally.training_errors == 0


def test_an_empty_solution_region_says_why(open_window):
    user = open_window(*XOR)
    assert "empty. The segment between rows 1 and 2 crosses" in shown(user, "weights").caption.text()


def test_three_weights_are_orbited_or_sliced(open_window):
    user = open_window(*B)
    view = shown(user, "weights")
    user.pick(user.menu_of(view.pair.button), "All three")
    yaw = view.plot.camera.yaw
    user.drag(QPoint(20, 20), QPoint(80, 20), plot=view.plot)
    assert view.plot.camera.yaw == pytest.approx(yaw - 0.5)
    user.pick(user.menu_of(view.pair.button), "w₀ across")
    assert view.pair.button.text() == "w₀, w₂"
    assert "A slice through a" in view.caption.text() and view.plot.axes == [0, 2]


def test_negating_brings_every_sample_to_one_side(open_window):
    user = open_window(example_path("two-weights"))
    view, orange = shown(user, "normalisation"), user.store.theme.of_class(1).name()
    assert orange in user.colours((1, -2), plot=view.plot)
    user.press("Negate")
    user.qtbot.waitUntil(lambda: view.morph.share == 1)
    assert orange in user.colours((-1, 2), plot=view.plot) and orange not in user.colours((1, -2), plot=view.plot)


def test_a_click_on_the_criterion_seeks(user):
    view = shown(user, "criterion")
    user.press("Log scale")
    user.click(QPoint((view.chart.width() + 38) // 2, 60), plot=view.chart)
    assert user.store.frame.step == 12 and view.chart.course.errors.tolist() == [8, 3, 1, 1, 0, 0]


def test_a_hidden_view_does_no_work(user, monkeypatch):
    view = shown(user, "criteria")
    shown(user, "probe")
    monkeypatch.setattr(view, "refresh", pytest.fail)
    user.keys("Home", ".")
    user.click((4, 3))
    user.settle()
    assert view.plots[0].subject.problem is not user.store.trainer.training.runs[0].problem


def test_xor_is_solved_by_ticking_a_product_which_lifts_it_to_a_saddle(open_window):
    user = open_window(*XOR)
    user.press("More", user.window.controls.features)
    user.press("x₁x₂")
    lifting = shown(user, "lifted").plot.lifting
    assert user.store.tally.training_errors == 0 and lifting.columns == [1, 2, 3]
    sides = np.sign(lifting.cut[0] + lifting.lifted(user.store.document.data.points) @ lifting.cut[1:])
    assert sides.tolist() == [1, 1, -1, -1]
    user.press("Cubic")
    assert "10 weights" in user.window.controls.features.lifting.text()


def test_nothing_is_painted_where_a_term_is_undefined(open_window):
    user = open_window(*B, rule="mse")
    user.press("More", user.window.controls.features)
    user.type("terms", "1, log(x1), x2")
    assert [user.colours(place)[0] for place in ((-0.5, 1.5), (0.5, 0.5))] == [user.store.theme.card, user.tint(0)]
    user.type("terms", "1, log(x2)")
    assert "row 2" in user.window.transport.outcome.text() and not user.dialog


def test_a_small_curved_region_appears_at_rest(user):
    user.do("new")
    user.type(user.window.controls.discriminants.fields[0], "(x1 - 1.52)^2 + (x2 - 2.47)^2 - 0.002")
    user.canvas.grab()
    user.settle()
    assert len(user.colours((1.52, 2.47), 2)) > 3


def test_one_feature_is_a_number_line(open_window):
    user = open_window(example_path("parabola"))
    user.click((2, 0.5))
    user.drag((-2, 0), (-2.5, 0.6))
    assert user.points[0] == [-2.5] and user.points[-1] == [2]
    user.settle()
    assert [user.colours((x, -1.3))[0] for x in (-1.7, 0.2, 2.2)] == [user.tint(0), user.tint(1), user.tint(0)]


def test_more_features_are_a_slice_whose_rings_follow_the_true_verdict(open_window):
    user = open_window([[0, 0, 0], [1, 1, 0], [0, 0.5, 4], [1, 0.5, 4]], B[1], rule="mse")
    slicer = user.window.slicer
    assert any("slice" in str(caption) for caption in user.canvas.captions())
    tints = []
    for key in ("PgDown", "PgUp"):
        slicer.sliders[0].setFocus()
        user.keys(*[key] * 20)
        tints.append(user.colours((0.7, 0.1))[0])
        assert user.store.theme.bad not in user.colours((0, 0), 13)
    assert tints == [user.tint(0), user.tint(1)]
    user.drag((1, 1), (0.8, 1))
    user.click((0.4, 0.8))
    assert (user.points[1], user.points[-1]) == ([0.8, 1, 0], [0.4, 0.8, 4])
    user.choose(slicer.axes[1], "x₃")
    assert user.store.plane.axes == (0, 2) and user.canvas.view.box.top > 4
    user.press("Along w")
    assert user.store.plane.places(user.store.document.data.points)[0, 0] == pytest.approx(
        user.store.hyperplane.distance(np.zeros(3))
    )


def test_a_new_document_can_have_three_features(user):
    user.do("new")
    user.do("add_feature")
    user.tab("Points")
    user.type(user.window.tables.points.adder, "(1, 2, 3), (4, 5, 6)")
    assert user.points == [[1, 2, 3], [4, 5, 6]]


def test_the_brush_and_the_eraser_are_one_undo_a_stroke(open_window):
    user = open_window(*B)
    user.press("Brush")
    user.drag((-1, 0), (0, 0))
    sprayed = user.points
    assert len(sprayed) > 7 and all(-1.4 < x < 0.4 and abs(y) < 0.4 for x, y in sprayed[4:])
    user.keys("E")
    QTest.mouseClick(user.canvas.viewport(), LEFT, pos=user.at((3, 1.1)))
    assert [3, 1] not in user.points and len(user.points) == len(sprayed) - 1
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert user.points == B[0]


def test_points_are_generated(user):
    user.do("generate")
    user.choose(user.dialog.fields["Shape"], "Moons")
    user.dialog.fields["Points"].setText("many")
    user.press("OK", user.dialog)
    assert "Points: “many”" in user.dialog.reason.text()
    user.dialog.fields["Points"].setText("50")
    user.answer("OK")
    assert len(user.points) == 50


def test_a_crowd_is_lifted_although_none_of_it_lies_behind_the_plane(open_window):
    user = open_window(*blobs(4000), rule="mse")
    user.type(user.window.controls.discriminants.fields[0], "x1 + 1000")
    assert not shown(user, "lifted").plot.grab().isNull()


def test_a_scheme_that_is_still_training_says_so(open_window, monkeypatch, qtbot):
    user = open_window(*THREE)
    with monkeypatch.context() as patch:
        patch.setattr(Training, "slices", lambda training: iter(lambda: sleep(0.001), True))
        user.do("view_schemes")
        pictures = user.window.side.view.pictures
        qtbot.waitUntil(lambda: {picture.share.text() for picture in pictures} == {"training …"})
    user.store.set(rate=2)
    user.settle()
    assert all(picture.share.text().endswith("% undecided") for picture in pictures)


def test_a_slice_opens_on_features_that_vary(open_window):
    points, labels = blobs(20)
    user = open_window(np.insert(points, [0, 1], 7, axis=1), labels)
    assert user.store.plane.axes == (1, 3)


@pytest.mark.parametrize(("reading", "errors"), [("positive", 0), ("negative", 1)])
def test_the_side_views_read_a_tie_as_the_canvas_does(open_window, reading, errors):
    user = open_window([[0, 0], [1, 0], [0, 1]], list("ABB"), on_boundary=reading, start=[0, -1, -1], method="single")
    user.keys("Home")
    assert shown(user, "criteria").plots[0].reading[0] == errors == user.store.tally.training_errors
    plot = shown(user, "normalisation").plot
    assert plot.subject.wrong(plot.some).sum() == errors


def test_a_quick_stroke_erases_all_that_it_crosses(open_window):
    user = open_window([*([x, 0] for x in range(11)), [5, 3]], ["ω1"] * 11 + ["ω2"])
    user.press("Erase")
    user.drag((0, 0), (10, 0))
    assert user.points == [[5, 3]]
