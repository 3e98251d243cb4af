import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from samples import METHODS, THREE, XOR, B, blobs
from user import LEFT, PLAIN, row_of

import linsep
from linsep.core.explain.plain import render
from linsep.core.explain.working import working
from linsep.core.rules import RULES
from linsep.core.schemes import SCHEMES
from linsep.gui.player import steps_played


def test_the_keys_move_the_timeline(user):
    steps = []
    for key in ("Home", ".", ".", ",", "N", "N", "End", "."):
        user.keys(key)
        steps.append(user.store.frame.step)
    assert steps == [0, 1, 2, 1, 4, 11, 24, 24]
    assert (
        user.window.transport.counts.text()
        == "Step 24 of 24 · pass 3 · 24 samples presented · 4 updates · 0 of 8 wrong"
    )
    assert "Separates the data after 4 updates" in user.window.transport.outcome.text()


def test_space_plays_from_the_start_to_the_end(user):
    user.choose(user.window.transport.speed, "100 / s")
    user.keys("Space")
    assert user.window.player.playing and user.store.frame.step == 0
    user.qtbot.waitUntil(lambda: not user.window.player.playing)
    assert user.store.frame.step == 24


@pytest.mark.parametrize("steps", [5, 200, 10**7])
def test_automatic_speed_starts_slowly_and_ends_in_time(steps):
    assert steps_played(2, steps) <= 3 and steps_played(19, steps) >= steps


def test_the_scrubber_seeks(user):
    scrubber = user.window.transport.scrubber
    QTest.mouseClick(scrubber, LEFT, PLAIN, QPoint(scrubber.width() // 2, 9))
    assert user.store.frame.step == 12
    scrubber.setFocus()
    user.keys("Left")
    assert user.store.frame.step == 11


@pytest.mark.parametrize("scheme", SCHEMES)
def test_stepping_through_every_rule(open_window, scheme):
    user = open_window(*THREE, max_steps=12)
    user.press(SCHEMES[scheme].label)
    user.press("More rules")
    for rule, method in METHODS:
        user.press(RULES[rule].label)
        if len(RULES[rule].methods) > 1:
            user.press(RULES[rule].methods[method].label)
        user.settle()
        limit = {"max_steps": 12} if RULES[rule].methods[method].iterative else {}
        result = linsep.train(*THREE, scheme=scheme, rule=rule, method=method, **limit)
        user.keys("Home")
        for step in (1, 2, 3):
            user.keys(".")
            QApplication.processEvents()
            assert user.store.classifier.floats.tolist() == result.at(step).weights.tolist()
            assert user.window.this_step.sheet.text() == render(working(result.at(step).frame, 0), user.store.style)
        assert not user.store.notice and not user.dialog


def test_a_timeline_in_the_middle_stays_there_through_an_edit(user):
    user.keys("Home", ".", ".")
    user.click((-3, 3))
    assert user.store.frame.step == 2


def test_the_steps_table_and_the_timeline_move_each_other(user):
    steps = user.window.tables.steps
    user.click_cell(steps.grid, 3)
    assert user.store.frame.step == 4
    assert row_of(steps.grid, 3) == ["4", "4", "(−1, −3, −1)", "(1, −1, 2)", "0", "update", "(0, −4, 1)"]
    user.keys("Down", "N")
    assert (user.store.frame.step, steps.grid.current) == (11, 10)
    assert not steps.updates_only.isVisible()
    user.keys("U")
    assert steps.updates_only.isVisible()
    assert [row_of(steps.grid, row)[0] for row in range(steps.grid.rows.count)] == ["1", "4", "11", "15"]
    user.click_cell(steps.grid, 3)
    assert user.store.frame.step == 15


def test_ten_million_steps_are_tabled_lazily(open_window):
    user = open_window(*blobs(8000, spread=3), method="single", max_steps=10**7)
    user.settle()
    grid = user.window.tables.steps.grid
    assert grid.rows.count == 10**7 and grid.visualRect(grid.rows.index(10**7 - 1, 0)).intersects(
        grid.viewport().rect()
    )
    user.click_cell(grid, 7_654_320)
    assert user.store.frame.step == 7_654_321 and grid.rows.cells.cache_info().misses < 100


def test_a_long_run_shows_progress_and_can_be_cancelled_and_resumed(open_window):
    user = open_window(*blobs(8000, spread=3), method="single", order="shuffle", max_steps=10**12, patient=False)
    transport, training = user.window.transport, user.store.trainer.training
    user.qtbot.waitUntil(lambda: training.steps > 0 and transport.progress.isVisible(), timeout=60_000)
    user.press("Cancel")
    user.settle()
    assert "Cancelled after" in transport.outcome.text()
    steps = training.steps
    user.press("Go on")
    user.qtbot.waitUntil(lambda: user.store.frame.step > steps)


@pytest.mark.parametrize("action", ["clear", "quit"])
def test_clearing_or_quitting_while_a_long_run_plays(open_window, action):
    user = open_window(*blobs(8000, spread=3), method="single", order="shuffle", max_steps=10**12, patient=False)
    user.keys("Space")
    user.qtbot.wait(60)
    user.do(action)
    user.qtbot.waitUntil(lambda: not user.window.player.playing and not user.store.trainer.busy)
    assert not user.points if action == "clear" else not user.window.isVisible()


def test_an_offer_is_taken_with_one_click(open_window):
    user = open_window(*B, rule="mse", method="batch", rate=1)
    user.settle()
    assert "Diverged" in user.window.transport.outcome.text()
    user.press("Use a safe rate")
    user.settle()
    assert "minimum" in user.window.transport.outcome.text()


def test_a_dozen_endless_pins_do_not_keep_the_run_waiting(open_window):
    user = open_window(*XOR, patient=False, method="single", order="shuffle", max_steps=10**12)
    for seed in range(12):
        user.store.set(seed=seed)
        user.do("pin")
    user.qtbot.waitUntil(
        lambda: all(each.training and each.training.steps > 10**5 for each in user.store.pins.trainers), timeout=60_000
    )
    user.store.set(max_steps=50)
    user.patient = True
    user.wait_for_the_run()
    assert user.store.frame.step == 50


def test_a_script_ends_although_its_window_is_still_training():
    script = f"import linsep; linsep.show(*{XOR!r}, block=False, method='single', order='shuffle', max_steps=10**12)"
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0
