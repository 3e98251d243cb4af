import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from samples import XOR, B, blobs
from user import LEFT, PLAIN, SHIFT

import linsep
from linsep.core.examples import example_path
from linsep.gui.theme import mix


def test_it_opens_on_an_example_with_a_hint_and_the_canvas_has_half_the_width(user):
    assert len(user.points) == 8 and "Space" in user.store.notice and not user.dialog
    assert user.window.size().toTuple() == (1280, 720) and user.canvas.width() > 640


def test_clicks_place_round_points_of_the_chosen_class_and_retrain(user):
    user.do("new")
    for key, place in zip("1122", B[0], strict=True):
        user.keys(key)
        user.click(user.at(place) + QPoint(1, -1))
    user.settle()
    assert (user.points, user.store.document.data.labels.tolist()) == (B[0], [0, 0, 1, 1])
    assert user.weights == [[15, -5, -2]]


def test_a_drag_retrains_as_it_goes_is_one_undo_and_leaves_the_view_alone(open_window):
    user = open_window(*B, rule="mse")
    box = user.canvas.view.box
    user.drag((3, 1), (4, 2), release=False)
    moved = [[1, 2], [2, 0], [4, 2], [2, 3]]
    assert user.weights == linsep.train(moved, B[1], rule="mse").exact_weights.tolist()
    QTest.mouseRelease(user.canvas.viewport(), LEFT, PLAIN, user.at((4, 2)))
    user.keys("Ctrl+Z")
    assert user.points == B[0] and not user.store.history.can_undo
    user.keys("Ctrl+Shift+Z")
    assert user.points == moved and user.canvas.view.box == box


@pytest.mark.parametrize(("classes", "terms"), [(2, "linear"), (3, "quadratic")], ids=["few weights", "many"])
def test_a_run_too_long_for_a_frame_is_provisional_until_the_hand_rests(open_window, classes, terms):
    points, labels = blobs(60, classes, spread=3)
    settings = {"rule": "ho-kashyap", "rate": 1e-5, "max_steps": 2000, "terms": terms}
    (user := open_window(points, labels, patient=False, **settings)).settle()
    user.drag(points[-1], (0, 0), release=False)
    assert user.store.is_provisional and user.store.dragging_points
    user.settle()
    assert user.store.classifier.floats.tolist() == linsep.train(user.points, labels, **settings).weights.tolist()
    assert not user.store.is_provisional and user.store.frame.step == 2000


def test_escape_abandons_a_drag(open_window):
    user = open_window(*B)
    user.drag((3, 1), (4, 2), release=False)
    user.keys("Esc")
    QTest.mouseRelease(user.canvas.viewport(), LEFT, PLAIN, user.at((4, 2)))
    assert user.points == B[0] and not user.store.modified


def test_select_move_nudge_relabel_and_delete(open_window):
    user = open_window(*B)
    user.drag((1.5, 3.5), (3.5, 0.5), SHIFT)
    user.drag((3, 1), (3.1, 1.2))
    assert user.points[2:] == [[3.1, 1.2], [2.1, 3.2]]
    user.keys("Left")
    assert user.points[2:] == [[3, 1.2], [2, 3.2]]
    user.click((3, 1.2))
    user.pick(user.context_menu(user.canvas.viewport(), user.at((3, 1.2))), "Relabel as ω₁")
    assert user.store.document.data.labels.tolist() == [0, 0, 0, 1]
    user.click((1, 2), SHIFT)
    user.keys("Delete")
    assert user.points == [[2, 0], [2, 3.2]]


def test_pan_zoom_and_fit(open_window):
    user = open_window(*B)
    fitted, grabbed = user.canvas.view.box, user.at((0, 0))
    user.drag(grabbed, grabbed + QPoint(60, -30))
    assert user.at((0, 0)) == grabbed + QPoint(60, -30) and user.points == B[0]
    at = QPointF(user.at((1, 2)))
    wheel = QWheelEvent(
        at, at, QPoint(), QPoint(0, 240), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(user.canvas.viewport(), wheel)
    view = user.canvas.view
    assert (view.point(np.array([1, 2])) - at).manhattanLength() < 2 and view.box.size[0] < 0.8 * fitted.size[0]
    assert view.scale[0] == pytest.approx(-view.scale[1])
    user.keys("F")
    assert user.canvas.view.box.corner == pytest.approx(fitted.corner)


def test_regions_have_their_class_tint_and_undecided_ones_a_pattern(open_window):
    user = open_window(example_path("three-classes"))
    theme = user.store.theme
    assert [user.colours(place)[0] for place in ((-1.3, 4.3), (-6.5, -2.5), (6.5, 0.5))] == [
        user.tint(k) for k in range(3)
    ]
    ambiguous, unclaimed = user.colours((6.5, 2.5)), user.colours((0.3, 0.3))
    assert ambiguous[0] == mix(theme.card, theme.ambiguous, 0.09).name() and len(ambiguous) > 1
    assert unclaimed[0] == theme.card and len(unclaimed) > 1


@pytest.mark.parametrize("labels", [[99, 99, 100, 100], [1, 1, -1, -1], ["<=50K", "<=50K", "R&D", "R&D"]])
def test_colours_do_not_depend_on_the_labels(open_window, labels):
    user = open_window(B[0], labels, rule="mse")
    assert [user.colours(place)[0] for place in ((0.5, 0.5), (3.5, 3.2))] == [user.tint(0), user.tint(1)]
    assert user.tint(0) != user.tint(1)


@pytest.mark.parametrize("terms", ["linear", "quadratic"])
@pytest.mark.parametrize("scheme", ["two-class", "one-vs-rest", "one-vs-one", "linear-machine"])
def test_the_picture_agrees_with_the_verdict(open_window, scheme, terms):
    user = open_window(*blobs(20, 4, spread=2), scheme=scheme, terms=terms, rule="mse")
    image, view, classifier = user.canvas.grab().toImage(), user.canvas.view, user.store.classifier
    tints, checked = {user.tint(label): label for label in range(4)}, 0
    for x, y in np.random.default_rng(0).integers(4, (view.width - 4, view.height - 4), (400, 2)).tolist():
        around = np.array([view.place(QPointF(x + dx, y + dy)) for dx in (-4, 4) for dy in (-4, 4)])
        verdicts, colour = set(classifier.verdicts(around).tolist()), image.pixelColor(x, y).name()
        if len(verdicts) == 1 and colour in tints:
            checked += 1
            assert verdicts == {tints[colour]}
    assert checked > 80


def test_errors_are_ringed_and_the_sample_in_use_has_a_halo(user):
    user.keys("Home", ".", ".", ".", ".")
    assert user.store.theme.bad in user.colours((1, 3), 12)
    assert user.store.theme.bad not in user.colours((-2, 0), 12)
    assert user.colours(user.at((3, 1)) + QPoint(8, 9), 1)[0] != user.tint(1)
    assert user.colours(user.at((2, -1)) + QPoint(8, 9), 1)[0] == user.tint(1)


def test_the_witness_and_the_margin_band_are_drawn(open_window):
    user = open_window(*XOR, rule="mse")
    user.settle()
    assert user.colours((0.3, 0.3), 3) != [user.store.theme.card] == user.colours((0.3, 0.5), 3)
    user = open_window(*B, rule="max-margin")
    assert user.colours((2.25, 0.3), 1)[0] != user.tint(0) == user.colours((0.7, 0.3), 1)[0]


@pytest.mark.parametrize("count", [300, 20_000])
def test_many_points_can_be_seen_and_dragged(open_window, count):
    points, labels = blobs(count, spread=0.5)
    points[-1] = 0, 3
    user = open_window(points, labels, rule="mse")
    assert user.store.theme.of_class(1).name() in user.colours((0, 3), 3)
    user.drag((0, 3), (-2, 3))
    assert user.points[-1] == [-2, 3]


def test_a_thousand_redraws(open_window):
    user = open_window(*XOR, method="single", max_steps=1000)
    user.settle()
    for step in range(1000):
        user.store.seek(step)
        user.canvas.viewport().repaint()
    assert user.store.frame.step == 999


def test_classes_are_added_renamed_and_removed(open_window):
    user = open_window(*B)
    user.press("+ Class")
    user.click((0, 0))
    assert user.store.settings.scheme == "linear-machine"
    chips = user.window.chips
    QTest.mouseDClick(chips.chips[2], LEFT)
    assert "Another class" in user.type(chips.name, "ω1").reason.text()
    user.type(chips.name, "R&D")
    assert chips.chips[2].text() == "R&&D  ·  1" and not chips.name.isVisible()
    user.pick(user.context_menu(chips.chips[0], QPoint(9, 9)), "Remove")
    assert user.store.document.data.classes == ("ω2", "R&D") and len(user.points) == 3
    user.keys(*["Ctrl+Z"] * 4)
    assert user.points == B[0] and not user.store.modified
