"""Nothing that was typed, saved or set by hand is lost, and no view outlives what it shows."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, QUrl
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget
from samples import THREE, B, blobs
from user import PLAIN, row_of

import linsep
from linsep.core import edits
from linsep.core.teaching import comparison
from linsep.gui.exports.figure import Figure
from linsep.gui.help import Manual
from linsep.gui.window import Window, open_windows


def begin_typing(user, field, text):
    field = user.window.findChild(QWidget, field) if isinstance(field, str) else field
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    return field


def test_reopening_the_file_in_which_the_work_is_then_saved_shows_that_work(open_window, tmp_path):
    user = open_window(*B)
    user.do("save")
    user.choose_file(tmp_path / "work.linsep")
    user.click((0, 0))
    user.do("open")
    user.choose_file(tmp_path / "work.linsep")
    user.answer("Save")
    user.settle()
    assert len(user.points) == 5 and not user.store.modified and not user.store.history.can_undo


def test_a_name_with_a_number_after_a_full_stop_gains_its_suffix(user, tmp_path):
    user.do("save")
    user.choose_file(tmp_path / "exercise 3.2")
    assert [path.name for path in tmp_path.iterdir()] == ["exercise 3.2.linsep"]


def test_the_program_lasts_until_its_last_window_closes(user):
    closed = []

    def close_one(window):
        closed.append(window)
        window.close_at_once()

    def open_another():
        (first,) = open_windows - {user.window}
        (other := Window()).show()
        QTimer.singleShot(50, other, lambda: close_one(other))
        close_one(first)

    QTimer.singleShot(0, open_another)
    linsep.show(*B)
    assert len(closed) == 2 and user.window.isVisible()


def test_closing_asks_about_an_entry_that_is_half_typed(user):
    begin_typing(user, "start", "1, 2, 3")
    user.do("quit")
    assert "Save the changes" in user.dialog.text()
    user.answer("Cancel")


def test_a_click_on_a_button_finishes_the_entry_first(user):
    begin_typing(user, "rate", "0.5")
    user.press("Relaxation")
    assert user.store.document.remembered["perceptron"]["rate"] == 0.5 and user.store.settings.rate == "auto"
    user.do("rename_class")
    begin_typing(user, user.window.chips.name, "cats")
    user.press("+ Class")
    assert user.store.document.data.classes[0] == "cats" and user.canvas.hasFocus()


def test_a_click_counts_although_finishing_the_entry_moves_the_button(open_window):
    user = open_window(*THREE)
    user.do("rename_class")
    begin_typing(user, user.window.chips.name, "cats")
    QApplication.processEvents()
    chip = user.window.chips.chips[2]
    place = chip.mapTo(user.window, chip.rect().center())
    for half in (QTest.mousePress, QTest.mouseRelease):
        half(user.window.windowHandle(), Qt.MouseButton.LeftButton, PLAIN, place)
        QApplication.processEvents()
    assert user.store.label == 2 and user.store.document.data.classes[0] == "cats"


def test_a_box_is_ticked_although_finishing_the_entry_refreshes_it(user):
    user.press("Course conventions")
    begin_typing(user, "rate", "2")
    box = user.window.findChild(QWidget, "pocket")
    QTest.mouseClick(box, Qt.MouseButton.LeftButton, pos=QPoint(6, box.height() // 2))
    assert user.store.settings.pocket and user.store.settings.rate == 2


def test_typed_points_wait_while_their_class_is_chosen(open_window):
    user = open_window(*B)
    user.tab("Points")
    begin_typing(user, user.window.tables.points.adder, "(7, 7)")
    user.press("ω₂")
    user.keys("Return")
    assert user.store.document.data.labels.tolist() == [0, 0, 1, 1, 1]


def test_a_list_of_classes_that_is_left_open_relabels_nothing(open_window):
    user = open_window(*B)
    user.store.edit(edits.delete_points, [0])
    user.tab("Points")
    grid = user.window.tables.points.grid
    grid.edit(grid.rows.index(1, 3))
    user.do("undo")
    user.keys("Tab")
    assert user.store.document.data.labels.tolist() == [0, 0, 1, 1] and user.store.history.can_redo


def test_the_same_row_can_be_selected_and_deleted_twice(user):
    user.tab("Points")
    for _ in range(2):
        user.click_cell(user.window.tables.points.grid, 1)
        user.do("delete")
    assert len(user.points) == 6


def test_practice_rewinds_when_it_is_chosen_or_given_a_document_but_not_when_it_moves(user):
    user.do("practice")
    user.keys("End", "M", "M")
    assert user.store.at_end
    user.do("example_xor")
    assert user.store.step == 0
    user.keys("End")
    user.do("view_probe")
    user.do("practice")
    assert user.store.step == 0


def test_an_answer_can_be_marked_again_and_follows_the_style_of_numbers(open_window):
    user = open_window(*B)
    user.do("mark")
    view = user.window.side.view
    user.type(view.field, "1, 2, 3")
    user.return_to_window()
    user.store.set(rule="mse")
    QTest.keyClick(view.field, Qt.Key.Key_Return)
    user.return_to_window()
    assert "11/3" in view.sheet.text()
    user.do("numbers_decimals")
    assert "3.6667" in view.sheet.text()


def test_a_refused_entry_and_the_eraser_stay_with_their_document(user):
    formula = user.window.controls.discriminants.fields[0]
    fields = [user.type("rate", "abc"), user.type(formula, "x1 +* 2")]
    user.do("tool_erase")
    user.do("example_xor")
    assert not any(field.reason.text() for field in fields) and formula.text() == "−x₂" and user.store.tool == "add"


def test_undoing_back_to_by_hand_shows_those_weights(open_window):
    user = open_window(*B)
    user.type(user.window.controls.discriminants.fields[0], "x1+x2-1")
    user.click((0, 0))
    user.keys("H", "Ctrl+Z")
    assert user.weights == [[-1, 1, 1]]


def test_the_steps_come_back_after_by_hand(user):
    rows = user.window.tables.steps.grid.rows
    count = rows.count
    user.keys("H", "H")
    user.settle()
    assert rows.count == count > 0


def test_the_compare_table_follows_settings_that_cannot_train(user):
    user.do("example_exercise-a")
    user.tab("Compare")
    user.press("MSE")
    user.settle()
    assert row_of(user.window.tables.compare.grid, 0)[1].startswith("MSE")


def test_the_slice_and_the_probe_follow_their_columns(open_window):
    points, labels = blobs(20, features=4)
    user = open_window(points + (0, 0, 1000, -50), labels)
    user.store.edit(edits.use_columns, ["x1", "x2", "x3"])
    user.store.choose(probe=np.array([1, 2, 999], object))
    user.store.edit(edits.use_columns, ["x2", "x4", "x1"])
    assert user.store.slice.axes == (2, 0) and user.store.slice.held[1] == pytest.approx(-50, abs=1)
    assert user.store.probe.tolist() == [2, pytest.approx(-50, abs=1), 1]


def test_a_held_arrow_key_is_one_undo(open_window):
    user = open_window(*B)
    user.keys("Ctrl+A", "Right")
    once = user.points
    for repeats in (False, True, True, True):
        QApplication.sendEvent(user.canvas, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Right, PLAIN, "", repeats))
    assert user.points[0][0] == pytest.approx(1 + 5 * (once[0][0] - 1))
    user.keys("Ctrl+Z")
    assert user.points == once


def test_undo_works_from_the_field_that_adds_points(open_window):
    user = open_window(*B)
    user.tab("Points")
    user.type(user.window.tables.points.adder, "(0, 0)")
    user.keys("Ctrl+Z")
    assert user.points == B[0]


def test_while_presenting_a_key_goes_through_the_problems_and_esc_first_ends_a_drag(open_window):
    user = open_window(*THREE, scheme="one-vs-one")
    user.do("view_working")
    user.keys("F5")
    user.return_to_window()
    user.keys("]")
    user.settle()
    assert user.window.side.view.sheet.text().startswith("ω₁ vs ω₃")
    user.drag(THREE[0][0], (1, 1), release=False)
    user.keys("Esc")
    assert user.window.presenting and user.points == THREE[0]
    QTest.mouseRelease(user.canvas.viewport(), Qt.MouseButton.LeftButton)
    user.keys("Esc")
    assert not user.window.presenting


def test_a_new_exercise_keeps_the_conventions(open_window):
    user = open_window(*B, method="single", terms="x1,x2,1", order="restart", standardize=True)
    user.do("new_exercise")
    user.answer("OK")
    user.settle()
    settings = user.store.settings
    assert (user.store.document.terms.bias, settings.order, settings.standardize) == (2, "restart", False)


def test_a_link_in_the_manual_goes_to_its_section(user):
    user.do("manual")
    manual = user.window.findChild(Manual)
    manual.text.anchorClicked.emit(QUrl("window.md#secondary-views"))
    assert manual.text.cursorForPosition(manual.text.rect().topLeft()).block().text() == "Secondary views"
    manual.close()


def test_a_figure_names_its_pins_and_says_where_its_slice_lies(open_window):
    user = open_window([[0, 1, 5], [2, 0, 5], [1, 3, 5]], list("aab"))
    user.store.edit(comparison.pin)
    user.settle()
    drawing = Figure(user.canvas, user.store).drawn(".svg")().decode()
    assert "A: Perceptron, batch" in drawing and "Held at x₃ = 5." in drawing
