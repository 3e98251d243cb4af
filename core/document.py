"""An experiment: everything that is saved and undone."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from .classifier import Classifier
from .data import Dataset
from .errors import InputError, at, quoted, unknown
from .notation import counted
from .numbers import Array, fractions
from .schemes import SCHEMES, Scheme
from .settings import Settings, Weights
from .terms import Terms

MOST_PINS = 12


@dataclass(frozen=True, eq=False)
class Document:
    data: Dataset
    settings: Settings = field(default_factory=Settings)
    remembered: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # the other rules' own settings
    discriminants: Weights | None = None  # set by hand
    about: str = ""  # what the experiment shows, and whose data it holds
    spare: Weights = ()  # set by hand under a scheme that has more discriminants than this one
    shows_trained: bool = False  # although there are discriminants set by hand
    pins: tuple[Settings, ...] = ()  # of the runs that are kept for comparison

    @classmethod
    def empty(cls) -> Document:
        return cls(Dataset.of([], [], ("ω1", "ω2")))

    @cached_property
    def terms(self) -> Terms:
        return Terms.of(self.settings.terms, len(self.data.features))

    @cached_property
    def classes(self) -> dict[str, int]:
        """The classes that take part in training, with their places: as a rule, those with points."""
        start, names = self.settings.start, self.data.classes
        everyone = (
            isinstance(start, tuple)
            and len(start) == len(names) >= 3
            and self.settings.algorithm.iterative
            and self.settings.scheme in (None, "linear-machine", "one-vs-rest")
        )
        return {name: place for place, name in enumerate(names) if everyone or self.data.counts[place]}

    @cached_property
    def in_force(self) -> Settings:
        return self.settings.in_force(self.settings.scheme or _usual_scheme(len(self.classes)))

    @cached_property
    def scheme(self) -> Scheme:
        """The scheme that training uses."""
        if len(self.classes) < 2 <= np.count_nonzero(self.data.sizes):
            raise InputError("Training needs points in two classes, apart from the test rows.")
        if not np.count_nonzero(self.data.counts):
            raise InputError("There are no points to train on; training needs points in two classes.")
        if len(self.classes) < 2:
            raise InputError(
                f"Every point is in the class {quoted(next(iter(self.classes)))}; training needs a second class."
            )
        return self._scheme(self.classes, self.in_force)

    @property
    def work(self) -> int:
        """About how many products a pass over the points takes."""
        try:
            return len(self.data) * len(self.terms) * len(self.scheme.symbols) * self.in_force.algorithm.solver.effort
        except InputError:
            return 0

    @cached_property
    def start(self) -> Array:
        """The first weights of each discriminant, as Fractions."""
        start, shape = self.in_force.start, (len(self.scheme.symbols), len(self.terms))
        if start == "random":
            return fractions(np.random.default_rng(self.in_force.seed).integers(-100, 101, shape)) / 100
        if isinstance(start, str):
            return np.full(shape, Fraction(start == "ones"), dtype=object)
        with at("start"):
            return _weights(start * shape[0] if len(start) == 1 else start, self.scheme, self.terms)

    @property
    def is_by_hand(self) -> bool:
        return bool(self.discriminants) and not self.shows_trained

    @cached_property
    def by_hand(self) -> Classifier | None:
        if self.discriminants is None:
            return None
        scheme = self.scheme_by_hand(len(self.discriminants))
        with at("discriminants"):
            return Classifier(self.terms, scheme, _weights(self.discriminants, scheme, self.terms))

    def scheme_by_hand(self, count: int) -> Scheme:
        """For `count` discriminants: among the classes that train if that suits them, and else among all."""
        usual = _usual_scheme(min(count + 1, len(self.data.classes)) if count else len(self.data.classes))
        settings, everyone = (
            self.settings.in_force(self.settings.scheme or usual),
            {n: k for k, n in enumerate(self.data.classes)},
        )
        with suppress(InputError):
            scheme = self._scheme(self.classes, settings)
            if len(scheme.symbols) == count or settings.scheme == "two-class":
                return scheme
        return self._scheme(everyone, settings)

    def configured(self, values: Mapping[str, object]) -> Document:
        """This document under flags or keywords. Unlike stored settings, these must apply."""
        if not values:
            return self
        document = replace(self, settings=self.settings.changed(values))
        in_force = document.by_hand.scheme.settings if document.by_hand and not len(self.data) else document.in_force
        filled = replace(document.settings, scheme=in_force.scheme)
        for name, value in values.items():
            if value is not None and (reason := filled.why_dormant(name)):
                raise InputError(f"{reason[:-1]}, and this is {in_force.scheme}, {in_force.rule}, {in_force.method}.")
        return document

    def why_dormant(self, name: str) -> str | None:
        return replace(self.settings, scheme=self.in_force.scheme).why_dormant(name)

    def for_separability(self) -> Document:
        """The same problems, with none of the settings that only matter to training."""
        now = self.in_force
        keep = now.start if len(self.classes) > np.count_nonzero(self.data.counts) else "zero"
        return Document(self.data, Settings(now.scheme, now.positive, now.negative, terms=now.terms, start=keep))

    def check(self) -> None:
        """Refuse settings that do not fit the data. Having too few points to train is no fault."""
        _ = self.terms, self.by_hand
        settings, rows = self.in_force, len(self.data)
        if isinstance(settings.margin, tuple) and len(settings.margin) != rows:
            raise InputError(f"margin: there are {counted(len(settings.margin), 'number')} for {counted(rows, 'row')}.")
        if isinstance(settings.order, tuple) and max(settings.order) > rows:
            raise InputError(f"order: there is no row {max(settings.order)}; the last is row {rows}.")
        if settings.first_sample > max(rows, 1):
            raise InputError(f"first_sample: there is no row {settings.first_sample}; the last is row {rows}.")
        self._check_names(settings)
        named = {settings.positive, settings.negative} - {None}
        if len(self.classes) > 1 and rows and named <= self.classes.keys():
            _ = self.start

    def _check_names(self, settings: Settings) -> None:
        for key, name in (("positive", settings.positive), ("negative", settings.negative)):
            if name is not None and name not in self.data.classes:
                with at(key):
                    raise unknown("class", name, self.data.classes)

    def _scheme(self, classes: dict[str, int], settings: Settings) -> Scheme:
        self._check_names(settings)
        if len(classes) < 2:
            raise InputError("At least two classes are needed.")
        return SCHEMES[str(settings.scheme)].among(classes, settings)


def _usual_scheme(classes: int) -> str:
    return "linear-machine" if classes > 2 else "two-class"


def _weights(rows: Weights, scheme: Scheme, terms: Terms) -> Array:
    if len(rows) != len(scheme.symbols):
        have = counted(len(scheme.symbols), "discriminant")
        raise InputError(f"the {scheme.settings.scheme} scheme has {have} here, not {len(rows)}.")
    for row in rows:
        if len(row) != len(terms):
            names = ", ".join(term.name for term in terms.items[:8]) + " …" * (len(terms) > 8)
            raise InputError(f"the terms ({names}) need {counted(len(terms), 'weight')}, not {len(row)}.")
    return np.array(rows, dtype=object)
