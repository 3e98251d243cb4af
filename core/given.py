"""Data as a script gives it: arrays, lists, data frames or a file."""

import os
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from .data import Dataset, label_text
from .document import Document
from .errors import InputError, quoted, unknown
from .numbers import Array


@dataclass(frozen=True)
class Loaded:
    """A file's contents. Given to `train` whole, it brings its settings, its order of classes and its test rows."""

    document: Document
    notes: Sequence[str]

    @classmethod
    def read(cls, path: Path, label: str | None, columns: Sequence[str] | None, sheet: str | None) -> Loaded:
        from .formats import files

        names = columns.split(",") if isinstance(columns, str) else columns and [str(name) for name in columns]
        opened = files.load(path, None if label is None else str(label), names, None if sheet is None else str(sheet))
        for note in opened.notes:
            if note.startswith("Left out"):
                warnings.warn(note, stacklevel=3)
        return cls(opened.document, opened.notes)

    @property
    def X(self) -> Array:
        return self.document.data.points.copy()

    @property
    def y(self) -> Array:
        return np.array(self.classes)[self.document.data.labels]

    @property
    def classes(self) -> list[str]:
        return list(self.document.data.classes)

    @property
    def columns(self) -> list[str]:
        return list(self.document.data.features)

    @property
    def test(self) -> Array:
        return self.document.data.test.copy()

    def __iter__(self) -> Iterator[Array]:
        return iter((self.X, self.y))


def document_of(X: Any, y: Any, settings: Mapping[str, object]) -> Document:
    """Besides the settings, `test_rows` may list the rows, from 1, that are never trained on."""
    settings, given = dict(settings), Loaded.read(Path(X), None, None, None) if isinstance(X, str | os.PathLike) else X
    rows = settings.pop("test_rows", None)
    if isinstance(given, Loaded) != (y is None):
        raise InputError("The points need their labels, y." if y is None else "A file brings its own labels.")
    document = given.document if isinstance(given, Loaded) else Document(_dataset(X, y))
    return (document if rows is None else replace(document, data=document.data.testing(rows))).configured(settings)


def _dataset(X: Any, y: Any) -> Dataset:
    if not hasattr(X, "columns"):
        return Dataset.of(X, y)
    if isinstance(y, str) and y not in list(X.columns):
        raise unknown("column", y, map(str, X.columns))
    names = [name for name in X.columns if not isinstance(y, str) or name != y]
    if repeated := [name for name, count in Counter(X.columns).items() if count > 1]:
        raise InputError(f"Several columns are called {quoted(repeated[0])}.")
    data = Dataset.of(X[names], X[y] if isinstance(y, str) else y)
    titles = tuple(str(name).strip() for name in names)
    return (
        replace(data, features=titles)
        if all(isinstance(n, str) and n for n in names) and len(set(titles)) == len(data.features)
        else data
    )


def labels_as_given(X: Any, y: Any, document: Document) -> dict[str, Any]:
    if y is None:
        return {}
    y = X[y] if isinstance(y, str) else y
    given = np.asarray(y).ravel() if hasattr(y, "__array__") else list(y)
    labels = (given[int((document.data.labels == place).argmax())] for place in range(len(document.data.classes)))
    return {label_text(label): label for label in labels}
