"""A lesson is text and experiment files, with no code. Every number that it states is worked out from its scene."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from .. import by_hand, edits
from ..errors import InputError, at, quoted, unknown
from ..examples import RESOURCES
from ..explain.blocks import Name, Part, Text, parts
from ..formats import files
from ..formats.experiment import Opened
from ..kinds import as_text
from ..numbers import Array, read_number, read_numbers, read_whole
from ..settings import SETTINGS
from . import comparison
from .answers import Answer
from .facts import FACTS, Situation

SUFFIX = ".lesson"
LESSONS = sorted((RESOURCES / "lessons").glob(f"*{SUFFIX}"))
MOVES = ("settings", "formula", "move", "pin", "step", "probe")


@dataclass(frozen=True)
class Page:
    title: str
    experiment: str  # a file, from the lesson's own folder
    text: str
    task: str
    folder: Path
    scene: dict[str, Any] = field(default_factory=dict)  # moves that set it up
    view: str = ""
    show: list[str] = field(default_factory=list)  # panels and overlays
    done: dict[str, Any] = field(default_factory=dict)  # facts, each with its value or its range
    ask: str = ""  # or a fact that the user must give
    show_me: dict[str, Any] = field(default_factory=dict)  # moves that do the task
    then: str = ""  # said once it is done

    @cached_property
    def opened(self) -> Opened:
        opened = files.load(self.folder / self.experiment)
        return moved(replace(opened, document=replace(opened.document, about="")), self.scene)

    @cached_property
    def situation(self) -> Situation:
        return situation_of(self.opened)

    def words(self, template: str, situation: Situation | None = None) -> Text:
        """`{updates}` stands for that fact, and mathematics is set between dollar signs."""
        pieces = re.split(r"\{(\w+)\}", " ".join(template.split()))
        pieces[1::2] = [_shown((situation or self.situation).fact(name)) for name in pieces[1::2]]
        return Text(parts("{}" * len(pieces), *pieces))

    def is_done(self, situation: Situation) -> bool:
        return bool(self.done) and all(_holds(situation.fact(name), wanted) for name, wanted in self.done.items())

    def is_answered(self, text: str) -> bool:
        if isinstance(fact := _shown(self.situation.fact(self.ask)), Name):
            return text.strip().casefold() in (fact.text.casefold(), str(fact).casefold())
        wanted = np.atleast_2d(np.array(fact))
        return Answer.read([text], wanted.shape).equals(wanted if wanted.dtype.kind in "fO" else wanted.astype(object))

    @property
    def answer(self) -> tuple[Part, ...]:
        return self.words(f"{{{self.ask}}}").parts


def _shown(fact: Any) -> Any:
    """Numbers stay numbers; anything else is words."""
    return Name(as_text(fact) or "?") if fact is None or isinstance(fact, str | bool | tuple) else fact


def _holds(fact: Any, wanted: Any) -> bool:
    if fact is None or isinstance(fact, np.ndarray):
        return False
    if isinstance(wanted, list):
        return not isinstance(fact, str | tuple) and read_number(wanted[0]) <= fact <= read_number(wanted[-1])
    return bool(fact == (read_number(wanted) if isinstance(wanted, float) else wanted))


def situation_of(opened: Opened) -> Situation:
    probe: Array | None = np.array(opened.view.probe) if opened.view.probe else None
    return Situation.of(opened.document, opened.view.step, probe)


def moved(opened: Opened, moves: Mapping[str, Any]) -> Opened:
    document, view = opened.document, opened.view
    for name, value in moves.items():
        if name == "settings" and isinstance(value, dict):
            document = by_hand.show_trained(document) if "rule" in value else document
            document = edits.set_settings(document, value)
        elif name == "formula":
            document = by_hand.type_in(document, None, 0, str(value))
        elif name == "move" and len(numbers := read_numbers(value)) == len(document.data.features) + 1:
            row = read_whole(numbers[0], 1, len(document.data)) - 1
            document = edits.move_points(document, [row], np.array([numbers[1:]], float))
        elif name == "pin":
            document = (comparison.pin_all_rules if value == "all" else comparison.pin)(document)
        elif name == "step":
            view = replace(view, step=None if value == "end" else read_whole(value, 0))
        elif name == "probe" and len(point := read_numbers(value)) == len(document.data.features):
            view = replace(view, probe=tuple[Fraction, ...](point))
        else:
            raise (
                InputError(f"{name}: {quoted(value)} does not fit.") if name in MOVES else unknown("move", name, MOVES)
            )
    return Opened(document, view)


@dataclass(frozen=True)
class Lesson:
    title: str
    pages: list[Page]

    @classmethod
    def load(cls, path: Path) -> Lesson:
        try:
            file = tomllib.loads(files.read_small(path).decode("utf-8-sig"))
        except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
            raise InputError(f"{quoted(path.name)} is not valid TOML: {error}.") from None
        pages = file.get("page")
        if not isinstance(pages, list) or not pages or not all(isinstance(page, dict) for page in pages):
            raise InputError(f"{quoted(path.name)} needs at least one [[page]].")
        return cls(str(file.get("title", path.stem)), [_page(k, page, path.parent) for k, page in enumerate(pages, 1)])


def _page(number: int, values: dict[str, Any], folder: Path) -> Page:
    declared = {item.name: item for item in fields(Page) if item.name != "folder"}
    with at(f"Page {number}"):
        for key, value in values.items():
            if key not in declared:
                raise unknown("key", key, declared)
            if not isinstance(value, {"scene": dict, "done": dict, "show_me": dict, "show": list}.get(key, str)):
                raise InputError(f"{key}: {quoted(value)} is of the wrong kind.")
        for key, item in declared.items():
            if key not in values and item.default is item.default_factory is MISSING:
                raise InputError(f"it lacks its {key}.")
        page = Page(folder=folder, **values)
        stated = re.findall(r"\{(\w+)\}", " ".join([page.text, page.task, page.then]))
        for name in [*stated, *page.done, *filter(None, [page.ask])]:
            if name not in FACTS and name not in SETTINGS:
                raise unknown("fact", name, [*FACTS, *SETTINGS])
        for name, wanted in page.done.items():
            if isinstance(wanted, list) and len(wanted) != 2:
                raise InputError(f"done: the range of {name} needs two numbers, its least and its most.")
    return page
