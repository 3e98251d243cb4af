"""A large run is set up, counted and explained beside the window. Here every run counts as large."""

from threading import Event

import numpy as np
import pytest
from PIL import Image, ImageChops
from PySide6.QtGui import QGuiApplication
from samples import THREE, B, blobs
from user import row_of

import linsep
from linsep.core import margins
from linsep.gui import trainer


@pytest.fixture
def all_large(monkeypatch):
    return lambda: monkeypatch.setattr(trainer, "LARGE", 0)


def picture(user):
    """Without the tables and the controls, which keep the most room that they have needed."""
    user.settle()
    grid = user.window.tables.steps.grid
    assert (painted := grid._in_view()) and all(cells == row_of(grid, row) for row, cells in painted.items())
    user.do("show_tables")
    user.settle()
    return user.window.splitters["across"].grab().toImage(), user.window.controls.badge.sheet.text(), user.weights


@pytest.mark.parametrize(
    ("rule", "method"), [("perceptron", "single"), ("mse", "pseudoinverse"), ("ho-kashyap", "batch")]
)
def test_the_window_comes_to_look_as_it_would_have_at_once(open_window, all_large, rule, method):
    pictures = []
    for _ in range(2):
        user = open_window(*THREE, rule=rule, method=method)
        user.click((1, 1))
        user.keys("Home", ".", ".")
        pictures.append(picture(user))
        user.do("reset_layout")
        user.window.close_at_once()
        all_large()
    assert user.store.trainer.large and pictures[0] == pictures[1]


@pytest.mark.parametrize("view", ["weights", "criterion", "criteria", "schemes", "working", "comparison"])
def test_so_does_each_secondary_view(open_window, all_large, view):
    pictures = []
    for _ in range(2):
        user = open_window(*B, method="single")
        user.do("pin")
        user.do(f"view_{view}")
        user.keys("Home", ".", "N")
        pictures.append(picture(user))
        user.do("reset_layout")
        user.window.close_at_once()
        all_large()
    assert pictures[0] == pictures[1]


def test_so_do_the_results(open_window, all_large):
    tables = []
    for _ in range(2):
        user = open_window(*THREE, scheme="one-vs-one")
        user.window.tables.show_table("Results")
        user.keys("Home", ".")
        user.settle()
        grid = user.window.tables.results.grid
        tables.append([row_of(grid, row) for row in range(grid.rows.count)])
        all_large()
    assert tables[0] == tables[1] and len(tables[0]) > 10


def test_the_boundary_stays_and_is_called_provisional_while_a_run_is_set_up(open_window, all_large):
    all_large()
    (user := open_window(*B, patient=False)).settle()
    before = user.weights
    user.click((0, 0))
    assert user.weights == before and ("Provisional: training has not ended.",) in user.canvas.captions()
    assert user.window.this_step.sheet.text() == "Setting up the run …"
    user.settle()
    assert user.weights == linsep.train(user.points, [*B[1], B[1][0]]).exact_weights.tolist()
    assert not user.canvas.captions()


def test_no_step_is_lost_however_fast_they_are_asked_for(open_window, all_large):
    all_large()
    (user := open_window(*B, patient=False, method="single")).settle()
    user.keys("Home", *"." * 7, ",")
    user.settle()
    assert user.store.frame.step == 6
    (grid := user.window.tables.steps.grid).setFocus()
    user.keys("Ctrl+C")
    user.return_to_window()
    assert QGuiApplication.clipboard().text().splitlines()[6].split("\t")[:2] == row_of(grid, 5)[:2] == ["6", "2"]


def test_a_step_far_into_many_runs_arrives_from_the_background(open_window):
    data, settings = blobs(200, 5, spread=3), {"scheme": "one-vs-one", "method": "single", "max_steps": 2000}
    (user := open_window(*data, patient=False, **settings)).settle()
    user.window.player.go_to(1234)
    assert user.store.trainer.counting and user.store.step == 1234
    user.settle()
    assert user.store.classifier.floats.tolist() == linsep.train(*data, **settings).at(1234).weights.tolist()


def test_a_refusal_arrives_from_the_background(open_window, all_large):
    all_large()
    user = open_window(*B)
    user.store.set(terms="1, log(x2)")
    user.settle()
    assert not user.store.classifier and "undefined or too large at row 2" in user.window.this_step.sheet.text()


def test_an_animation_waits_for_each_frame(qapp, command, all_large, tmp_path):
    (tmp_path / "b.csv").write_text("".join(f"{x},{y},{label}\n" for (x, y), label in zip(*B, strict=True)))
    for name in ("small.gif", "large.gif"):
        assert command("export", tmp_path / "b.csv", tmp_path / name, "--max-steps=4", "--size=300x200")[0] == 0
        all_large()
    with Image.open(tmp_path / "small.gif") as small, Image.open(tmp_path / "large.gif") as large:
        assert small.n_frames == large.n_frames == 5
        for frame in range(5):
            small.seek(frame), large.seek(frame)
            assert not ImageChops.difference(small.convert("RGB"), large.convert("RGB")).getbbox()


def test_a_long_check_of_separability_is_given_up_when_the_points_change(open_window, monkeypatch):
    rounds, solve = [], margins.nonnegative_least_squares

    def counted(*arguments):
        rounds.append(edited.wait(30))
        return solve(*arguments)

    edited = Event()
    monkeypatch.setattr(margins, "nonnegative_least_squares", counted)
    user = open_window(*blobs(400, 6, spread=0.2), rule="mse")
    user.qtbot.waitUntil(lambda: user.store.trainer._evidence._job is not None)
    job = user.store.trainer._evidence._job
    user.do("clear")
    edited.set()
    assert job.wait(30) and len(rounds) <= 1


def test_a_costly_run_is_shown_only_now_and_then_but_always_at_its_end(open_window, all_large, monkeypatch):
    all_large()
    monkeypatch.setattr(trainer, "SHOWN_A_SECOND", 1)  # so once a second
    monkeypatch.setattr(trainer, "perf_counter", lambda: 0.0)  # which never passes
    user, shown = open_window(*blobs(300, spread=3), patient=False, rule="mse"), set()
    user.settle()
    user.store.changed.connect(lambda: shown.add(user.store.frame and user.store.frame.step))
    user.store.set(rule="ho-kashyap", rate=1e-5, max_steps=3000)
    user.settle()
    assert 3000 in shown and len(shown - {None}) <= 2
    assert user.window.transport.counts.text().startswith("Step 3,000 of 3,000")


def test_views_that_draw_some_of_the_points_miss_no_class(open_window):
    user = open_window(*blobs(60_000), rule="mse")  # whose classes take turns
    user.do("view_schemes")
    picture = user.window.side.view.pictures[0]
    labels = user.store.document.data.labels[picture.scatter(picture.view).rows]
    assert len(labels) < 60_000 and 0.49 < labels.mean() < 0.51


def test_many_runs_are_set_up_in_the_background_and_keep_their_boundaries_meanwhile(open_window):
    user = open_window(*blobs(90, 9, spread=0.3), scheme="one-vs-one", rule="mse")
    before, user.patient = user.weights, False
    user.click((0, 0))
    assert user.store.trainer.setting_up and user.store.is_provisional and user.weights == before
    user.settle()
    labels = user.store.document.data.labels
    assert np.allclose(
        user.store.classifier.floats, linsep.train(user.points, labels, scheme="one-vs-one", rule="mse").weights
    )
    assert len(labels) == 91 and user.store.trainer.evidence and not user.store.is_provisional
