"""Edits to the discriminants that are set by hand. Each begins from the classifier that is shown."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from . import edits
from .algebra import written
from .classifier import Classifier
from .document import Document
from .errors import InputError, at
from .explain.blocks import MOST_SHOWN
from .expressions import read_formula
from .following import with_hand_weights
from .geometry.hyperplane import Hyperplane
from .notation import Style, counted, typed
from .numbers import LONGEST_TEXT, Array, read_number, read_numbers
from .settings import Weights


def show(document: Document, shown: Classifier | None) -> Document:
    """Switch to the weights set by hand; the first time, they are those shown."""
    return replace(document, shows_trained=False) if document.discriminants else taken(document, shown)


def show_trained(document: Document) -> Document:
    return replace(document, shows_trained=True)


def taken(document: Document, shown: Classifier | None) -> Document:
    """The document By hand, with the weights that are shown."""
    if document.is_by_hand:
        return document
    rows = () if shown is None else tuple(map(_readable, shown.weights))
    document = replace(document, shows_trained=False, spare=document.spare * (not rows))
    document = with_hand_weights(document, rows or document.discriminants or ())
    if not document.discriminants:
        raise InputError("A discriminant needs two classes; add another.")
    return document


def _readable(weights: Array) -> tuple[Fraction, ...]:
    """Short fractions stay exact; anything else is rounded to twelve digits, to be typed over."""
    short = all(isinstance(weight, Fraction) and weight.denominator < 10**6 for weight in weights)
    return _storable(weights.tolist() if short else [Fraction(f"{float(w) * (abs(w) > 1e-100):.12g}") for w in weights])


def _storable(weights: Sequence[Fraction]) -> tuple[Fraction, ...]:
    """As a file can hold them."""
    with at("These weights cannot be set by hand"):
        return tuple(read_number(w if len(typed(w)) <= LONGEST_TEXT else float(w)) for w in map(read_number, weights))


def set_weights(document: Document, shown: Classifier | None, changes: dict[int, Sequence[Fraction]]) -> Document:
    document = taken(document, shown)
    rows = list(document.discriminants or ())
    for place, weights in changes.items():
        rows[place] = _storable(weights)
    return replace(document, discriminants=tuple(rows))


def type_in(document: Document, shown: Classifier | None, place: int, text: str) -> Document:
    """A formula, whose terms are added if they are new, or a list of weights."""
    document, terms = taken(document, shown), document.terms
    if not re.search(r"[^-−–+0-9eE.,;/\s()\[\]]|\d\s*[-−+]\s", text) and re.search(r"\d[,;\s]+[-−–+]?[\d.]", text):
        weights = read_numbers(text)
        if len(weights) != len(terms):
            names = ", ".join(term.symbol for term in terms.items[:8]) + " …" * (len(terms) > 8)
            raise InputError(f"The terms ({names}) need {counted(len(terms), 'weight')}, not {len(weights)}.")
        return set_weights(document, None, {place: weights})
    formula = read_formula(text, terms.features)
    document = edits.set_settings(document, {"terms": terms.including(list(formula)).setting})
    return set_weights(document, None, {place: document.terms.weights_of(formula)})


def as_typed(classifier: Classifier, place: int, style: Style | None = None) -> str:
    """A discriminant as a formula that `type_in` reads; in full, unless a `style` rounds it and ends it early."""
    weights = classifier.weights[place]
    if style is None:
        return written(classifier.terms.as_sum(weights), True)
    end = min(np.flatnonzero(classifier.floats[place])[MOST_SHOWN:], default=len(weights))
    among, formula = tuple(weights[:MOST_SHOWN]), classifier.terms.as_sum(weights[:end])
    text = written(formula, True, lambda size: style.numbers([size], among)[0]) + " + …" * int(end < len(weights))
    too_long = style.form == "auto" and len(text) > 32  # fractions that would run out of a field
    return as_typed(classifier, place, replace(style, form="decimals")) if too_long else text


def move_surface(document: Document, place: int, to: Hyperplane) -> Document:
    """Of two discriminants that meet at a surface, the first changes."""
    assert document.by_hand
    surface, weights = document.by_hand.scheme.surfaces[place], np.array(to.weights(document.terms))
    if surface.minus is not None:
        weights = weights + document.by_hand.weights[surface.minus]
    return set_weights(document, None, {surface.plus: weights.tolist()})


def scale_surface(document: Document, place: int, factor: Fraction) -> Document:
    """g changes and no boundary does, so a linear machine is scaled as a whole."""
    assert document.by_hand
    surface, rows = document.by_hand.scheme.surfaces[place], document.by_hand.weights
    places = [surface.plus] if surface.minus is None else range(len(rows))
    return set_weights(document, None, {k: [weight * factor for weight in rows[k]] for k in places})


def train_from_here(document: Document) -> Document:
    if not document.settings.algorithm.iterative:
        raise InputError(
            f"The {document.settings.algorithm.label.lower()} method has no start; choose one that takes steps."
        )
    start: Weights | None = document.discriminants
    scheme = document.by_hand.scheme.settings.scheme if document.by_hand else None
    if document.by_hand and start and scheme == "one-vs-one":  # a pair with no points on one side is not trained
        pairs = zip(document.by_hand.scheme.owners, start, strict=True)
        start = tuple(row for pair, row in pairs if set(pair) <= document.classes.keys()) or start
    named = {} if scheme == document.in_force.scheme else {"scheme": scheme}
    return show_trained(edits.set_settings(document, {**named, "start": start}))
