"""Data that many tests use."""

import numpy as np

from linsep.core.data import Dataset
from linsep.core.document import Document
from linsep.core.rules import RULES
from linsep.core.training import Training

B = [[1, 2], [2, 0], [3, 1], [2, 3]], ["ω1", "ω1", "ω2", "ω2"]
XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], ["ω1", "ω1", "ω2", "ω2"]
THREE = [[0, 3], [-3, -1], [3, -1], [1, 4], [-2, -2], [4, 0]], ["ω1", "ω2", "ω3"] * 2
METHODS = [(rule, method) for rule in RULES for method in RULES[rule].methods]


def document(points, labels, **settings):
    return Document(Dataset.of(points, labels)).configured(settings)


def trained(points, labels, **settings):
    return Training(document(points, labels, **settings)).finish()


def small(seed, classes=2, tenths=False):
    """A few points on a coarse grid, so that exact ties are common. Every class has one."""
    random = np.random.default_rng(seed)
    count = int(random.integers(classes + 1, 9))
    points = random.integers(-4, 5, (count, int(random.integers(1, 4)))) / (10 if tenths else 1)
    return points.tolist(), [f"ω{row % classes + 1}" for row in range(count)]


def blobs(count, classes=2, features=2, spread=1.0, seed=0):
    random = np.random.default_rng(seed)
    labels = np.arange(count) % classes
    angles = 2 * np.pi * labels[:, None] / classes + np.arange(features) * np.pi / 2 + 0.5
    return (3 * np.cos(angles) + random.normal(0, spread, (count, features))).round(2), labels + 1
