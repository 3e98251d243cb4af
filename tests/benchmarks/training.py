"""The Python API beside scikit-learn and numpy. Both sides must give the same answer."""

import tracemalloc
from functools import partial
from time import sleep

import numpy as np
from samples import blobs
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.linear_model import Perceptron, RidgeClassifier, SGDClassifier, SGDRegressor
from sklearn.svm import SVC
from timing import side_by_side

import linsep
from linsep.core.engine import compiled


def weights_of(model):
    return np.column_stack([np.atleast_1d(model.intercept_), np.atleast_2d(model.coef_)])


def compiled_by_now(job):
    """Whether a job no longer spends time in a sweep that is interpreted while its compiled form loads."""
    before = sum(compiled.interpreted_seconds.values())
    job()
    return sum(compiled.interpreted_seconds.values()) == before


def compare(title, ours, peer, tolerance=1e-7):
    while not compiled_by_now(ours):
        sleep(0.05)
    np.testing.assert_allclose(ours(), peer(), rtol=tolerance, atol=tolerance)
    side_by_side(title, ours, peer)


def noisy(count, features, classes=2):
    """Overlapping classes, with no round coordinates: an exact tie would part the two sides' paths."""
    points, labels = blobs(count, classes, features, spread=2 * features**0.5, seed=count + features)
    return points + np.random.default_rng(0).uniform(0, 0.01, points.shape), labels - 1


def perceptron(count, features, passes, classes=2):
    X, y = noisy(count, features, classes)
    scheme = "one-vs-rest" if classes > 2 else "two-class"
    compare(
        f"Single-sample {scheme}, {count:,} × {features}, {passes:,} passes",
        lambda: linsep.train(X, y, scheme=scheme, method="single", max_steps=count * passes).weights,
        lambda: weights_of(Perceptron(shuffle=False, tol=None, max_iter=passes).fit(X, y)),
    )


def widrow_hoff(count, passes):
    X, y = noisy(count, 2)
    peer = SGDRegressor(penalty=None, learning_rate="constant", eta0=1e-3, shuffle=False, tol=None, max_iter=passes)
    compare(
        f"Widrow-Hoff, {count:,} × 2, {passes} passes",
        lambda: (
            linsep.train(
                X, y, rule="mse", method="single", rate=1e-3, schedule="constant", max_steps=count * passes
            ).weights
        ),
        lambda: weights_of(peer.fit(X, 2.0 * y - 1)),
        tolerance=1e-4,
    )


def relaxation(count, passes):
    """With η = b = 1, and the bias as a feature, relaxation is the passive-aggressive rule."""
    X, y = noisy(count, 2)
    peer = SGDClassifier(
        penalty=None, learning_rate="pa1", eta0=1e9, fit_intercept=False, shuffle=False, tol=None, max_iter=passes
    )
    compare(
        f"Single-sample relaxation, {count:,} × 2, {passes} passes",
        lambda: linsep.train(X, y, rule="relaxation", method="single", rate=1, max_steps=count * passes).weights,
        lambda: peer.fit(np.column_stack([np.ones(count), X]), y).coef_,
        tolerance=1e-4,
    )


GAINS = {
    "perceptron": lambda scores, squares: scores <= 0,
    "relaxation": lambda scores, squares: np.maximum(1 - scores, 0) / squares,
    "mse": lambda scores, squares: 2 * (1 - scores),
}


def batch(rule, count, passes, features=2):
    """At a rate so low that no run ends early."""
    (X, y), rate = noisy(count, features), 1 if rule == "perceptron" else 0.0002 / count / features

    def by_numpy():
        rows, a = np.column_stack([np.ones(count), X]) * (2 * y - 1)[:, None], np.zeros(features + 1)
        squares = np.einsum("ij,ij->i", rows, rows) if rule == "relaxation" else None
        for _ in range(passes):
            a += rate * (GAINS[rule](rows @ a, squares) @ rows)
        return a[None]

    compare(
        f"Batch {rule}, {count:,} × {features}, {passes} passes",
        lambda: linsep.train(X, y, rule=rule, method="batch", rate=rate, max_steps=passes).weights,
        by_numpy,
    )


def pseudoinverse(count, features):
    X, y = noisy(count, features)
    compare(
        f"Pseudoinverse, {count:,} × {features}",
        lambda: linsep.train(X, y, rule="mse").weights,
        lambda: weights_of(RidgeClassifier(alpha=1e-9).fit(X, y)),
    )


def separability(count, gap):
    """Points all over a square, but for a gap along a line. The wider the gap, the less `SVC` has to do."""
    X = np.random.default_rng(0).uniform(-5, 5, (2 * count, 2))
    X = X[np.abs(X @ (0.6, 0.8) - 0.5) > gap / 2][:count]
    y = X @ (0.6, 0.8) > 0.5
    compare(
        f"Separability and margin, {count:,} × 2, a gap of {gap}",
        lambda: linsep.separable(X, y).to_dict()["problems"][0]["margin"],
        lambda: 1 / np.linalg.norm(SVC(kernel="linear", C=1e6).fit(X, y).coef_),
        tolerance=1e-2,
    )


def by_hand(count, classes, features, **settings):
    """The largest problems that are still worked exactly."""
    X, y = blobs(count, classes, features, spread=3)
    title = f"{count} × {features}, {classes} classes, {' '.join(settings.values())}"
    side_by_side(title, lambda: linsep.train(X, y, **settings), rounds=3)


def published(load, **settings):
    """A data set as it comes, to the end of the run."""
    job = partial(linsep.train, *load(return_X_y=True), **settings)
    while not compiled_by_now(job):
        sleep(0.05)
    side_by_side(f"{load.__name__.removeprefix('load_')}, {' '.join(settings.values())}", job, rounds=3)


def seeking():
    data = noisy(10_000, 2)
    tracemalloc.start()
    result = linsep.train(*data, method="single", max_steps=10**7)
    note = f"the record and its data take {tracemalloc.get_traced_memory()[0] / 10**6:.1f} MB"
    tracemalloc.stop()
    steps = iter(np.random.default_rng(0).integers(10**7, size=1000).tolist())
    side_by_side("Seeking in ten million steps", lambda: result.at(next(steps)).weights, rounds=200, note=note)


def run():
    for features in (2, 6, 50):
        for count, passes in ((200, 1000), (10_000, 100), (100_000, 20)):
            perceptron(count, features, passes)
    perceptron(10_000, 2, 100, classes=4)
    for count, passes in ((200, 1000), (10_000, 100), (100_000, 20)):
        widrow_hoff(count, passes)
        relaxation(count, passes)
    for count in (200, 10_000, 100_000):
        for rule in GAINS:
            batch(rule, count, 200)
        pseudoinverse(count, 2)
    for features in (6, 15, 50):
        for rule in GAINS:
            batch(rule, 10_000, 200, features)
    separability(100_000, gap=0.1)
    separability(100_000, gap=2)
    by_hand(50, 2, 2, method="single", terms="cubic")
    by_hand(35, 2, 7, rule="mse", terms="quadratic")
    by_hand(48, 4, 2, rule="relaxation", method="newton", terms="quadratic")
    published(load_breast_cancer, rule="mse", method="batch")
    published(load_breast_cancer, rule="mse", method="single")
    published(load_digits, rule="perceptron")
    published(load_digits, rule="max-margin")
    seeking()
