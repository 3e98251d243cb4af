"""Ten minutes of playback and editing, and the processor time of a window at rest."""

from time import perf_counter, process_time

import numpy as np
import psutil
from driving import close, settle, window_on
from PySide6.QtCore import QEventLoop, QTimer
from samples import blobs

from linsep.core import edits
from linsep.gui.panels.side import FIGURES


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def megabytes():
    return psutil.Process().memory_info().rss / 10**6


def run(minutes=10):
    window, random = window_on(*blobs(1000, 3, spread=1.5), method="single"), np.random.default_rng(0)
    began, sizes, edited = perf_counter(), [], 0
    while len(sizes) < minutes:
        window.store.edit(edits.move_points, [edited % 1000], random.normal(0, 3, (1, 2)).round(2))
        window.store.set(rule=("perceptron", "relaxation")[edited // 7 % 2], method="single")
        window.show_side(FIGURES[(edited := edited + 1) % len(FIGURES)])
        window.player.go_to(0)
        window.player.choose_speed(100)
        window.player.toggle()
        wait(1)
        if perf_counter() - began > 60 * (len(sizes) + 1):
            sizes.append(f"{megabytes():.0f}")
    print(f"Megabytes after each minute of playback, with {edited} edits in all: {', '.join(sizes)}")
    window.player.pause()
    settle(window)
    wait(3)  # for the autosave
    used = process_time()
    wait(10)
    print(f"Processor time in ten idle seconds: {(process_time() - used) * 1000:.1f} ms")
    close(window)
