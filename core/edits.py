"""Every change to a document, as a pure function."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import count

import numpy as np

from .data import MOST_CLASSES, Dataset, label_text
from .document import Document
from .errors import InputError, quoted
from .following import carry_weights, followed_pins, with_data
from .numbers import Array, in_range, read_number, read_numbers
from .settings import PER_RULE, SETTINGS, Settings, read_setting
from .terms import Terms

type Rows = Sequence[int] | Array


def add_points(document: Document, points: Array, label: int) -> Document:
    data, count = document.data, len(points)
    blanks = {name: np.full(count, "" if c.dtype == object else np.nan, c.dtype) for name, c in data.others.items()}
    grown = replace(
        data,
        points=np.vstack([data.points, _checked(points)]),
        labels=np.append(data.labels, np.full(count, label, np.int8)),
        test=np.append(data.test, np.zeros(count, bool)),
        others={name: np.append(column, blanks[name]) for name, column in data.others.items()},
    )
    origins = np.arange(len(grown), dtype=np.int32)
    origins[len(data) :] = -1
    return with_data(document, grown, origins)


def add_labelled(document: Document, more: Dataset) -> Document:
    """Each of the rows joins the class of its name, which is added if it is new."""
    for name in more.classes:
        if name not in document.data.classes:
            document = rename_class(add_class(document), len(document.data.classes), name)
    first, places = len(document.data), np.array([document.data.classes.index(name) for name in more.classes])
    document = add_points(document, more.points, 0)
    return relabel(document, np.arange(first, len(document.data)), places[more.labels])


def _checked(points: Array) -> Array:
    if not in_range(points):
        raise InputError("A coordinate's size must lie between 1e-100 and 1e30, or be 0.")
    return points


def move_points(document: Document, rows: Rows, places: Array) -> Document:
    points = document.data.points.copy()
    points[rows] = _checked(places)
    return replace(document, data=replace(document.data, points=points))


def relabel(document: Document, rows: Rows, label: int | Array) -> Document:
    labels = document.data.labels.copy()
    labels[rows] = label
    return with_data(document, replace(document.data, labels=labels))


def toggle_test(document: Document, rows: Rows) -> Document:
    """Make the rows test rows or, if they all are, training rows."""
    test = document.data.test.copy()
    test[rows] = not test[rows].all()
    return with_data(document, replace(document.data, test=test))


def split(document: Document, share: object, seed: int) -> Document:
    """Hold out a share of each class, such as 0.25 or 25%, chosen by the seed. Each class keeps a training row."""
    text = str(share).strip()
    fraction = read_number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if not 0 <= fraction < 1:
        raise InputError(f"{quoted(text)} is not a share below 1, such as 0.25 or 25%.")
    data, random, test = document.data, np.random.default_rng(seed), np.zeros(len(document.data), bool)
    for rows in (np.flatnonzero(data.labels == label) for label in range(len(data.classes))):
        test[random.permutation(rows)[: min(int(fraction * len(rows) + Fraction(1, 2)), len(rows) - 1)]] = True
    return with_data(document, replace(data, test=test))


def delete_points(document: Document, rows: Rows) -> Document:
    kept = np.delete(np.arange(len(document.data)), rows)
    return with_data(document, document.data.take(kept), kept)


def clear_points(document: Document) -> Document:
    return delete_points(document, np.arange(len(document.data)))


def add_class(document: Document) -> Document:
    data = document.data
    if len(data.classes) >= MOST_CLASSES:
        raise InputError(f"There are {MOST_CLASSES} classes already, which is the limit.")
    name = next(name for number in count(len(data.classes) + 1) if (name := f"ω{number}") not in data.classes)
    style = next(style for style in count() if style not in data.styles)
    return with_data(document, replace(data, classes=(*data.classes, name), styles=(*data.styles, style)))


def rename_class(document: Document, label: int, name: str) -> Document:
    data, name = document.data, name.strip()
    if not name:
        raise InputError("A class needs a name.")
    if name in data.classes and name != data.classes[label]:
        raise InputError(f"Another class is called {quoted(name)}.")
    classes = tuple(label_text(name) if place == label else old for place, old in enumerate(data.classes))

    def renamed(settings: Settings) -> Settings:
        return settings.changed(
            {key: name for key in ("positive", "negative") if getattr(settings, key) == data.classes[label]}
        )

    pins = tuple(map(renamed, document.pins))
    return replace(document, data=replace(data, classes=classes), settings=renamed(document.settings), pins=pins)


def remove_class(document: Document, label: int) -> Document:
    """Remove a class with its points."""
    data = document.data
    if len(data.classes) == 1:
        raise InputError("The last class cannot be removed.")
    kept = np.flatnonzero(data.labels != label)
    data = data.take(kept)
    classes, styles = data.classes[:label] + data.classes[label + 1 :], data.styles[:label] + data.styles[label + 1 :]
    labels = data.labels - (data.labels > label)
    return with_data(document, replace(data, labels=labels, classes=classes, styles=styles), kept)


def add_feature(document: Document) -> Document:
    """A new column, which is 0 in every row."""
    data = document.data
    name = next(name for number in count(len(data.features) + 1) if (name := f"x{number}") not in data.columns)
    order = (*data.column_order, name) if data.column_order else ()
    grown = replace(data, others={**data.others, name: np.zeros(len(data))}, column_order=order)
    return use_columns(replace(document, data=grown), (*data.features, name))


def drop_feature(document: Document) -> Document:
    """Stop using the last feature. Its column is kept, if it holds anything."""
    *kept, last = document.data.features
    if not kept:
        raise InputError("The only feature cannot be removed.")
    after = use_columns(document, kept)
    if after.data.others[last].any():
        return after
    others, order = dict(after.data.others), tuple(name for name in after.data.column_order if name != last)
    del others[last]
    return replace(after, data=replace(after.data, others=others, column_order=order * bool(others)))


def use_columns(document: Document, features: Sequence[str]) -> Document:
    """Train on other columns. Rows with no value in one of them are left out."""
    data, before = document.data.using(features), _renumbered(replace(document, pins=()), features)
    kept = np.flatnonzero(~np.isnan(data.points).any(axis=1))
    terms = document.settings.terms
    if isinstance(terms, tuple) and (preset := document.terms.preset) and (bias := document.terms.bias_style):
        terms = (
            terms
            if len(features) == document.terms.features
            else Terms.of(preset, len(features)).with_bias(bias).setting
        )
    elif isinstance(terms, tuple):
        terms = tuple(term for term in before.terms if term.features <= len(features)) or "linear"
    after = with_data(before, data.take(kept), kept, replace(document.settings, terms=terms))
    return replace(after, pins=followed_pins(document, partial(use_columns, features=features)))


def _renumbered(document: Document, features: Sequence[str]) -> Document:
    """The same functions, with `features` first. A new column takes the terms of one that it replaces."""
    old, settings = document.data.features, document.settings
    typed = document.discriminants or document.spare or isinstance(settings.start, tuple)
    if not typed and isinstance(settings.terms, str):
        return document  # whose terms may well be too many to list
    dropped, new = [name for name in old if name not in features], [name for name in features if name not in old]
    heirs, columns = dict(zip(dropped, new, strict=False)), [*features, *dropped[len(new) :]]
    place_of = {name: place for place, name in enumerate(columns)}
    places = [place_of[heirs.get(name, name)] for name in old]
    terms = tuple(term.renumbered(places) for term in document.terms)
    return replace(document, data=document.data.using(columns), settings=replace(settings, terms=terms))


def set_settings(document: Document, values: Mapping[str, object]) -> Document:
    """Change settings as the window does: each rule keeps its own method, rate and margin."""
    settings, remembered = document.settings, dict(document.remembered)
    rule = read_setting("rule", values.get("rule", settings.rule))
    if rule != settings.rule:
        remembered[settings.rule] = {name: value for name, value in settings.chosen().items() if name in PER_RULE}
        defaults = {name: SETTINGS[name].default for name in PER_RULE}
        settings = replace(settings, rule=rule, **{**defaults, **remembered.pop(rule, {})})
    changed = replace(document, settings=settings.changed(values), remembered=remembered)
    changed = carry_weights(document, changed, keep_start="start" in values)
    if "margin" in values and (reason := changed.why_dormant("margin")):
        raise InputError(reason)
    changed.check()
    return changed


def set_one_start(document: Document, place: int, weights: str) -> Document:
    rows = document.start.tolist()
    rows[place] = read_numbers(weights)
    return set_settings(document, {"start": rows})
