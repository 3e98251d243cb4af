from threading import Event

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu
from samples import THREE, B
from user import LEFT, User, row_of

from linsep.core import by_hand
from linsep.core.examples import example_path
from linsep.core.progress import report
from linsep.core.teaching.lessons import LESSONS, Page
from linsep.gui.window import Window


def lesson_windows():
    windows = (each for each in QApplication.topLevelWidgets() if isinstance(each, Window))
    return [each for each in windows if each.lesson and each.isVisible()]


def learner(user, number):
    user.do(f"lesson_{number}")
    user.qtbot.waitUntil(lambda: bool(lesson_windows()), timeout=60_000)
    (window,) = lesson_windows()
    with user.qtbot.waitActive(window):
        window.activateWindow()
    return User(user.qtbot, window)


@pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))
def test_a_lesson_can_be_finished_and_costs_no_work(user, number):
    user.click((4, 3))
    student = learner(user, number)
    panel = student.window.lesson
    for page in panel.lesson.pages:
        student.settle()
        assert not panel.finished and student.window.controls.isVisible() == ("controls" in page.show)
        student.press("Show me", panel)
        student.qtbot.waitUntil(lambda: "Done" in panel.sheet.text(), timeout=60_000)
        student.window.grab()
        QTest.mouseClick(panel.next, LEFT)
    assert not student.window.isVisible() and len(user.points) == 9 and user.store.modified


def test_a_lesson_takes_the_theme_of_the_window_that_opened_it(user):
    user.do("dark")
    assert learner(user, 1).window.palette().window().color().lightness() < 60


def test_a_page_that_comes_late_never_replaces_what_was_opened_meanwhile(user, monkeypatch):
    student, go_on, words = learner(user, 1), Event(), Page.words
    monkeypatch.setattr(Page, "words", lambda *arguments: go_on.wait(60) and words(*arguments))
    QTest.mouseClick(student.window.lesson.next, LEFT)
    student.window.files.open_example("xor")
    go_on.set()
    student.settle()
    assert len(student.points) == 4 and not student.window.lesson


def test_work_opened_in_a_lessons_window_is_kept_like_any_other(user):
    student = learner(user, 1)
    student.do("example_xor")
    student.click((0.5, 0.5))
    student.window.close()
    assert not student.window.lesson and student.window.controls.isVisible() and "Save the" in student.dialog.text()


def answering(text):
    return lambda s: s.type(s.window.lesson.field, text)


def pressing(*texts):
    return lambda s: [s.press(text) for text in texts]


def probing(place):
    return lambda s: s.drag(s.store.probe.astype(float), place)


def ticking_the_product(student):
    student.press("More", student.window.controls.features)
    student.press("x₁x₂")


# What a student does on each page, with nothing but the page's words to go by.
BY_HAND = {
    1: [lambda s: s.drag((-3, 1), (3, 0)), probing((4, 3)), answering("2"), lambda s: s.drag((2, 1), (0, 0))],
    2: [probing((6, 3)), pressing("One-vs-one"), probing((-4, 0))],
    3: [
        pressing("Quadratic"),
        lambda s: s.type(s.window.controls.discriminants.fields[0], "-4 + x1^2 - x2^2"),
        lambda s: (s.window.player.choose_speed(100), s.keys("Space")),
        ticking_the_product,
    ],
    4: [answering("5"), probing((0, -6)), probing((-2, 0))],
    5: [
        answering("-1, -3, -1"),
        lambda s: s.drag((-2, -1), (0, 2), plot=s.window.side.view.plot),
        lambda s: s.type("margin", "2"),
    ],
    6: [
        lambda s: s.type("rate", "0,02"),
        pressing("More rules", "Newton"),
        lambda s: s.keys(*"." * 20),
        answering("(-1, -5, -4)"),
        lambda s: s.drag((1, 1), (0.3, 0.3)),
    ],
    7: [
        lambda s: s.type("rate", "1.5"),
        answering("2"),
        pressing("Perceptron"),
        lambda s: s.drag((3, 1), (24, 1)),
        pressing("Quadratic"),
        answering("0 0 0"),
    ],
    8: [answering("-1,-2,-3"), answering("3.67, -1.33, -0.67"), pressing("All rules")],
}


@pytest.mark.parametrize("number", BY_HAND)
def test_every_task_can_be_done_by_hand(user, number):
    student = learner(user, number)
    panel = student.window.lesson
    for _, task in zip(panel.lesson.pages, BY_HAND[number], strict=True):
        student.settle()
        task(student)
        student.settle()
        assert "Done" in panel.sheet.text(), panel.page.title
        QTest.mouseClick(panel.next, LEFT)


def test_a_lesson_sees_a_drag_and_checks_a_prediction(user):
    student = learner(user, 1)
    student.settle()
    student.drag((-3, 1), (3, 0))
    assert "Done" in student.window.lesson.sheet.text()
    for _ in range(2):
        student.press("Next")
        student.settle()
    assert "Not quite" in student.type(student.window.lesson.field, "10").reason.text()
    student.type(student.window.lesson.field, "2")
    assert "Done: 2" in student.window.lesson.sheet.text()


def test_pin_a_run_change_a_setting_and_see_both(open_window):
    user = open_window(*B)
    alone = user.canvas.grab().toImage()
    user.keys("Ctrl+P")
    user.press("Single-sample")
    user.settle()
    grid = user.window.tables.compare.grid
    assert [row_of(grid, row)[:3] for row in range(2)] == [
        ["now", "Perceptron, single-sample", "52"],
        ["A", "Perceptron, batch", "34"],
    ]
    assert list(user.window.side.view.chart.curves) == ["now", "A"] and user.canvas.grab().toImage() != alone
    user.press("All rules", user.window.tables)
    user.settle()
    assert grid.rows.count == 11 and all(row_of(grid, row)[5] == "0" for row in range(11))
    user.do("clear")
    assert row_of(grid, 1)[-1].startswith("stale")


def test_the_comparison_keeps_its_curves_while_more_are_traced(open_window):
    user = open_window(*B)
    user.keys("Ctrl+P")
    user.settle()
    view = user.window.side.view
    own = view.chart.curves["now"]
    user.press("All rules", user.window.tables)
    user.qtbot.waitUntil(lambda: "drawn so far" in view.caption.text())
    assert view.chart.curves["now"] is own
    user.settle()
    assert len(view.chart.curves) == 11 and view.chart.curves["now"] is own
    assert "so far" not in view.caption.text()


def test_the_outlier_example(open_window):
    user = open_window(example_path("outlier"))
    user.drag((3, 1), (24, 1))
    user.settle()
    assert user.store.tally.training_errors > 0 == user.store.pins.trainers[0].training.answer.tally.training_errors


def test_practice_hides_the_next_step_and_names_a_slip(open_window):
    user = open_window(*B, method="single", start=[1, 0, 0], first_sample=2)
    user.do("practice")
    view = user.window.side.view
    assert user.window.tables.steps.grid.rows.count == 0 and not user.window.transport.outcome.text()
    assert user.store.theme.bad not in user.colours((3, 1), 13)
    user.press("Yes")
    assert "Not so" in view.sheet.text()
    user.press("No")
    user.press("Yes")
    assert "not negated" in user.type(view.field, "2, 3, 1").reason.text()
    user.type(view.field, "0, -3.0, -2/2")
    assert user.store.frame.step == 2 and user.window.tables.steps.grid.rows.count == 2


def test_marking_draws_the_answer_and_offers_its_convention(open_window):
    user = open_window(*B)
    user.do("mark")
    view, alone = user.window.side.view, user.canvas.grab().toImage()
    user.type(view.field, "12, -5, -2")
    user.return_to_window()
    assert "It separates the data." in view.sheet.text() and user.canvas.grab().toImage() != alone
    user.press("Method: single")
    QGuiApplication.clipboard().setText("(1, 1, 2)\n(2, 4, 3)")
    user.press("Paste a table")
    user.return_to_window()
    assert user.weights == [[12, -5, -2]] and "Row 2 of the table" in view.sheet.text()


def test_a_new_exercise_opens_for_practice(user):
    user.do("new_exercise")
    user.answer("OK")
    user.settle()
    assert user.store.side == "practice" and user.store.frame.step == 0 and user.store.document.start.any()


def test_conventions_are_kept_under_a_name(open_window):
    user = open_window(*B, method="single", order="repeat")
    user.do("save_preset")
    user.dialog.fields["Name"].setText("R&D / autumn")
    user.answer("OK")
    other = open_window(*B, method="single")
    (menu,) = [menu for menu in other.window.findChildren(QMenu) if "course" in menu.title()]
    menu.aboutToShow.emit()
    other.do("preset_1")
    assert other.store.settings.order == "repeat" and menu.actions()[0].text() == "R&&D / autumn"


def test_presenting_works_from_a_clicker(user):
    user.keys("Home", "F5")
    user.return_to_window()
    window = user.window
    assert (
        not any(part.isVisible() for part in (window.controls, window.tables, window.this_step))
        and window.side.isVisible()
    )
    user.keys("PgDown", "PgDown", "PgUp")
    assert user.store.frame.step == 1
    user.click(QPoint(*(1.6 * user.canvas.view.pixels(np.array([3, 3]))).round().astype(int).tolist()))
    assert user.points[-1] == [3, 3]
    user.keys("Esc")
    assert window.controls.isVisible() and user.store.magnification == 1


def test_the_verdict_on_an_answer_comes_first_and_stays_if_the_search_is_cancelled(open_window, monkeypatch):
    def endless(*_):
        while True:
            report()

    monkeypatch.setattr("linsep.core.teaching.marking._ends_at", endless)
    user = open_window(*B, patient=False, method="single")
    user.do("view_marking")
    view = user.window.side.view
    user.type(view.field, "1, 2, 3")
    user.qtbot.waitUntil(lambda: "differs from the model" in view.sheet.text() and user.dialog is not None)
    assert user.dialog.labelText().startswith("Trying other settings")
    user.answer("Cancel")
    assert "differs from the model" in view.sheet.text() and "setting" not in view.sheet.text()


def test_practice_points_on_when_one_of_several_problems_has_ended(open_window):
    user = open_window(*THREE, scheme="one-vs-rest", method="single")
    user.do("practice")
    lengths = [run.steps for run in user.store.trainer.training.runs]
    user.store.choose(surface=lengths.index(min(lengths)))
    user.window.player.go_to(min(lengths))
    assert "This problem has ended" in user.window.side.view.sheet.text()


def test_a_lesson_judges_a_drag_where_it_ends(user):
    student = learner(user, 1)
    panel, store = student.window.lesson, student.store
    for bias in (-9, -9.5):
        store.preview(by_hand.type_in(store.history.current, None, 0, f"3x1 + 4x2 + {bias}"))
        student.settle()
        assert store.tally.training_errors == 0 and "now −9.5" not in panel.sheet.text()
        assert bool(panel.finished) is (bias != -9)
        store.commit_preview()
    assert "now −9.5" in panel.sheet.text()
