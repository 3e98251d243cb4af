import os
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget
from samples import B

from linsep.core.examples import EXAMPLES, example_path
from linsep.core.formats import files


@pytest.mark.parametrize("action", ["new", "example_xor", "quit"])
def test_unsaved_work_is_never_dropped_without_asking(open_window, action):
    user = open_window(*B)
    user.click((0, 0))
    user.do(action)
    user.answer("Cancel")
    assert len(user.points) == 5 and user.window.isVisible() and user.window.isWindowModified()
    user.do(action)
    user.answer("Discard")
    assert len(user.points) != 5 or not user.window.isVisible()


def test_a_saved_experiment_reopens_as_it_was_left(open_window, tmp_path):
    user = open_window(*B, method="single")
    user.click((0, 0))
    user.keys("Home", ".", ".", "+")
    box, weights = user.canvas.view.box, user.weights
    user.do("new")
    user.answer("Save")
    user.choose_file(tmp_path / "work")
    assert not user.points
    user.do("open")
    user.choose_file(tmp_path / "work.linsep")
    assert (len(user.points), user.store.frame.step, user.weights) == (5, 2, weights)
    assert user.canvas.view.box.corner == pytest.approx(box.corner, abs=0.01)
    assert user.window.windowTitle().startswith("work.linsep") and not user.window.isWindowModified()


def test_a_damaged_file_leaves_the_document_alone(user, tmp_path):
    (tmp_path / "bad.linsep").write_text('{"format": 1,\n"points": [[1, 2]')
    user.do("open")
    user.choose_file(tmp_path / "bad.linsep")
    assert "Line 2" in user.dialog.text()
    user.answer("OK")
    assert len(user.points) == 8


def test_a_wide_table_asks_for_its_columns_and_is_never_saved_over(open_window, tmp_path):
    path = tmp_path / "wide.csv"
    path.write_text("a,b,c,kind\n1,2,3,p\n4,5,6,q\n")
    user = open_window(path)
    user.return_to_window()
    user.dialog.columns.item(0).setCheckState(Qt.CheckState.Unchecked)
    user.answer("OK")
    assert user.points == [[2, 3], [5, 6]] and not user.store.modified
    user.do("save")
    assert user.dialog.selectedFiles()[0].endswith("wide.linsep")
    user.answer("Cancel")


def test_every_example_opens_and_draws(user):
    for name in EXAMPLES:
        user.do(f"example_{name}")
        user.settle()
        assert user.store.classifier and user.store.notice and len(user.colours(user.canvas.rect().center(), 40)) > 2


def test_every_command_has_its_own_name(user):
    menus = [action.menu() for action in user.window.menuBar().actions()]
    names = [a.objectName() for menu in menus for a in menu.actions() if not a.isSeparator() and not a.menu()]
    assert all(names) and len(set(names)) == len(names)
    assert all(
        user.window.findChild(QAction, name) for name in ("step", "back", "play", "finish", "reset", "undo", "redo")
    )


def test_saving_asks_before_it_replaces_what_another_window_saved(open_window, tmp_path):
    path = Path(shutil.copy(example_path("xor"), tmp_path))
    os.utime(path, (0, 0))
    first, second = open_window(path), open_window(path)
    for user, place in ((second, (0.5, 0.5)), (first, (0.2, 0.8))):
        user.click(place)
        user.do("save")
        assert files.load(path).document.data.points[-1].tolist() == [0.5, 0.5]
    assert "changed elsewhere" in first.dialog.text()
    first.answer("Yes")
    assert files.load(path).document.data.points[-1].tolist() == [0.2, 0.8]


def typing_a_rate(user, text):
    user.window.findChild(QWidget, "rate").setFocus()
    QTest.keyClicks(user.window.focusWidget(), text)


def test_an_entry_that_was_typed_but_not_entered_is_saved(open_window, tmp_path):
    typing_a_rate(user := open_window(*B, rule="relaxation"), "0.25")
    user.do("save")
    user.choose_file(tmp_path / "typed.linsep")
    assert files.load(tmp_path / "typed.linsep").document.settings.rate == 0.25


def test_an_entry_that_was_typed_but_not_entered_never_goes_to_the_next_document(open_window):
    typing_a_rate(user := open_window(*B, rule="relaxation"), "5")
    user.do("example_exercise-b")  # which has no rate, so that the field is hidden and loses the focus
    assert user.store.document.settings.rate == 5
    user.answer("Discard")
    assert not user.store.history.can_undo and user.store.document.settings.rate == "auto"
