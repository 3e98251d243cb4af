"""Frames of the whole window at 1280 × 720, from the event to the finished paint.

Where only some frames update the weights or redraw the text, the figure is a mean rather than a median.
"""

from itertools import cycle
from statistics import mean
from time import sleep

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QPoint, QSignalBlocker, Qt, QTimer
from PySide6.QtTest import QTest
from samples import blobs
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import Perceptron
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from timing import side_by_side

import linsep
from linsep.gui.launch import application
from linsep.gui.panels.side import FIGURES, VIEWS


def window_on(*data, **settings):
    window = linsep.show(*data, block=False, **settings)
    window.resize(1280, 720)
    settle(window)
    return window


def settle(window):
    while application().processEvents() or any(timer.isActive() for timer in window.findChildren(QTimer)):
        sleep(0.01)


def frame(event):
    def job():
        event()
        application().processEvents()

    return job


def boundary_display(X, y, degree, size):
    model = Perceptron() if degree == 1 else make_pipeline(PolynomialFeatures(degree), Perceptron())
    model.fit(X, y)
    canvas = FigureCanvasAgg(Figure((size.width() / 100, size.height() / 100), dpi=100))
    axes = canvas.figure.add_subplot()

    def redraw():
        axes.clear()
        DecisionBoundaryDisplay.from_estimator(model, X, ax=axes, response_method="predict", alpha=0.3)
        axes.scatter(*X.T, c=y, s=12)
        canvas.draw()

    return redraw


def stepping(count, degree=1):
    X, y = blobs(count, spread=2.5)
    window = window_on(X, y, method="single", terms="linear" if degree == 1 else "cubic", max_steps=10_000)
    window.player.go_to(0)
    title = f"A step, {'straight' if degree == 1 else 'cubic'} regions, {count:,} points"
    peer, rounds = boundary_display(X, y, degree, window.canvas.size()), 7 if count < 1000 else 3
    side_by_side(title, frame(window.commands.named["step"].trigger), peer, rounds, ours_a_round=12, average=mean)
    side_by_side("    a jump to the next update", frame(window.commands.named["next_update"].trigger), peer, rounds, 12)

    def canvas_alone():
        with QSignalBlocker(window.store):
            window.player.next_update()
        window.canvas.redraw()

    side_by_side("    that jump, for the canvas alone", frame(canvas_alone), peer, rounds=3, ours_a_round=12)
    window.close_at_once()


def dragging(title, window, start, plot=None, peer=None):
    target, places = (plot or window.canvas).viewport(), cycle([QPoint(8 * k, 5 * k) for k in range(1, 12)])
    QTest.mousePress(target, Qt.MouseButton.LeftButton, pos=start)
    side_by_side(
        title,
        frame(lambda: QTest.mouseMove(target, start + next(places))),
        peer,
        rounds=6,
        ours_a_round=10,
        average=mean,
    )
    QTest.mouseRelease(target, Qt.MouseButton.LeftButton, pos=start)
    window.close_at_once()


def retraining(**settings):
    X, y = blobs(200, 2 if settings.get("scheme") is None else 3, spread=1.5)
    window_on(np.tile(X, (50, 1)), np.tile(y, 50), **settings).close_at_once()  # loads the compiled sweep
    window = window_on(X, y, **settings)
    dragging(
        f"Dragging a point of 200: {', '.join(settings.values())}", window, window.canvas.view.point(X[0]).toPoint()
    )


def panning(count):
    window = window_on(*blobs(count, spread=2.5), rule="mse")
    dragging(f"Panning, {count:,} points", window, QPoint(20, 40))


def playing(view):
    window = window_on(*blobs(1000, spread=2.5), method="single", terms="quadratic" if view == "quadric" else "linear")
    window.show_side(view)
    settle(window)
    window.player.go_to(0)
    window.store.choose(racing=True)  # as in fast playback, when the text is redrawn eleven times a second
    side_by_side(
        f"Playing 1,000 points, beside “{VIEWS[view].title}”",
        frame(window.commands.named["next_update"].trigger),
        rounds=60,
        average=mean,
    )
    window.close_at_once()


def orbiting(count):
    X, y = blobs(count, spread=2.5)
    window = window_on(X, y, rule="mse", terms=["1", "x1", "x2", "x1*x2"])
    window.show_side("lifted")
    window.enlarge(True)
    settle(window)
    plot = window.side.view.plot
    canvas, angles = (
        FigureCanvasAgg(Figure((plot.width() / 100, plot.height() / 100), dpi=100)),
        cycle(range(30, 90, 5)),
    )
    axes = canvas.figure.add_subplot(projection="3d")
    axes.scatter(*X.T, X.prod(axis=1), c=y, s=4)

    def turn():
        axes.view_init(20, next(angles))
        canvas.draw()

    dragging(f"Orbiting {count:,} lifted points", window, QPoint(20, 20), plot, turn)


def run():
    stepping(100)
    stepping(100_000)
    stepping(100, degree=3)
    retraining(rule="perceptron", method="single")
    retraining(rule="relaxation", scheme="one-vs-one")
    retraining(rule="mse", scheme="linear-machine")
    for view in FIGURES:
        playing(view)
    orbiting(10_000)
    panning(100_000)
    panning(1_000_000)
