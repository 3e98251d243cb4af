"""Settings, pins and weights set by hand follow the rows, terms and classes that they name."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from .data import Dataset
from .document import Document
from .errors import InputError
from .numbers import Array
from .settings import Settings, Weights
from .terms import Terms


def with_data(
    document: Document, data: Dataset, origins: Array | None = None, settings: Settings | None = None
) -> Document:
    """`origins` gives each row's place before the edit, or −1 for a new one."""
    pins = tuple(_followed_pin(document, pin, data, origins) for pin in document.pins)
    settings, remembered = settings or document.settings, document.remembered
    if origins is not None:
        settings = replace(
            settings, margin=_follow_margin(settings.margin, origins), **_follow_order(settings, origins)
        )
        remembered = {
            rule: {
                name: _follow_margin(value, origins) if name == "margin" else value for name, value in values.items()
            }
            for rule, values in remembered.items()
        }
    lost = {key: None for key in ("positive", "negative") if getattr(settings, key) not in data.classes}
    after = replace(document, data=data, settings=settings.changed(lost), remembered=remembered, pins=pins)
    _ = after.terms  # which refuses too many
    return carry_weights(document, after)


def _followed_pin(document: Document, pin: Settings, data: Dataset, origins: Array | None) -> Settings:
    """One that no longer fits the data stays as it is, and says that it is stale."""
    try:
        return with_data(Document(document.data, pin), data, origins).settings
    except InputError:
        return pin


def _follow_margin(margin: object, origins: Array) -> Any:
    if not isinstance(margin, tuple):
        return margin
    return tuple(margin[row] if 0 <= row < len(margin) else Fraction(1) for row in origins.tolist()) or None


def _follow_order(settings: Settings, origins: Array) -> dict[str, Any]:
    later = origins >= settings.first_sample - 1
    changes: dict[str, Any] = {"first_sample": int(later.argmax()) + 1 if later.any() else 1}
    if isinstance(settings.order, tuple):
        numbers = {old + 1: new for new, old in enumerate(origins.tolist(), 1)}
        changes["order"] = tuple(numbers[row] for row in settings.order if row in numbers) or "cyclic"
    return changes


def carry_weights(before: Document, after: Document, keep_start: bool = False) -> Document:
    """Carry typed weights over to the new terms and discriminants."""
    start = after.settings.start
    if isinstance(start, tuple) and not keep_start:
        start = _carry_terms(start, before.terms, after.terms)
        if len(start) > 1:
            start = _carry_rows(start, before, after)
        after = replace(after, settings=replace(after.settings, start=start))
    if after.discriminants or after.spare:
        after = replace(after, spare=_carry_terms(after.spare, before.terms, after.terms))
        after = with_hand_weights(after, _carry_terms(_surviving(before, after), before.terms, after.terms))
    return after


def with_hand_weights(document: Document, rows: Weights) -> Document:
    """The scheme takes as many as it has discriminants, from `rows` and then from the spare ones. The rest are kept."""
    pool, zero = rows + document.spare, (Fraction(0),) * len(document.terms)
    try:
        count = len(document.scheme_by_hand(len(pool) if document.settings.scheme else len(rows)).symbols)
    except InputError:
        return replace(document, discriminants=None, spare=pool)
    spare = pool[count:]
    return replace(document, discriminants=(pool + (zero,) * count)[:count], spare=spare * any(map(any, spare)))


def _surviving(before: Document, after: Document) -> Weights:
    """The discriminants set by hand, in the places that they have once classes have come or gone."""
    if not before.by_hand or len(before.data.classes) == len(after.data.classes) or len(after.data.classes) < 2:
        return before.discriminants or ()
    old = before.by_hand.scheme
    if len(old.symbols) == 1 and old.settings.scheme == "two-class":
        return before.discriminants or ()
    new = old.among({name: place for place, name in enumerate(after.data.classes)}, old.settings)
    known, zero = dict(zip(old.owners, before.discriminants or (), strict=True)), (Fraction(0),) * len(before.terms)
    return tuple(known.get(owners, zero) for owners in new.owners)


def _carry_terms(rows: Weights, before: Terms, after: Terms) -> Weights:
    return rows if before == after else tuple(after.carry(row, before) for row in rows)


def _carry_rows(start: Weights, before: Document, after: Document) -> Weights:
    """A discriminant that is still there keeps its start. If none is, each takes that of its place."""
    old, new = _owners(before), _owners(replace(after, settings=replace(after.settings, start="zero")))
    same = before.data.classes == after.data.classes and old == _owners(after) and len(old) == len(start)
    if not new or same or (len(new) == len(start) and not set(old) & set(new)):
        return start
    known, zero = dict(zip(old, start, strict=False)), (Fraction(0),) * len(start[0])
    return tuple(known.get(key, zero) for key in new) if len(new) > 1 else (known.get(new[0], start[0]),)


def _owners(document: Document) -> tuple[tuple[str, ...], ...]:
    try:
        return document.scheme.owners
    except InputError:
        return ()
