"""The kinds of value that a setting can take, and how each is read from a file, a flag or a field."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from .algebra import Term
from .errors import InputError, quoted, unknown
from .notation import typed, typed_list
from .numbers import looks_like_number, read_number, read_numbers, read_whole, split_list, to_json


@dataclass(frozen=True)
class Kind:
    """Some named choices, or a value that `other` reads, or both."""

    choices: Mapping[str, str] = field(default_factory=dict)  # each value with its label
    other: Callable[[Any], Any] | None = None
    other_words: str = ""

    def read(self, value: object) -> Any:
        word = value.strip().lower() if isinstance(value, str) else None
        if word in self.choices:
            return word
        if self.other is None or (self.choices and word and word.isalpha()):
            raise unknown("choice", value, [*self.choices, *filter(None, [self.other_words])])
        return self.other(value)

    @property
    def words(self) -> str:
        return ", ".join([*self.choices, *filter(None, [self.other_words])])


def read_switch(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "false"):
        raise InputError(f"{quoted(value)} is neither true nor false.")
    return word == "true"


def read_positive(value: object) -> Fraction:
    number = read_number(value)
    if number <= 0:
        raise InputError(f"{quoted(value)} is not above 0.")
    return number


def read_margin(value: object) -> Fraction | tuple[Fraction, ...]:
    several = isinstance(value, list | tuple | np.ndarray) or (
        isinstance(value, str) and not looks_like_number(value) and len(split_list(value)) > 1
    )
    return read_numbers(value) if several else read_number(value)


def read_rows(value: object) -> tuple[int, ...]:
    rows = tuple(
        read_whole(item, 1) for item in split_list(value.replace(",", " ") if isinstance(value, str) else value)
    )
    if not rows:
        raise InputError("at least one row number is needed.")
    return rows


def read_weights(value: object) -> tuple[tuple[Fraction, ...], ...]:
    """One list of weights, or several: nested, in brackets, or as `1,0,0; 0,1,0`."""
    if isinstance(value, str):
        groups = re.findall(r"[\[(]([^\[\]()]*)[\])]", value.replace('"', ""))
        rows: list[Any] = groups or value.split(";")
        if not groups and len(rows) > 1 and all(map(looks_like_number, rows)):
            rows = [rows]
    else:
        rows = split_list(value)
        if not any(isinstance(row, list | tuple | np.ndarray) for row in rows):
            rows = [rows]
    return tuple(read_numbers(row) for row in rows)


def as_json(value: Any) -> Any:
    """A setting's value as a file holds it."""
    if isinstance(value, tuple):
        items = [as_json(item) for item in value]
        return items[0] if len(items) == 1 and isinstance(items[0], list) else items
    if isinstance(value, Term):
        return value.name
    return to_json(value) if isinstance(value, Fraction) else value


def as_text(value: Any) -> str:
    """A setting's value as it would be typed."""
    if isinstance(value, tuple):
        if value and isinstance(value[0], tuple):
            return typed_list(value[0]) if len(value) == 1 else " ".join(f"({typed_list(row)})" for row in value)
        return ", ".join(map(as_text, value))
    if isinstance(value, Term):
        return value.name
    if isinstance(value, bool):
        return str(value).lower()
    return typed(value) if isinstance(value, Fraction) else "" if value is None else str(value)
