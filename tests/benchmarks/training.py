"""The Python API beside scikit-learn and numpy. Both sides must give the same answer."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep

import numpy as np
from samples import blobs
from sklearn.linear_model import Perceptron, RidgeClassifier, SGDRegressor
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


def batch(count, passes):
    X, y = noisy(count, 2)

    def by_numpy():
        rows, a = np.column_stack([np.ones(count), X]) * (2 * y - 1)[:, None], np.zeros(3)
        for _ in range(passes):
            a += (rows @ a <= 0) @ rows
        return a[None]

    compare(
        f"Batch perceptron, {count:,} × 2, {passes} passes",
        lambda: linsep.train(X, y, max_steps=passes).weights,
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


def opening(count):
    X, y = blobs(count)
    with TemporaryDirectory() as folder:
        np.savetxt(
            path := Path(folder, "rows.csv"), np.column_stack([X, y]), "%g", ",", header="x,y,class", comments=""
        )
        ours, peer = lambda: linsep.load(path).X, lambda: np.loadtxt(path, delimiter=",", skiprows=1)[:, :2]
        assert np.array_equal(ours(), peer())
        side_by_side(f"Opening {count:,} rows", ours, peer, rounds=2)


def seeking():
    result = linsep.train(*noisy(10_000, 2), method="single", max_steps=10**7)
    steps = iter(np.random.default_rng(0).integers(10**7, size=1000).tolist())
    side_by_side("Seeking in ten million steps", lambda: result.at(next(steps)).weights, rounds=200)


def run():
    for features in (2, 6, 50):
        for count, passes in ((200, 1000), (10_000, 100), (100_000, 20)):
            perceptron(count, features, passes)
    perceptron(10_000, 2, 100, classes=4)
    widrow_hoff(10_000, 20)
    for count in (200, 100_000):
        batch(count, 200)
        pseudoinverse(count, 2)
    separability(100_000, gap=0.1)
    separability(100_000, gap=2)
    opening(1_000_000)
    seeking()
