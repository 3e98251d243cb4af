"""What lets the window and its workers go on side by side."""

import os
import subprocess
import sys

from samples import blobs

from linsep.core.data import Dataset
from linsep.core.document import Document
from linsep.core.engine import compiled, sweeps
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
    shapes = [(each, joint, width) for each in gains for joint in (False, True) for width in (0, 3, 4)]
    made = [sweeps.single_sample(*shape) for shape in shapes]
    made += [sweeps.batch(each, sweeps.no_bend, joint, width) for each, joint, width in shapes]
    assert len({compiled.name_of(sweep) for sweep in made}) == len(made)


IN_A_WINDOW = """
import numpy as np, linsep
from linsep.core.engine import compiled
compiled.uses_helper = True
result = linsep.train(np.arange(20_000.0), np.arange(20_000) > 9, method="single", max_steps=30)
stats = compiled.ready(result.frame.training.runs[0].head.solver.sweep).stats
print(result.steps, len(stats.cache_hits), len(stats.cache_misses))
"""


def test_a_window_leaves_compiling_to_another_process(tmp_path):
    (tmp_path / "pickle.py").write_text("raise SystemExit")  # which the helper must not take for the real one
    settings = {"env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}, "cwd": tmp_path, "text": True}
    assert subprocess.check_output([sys.executable, "-P", "-c", IN_A_WINDOW], **settings).split() == ["30", "1", "0"]
