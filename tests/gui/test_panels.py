from fractions import Fraction

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QSlider, QWidget
from samples import THREE, XOR, B, blobs
from user import LEFT, row_of


@pytest.mark.parametrize(("text", "rate"), [("0.1", "1/10"), ("0,1", "1/10"), ("1e-3", "1/1000"), ("1/3", "1/3")])
def test_a_number_field_reads_what_people_type(open_window, text, rate):
    user = open_window(*B)
    user.type("rate", text)
    user.settle()
    assert user.weights == [[Fraction(rate) * weight for weight in (15, -5, -2)]]
    assert QApplication.focusWidget() is user.canvas


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [("rate", "fast", "not a known"), ("start", "1, 2", "need 3 weights"), ("margin", "1, 2, 3, 4", "only to mse")],
)
def test_a_bad_entry_is_marked_in_place_and_changes_nothing(open_window, name, text, words):
    user = open_window(*B)
    field = user.type(name, text)
    assert words in field.reason.text() and field.reason.isVisible() and field.text() == text
    assert not user.store.modified and not user.dialog
    user.keys("Esc")
    assert not field.reason.isVisible()


def test_only_the_fields_that_apply_are_shown(open_window):
    user = open_window(*B)
    user.press("Course conventions")

    def shown():
        return {
            name
            for name in ("rate", "order", "ties", "on_boundary")
            if user.window.findChild(QWidget, name).isVisible()
        }

    assert shown() == {"rate", "on_boundary"}
    user.press("Single-sample")
    user.press("Linear machine")
    assert shown() == {"rate", "order", "ties"}
    user.press("MSE")
    assert shown() == {"ties"}


def test_another_books_conventions_can_be_entered_and_compared_row_by_row(user):
    user.do("new")
    user.tab("Points")
    for key, points in (("1", "(1,2), (2,0)"), ("2", "(3, 1) (2, 3)")):
        user.canvas.setFocus()
        user.keys(key)
        user.type(user.window.tables.points.adder, points)
    user.press("Single-sample")
    user.press("Course conventions")
    conventions = user.window.controls.conventions
    user.choose(conventions.fields.bias, "last")
    user.type("start", "1, 1, 1")
    user.type("order", "repeat")
    user.type("first_sample", "3")
    user.tab("Steps")
    assert conventions.heading.text() == "Course conventions · 3 changed"
    assert [row_of(user.window.tables.steps.grid, row)[1:] for row in range(2)] == [
        ["3", "(−3, −1, −1)", "(1, 1, 1)", "−5", "update", "(−2, 0, 0)"],
        ["3", "(−3, −1, −1)", "(−2, 0, 0)", "6", "correct", "(−2, 0, 0)"],
    ]
    user.press("Back to the defaults")
    assert user.store.document.settings.chosen() == {"method": "single", "start": ((1, 1, 1),)}


def test_margins_by_row_and_a_start_for_each_discriminant(open_window):
    user = open_window(*THREE, scheme="one-vs-rest", rule="mse", method="batch", max_steps=5)
    user.press("Course conventions")
    conventions = user.window.controls.conventions
    user.type(conventions.fields.margins, "1, 2, 3, 4, 5, 6")
    user.type(conventions.fields.starts[1][1], "1, 2, 3")
    user.keys("Home")
    assert user.weights == [[0, 0, 0], [1, 2, 3], [0, 0, 0]] and user.store.settings.margin == (1, 2, 3, 4, 5, 6)


def test_a_tie_offers_the_other_readings(open_window):
    user = open_window(*B, method="single")
    user.keys("Home", ".")
    user.press("Read as the positive class")
    assert user.store.settings.on_boundary == "positive" and user.weights == [[0, 0, 0]]


def test_more_rules_says_why_the_perceptron_has_no_newton(open_window):
    user = open_window(*B)
    user.press("More rules")
    assert "Hessian is zero" in user.window.controls.rules.lacking.text()
    user.press("MSE")
    user.press("Optimal rate")
    user.keys("Home", ".")
    assert "H = 2YᵀY" in user.window.this_step.sheet.text() and "1/54" in user.window.this_step.sheet.text()


def test_the_switch_of_numbers_and_the_slider_for_epsilon(open_window):
    user = open_window(*B, rule="mse")
    step = user.window.this_step
    assert "(11/3, −4/3, −2/3)" in step.sheet.text()
    user.do("numbers_decimals")
    user.do("numbers_2")
    assert "(3.67, −1.33, −0.67)" in step.sheet.text()
    step.sheet.findChild(QSlider).setFocus()
    user.keys(*["Right"] * 4)
    assert "At ε = 0.1," in step.sheet.text()


def test_the_badge_follows_the_data_and_solves_xor(open_window):
    user = open_window(*XOR)
    badge = user.window.controls.badge
    user.settle()
    assert "Not separable" in badge.sheet.text() and "crosses" in badge.sheet.text()
    user.press("Try quadratic", badge)
    user.settle()
    assert "Separable with these terms" in badge.sheet.text() and user.store.tally.training_errors == 0


def test_points_are_edited_in_their_table_with_every_digit(open_window):
    user = open_window(*B, rule="mse")
    user.tab("Points")
    grid = user.window.tables.points.grid
    assert row_of(grid, 2) == ["3", "3", "1", "ω₂", "−1", "ω₂"]
    user.click_cell(grid, 2, 1)
    user.keys(*"3.12345", "Return")
    user.qtbot.waitUntil(lambda: user.points[2] == [3.12345, 1])
    assert user.store.selection.tolist() == [2] and user.store.label == 0
    user.keys("1", "/", "0", "Return")
    user.qtbot.waitUntil(grid.reason.isVisible)
    assert "Row 3" in grid.reason.text() and user.points[2] == [3.12345, 1]


def test_results_count_undecided_points_and_copy_as_inert_text(open_window):
    user = open_window(XOR[0], ["=1+1", "=1+1", "b", "b"], rule="mse")
    user.tab("Results")
    grid = user.window.tables.results.grid
    assert [row_of(grid, grid.rows.count - back)[:4] for back in (3, 2)] == [
        ["True \\ decided", "=1+1", "b", "undecided"],
        ["=1+1", "0", "0", "2"],
    ]
    grid.setFocus()
    user.keys("Ctrl+C")
    assert "'=1+1\t0\t0\t2" in QGuiApplication.clipboard().text()


@pytest.mark.parametrize(
    ("rows", "buttons", "choices", "fields", "after"),
    [
        (
            [("1", "(0,2) (1,2) (2,1)"), ("2", "(-3,1) (-2,-1) (-3,-2)")],
            ["MSE", "Widrow-Hoff"],
            {},
            {"max_steps": "12", "rate": "0.1", "start": "1, 0, 0"},
            ["(1, 0, 0)"] * 3 + ["(0.8, 0.6, −0.2)", "(0.72, 0.76, −0.12)", "(0.752, 0.664, −0.184)"],
        ),
        (
            [("2", "(0,0)"), ("1", "(0,1) (1,0) (1,1)")],
            ["Single-sample"],
            {"Bias": "last, as −1", "At g = 0": "positive class"},
            {"rate": "0.5"},
            ["(0, 0, 0.5)", *["(0, 0.5, 0)"] * 3, *["(0, 0.5, 0.5)"] * 2],
        ),
        ([("1", "(1,2) (2,0)"), ("2", "(3,1) (2,3)")], ["MSE"], {}, {}, ["(11/3, −4/3, −2/3)"]),
    ],
)
def test_coursework_is_entered_and_compared_in_the_window_alone(user, rows, buttons, choices, fields, after):
    user.do("new")
    user.tab("Points")
    for key, points in rows:
        user.canvas.setFocus()
        user.keys(key)
        user.type(user.window.tables.points.adder, points)
    for text in (*buttons, "Course conventions"):
        user.press(text)
    for name, text in choices.items():
        user.choose(next(box for box in user.window.findChildren(QComboBox) if box.accessibleName() == name), text)
    for name, text in fields.items():
        user.type(name, text)
    user.settle()
    user.tab("Steps")
    assert [row_of(user.window.tables.steps.grid, row)[-1] for row in range(len(after))] == after


def test_a_click_selects_a_short_value_and_a_typed_point_is_brought_into_view(user):
    QTest.mouseClick(field := user.window.findChild(QWidget, "margin"), LEFT)
    QTest.keyClicks(field, "2\r")
    assert user.store.settings.margin == 2
    user.tab("Points")
    user.type(user.window.tables.points.adder, "(20, 30)")
    assert user.canvas.shows_all and user.points[-1] == [20, 30]


def test_a_long_working_is_set_in_sight_first_and_then_whole(open_window):
    user = open_window(*blobs(40, spread=3), max_steps=20)
    user.settle()
    sheet = user.window.this_step.sheet
    user.do("reset")
    user.settle()
    user.window.player.move(1)
    in_sight = list(sheet._lines)
    assert in_sight[-1][1] > sheet.parentWidget().height()
    user.settle()
    assert len(sheet._lines) > len(in_sight) and sheet._lines[: len(in_sight)] == in_sight
    assert sheet.height() > sheet._lines[-1][1]


def test_the_panels_catch_up_with_a_drag_that_rests(open_window):
    user = open_window(*B, rule="mse")
    field, plot = user.window.controls.discriminants.fields[0], user.window.side.view.plot
    formula, picture = field.text(), plot.grab().toImage()
    user.drag((1, 2), (1, 1), release=False)
    user.settle()
    assert field.text() != formula and plot.grab().toImage() != picture
    assert plot.subject.weights.tolist() == user.store.classifier.floats.tolist()
    user.keys("Esc")
    assert field.text() == formula


def test_panels_that_lag_take_turns(open_window):
    store = open_window(*B).store
    first, second, third = (store.take_a_turn() for _ in range(3))
    assert 100 <= first < second < third


def test_the_working_offers_the_choice_of_numbers(open_window):
    user = open_window(*B, rule="mse")
    menu = user.context_menu(user.window.this_step.sheet, QPoint(20, 20))
    assert user.window.commands.named["numbers_decimals"] in menu.actions()[-1].menu().actions()
    menu.close()


def test_a_long_run_offers_to_list_only_its_updates(open_window):
    user = open_window(*blobs(40, spread=3), method="single", max_steps=200)
    user.press("Updates only")
    assert user.window.tables.steps.grid.rows.count == user.store.frame.states[0].updates
