"""The run as an animated GIF."""

import io
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, wait
from time import sleep

import numpy as np
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from ...core.errors import InputError
from ...core.progress import stretches
from ...core.training import Training
from ..jobs import Latest
from ..store import Store
from ..views.plot import Plot
from .figure import Figure, pixels

MOST_FRAMES = 100


def frames(view: QWidget, store: Store) -> Generator[float, None, list[Image.Image]]:
    """Walk the timeline and come back, yielding the share that is done."""
    if not store.frame:
        raise InputError(store.trainer.refusal or "Weights set by hand have no run to animate.")
    training, here, pictures = store.frame.training, None if store.at_end else store.frame.step, []
    steps, size = _steps(training), Figure(view, store).size + QSize(0, 24)  # room for a footer that grows
    worker = ThreadPoolExecutor(1)  # chooses each frame's colours while the next is drawn
    try:
        for done, step in enumerate(steps):
            store.seek(step)
            yield from [done / len(steps)] * 2  # the window paints that step in a turn of its own
            for plot in view.window().findChildren(Plot):
                plot.refine_now()  # so that curved regions are worked out beside the window
            yield done / len(steps)
            while any(each.busy for each in view.window().findChildren(Latest)):
                sleep(0.002)
                yield done / len(steps)
            image = pixels(Figure(view, store).image(1, size))
            pictures.append(worker.submit(image.quantize, 255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE))
            yield done / len(steps)
            while wait(pictures if step == steps[-1] else pictures[:-2], 0.01).not_done:
                yield done / len(steps)
    finally:
        worker.shutdown(wait=False, cancel_futures=True)
        store.seek(here)
    return [picture.result() for picture in pictures]


def _steps(training: Training) -> list[int]:
    """Every step; of a longer run the updates; and of too many of those, ever fewer as the run goes on."""
    if training.steps < MOST_FRAMES:
        return list(range(training.steps + 1))
    if sum(run.head.updates for run in training.runs) < MOST_FRAMES - 1:
        updates = (run.after_update(k + 1).step for run in training.runs for k in range(run.head.updates))
        return sorted({0, *updates, training.steps})
    return np.unique(np.rint(np.geomspace(1, training.steps + 1, MOST_FRAMES)).astype(int) - 1).tolist()


def encoded(pictures: list[Image.Image]) -> bytes:
    each, buffer = min(max(12_000 // len(pictures), 120), 700), io.BytesIO()
    durations = [each] * (len(pictures) - 1) + [2500]
    later = (pictures[1 + part.start] for part in stretches(len(pictures) - 1, 1))  # so that the window gets its turn
    pictures[0].save(buffer, "GIF", save_all=True, append_images=later, duration=durations, loop=0, optimize=False)
    return buffer.getvalue()
