"""Whole processes: from launch to the first paint, and the command."""

import compileall
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from samples import blobs
from timing import report, seconds, side_by_side

from linsep.core.examples import example_path

ROOT = Path(__file__).parents[2]
PAINTED = """
import os, psutil
print(psutil.Process().memory_info().rss // 10**6, flush=True)
os._exit(0)
"""
OUR_WINDOW = """
import linsep
linsep.show(block=False).grab()
"""
PEER_FIT = """
import numpy as np
from sklearn.linear_model import RidgeClassifier
X, y = np.array([[1, 2], [2, 0], [3, 1], [2, 3]]), [1, 1, 0, 0]
model = RidgeClassifier(alpha=1e-9).fit(X, y)
"""
PEER_WINDOW = """
from PySide6.QtWidgets import QApplication
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from sklearn.inspection import DecisionBoundaryDisplay
application = QApplication([])
canvas = FigureCanvasQTAgg(Figure((12.8, 7.2)))
axes = canvas.figure.add_subplot()
DecisionBoundaryDisplay.from_estimator(model, X, ax=axes, response_method="predict")
axes.scatter(*X.T, c=y)
canvas.show()
canvas.draw()
canvas.grab()
"""


COMMAND = "from linsep.main import main; raise SystemExit(main())"


def python(*words, under=(), **variables):
    command = [*under, sys.executable, *map(str, words)]
    return subprocess.run(command, capture_output=True, check=True, env=os.environ | variables).stdout


def read_only(folder, train):
    """A copy of Linsep that its user cannot write to. Root first gives up its right to write anywhere."""
    install, cache = folder / "install", folder / "user cache"
    shutil.copytree(ROOT, install, ignore=shutil.ignore_patterns(".*", "tests", "__pycache__"))
    compileall.compile_dir(install, quiet=1)
    for path in (install, *install.rglob("*")):
        path.chmod(0o555)
    under = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    job = partial(python, install / "main.py", *train, under=under)
    for title, place in (("at first", cache), ("again", cache), ("with nowhere for a cache", install)):
        report(f"    from a read-only install, {title}", seconds(partial(job, XDG_CACHE_HOME=str(place))))
    assert any(cache.rglob("*.nbi")) and not any(install.rglob("*.nbi"))


def commands(count, folder):
    """Each command as a whole process."""
    table = folder / f"{count}.csv"
    np.savetxt(table, np.column_stack(blobs(count, 3, spread=1.5)), "%g", ",", header="x,y,class", comments="")
    jobs = {
        "train": ["train", table, "--method=single"],
        "separable": ["separable", table],
        "classify": ["classify", table, "--table", table, "--json"],
        "check": ["check", table, *["--answer=1,2,3"] * 3],
        **{f"export {end}": ["export", table, folder / f"out{end}"] for end in (".linsep", ".md", ".svg", ".gif")},
    }
    python("-c", COMMAND, *jobs["train"])  # fills the compile cache
    times = (f"{name} {seconds(partial(python, '-c', COMMAND, *words)):.2f}" for name, words in jobs.items())
    print(f"Seconds for {count:,} rows: {', '.join(times)}", flush=True)
    return jobs["train"]


def first_paint(script):
    """The seconds, and the megabytes in memory."""
    began = perf_counter()
    output = python("-c", script + PAINTED)
    return perf_counter() - began, int(output)


def run():
    for part in ("core", "gui"):  # to bytecode, as installing did for the peers
        compileall.compile_dir(ROOT / part, quiet=1)
    ours, peers = zip(*((first_paint(OUR_WINDOW), first_paint(PEER_FIT + PEER_WINDOW)) for _ in range(7)), strict=True)
    times = (median(time for time, _ in side) for side in (ours, peers))
    report("First paint", *times, note=f"{ours[-1][1]} MB against {peers[-1][1]} MB")
    side_by_side(
        "linsep train on exercise B",
        lambda: python("-c", COMMAND, "train", example_path("exercise-b")),
        lambda: python("-c", PEER_FIT + "print(model.intercept_, model.coef_)"),
        rounds=7,
    )
    with TemporaryDirectory() as name:
        folder, _, train = Path(name), commands(200, Path(name)), commands(20_000, Path(name))
        for title in ("a cold compile cache", "that cache again"):
            job = partial(python, "-c", COMMAND, *train, NUMBA_CACHE_DIR=str(folder / "cache"))
            report(f"linsep train on 20,000 rows, with {title}", seconds(job))
        read_only(folder, train)
