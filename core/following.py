"""Settings, pins and weights set by hand follow the rows, terms and classes that they name."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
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
    pins = followed_pins(document, partial(with_data, data=data, origins=origins))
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


def followed_pins(document: Document, edit: Callable[[Document], Document]) -> tuple[Settings, ...]:
    """One that no longer fits the data stays as it is, and says that it is stale."""

    def followed(pin: Settings) -> Settings:
        try:
            return edit(Document(document.data, pin)).settings
        except InputError:
            return pin

    return tuple(map(followed, document.pins))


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
        after = _keeping_sides(before, after)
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
    """The discriminants set by hand, in the places that they have once classes, or their points, have come or gone."""
    same_list = before.data.classes == after.data.classes
    if not before.by_hand or (same_list and before.classes == after.classes) or len(after.data.classes) < 2:
        return before.discriminants or ()
    old = before.by_hand.scheme
    if len(old.symbols) == 1 and old.settings.scheme == "two-class":
        return before.discriminants or ()
    all_train = same_list and all(group.name in after.classes for group in old.groups)
    new = old.among(after.classes if all_train else {n: k for k, n in enumerate(after.data.classes)}, old.settings)
    known, zero = dict(zip(old.owners, before.discriminants or (), strict=True)), (Fraction(0),) * len(before.terms)
    return tuple(known.get(owners, zero) for owners in new.owners)


def _keeping_sides(before: Document, after: Document) -> Document:
    """A two-class line set by hand stays between its classes, even once they are not the first two with points."""
    old = before.by_hand.scheme if before.by_hand and before.is_by_hand else None
    if not old or old.settings.scheme != "two-class" or before.classes == after.classes:
        return after
    sides = [group.name for group in old.groups]
    if not set(sides) <= set(after.data.classes) or sides == [group.name for group in after.scheme_by_hand(1).groups]:
        return after
    return replace(after, settings=replace(after.settings, positive=sides[0], negative=sides[1]))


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
