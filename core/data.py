"""Labelled points."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from .errors import InputError, at, quoted, unknown
from .notation import counted
from .numbers import Array, in_range, read_number, read_whole, split_list
from .progress import stretches

MOST_CLASSES = 100  # so a label fits in a byte
_LABELS = str, int, float, np.generic


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows of points with their classes. Immutable: edits share the arrays that they do not change."""

    points: Array  # one row a point, one column a feature in use
    labels: Array  # each row's place in `classes`
    classes: tuple[str, ...]
    features: tuple[str, ...]
    test: Array  # rows that are never trained on
    styles: tuple[int, ...]  # each class's colour and marker
    others: Mapping[str, Array] = field(default_factory=dict)  # a table's unused columns: floats or text
    column_order: tuple[str, ...] = ()  # all columns as the table had them, if some are unused

    @classmethod
    def of(cls, points: Any, labels: Any, classes: Sequence[str] | None = None, features: int = 2) -> Dataset:
        """Check and wrap arrays or lists. `features` is the dimension if there are no points."""
        array = read_points(points, features)
        codes, names = encode_labels(labels, classes)
        if len(codes) != len(array):
            raise InputError(f"There are {counted(len(array), 'point')} but {counted(len(codes), 'label')}.")
        test = np.zeros(len(array), bool)
        return cls(array, codes, names, default_features(array.shape[1]), test, tuple(range(len(names))))

    @classmethod
    def of_codes(cls, codes: Array, names: Sequence[str], order: Sequence[str] | None = None) -> Dataset:
        """Labelled rows with no features yet. `codes` are places among the `names`; unused names are dropped."""
        used = np.flatnonzero(np.bincount(codes, minlength=1))
        present = [names[code] for code in used.tolist()]
        classes = tuple(name for name in order or class_order(present) if name in present)
        places = np.zeros(len(names), np.int8)
        places[used] = [classes.index(name) for name in present]
        return cls(
            np.zeros((len(codes), 0)),
            places[codes],
            classes,
            (),
            np.zeros(len(codes), bool),
            tuple(range(len(classes))),
        )

    def testing(self, rows: object) -> Dataset:
        """With just these rows, numbered from 1, as its test rows."""
        test = np.zeros(len(self), bool)
        with at("test_rows"):
            numbers = split_list(rows)
            plain = all(type(number) is int and 1 <= number <= len(self) for number in numbers)
            test[np.array(numbers if plain else [read_whole(row, 1, len(self)) for row in numbers], int) - 1] = True
        return replace(self, test=test)

    def __len__(self) -> int:
        return len(self.points)

    @cached_property
    def counts(self) -> Array:
        """The number of training points in each class."""
        labels = self.labels[~self.test] if np.count_nonzero(self.test) else self.labels
        return np.array([np.count_nonzero(labels == place) for place in range(len(self.classes))])

    @cached_property
    def sizes(self) -> Array:
        """The number of points in each class, test rows included."""
        return self.counts + np.bincount(self.labels[self.test], minlength=len(self.classes))

    @property
    def columns(self) -> dict[str, Array]:
        """Every column but the label, used or not, in the table's order."""
        columns = {**dict(zip(self.features, self.points.T, strict=True)), **self.others}
        return {name: columns[name] for name in self.column_order or columns}

    def take(self, rows: Array) -> Dataset:
        others = {name: values[rows] for name, values in self.others.items()}
        return replace(self, points=self.points[rows], labels=self.labels[rows], test=self.test[rows], others=others)

    def using(self, features: Sequence[str]) -> Dataset:
        """The same table with other columns in use."""
        columns, chosen = self.columns, Counter(features)
        for name in features:
            if name not in columns:
                raise unknown("column", name, columns)
            if columns[name].dtype == object:
                raise InputError(f"The column {quoted(name)} holds text, so it cannot be a feature.")
            if chosen[name] > 1:
                raise InputError(f"The column {quoted(name)} is chosen twice.")
        return replace(
            self,
            points=np.column_stack([columns[name] for name in features]),
            features=tuple(features),
            others={name: values for name, values in columns.items() if name not in chosen},
            column_order=tuple(columns) if tuple(columns) != tuple(features) else (),
        )


def default_features(count: int) -> tuple[str, ...]:
    return tuple(f"x{number}" for number in range(1, count + 1))


def read_points(points: Any, features: int = 2) -> Array:
    """Rows of finite numbers as floats. A flat list is one feature."""
    _refuse_masked(points)
    if hasattr(points, "columns") and hasattr(points, "astype"):  # beside wider columns, a float32 would be widened
        narrow = [name for name, kind in zip(points.columns, points.dtypes, strict=True) if kind == np.float32]
        points = points.astype(dict.fromkeys(narrow, str)).astype(dict.fromkeys(narrow, float)) if narrow else points
    try:
        long = isinstance(points, list) and len(points) > 50_000  # in stretches, so that the window gets its turn
        array = (
            np.concatenate([np.asarray(points[part]) for part in stretches(len(points))])
            if long
            else np.asarray(points)
        )
    except ValueError:  # ragged; the slow reading below finds the row
        array = np.fromiter(points, dtype=object)
    if array.dtype == object and array.ndim == 2 and set(map(type, array.flat)) <= {int, float}:
        with suppress(OverflowError):
            array = array.astype(float)  # as a data frame with columns of several types gives it
    if array.ndim not in (1, 2):
        raise InputError("The points must be a list of rows, each a list of numbers.")
    if not len(array):
        return np.empty((0, array.shape[1] if array.ndim == 2 else features))
    if array.dtype.kind in "iuf" and array.size:
        short = array.dtype.kind == "f" and array.dtype.itemsize < 8  # a float32 0.1 is one tenth too
        array = np.array(array.astype(str) if short else array, dtype=float, order="C").reshape(len(array), -1)
        if in_range(array):
            return array
    given = points if isinstance(points, list | tuple) else array
    rows = [row if isinstance(row, list | tuple | np.ndarray) else [row] for row in given]
    lengths = [len(row) for row in rows]
    usual = max(dict.fromkeys(lengths), key=lengths.count)
    for number, row in enumerate(rows, 1):
        if not len(row):
            raise InputError(f"Row {number} has no values.")
        if len(row) != usual:
            raise InputError(f"Row {number} has {counted(len(row), 'value')} where the others have {usual}.")
        with at(f"Row {number}"):
            rows[number - 1] = [float(read_number(value)) for value in row]
    return np.array(rows)


def _refuse_masked(values: Any) -> None:
    """numpy would hand over whatever lies under the mask."""
    if isinstance(values, np.ndarray) and np.any(mask := getattr(values, "mask", False)):
        raise InputError(f"Row {np.argwhere(np.atleast_1d(mask))[0][0] + 1} has a masked value.")


def label_text(label: object) -> str:
    if isinstance(label, np.generic):
        label = label.item()
    if not isinstance(label, str | int | float) or label != label or not str(label).strip():
        raise InputError(f"{quoted(label)} is not a class name.")
    return str(int(label) if isinstance(label, float) and label.is_integer() else label)


def encode_labels(labels: Any, classes: Sequence[str] | None = None) -> tuple[Array, tuple[str, ...]]:
    """Each label's place among the classes, and the classes."""
    distinct, codes = distinct_labels(labels)
    texts = []
    for code, label in enumerate(distinct):
        try:
            texts.append(label_text(label))
        except InputError as error:
            raise InputError(f"Row {int((codes == code).argmax()) + 1}: {error}") from None
        if classes is not None and texts[-1] not in classes:
            row = int((codes == code).argmax()) + 1
            raise InputError(f"Row {row} has the label {quoted(label)}, which is not among the classes.")
    names = tuple(class_order(dict.fromkeys(texts)) if classes is None else classes)
    return np.array([names.index(text) for text in texts], dtype=np.int8).take(codes), names


def distinct_labels(labels: Any) -> tuple[list[Any], Array]:
    """The labels as given, each once in order of appearance, and every row's place among them."""
    _refuse_masked(labels)
    if isinstance(labels, str | Mapping | Set) or not isinstance(labels, Iterable):
        raise InputError("The labels must be a list, with one label for each point.")
    array = np.asarray(labels) if hasattr(labels, "__array__") else np.fromiter(labels, dtype=object)
    if array.ndim == 0 or array.size != len(array):
        raise InputError("The labels must be a list, with one label for each point.")
    array = array.ravel()
    if array.dtype == object:
        missing = next((row for row, label in enumerate(array.tolist()) if not isinstance(label, _LABELS)), None)
        if missing is not None:
            raise InputError(f"Row {missing + 1}: {quoted(array[missing])} is not a class name.")
    # A pass for each class is far quicker than sorting.
    distinct, codes, waiting = list[Any](), np.zeros(len(array), np.int8), np.ones(len(array), bool)
    while len(array) and waiting[row := int(waiting.argmax())]:
        if len(distinct) == MOST_CLASSES:
            raise InputError(f"The labels name more than {MOST_CLASSES} classes, which is the limit.")
        codes += waiting
        waiting &= array != array[row : row + 1]
        waiting[row] = False
        distinct.append(array[row])
        if array[row] != array[row]:  # NaN equals nothing, and is refused by the caller
            break
    return distinct, codes - 1


def class_order(names: Iterable[str]) -> list[str]:
    names = list(names)
    try:
        values = {name: read_number(name) for name in names}
    except InputError:
        return names
    return sorted(names, key=values.__getitem__, reverse=set(values.values()) in ({0, 1}, {-1, 1}))
