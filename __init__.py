"""Linsep: linear discriminant functions, step by step. Importing it loads neither Qt nor numba."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .core.data import Dataset, label_text
from .core.document import Document
from .core.errors import InputError
from .core.results import Result, Separability
from .core.training import Training

if TYPE_CHECKING:
    from .gui.window import Window

__all__ = ["InputError", "Result", "Separability", "separable", "show", "train"]


def train(X: Any, y: Any, **settings: Any) -> Result:
    """Train on the points `X`, one a row, with the labels `y`. Bad input raises `ValueError`."""
    document = _document(X, y, settings)
    data, given = document.data, y.ravel() if hasattr(y, "ravel") else list(y)
    labels = (given[int((data.labels == place).argmax())] for place in range(len(data.classes)))
    return Result(Training(document).finish().answer, {label_text(label): label for label in labels})


def separable(X: Any, y: Any, **settings: Any) -> Separability:
    """Whether each problem of the scheme is linearly separable, with the evidence."""
    return Separability(_document(X, y, settings))


def show(X: Any = None, y: Any = None, *, block: bool = True, **settings: Any) -> "Window":
    """Open the window on points and labels, on a file, or on the first example. Reuses a running QApplication."""
    from .core.cli import Opening
    from .gui.launch import show_window

    if X is None or isinstance(X, str | os.PathLike):
        return show_window(Opening(None if X is None else Path(X), settings=settings), block)
    return show_window(_document(X, y, settings), block)


def _document(X: Any, y: Any, settings: dict[str, Any]) -> Document:
    return Document(Dataset.of(X, y)).configured(settings)
