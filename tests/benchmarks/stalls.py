"""Each feature in the window: how long until it is done, and the longest that the window does not answer."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from driving import close, settle, window_on
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QWidget
from samples import blobs, document

from linsep.core import edits
from linsep.core.teaching.lessons import LESSONS
from linsep.gui import teaching
from linsep.gui.launch import application
from linsep.gui.panels.side import VIEWS

SCENES = {
    "200 points": (blobs(200, spread=2, seed=1), {"method": "single"}),
    "2,000 in a dozen classes": (blobs(2000, 12, spread=0.5, seed=2), {"scheme": "one-vs-one"}),
    "18,000 in three classes": (blobs(18_000, 3, spread=1.7, seed=5), {}),
    "100,000 points": (blobs(100_000, spread=2, seed=3), {"method": "single"}),
    "1,000,000 points": (blobs(1_000_000, spread=2, seed=4), {}),
}
WIDE_SCENES = {
    "2,000 in 100 classes": (blobs(2000, 100, spread=0.05, seed=6), {}),
    "2,000 in 40 classes, one-vs-one": (blobs(2000, 40, spread=0.1, seed=7), {"scheme": "one-vs-one", "rule": "mse"}),
    "400 with 1,500 features": (blobs(400, features=1500, spread=30, seed=8), {}),
}
RETRAINING = ("Mark an", "Rule", "Compare all")  # which take minutes in the wide scenes
COMPILED = {
    "Batch relaxation, 20,000 points": document(*blobs(20_000, spread=3), rule="relaxation"),
    "Cubic perceptron, 500 points": document(*blobs(500, spread=3), method="single", terms="cubic"),
    "Quadratic, 2,000 in a dozen classes": document(
        *blobs(2000, 12, spread=0.5), scheme="one-vs-one", terms="quadratic"
    ),
}
ROUNDS = 3
EXPORTS = [
    ("main", ".png"),
    ("main", ".svg"),
    ("main", ".pdf"),
    ("run", ".gif"),
    ("solution", ".md"),
    ("solution", ".tex"),
    ("points", ".csv"),
    ("predictions", ".csv"),
]


def stay_busy(window, until):
    timer = QTimer(window, interval=5)
    timer.timeout.connect(lambda: until() and timer.stop())
    timer.start()


def lesson_window():
    windows = (each for each in application().topLevelWidgets() if getattr(each, "lesson", None))
    return next((each for each in windows if each.isVisible()), None)


def open_lesson(window, path):
    teaching.open_lesson(window, path)
    stay_busy(window, until=lesson_window)


def gestures(window, folder):
    store, named = window.store, window.commands.named

    def writing(action, path):
        named[action].trigger()
        settle(window)
        dialog = next(each for each in window.findChildren(QFileDialog) if each.isVisible())
        dialog.findChild(QWidget, "fileNameEdit").setText(str(path))
        return dialog.accept

    def autosave():
        window.recovery.copy()
        stay_busy(window, until=window.recovery._writing.done)

    yield "Add a point", lambda: store.edit(edits.add_points, np.full_like(store.document.data.points[:1], 0.5), 0)
    yield "Autosave", autosave
    yield "Undo", named["undo"].trigger
    for action in ("reset", "step", "next_update", "finish", "zoom_in", "fit", "select_all", "dark"):
        yield named[action].iconText(), named[action].trigger
    store.select(np.zeros(0, int))
    for title in ("Points", "Results", "Compare", "Steps"):
        yield f"Table: {title}", lambda title=title: window.tables.show_table(title)
    for name, view in VIEWS.items():
        yield f"View: {view.title}", named[f"view_{name}"].trigger
    answer = " ".join(str(tuple(range(1, len(row) + 1))) for row in store.classifier.weights)
    yield "Mark an answer", lambda: window.side.view.field.enter(answer)
    window.show_side("weights")
    yield "Save", writing("save_as", folder / "saved.linsep")
    for what, suffix in EXPORTS:
        yield f"Export: {what}{suffix}", writing(f"export_{what}", folder / f"{what}{suffix}")
    for rule in ("relaxation", "mse", "ho-kashyap", "max-margin", "perceptron"):
        yield f"Rule: {rule}", lambda rule=rule: store.set(rule=rule)
    yield "Quadratic terms", lambda: store.try_to_set(terms="quadratic")
    store.set(terms="linear")
    yield "Compare all rules", named["compare_rules"].trigger
    store.mark_saved(store.document)
    yield "Open the saved file", lambda: window.files.open(folder / "saved.linsep")
    yield "Open the exported points", lambda: window.files.open(folder / "points.csv")


def in_scene(scene):
    data, settings = (SCENES | WIDE_SCENES)[scene]
    window = window_on(*data, **settings)
    with TemporaryDirectory() as folder:
        for title, gesture in gestures(window, Path(folder)):
            settle(window)
            if scene in SCENES or not title.startswith(RETRAINING):
                yield title, settle(window, gesture)
    close(window)


def in_lessons():
    window = window_on()
    for number, path in enumerate(LESSONS, 1):
        yield f"Open lesson {number}", settle(window, partial(open_lesson, window, path))
        other = lesson_window()
        for page in range(2, len(other.lesson.lesson.pages) + 1):
            yield f"Lesson {number}, page {page}", settle(other, other.lesson.next.click)
        close(other)
    close(window)


def while_compiling():
    with TemporaryDirectory() as os.environ["NUMBA_CACHE_DIR"]:
        window = window_on()
        for title, opened in COMPILED.items():
            yield title, settle(window, partial(window.store.open, opened))
        close(window)


def timed(group):
    return dict(group())


def run():
    """Each round has a new process, so that what is slow only the first time is slow in them all."""
    groups = {scene: partial(in_scene, scene) for scene in SCENES | WIDE_SCENES}
    for name, group in {**groups, "Lessons": in_lessons, "With a cold cache": while_compiling}.items():
        print(f"{name:44}{'done':>11}{'stall':>11}{'at worst':>11}", flush=True)
        with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
            rounds = list(pool.map(timed, [group] * ROUNDS))
        for title in rounds[0]:
            times = 1000 * np.array([each[title] for each in rounds])
            (done, stall), worst = np.median(times, axis=0), times[:, 1].max()
            print(f"    {title:40}{done:8.0f} ms{stall:8.0f} ms{worst:8.0f} ms{'  over 50' * bool(stall > 50)}")
