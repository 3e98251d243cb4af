import json
from fractions import Fraction

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from samples import B, blobs

from linsep.core.examples import example_path
from linsep.core.formats import files
from linsep.core.formats.experiment import Opened
from linsep.core.notation import shown_name
from linsep.gui.views import probe
from linsep.gui.views.handles import Handles
from linsep.gui.views.regions import Regions


def formula(user, place=0):
    return user.window.controls.discriminants.fields[place]


def handles(user):
    return Handles.of(user.store, Regions(user.store.classifier, user.store.plane, user.canvas.view))


def test_typing_makes_it_by_hand_and_training_never_overwrites_it(open_window):
    user = open_window(*B)
    user.type(formula(user), "11 - 4x₁ − 2x₂ = 0")
    assert user.weights == [[11, -4, -2]] and user.store.tally.training_errors == 0
    user.keys("End")
    assert user.weights == [[15, -5, -2]]
    user.press("Linear machine")
    user.press("Two-class")
    user.press("By hand")
    assert user.weights == [[11, -4, -2]]
    user.press("Train from here")
    assert (user.store.frame.step, user.weights, user.store.frame.training.steps) == (0, [[11, -4, -2]], 1)
    while user.store.history.can_undo:
        user.keys("Ctrl+Z")
    assert user.store.document.discriminants is None


def test_a_formula_needs_no_points_and_a_mistake_is_selected(user):
    user.do("new")
    field = user.type(formula(user), "x1 + 2z")
    assert field.selectedText() == "z" and "character 7" in field.reason.text() and not user.store.classifier
    user.type(field, "x1^2 + x2^2 - 4")
    assert [user.colours(place)[0] for place in ((3.5, 3.5), (0.5, -1.2))] == [user.tint(0), user.tint(1)]


def test_a_line_is_shifted_turned_and_scaled(open_window):
    user = open_window(*B, rule="mse")
    user.drag((2.5, 0.5), (3.5, 0))
    assert user.weights == [[Fraction(14, 3), Fraction(-4, 3), Fraction(-2, 3)]] and user.store.document.is_by_hand
    user.type(formula(user), "2 - x1")
    grips = handles(user)
    user.drag(grips.tip, grips.foot + 1.5 * grips.w)
    assert user.weights == [[3, -1.5, 0]]
    pivot = user.canvas.view.snap(handles(user).ends[0])
    user.drag(handles(user).ends[1], (4, 2))
    flat = user.store.hyperplane
    assert flat.distance(pivot) == pytest.approx(0, abs=1e-9) and flat.distance(np.array([4, 2])) == pytest.approx(
        0, abs=0.03
    )
    assert flat.length == pytest.approx(1.5, abs=0.02) and flat.w[0] < 0
    user.keys("Ctrl+Z")
    assert user.weights == [[3, -1.5, 0]]


def test_the_probe_follows_the_pointer_and_is_pinned_by_dragging_or_typing(open_window):
    user = open_window(*B, rule="mse")
    user.do("view_probe")
    view = user.window.side.view
    QTest.mouseMove(user.canvas.viewport(), user.at((1, 1)))
    assert "x = (1, 1): ω₁" in view.sheet.text()
    user.drag(QPoint(*probe.dock(user.canvas.view).astype(int).tolist()), (4, 2))
    QTest.mouseMove(user.canvas.viewport(), user.at((1, 1)))
    assert "x = (4, 2): ω₂" in view.sheet.text() and not user.store.modified
    user.type(view.field, "11/4, 0")
    assert "boundary" in view.sheet.text()
    user.keys("P")
    assert user.store.probe is None


@pytest.mark.parametrize("scheme", ["two-class", "one-vs-rest", "one-vs-one", "linear-machine"])
def test_picture_probe_and_command_agree(open_window, command, tmp_path, scheme):
    user = open_window(*blobs(12, 3, spread=2), scheme=scheme, rule="mse")
    user.do("view_probe")
    user.keys("Home", "End")
    files.save(tmp_path / "same.linsep", Opened(user.store.document))
    image, view, points, said = user.canvas.grab().toImage(), user.canvas.view, [], []
    for x, y in np.random.default_rng(1).integers(40, (view.width - 40, view.height - 50), (60, 2)).tolist():
        QTest.mouseMove(user.canvas.viewport(), QPoint(x, y))
        points.append(user.store.probed)
        said.append(user.window.side.view.sheet.text().splitlines()[0].rpartition(": ")[2])
    flags = [f"--at={x},{y}" for x, y in points]
    answers = json.loads(command("classify", tmp_path / "same.linsep", "--json", *flags)[1])
    assert said == [shown_name(answer["class"] or answer["status"]) for answer in answers]
    tints = {user.tint(label): name for label, name in enumerate(user.store.document.data.classes)}
    seen = [tints.get(image.pixelColor(view.point(point.astype(float)).toPoint()).name()) for point in points]
    assert sum(map(bool, seen)) > 10 and all(
        name in (None, answer["class"]) for name, answer in zip(seen, answers, strict=True)
    )


@pytest.mark.parametrize("name", ["w", "origin", "levels", "whole"])
def test_each_overlay_changes_the_picture(open_window, name):
    user = open_window(example_path("three-classes"))
    before = user.canvas.grab().toImage()
    user.do(f"overlay_{name}")
    assert user.canvas.grab().toImage() != before
    user.do(f"overlay_{name}")
    assert user.canvas.grab().toImage() == before


def test_schemes_are_compared_with_linked_axes(open_window):
    user = open_window(example_path("exercise-a"))
    user.window.grab()
    pictures = user.window.side.view.pictures
    assert user.window.enlarged and pictures[0].undecided > pictures[1].undecided > pictures[2].undecided == 0
    assert [user.colours((2.5, -2.5), plot=picture)[0] for picture in pictures] == [
        user.tint(0),
        user.tint(2),
        user.tint(0),
    ]
    before = pictures[2].view.box.left
    user.drag(QPoint(60, 60), QPoint(100, 60), plot=pictures[0])
    QApplication.processEvents()
    assert pictures[2].view.box.left < before
    assert pictures[2].view.place(QPointF(9, 9)) == pytest.approx(pictures[0].view.place(QPointF(9, 9)), abs=0.2)
