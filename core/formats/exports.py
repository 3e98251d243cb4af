"""What can be written with no window: experiments, tables and worked solutions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from ..errors import InputError
from ..explain.solution import question, solution
from ..notation import Style
from ..training import Frame, Tally
from . import csv_tables, files, latex, markdown

FIGURES = (".png", ".svg", ".pdf", ".gif")  # these need Qt
TABLES = ("points", "steps", "predictions")


@dataclass(frozen=True)
class Shown:
    """The state that an export shows."""

    tally: Tally
    frame: Frame | None  # None for weights set by hand
    style: Style


def _steps(shown: Shown) -> Iterable[str]:
    if not shown.frame:
        raise InputError("Weights set by hand have no steps.")
    return csv_tables.steps(shown.frame.training, shown.frame.step)


WRITERS: dict[str, Callable[[Shown], Iterable[str]]] = {
    "steps": _steps,
    "predictions": lambda shown: csv_tables.predictions(shown.tally),
}
SHEETS = {"solution": solution, "question": question}


def pieces(what: str, suffix: str, shown: Shown) -> Iterable[str]:
    if what in WRITERS:
        return WRITERS[what](shown)
    return (markdown if suffix == ".md" else latex).write(
        SHEETS[what](shown.tally, shown.frame, shown.style), shown.style
    )


def write(path: Path, pieces: Iterable[str]) -> None:
    """Spreadsheets take a table for UTF-8 only if it begins with the mark."""
    mark = ["\N{BYTE ORDER MARK}"] if path.suffix.lower() == ".csv" else []
    files.write_atomically(path, files.encoded(chain(mark, pieces)))
