"""Linsep: linear discriminant functions, step by step. Importing it loads neither Qt nor numba."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .core.errors import InputError
from .core.given import Loaded, document_of, labels_as_given
from .core.results import Result, Separability
from .core.training import Training

if TYPE_CHECKING:
    from .gui.window import Window  # named in quotes below, or inspect.signature(show) would fail

__all__ = ["InputError", "Loaded", "Result", "Separability", "load", "separable", "show", "train"]


def train(X: Any, y: Any = None, **settings: Any) -> Result:
    """Train on points and their labels, or on a file or what `load` gave. Bad input raises `ValueError`.

    The points are rows of an array, a list or a data frame. For a data frame, `y` may name its column of labels.
    """
    document = document_of(X, y, settings)
    return Result(Training(document).finish().answer, labels_as_given(X, y, document))


def separable(X: Any, y: Any = None, **settings: Any) -> Separability:
    """Whether each problem of the scheme is linearly separable, with the evidence."""
    return Separability(document_of(X, y, settings))


def load(
    path: str | os.PathLike[str],
    label: str | None = None,
    columns: Sequence[str] | None = None,
    sheet: str | None = None,
) -> Loaded:
    """Read an experiment or a table. It unpacks as `X, y = linsep.load(path)`, and warns of any rows left out."""
    return Loaded.read(Path(path), label, columns, sheet)


def show(X: Any = None, y: Any = None, *, block: bool = True, **settings: Any) -> "Window":  # noqa: UP037
    """Open the window on what `train` takes, or on the first example. Reuses a running QApplication."""
    from .core.cli import Opening
    from .gui.launch import show_window

    if X is None or isinstance(X, str | os.PathLike):
        return show_window(Opening(None if X is None else Path(X), settings=settings), block)
    return show_window(document_of(X, y, settings), block)


def __getattr__(name: str) -> Any:
    if name == "LinsepClassifier":  # on demand, as it needs scikit-learn
        from .core.estimator import LinsepClassifier

        return LinsepClassifier
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
