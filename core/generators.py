"""Seeded data to try things on. Points are rounded, so that runs on them stay exact."""

from collections.abc import Callable

import numpy as np

from .data import Dataset
from .document import Document
from .numbers import Array

MOST_POINTS = 1_000_000


def _circle(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def blobs(random: np.random.Generator, labels: Array) -> Array:
    return 2.5 * _circle(2 * np.pi * labels / (labels.max() + 1) + random.uniform(0, 2 * np.pi))


def ring(random: np.random.Generator, labels: Array) -> Array:
    return (0.8 + 2.2 * labels[:, None]) * _circle(random.uniform(0, 2 * np.pi, len(labels)))


def xor(random: np.random.Generator, labels: Array) -> Array:
    return 2.5 * _circle(np.pi * (0.25 + labels / (labels.max() + 1) + random.integers(2, size=len(labels))))


def moons(random: np.random.Generator, labels: Array) -> Array:
    flip = 1 - 2 * (labels[:, None] % 2)
    return 2.5 * (
        flip * (_circle(random.uniform(0, np.pi, len(labels))) - (0, 0.25)) + (labels[:, None] - 0.5) * (1, 0)
    )


SHAPES: dict[str, Callable[[np.random.Generator, Array], Array]] = {
    "Blobs": blobs,
    "Ring": ring,
    "XOR": xor,
    "Moons": moons,
}


def generate(shape: str, count: int, noise: float, seed: int, classes: int = 2) -> Document:
    random, labels = np.random.default_rng(seed), np.arange(count) % classes
    points = SHAPES[shape](random, labels) + random.normal(0, noise, (count, 2))
    names = np.array([f"ω{label + 1}" for label in range(classes)])
    about = f"{shape}: {count:,} points, noise {noise:g}, seed {seed}."
    return Document(Dataset.of(points.round(2) + 0.0, names[labels]), about=about)


def spray(document: Document, count: int) -> Array:
    """Offsets within the unit disc for a brush. The document seeds them, so the same strokes give the same points."""
    random = np.random.default_rng([document.settings.seed, len(document.data)])
    return np.sqrt(random.uniform(size=(count, 1))) * _circle(random.uniform(0, 2 * np.pi, count))
