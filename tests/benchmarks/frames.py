"""Frames of the whole window at 1280 × 720, from the event to the finished paint."""

from collections import defaultdict
from itertools import cycle
from statistics import mean

import numpy as np
import pyqtgraph as pg
from driving import close, frame, settle, window_on
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from mlxtend.plotting import plot_decision_regions
from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtTest import QTest
from samples import METHODS, blobs
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import Perceptron
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from timing import report, seconds, side_by_side

import linsep
from linsep.core.schemes import SCHEMES
from linsep.gui.panels.side import FIGURES, VIEWS


def peers(X, y, degree, size):
    """scikit-learn's display with its scatter, and mlxtend's."""
    model = Perceptron() if degree == 1 else make_pipeline(PolynomialFeatures(degree), Perceptron())
    model.fit(X, y)
    canvas = FigureCanvasAgg(Figure((size.width() / 100, size.height() / 100), dpi=100))
    axes = canvas.figure.add_subplot()

    def display():
        axes.clear()
        DecisionBoundaryDisplay.from_estimator(model, X, ax=axes, response_method="predict", alpha=0.3)
        axes.scatter(*X.T, c=y, s=12)
        canvas.draw()

    def regions():
        axes.clear()
        plot_decision_regions(X, y, model, ax=axes, legend=0)
        canvas.draw()

    return display, regions


def stepping(count, degree=1):
    X, y = blobs(count, spread=2.5)
    window = window_on(X, y, method="single", terms="linear" if degree == 1 else "cubic", max_steps=10_000)
    window.player.go_to(0)
    title = f"A step, {'straight' if degree == 1 else 'cubic'} regions, {count:,} points"
    (display, regions), rounds = peers(X, y, degree, window.canvas.size()), 9 if count < 1000 else 3
    step, jump = (frame(window.commands.named[name].trigger, window) for name in ("step", "next_update"))
    side_by_side(title, step, display, rounds, 30)
    side_by_side("    beside mlxtend", step, regions, 3, 30)
    side_by_side("    a step that updates", jump, display, rounds, 12)

    def canvas_alone():
        with QSignalBlocker(window.store):
            window.player.next_update()
        window.canvas.redraw()

    side_by_side("    that step, for the canvas alone", frame(canvas_alone), display, 3, 12)
    close(window)


def drag(window, start, plot=None):
    """One move of a drag that has begun at `start`."""
    target, places = (plot or window.canvas).viewport(), cycle([QPoint(8 * k, 5 * k) for k in range(1, 12)])
    QTest.mousePress(target, Qt.MouseButton.LeftButton, pos=start)
    return frame(lambda: QTest.mouseMove(target, start + next(places)))


def retraining(scheme):
    """Means, as the text is redrawn in only some of a drag's frames; and of three such drags, the median."""
    X, y = blobs(200, 2 if scheme == "two-class" else 3, spread=1.5)
    drags = defaultdict(list)
    for rule, method in METHODS * 3:
        if rule != "max-margin" and method != "newton":  # loads the compiled sweep, as a few drags would
            linsep.train(np.tile(X, (50, 1)), np.tile(y, 50), scheme=scheme, rule=rule, method=method)
        window = window_on(X, y, scheme=scheme, rule=rule, method=method)
        move = drag(window, window.canvas.view.point(X[0]).toPoint())
        drags[f"{rule}, {method}"].append(mean(seconds(move) for _ in range(40)))
        window.canvas.cancel_gesture()
        close(window)
    times = {name: np.median(means) for name, means in drags.items()}
    slowest = max(times, key=times.get)
    note = f"the slowest is {slowest}: {times[slowest] * 1000:.1f} ms"
    note += f"; by each one's best drag, {max(map(min, drags.values())) * 1000:.1f} ms"
    report(
        f"Dragging a point of 200, {scheme}, over the {len(times)} methods", np.median(list(times.values())), note=note
    )


def panning(count):
    X, y = blobs(count, spread=2.5)
    window = window_on(X, y, rule="mse")
    peer = pg.PlotWidget()
    peer.addItem(pg.ScatterPlotItem(*X.T, size=3, pen=None))
    peer.resize(window.canvas.size())
    peer.show()
    shifts, rounds = cycle([0.1, -0.1]), 6 if count < 10**6 else 3
    box = peer.getViewBox()
    pan = frame(lambda: (box.translateBy(x=next(shifts)), peer.viewport().update()))
    side_by_side(f"Panning, {count:,} points", drag(window, QPoint(20, 40)), pan, rounds, 10)
    window.canvas.cancel_gesture()
    factors = cycle([1.1, 1 / 1.1])
    zoom = frame(lambda: (box.scaleBy((next(factors),) * 2), peer.viewport().update()))
    side_by_side(f"Zooming, {count:,} points", frame(lambda: window.canvas.zoom(next(factors))), zoom, rounds, 9)
    peer.close()
    close(window)


def many_classes(count, classes, **settings):
    window = window_on(*blobs(count, classes, spread=6 / classes), **settings)
    window.player.go_to(0)
    title = f"A batch step, {count:,} points in {classes} classes, {' '.join(settings.values())}"
    side_by_side(title, frame(window.commands.named["step"].trigger, window))
    close(window)


def playing(view):
    window = window_on(*blobs(1000, spread=2.5), method="single", terms="quadratic" if view == "quadric" else "linear")
    window.show_side(view)
    settle(window)
    window.player.go_to(0)
    window.store.choose(racing=True)  # as in fast playback, when the text is redrawn ten times a second
    side_by_side(
        f"Playing 1,000 points, beside “{VIEWS[view].title}”",
        frame(window.commands.named["next_update"].trigger),
        rounds=60,
        average=mean,
    )
    close(window)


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

    side_by_side(f"Orbiting {count:,} lifted points", drag(window, QPoint(20, 20), plot), turn, 6, 10)
    close(window)


def run():
    stepping(100)
    stepping(100_000)
    stepping(100, degree=3)
    for scheme in ("linear-machine", "one-vs-rest", "one-vs-one"):
        many_classes(300, 4, scheme=scheme)
        many_classes(2000, 12, scheme=scheme)
    many_classes(2000, 12, scheme="one-vs-one", decision="votes")
    for scheme in SCHEMES:
        retraining(scheme)
    for view in FIGURES:
        playing(view)
    orbiting(10_000)
    panning(100_000)
    panning(1_000_000)
