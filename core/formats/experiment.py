"""The experiment file, `*.linsep`: JSON that a lecturer can write by hand."""

import gc
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from ..data import MOST_CLASSES, Dataset, default_features, label_text
from ..document import MOST_PINS, Document
from ..edits import use_columns
from ..errors import InputError, at, quoted, unknown
from ..kinds import as_json, read_weights
from ..notation import counted
from ..numbers import Array, in_range, read_number, read_whole, to_json
from ..progress import report, stretches
from ..settings import PER_RULE, Settings, Weights
from ..terms import weight_count
from .names import named
from .view import View

FORMAT = 1
KEYS = [
    "format",
    "about",
    "classes",
    "class_styles",
    "columns",
    "points",
    "labels",
    "test_rows",
    "other_columns",
    "column_order",
    "settings",
    "remembered",
    "discriminants",
    "spare_discriminants",
    "shows_trained",
    "pins",
    "view",
]


@dataclass(frozen=True)
class Opened:
    document: Document
    view: View = field(default_factory=View)
    notes: Sequence[str] = ()  # what reading left out or assumed

    def using(self, columns: Sequence[str]) -> Opened:
        data = self.document.data
        document = use_columns(self.document, [named("column", name, list(data.columns)) for name in columns])
        lost = len(data) - len(document.data)
        return Opened(document, notes=[f"Left out {counted(lost, 'row')} with no value in those columns."] * bool(lost))


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Each point is a list, and the collector would go through them all again and again while every thread waits."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_without_collecting()
def read(content: bytes) -> Opened:
    total, seen = np.count_nonzero(np.frombuffer(content, np.uint8) == ord(",")) + 1, count()  # bytes.count would block

    def number(kind: type, text: str) -> object:
        """Being Python, this lets a long file show its progress and be cancelled."""
        if not (done := next(seen)) % 10_000:
            report(done / total)
        return kind(text)

    try:
        hooks: dict[str, Any] = {"parse_float": partial(number, float), "parse_int": partial(number, int)}
        file = json.loads(content, object_pairs_hook=_without_repeats, **hooks)
    except json.JSONDecodeError as error:
        raise InputError(f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg.lower()}.") from None
    except UnicodeDecodeError as error:
        raise InputError(f"The file is not UTF-8 text, at byte {error.start + 1}.") from None
    except InputError:
        raise
    except RecursionError, ValueError:
        raise InputError("The file holds a list nested too deeply or a number with too many digits.") from None
    if not isinstance(file, dict):
        raise InputError('An experiment is a JSON object, such as {"format": 1}.')
    with at("format"):
        if read_whole(file.get("format", FORMAT), 1) > FORMAT:
            raise InputError(f"this file has format {file['format']}, from a newer Linsep; this one reads {FORMAT}.")
    for key in file:
        if key not in KEYS:
            raise unknown("key", key, KEYS)
    if "format" not in file:
        raise InputError('The file lacks the key "format", which should be 1.')
    settings = Settings().changed(_get(file, "settings", dict))
    with at("discriminants"):
        discriminants = read_weights(file["discriminants"]) if file.get("discriminants") else None
    with at("spare_discriminants"):
        spare = read_weights(file["spare_discriminants"]) if file.get("spare_discriminants") else ()
    remembered = {rule: _remembered(rule, values) for rule, values in _get(file, "remembered", dict).items()}
    data = _read_data(file, settings, discriminants)
    document = Document(
        data, settings, remembered, discriminants, _get(file, "about", str), spare, _get(file, "shows_trained", bool)
    )
    _ = document.terms, document.by_hand
    document = replace(document, pins=_pins(_get(file, "pins", list)))
    if any(len(row) != len(document.terms) for row in spare):
        raise InputError(f"spare_discriminants: each needs {counted(len(document.terms), 'weight')}.")
    view = _get(file, "view", dict)
    with at("view"):
        return Opened(document, View.read(view, len(data.features)))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    _distinct([key for key, _ in pairs])
    return dict(pairs)


def _distinct(names: list[str]) -> tuple[str, ...]:
    seen = set()
    for name in names:
        if name in seen:
            raise InputError(f"{quoted(name)} appears twice.")
        seen.add(name)
    return tuple(names)


def _get[Kind](file: dict[str, Any], key: str, kind: type[Kind]) -> Kind:
    value = kind() if file.get(key) is None else file[key]
    if not isinstance(value, kind):
        words = {bool: "true or false", list: "a list", dict: "an object"}.get(kind, "text")
        raise InputError(f"{key}: this must be {words}.")
    return value


def _names(file: dict[str, Any], key: str) -> tuple[str, ...]:
    names = _get(file, key, list)
    with at(key):
        return _distinct([label_text(name) for name in names])


def _remembered(rule: str, values: object) -> dict[str, Any]:
    with at("remembered"):
        if not isinstance(values, dict) or not values.keys() <= set(PER_RULE):
            raise InputError(f"each rule may hold only {', '.join(PER_RULE)}.")
        chosen = Settings().changed({"rule": rule, **values}).chosen()
    return {name: chosen[name] for name in PER_RULE if name in chosen}


def _pins(pins: list[Any]) -> tuple[Settings, ...]:
    with at("pins"):
        if len(pins) > MOST_PINS or not all(isinstance(values, dict) for values in pins):
            raise InputError(f"this must be a list of up to {MOST_PINS} objects of settings.")
        return tuple(map(Settings().changed, pins))


def _read_data(file: dict[str, Any], settings: Settings, discriminants: Weights | None) -> Dataset:
    points, labels = _get(file, "points", list), _get(file, "labels", list)
    classes, features = _names(file, "classes"), _names(file, "columns")
    if len(classes) > MOST_CLASSES:
        raise InputError(f"classes: there are more than {MOST_CLASSES}, which is the limit.")
    if not classes and not labels:
        classes = tuple(f"ω{number + 1}" for number in range(_classes_implied(settings, discriminants)))
    data = Dataset.of(points, labels, classes or None, len(features) or _features_implied(settings, discriminants))
    for part in stretches(len(points)):  # freeing them all at once would hold up the window
        del points[part.start - part.stop :], labels[part.start - part.stop :]
    if features and len(features) != len(data.features):
        raise InputError(
            f"columns: there are {counted(len(features), 'name')} for {counted(len(data.features), 'feature')}."
        )
    rows, styles = _get(file, "test_rows", list), _get(file, "class_styles", list)
    data = data.testing(rows)
    with at("class_styles"):
        if styles and len(styles) != len(data.classes):
            raise InputError("there must be one for each class.")
        styles = [read_whole(style, 1, MOST_CLASSES) - 1 for style in styles]
    others = {
        name: _other_column(name, values, len(data)) for name, values in _get(file, "other_columns", dict).items()
    }
    data = replace(data, features=features or data.features, styles=tuple(styles) or data.styles, others=others)
    with at("other_columns"):
        names = _distinct([*data.features, *others])
    order = _names(file, "column_order")
    if order and set(order) != set(names):
        raise InputError("column_order: this must list each of the columns and other_columns once.")
    return replace(data, column_order=order)


def _other_column(name: str, values: object, rows: int) -> Array:
    with at(f"other_columns, {quoted(name)}"):
        if not isinstance(values, list) or len(values) != rows:
            raise InputError(f"this must be a list of {counted(rows, 'value')}.")
        if values and all(isinstance(value, str) for value in values):
            return np.array(values, dtype=object)
        if set(map(type, values)) <= {float} and in_range(plain := np.array(values, float)):
            return plain
        return np.array([np.nan if value is None else float(read_number(value)) for value in values])


def _classes_implied(settings: Settings, discriminants: Weights | None) -> int:
    rows = len(discriminants or ())
    if settings.scheme == "one-vs-one":
        rows = next(classes for classes in count() if classes * (classes - 1) >= 2 * rows)
    return min(max(rows, 2), MOST_CLASSES)


def _features_implied(settings: Settings, discriminants: Weights | None) -> int:
    """The dimension of a document with no points: the least that its terms and weights allow, or else two."""
    if isinstance(settings.terms, tuple):
        needed = max(1, *(term.features for term in settings.terms))
        return needed if discriminants else max(needed, 2)
    if not discriminants:
        return 2
    return next(
        d for d in range(1, len(discriminants[0]) + 2) if weight_count(settings.terms, d) >= len(discriminants[0])
    )


def write(opened: Opened) -> str:
    return "".join(pieces(opened))


def pieces(opened: Opened) -> Iterator[str]:
    document, data = opened.document, opened.document.data
    implied = data.features == default_features(len(data.features)) and (len(data) or len(data.features) == 2)
    content: dict[str, Any] = {
        "about": document.about,
        "classes": data.classes,
        "class_styles": [style + 1 for style in data.styles] if data.styles != tuple(range(len(data.styles))) else (),
        "columns": () if implied and not document.discriminants else data.features,
        "points": data.points,
        "labels": np.array(data.classes, dtype=object)[data.labels],
        "test_rows": np.flatnonzero(data.test) + 1,
        "other_columns": data.others,
        "column_order": data.column_order,
        "settings": document.settings.to_json(),
        "remembered": {
            rule: {k: as_json(v) for k, v in values.items()} for rule, values in document.remembered.items() if values
        },
        "discriminants": [as_json(row) for row in document.discriminants or ()],
        "spare_discriminants": [as_json(row) for row in document.spare],
        "shows_trained": document.shows_trained and bool(document.discriminants),
        "pins": [settings.to_json() for settings in document.pins],
        "view": opened.view.to_json(),
    }
    yield f'{{\n  "format": {FORMAT}'
    for key, value in content.items():
        if key in ("points", "labels") or (len(value) if isinstance(value, np.ndarray) else value):
            yield f',\n  "{key}": '
            yield from _json(value)
    yield "\n}\n"


def _json(value: Any) -> Iterator[str]:
    """Long arrays are written a stretch at a time."""
    if isinstance(value, np.ndarray):
        yield "["
        # More lists at once would set off the garbage collector, and more numbers would hold up the window.
        for part in stretches(len(value), min(500, 10_000 // value[:1].size + 1) if value.size else 1):
            yield ", " * bool(part.start) + _dumps(_plain(value[part], value.size <= 2000))[1:-1]
        yield "]"
    elif isinstance(value, Mapping) and any(isinstance(column, np.ndarray) for column in value.values()):
        for place, (name, column) in enumerate(value.items()):
            yield f"{', ' if place else '{'}{_dumps(name)}: "
            yield from _json(column)
        yield "}"
    else:
        yield _dumps(value)


def _dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _plain(values: Array, short: bool) -> list[Any]:
    """Short tables are written as people would; in long ones a float does as well, as it stands for the same number."""
    if values.dtype != float or (not short and not np.isnan(values).any()):
        return values.tolist()
    if values.ndim > 1:
        return [_plain(row, short) for row in values]
    return [None if value != value else to_json(value) if short else value for value in values.tolist()]
