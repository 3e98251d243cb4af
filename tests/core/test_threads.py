"""What lets the window and its workers go on side by side."""

import os
import subprocess
import sys
import tracemalloc
from contextvars import copy_context
from functools import partial
from itertools import product
from time import sleep

import pytest
from samples import blobs, trained

import linsep
from linsep.core import helper, linalg, progress
from linsep.core.course import measure
from linsep.core.data import Dataset
from linsep.core.document import Document
from linsep.core.engine import compiled, run, sweeps
from linsep.core.rules import mse, perceptron, relaxation
from linsep.core.training import Training


def test_runs_of_unequal_size_keep_abreast():
    points, labels = blobs(3000, 3, spread=3)
    labels[:1500] = 3
    settings = {"scheme": "one-vs-one", "rule": "ho-kashyap", "max_steps": 12}
    training = Training(Document(Dataset.of(points, labels)).configured(settings))
    first, *others = (run.head.solver.stride() for run in training.runs)
    assert first > max(others)
    reached = [{run.steps for run in training.runs} for _ in training.slices()]
    assert {first} in reached and {2 * first} in reached


def test_no_two_sweeps_share_a_place_in_the_compile_cache():
    gains = perceptron.two_sided, relaxation.two_sided, mse.shortfall
    shapes = list(product(gains, (sweeps.score, sweeps.score_in_any_order), (False, True), (0, 3, 4)))
    made = [sweeps.single_sample(*shape) for shape in shapes]
    made += [sweeps.batch(each, sweeps.no_bend, *rest) for each, *rest in shapes]
    assert len({compiled.name_of(sweep) for sweep in made}) == len(made)


IN_A_WINDOW = """
import numpy as np, linsep
from linsep.core import helper
from linsep.core.engine import compiled
helper.wanted = True
result = linsep.train(np.arange(20_000.0), np.arange(20_000) > 9, method="single", max_steps=30)
stats = compiled.ready(result.frame.training.runs[0].head.solver.sweep).stats
print(result.steps, len(stats.cache_hits), len(stats.cache_misses))
"""


def test_a_window_leaves_compiling_to_another_process(tmp_path):
    (tmp_path / "pickle.py").write_text("raise SystemExit")  # which the helper must not take for the real one
    settings = {"env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}, "cwd": tmp_path, "text": True}
    assert subprocess.check_output([sys.executable, "-P", "-c", IN_A_WINDOW], **settings).split() == ["30", "1", "0"]


def test_ho_kashyap_keeps_only_some_of_its_margins_and_yet_replays_every_step(monkeypatch):
    def run_and_memory():
        tracemalloc.start()
        training = trained(*blobs(7000, spread=1.5), rule="ho-kashyap", rate=0.01, max_steps=150)
        memory = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return training, memory

    trained(*blobs(100, spread=3), rule="ho-kashyap")  # loads what would otherwise be counted
    whole, all_memory = run_and_memory()
    monkeypatch.setattr(run, "MOST_MARGINS", 0)
    thinned, memory = run_and_memory()
    assert whole.steps == thinned.steps == 150 and memory < all_memory / 4
    for step in (150, 1, 77, 76, 149, 20):
        one, other = (training.runs[0] for training in (whole, thinned))
        assert (one.state(step).a == other.state(step).a).all()
        assert (one.step(step).after.b == other.step(step).after.b).all()
        assert measure(whole, 0, one.state(step)) == measure(thinned, 0, other.state(step))


@pytest.fixture
def beside_a_window(monkeypatch):
    monkeypatch.setattr(helper, "wanted", True)
    yield
    while not helper._idle.empty():
        helper._idle.get().communicate()


def test_a_long_solve_gives_the_same_answer_from_a_helper_that_is_then_kept(beside_a_window, monkeypatch):
    data = blobs(300, features=5, spread=0.5)
    here = linsep.separable(*data).to_dict()
    assert helper._idle.empty()
    monkeypatch.setattr(linalg, "_LONG_SOLVE", 0)
    assert linsep.separable(*data).to_dict() == here and helper._idle.qsize() == 1
    assert helper.run(os.getpid) == helper.run(os.getpid) != os.getpid()


def test_work_that_is_cancelled_ends_its_helper(beside_a_window):
    first, context = helper.run(os.getpid), copy_context()
    context.run(progress.watcher.set, progress.Watcher(cancelled=True))
    with pytest.raises(progress.Cancelled):
        context.run(helper.run, partial(sleep, 600))
    assert helper._idle.empty() and helper.run(os.getpid) != first


def test_work_is_done_all_the_same_if_no_helper_can_do_it(beside_a_window, monkeypatch):
    with pytest.raises(ValueError, match="invalid literal"):
        helper.run(partial(int, "x"))
    monkeypatch.setattr(sys, "executable", "nowhere")
    assert helper.run(os.getpid) == os.getpid()
