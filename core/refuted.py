"""Remembers which points proved a problem not separable. Other rules ask again, and so does each move of a drag."""

from functools import lru_cache
from hashlib import sha256

import numpy as np

from .numbers import Array
from .problem import Problem

type Samples = Array | slice


def remember(problem: Problem, samples: Samples) -> None:
    _proof_for(problem)[:] = [(samples, _digest(problem.points[samples]))]


def still_refuted(problem: Problem) -> bool:
    """Whether those points are where they were, whatever the others have done."""
    return any(_digest(problem.points[samples]) == digest for samples, digest in _proof_for(problem))


def _proof_for(problem: Problem) -> list[tuple[Samples, bytes]]:
    return _shelf(problem.terms, problem.start.shape, _digest(problem.rows, problem.sides))


@lru_cache(maxsize=256)
def _shelf(*question: object) -> list[tuple[Samples, bytes]]:
    return []


def _digest(*arrays: Array) -> bytes:
    return sha256(b"".join(np.ascontiguousarray(array).data for array in arrays)).digest()
