"""Faults that users of similar tools have met, and degenerate states that coursework reaches.

Those tested elsewhere: colours that depend on labels (test_canvas), clearing during playback (test_timeline), an empty
document that does not reopen and labels that shift (test_files), an unmarked slice (test_views), and weights shown
that are not those drawn (test_random_user).
"""

import csv

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from samples import THREE, B, blobs
from user import row_of

from linsep.core import edits
from linsep.core.data import MOST_CLASSES
from linsep.core.examples import example_path
from linsep.core.explain.plain import inline
from linsep.core.schemes import SCHEMES
from linsep.gui.panels.side import FIGURES
from linsep.gui.theme import DARK, LIGHT


def captions(user):
    return " ".join(inline(words, user.store.style) for words in user.canvas.captions())


def exported(user, what, path):
    user.do(f"export_{what}")
    user.choose_file(path)
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_no_two_classes_share_a_colour(theme):
    assert len({theme.of_class(style).name() for style in range(MOST_CLASSES)}) == MOST_CLASSES


@pytest.mark.parametrize(("ties", "verdict"), [("error", "boundary"), ("lowest", "ω₁"), ("highest", "ω₂")])
def test_picture_probe_and_table_agree_at_a_tie(open_window, ties, verdict):
    user = open_window([[2, 2], [1, -1], [-3, -3]], ["ω1", "ω2", "ω3"], ties=ties)
    for field, text in zip(user.window.controls.discriminants.fields, ["0.3x1", "3(0.1x1)", "-9"], strict=False):
        user.type(field, text)
    user.do("view_probe")
    user.type(user.window.side.view.field, "2, 2")
    user.tab("Points")
    assert user.window.side.view.sheet.text().startswith(f"x = (2, 2): {verdict}")
    assert row_of(user.window.tables.points.grid, 0)[-1].startswith(verdict)
    ground = {"boundary": user.store.theme.card, "ω₁": user.tint(0), "ω₂": user.tint(1)}[verdict]
    assert user.colours((-1.4, 1.4))[0] == ground


def test_nothing_is_rescaled_unasked(open_window):
    user = open_window([[100, 2000], [300, 1000]], ["a", "b"], method="single")
    user.keys("Home", ".")
    assert user.weights == [[1, 100, 2000]]


def test_an_empty_last_class_takes_no_part_under_any_scheme(open_window):
    user = open_window(*THREE)
    user.do("add_class")
    for scheme, count in zip(SCHEMES.values(), (1, 3, 3, 3), strict=True):
        user.press(scheme.label)
        user.tab("Results")
        assert len(user.weights) == count and user.store.tally.training_errors == 0


def test_the_same_column_for_both_axes_swaps_them(open_window):
    user = open_window(example_path("iris-all"))
    across, up = user.store.slice.axes
    user.window.slicer.axes[0].activated.emit(up)
    assert user.store.slice.axes == (up, across)


def test_clear_takes_the_points_outside_the_view_too(user):
    user.drag(QPoint(30, 100), QPoint(500, 100))
    assert not user.canvas.shows_all
    user.do("clear")
    assert user.points == []


def test_an_export_after_a_reset_is_of_the_start_and_holds_names(open_window, tmp_path):
    user = open_window(B[0], ["cat", "cat", "dog", "dog"])
    assert [row["predicted"] for row in exported(user, "predictions", tmp_path / "end.csv")] == [
        "cat",
        "cat",
        "dog",
        "dog",
    ]
    user.keys("Home")
    assert {(row["g"], row["status"]) for row in exported(user, "predictions", tmp_path / "start.csv")} == {
        ("0", "boundary")
    }


def test_divergence_is_said_in_words_and_never_as_nan(open_window):
    user = open_window(*blobs(60, spread=2), rule="mse", method="batch", rate=50)
    window = user.window
    shown = [
        window.transport.outcome.text(),
        window.this_step.sheet.text(),
        window.controls.discriminants.fields[0].text(),
    ]
    assert shown[0].startswith("Diverged") and not any(word in " ".join(shown).lower() for word in ("nan", "inf"))


def test_w_looks_perpendicular_or_the_canvas_says_why_not(open_window):
    user = open_window(*B)
    user.window.resize(1500, 700)
    user.settle()
    assert user.canvas.view.scale[0] == pytest.approx(-user.canvas.view.scale[1], rel=0.01)
    assert "different scales" in captions(open_window(np.array(B[0]) * (1, 1000), B[1], rule="mse"))


@pytest.mark.parametrize(
    ("data", "formulas", "words"),
    [
        (B, ["3"], "w = 0"),
        (B, ["x1 - 2.5"], ""),
        (B, ["0"], "0 everywhere"),
        (THREE, ["0.1x1 + 0.3x2", "0.3x1 + 0.9x2 - 1", "x1 + 3x2 + 2"], ""),
        (([[0, 0], [2, 1], [3, 0]], ["a", "b", "b"]), [], ""),
        (([[1, 1], [1, 1], [0, 2]], ["a", "b", "a"]), [], ""),
    ],
    ids=["no line", "vertical", "zero", "parallel", "a class of one", "one point in two classes"],
)
def test_degenerate_states_are_drawn_by_every_view(open_window, data, formulas, words):
    user = open_window(*data)
    for field, text in zip(user.window.controls.discriminants.fields, formulas, strict=False):
        user.type(field, text)
    assert words in captions(user)
    for view in FIGURES:
        user.do(f"view_{view}")
        assert not user.window.grab().isNull()
    user.settle()
    assert ("the same point" in user.window.controls.badge.sheet.text()) == (data[0][0] == data[0][1])


def test_one_class_alone_is_asked_for_a_second_and_never_called_separable(open_window):
    user = open_window(*B)
    user.store.edit(edits.relabel, [2, 3], 0)
    user.settle()
    assert "needs a second class" in user.window.transport.outcome.text()
    assert "needs two classes" in user.window.controls.badge.sheet.text()
