"""From columns of text to labelled points: finding the label and the features."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse

import numpy as np

from ..data import MOST_CLASSES, Dataset
from ..errors import InputError, listed_names, quoted
from ..notation import counted, listed
from ..numbers import Array, in_range, looks_like_number, read_number
from ..progress import report
from .cells import Cells
from .column import Column, Stretch, as_texts, texts, unpacked
from .header import LABEL_NAMES
from .layout import MISSING, Layout, mostly_numbers
from .names import check_order, matching, named
from .spreadsheet import CLASS_ORDER, SPLIT, restored

ROW_NUMBER_NAMES = {"", "#", "id", "index", "row", "rownames", "no", "no.", "nr", "nr.", "unnamed: 0"}
_DECIMAL_COMMA = re.compile(r",(?![0-9]{3}(?![0-9]))|\b0,|[0-9]{4},")


class TooManyClasses(InputError):
    pass


@dataclass(frozen=True, eq=False)
class Table:
    header: tuple[str, ...] | None
    cells: list[Column]
    lines: Array  # where each row stands in the file
    skipped: list[int]
    unit: str
    commas_are_decimal: bool
    label: str | None  # if the format says which it is

    @classmethod
    def of(cls, cells: Cells) -> Table:
        layout = Layout.of(cells)
        columns = dict(enumerate(cells.columns(layout.width, layout.rows)))
        columns = {place: column for place, column in columns.items() if not column.is_blank}
        header = tuple(restored(layout.header[place]) for place in columns) if layout.header else None
        lines = cells.lines[layout.rows]
        return cls(
            header, list(columns.values()), lines, layout.skipped, cells.unit, cells.commas_are_decimal, cells.label
        )

    @cached_property
    def columns(self) -> dict[str, Column]:
        """Each under a name of its own."""
        columns: dict[str, Column] = {}
        for place, name in enumerate(self.header or [""] * len(self.cells)):
            columns[name if name and name not in columns else f"{name or 'column'} {place + 1}"] = self.cells[place]
        return columns

    @cached_property
    def names(self) -> list[str]:
        return list(self.columns)

    @cached_property
    def numeric(self) -> list[str]:
        """The columns that could be features."""
        return [name for name, cells in self.columns.items() if mostly_numbers(cells.sample()) and name != CLASS_ORDER]

    @cached_property
    def asides(self) -> set[str]:
        """Columns that are mostly blank, such as a note or a mean beside the table."""
        samples = {name: cells.sample() for name, cells in self.columns.items()}
        return {name for name, cells in samples.items() if cells.count("") > len(cells) / 2}

    @cached_property
    def row_numbers(self) -> str | None:
        """The first column, if it only numbers the rows."""
        cells, titled = self.cells[0], bool(self.header and self.header[0].lower() in ROW_NUMBER_NAMES)
        if len(self.cells) > 2 and titled and all(map(str.isdigit, cells)) and len(cells.distinct) == len(self.lines):
            return self.names[0]
        if self.header or len(self.lines) < 10 or len(self.cells) <= 3 or cells[0] not in ("0", "1"):
            return None
        return self.names[0] if all(cell == str(n) for n, cell in enumerate(cells, int(cells[0]))) else None

    @cached_property
    def split(self) -> str | None:
        """The column that marks the test rows."""
        for name, cells in self.columns.items():
            if name.lower() in (SPLIT, "set") and {cell.strip().lower() for cell in cells.distinct} <= {
                "train",
                "test",
            }:
                return name
        return None

    def guess_label(self) -> str:
        names = [name for name in self.names if name not in (self.row_numbers, self.split, CLASS_ORDER)]
        by_lower = {name.lower(): name for name in names}
        if known := [
            by_lower[name] for name in (str(self.label).lower(), *LABEL_NAMES)[not self.label :] if name in by_lower
        ]:
            return next((name for name in known if name not in self.numeric or self._could_be_classes(name)), known[0])
        if len(names := [name for name in names if name not in self.asides]) < 2:
            raise InputError("The file needs at least one column of numbers and one of labels.")
        words = [name for name in names if name not in self.numeric]
        if len(words) > 1:
            words = [name for name in words if len(self.columns[name].distinct) < len(self.lines)] or words
        ends = [name for name in (names[-1], names[0]) if not words and self._could_be_classes(name)]
        if len(ends) == 2 and len(self.columns[ends[1]].distinct) < len(self.columns[ends[0]].distinct):
            words = ends[::-1]  # the label is usually last, but here the first column has fewer values
        if len(words) == 1 or (ends and not words):
            return (words or ends)[0]
        choices = f"{listed_names(words)} could each be the label" if words else "No column looks like labels"
        raise InputError(f"{choices}; name the one that is with --label.")

    def features_for(self, label: str) -> list[str]:
        return [name for name in self.numeric if name not in (label, self.row_numbers, *self.asides)]

    def dataset(self, label: str | None = None, columns: Sequence[str] | None = None) -> tuple[Dataset, list[str]]:
        """The points, and a note on each thing that was left out."""
        label = self.guess_label() if label is None else named("column", label, self.names)
        features = [named("column", name, self.names) for name in columns] if columns else self.features_for(label)
        if label in features:
            raise InputError(f"The column {quoted(label)} cannot be both the label and a feature.")
        if not features:
            raise InputError(f"There is no column of numbers besides the label, {quoted(label)}.")
        codes, names, respelt = self._labels(label)
        self._check_decimal_marks(features)
        kept = [name for name in self.names if name != label and name not in (self.split, CLASS_ORDER)]
        values = {name: self._column(name, name in features) for name in dict.fromkeys([*kept, *features])}
        whole = (codes >= 0) & ~np.isnan([values[name] for name in features]).any(axis=0)
        if not whole.any():
            raise InputError(f"No row has a value in each of {listed_names([*features, label])}.")
        data = Dataset.of_codes(codes[whole], names, self._class_order(codes, names))
        test = (
            np.char.lower(np.char.strip(list(self.columns[self.split])))[whole] == "test" if self.split else data.test
        )
        data = replace(data, others={name: column[whole] for name, column in values.items()}, test=test).using(features)
        notes = [f"Skipped {self._places(self.skipped)}, outside the table."] if self.skipped else []
        if respelt:
            notes.append(f"Read {listed_names(respelt)} as the same class as in another letter case.")
        if not whole.all():
            notes.append(f"Left out {self._places(self.lines[~whole].tolist())}, with a missing value.")
        if unused := [name for name in values if name not in features and not columns]:
            notes.append(f"Not used as features: {listed(map(quoted, unused))}.")
        return data, notes

    def points(self, features: Sequence[str]) -> Array:
        """The columns with these names or, failing that, the columns of numbers other than any label."""
        if not (names := self.header and matching(features, self.names)):
            names = [name for name in self.numeric if name != self.row_numbers]
            with suppress(InputError):
                names = self.features_for(self.guess_label()) if len(names) > len(features) else names
        if len(names) != len(features):
            raise InputError(
                f"there are {counted(len(names), 'column')} of numbers; name them {listed_names(features)}."
            )
        check_order(features, names)
        self._check_decimal_marks(names)
        points = np.column_stack([self._column(name, True) for name in names])
        if len(missing := np.argwhere(np.isnan(points))):
            raise InputError(f"{self._cell(missing[0, 0], names[missing[0, 1]])} has no value.")
        return points

    def _labels(self, name: str) -> tuple[Array, list[str], list[str]]:
        """Each row's place among the names, or −1; the names; and those that took an earlier spelling."""
        codes, places, first, respelt, parts = (
            dict[object, int](),
            dict[str, int](),
            dict[str, str](),
            dict[str, None](),
            [],
        )
        for start, stretch in self.columns[name].parts:
            for cell in filterfalse(codes.__contains__, cells := unpacked(stretch)):
                typed = spelt = unicodedata.normalize("NFC", restored(as_texts([cell])[0].strip()))
                # "Setosa" and "setosa" are one class, but the letters "A" and "a" may well be two.
                if typed[:2].isalpha() and typed[1:] and CLASS_ORDER not in self.columns:
                    spelt = first.setdefault(typed.casefold(), typed)
                respelt |= {typed: None} if typed != spelt else {}
                codes[cell] = places.setdefault(spelt, len(places)) if spelt else -1
                if len(places) > MOST_CLASSES:
                    raise TooManyClasses(
                        f"{self._cell(start + cells.index(cell), name)}: {quoted(typed)} makes {len(places)} classes, "
                        f"and the limit is {MOST_CLASSES}."
                    )
            parts.append(np.fromiter(map(codes.__getitem__, cells), np.int8, len(cells)))
        return np.concatenate(parts), list(places), list(respelt)

    def _class_order(self, codes: Array, names: list[str]) -> list[str] | None:
        if CLASS_ORDER not in self.columns:
            return None
        ranks = self._column(CLASS_ORDER, True)
        return sorted(names, key=lambda name: ranks[(codes == names.index(name)).argmax()])

    def _could_be_classes(self, name: str) -> bool:
        distinct = {cell.strip() for cell in self.columns[name].sample(5000)} - {""}
        few = len(distinct) <= min(max(len(self.lines) / 2, 4), MOST_CLASSES)
        return few and all(
            looks_like_number(cell) and re.fullmatch(r"[-+−]?\d+([.,]0*(e\+?0+)?)?", cell, re.I) for cell in distinct
        )

    def _column(self, name: str, used: bool) -> Array:
        """Numbers, with NaN where one is missing; or text, if the column is unused and holds any."""
        parts, before = [], self.names.index(name)
        for first, stretch in self.columns[name].parts:
            report(0.5 + (before + first / len(self.lines)) / len(self.names) / 2)
            if (values := _quickly(stretch)) is None:
                try:
                    values = np.array([self._number(cell, row, name) for row, cell in enumerate(texts(stretch), first)])
                except InputError:
                    if used:
                        raise
                    return np.array(list(self.columns[name]), dtype=object)
            parts.append(values)
        return np.concatenate(parts)

    def _number(self, cell: str, row: int, name: str) -> float:
        if cell.strip().lower() in MISSING:
            return np.nan
        try:
            return float(read_number(cell))
        except InputError as error:
            raise InputError(f"{self._cell(row, name)}: {error}") from None

    def _check_decimal_marks(self, features: list[str]) -> None:
        """Refuse a comma or point that may just as well separate thousands."""
        with_commas = [text for name in features for _, text in self.columns[name].holding(",")]
        if not with_commas:
            return
        mark, doubtful = ",", r".*"
        has_points = any(True for name in features for _ in self.columns[name].holding("."))
        if (self.commas_are_decimal and not has_points) or any(map(_DECIMAL_COMMA.search, with_commas)):
            mark, doubtful = ".", r" *[-+−]?[1-9][0-9]{0,2}\.[0-9]{3} *"
        for name in features:
            for first, text in self.columns[name].holding(mark):
                for row, cell in enumerate(texts(text), first):
                    if mark in cell and re.fullmatch(doubtful, cell):
                        raise InputError(
                            f"{self._cell(row, name)}: {quoted(cell)} could be a decimal or thousands; "
                            "save the table with decimal points and no thousands separators."
                        )

    def _cell(self, row: int, name: str) -> str:
        return f"{self.unit.capitalize()} {self.lines[row]}, column {quoted(name)}"

    def _places(self, lines: list[int]) -> str:
        return f"{self.unit}{'s' * (len(lines) > 1)} {listed(lines, 20)}"


def _quickly(stretch: Stretch) -> Array | None:
    """The numbers, if `float` reads them all just as `read_number` would."""
    if not isinstance(stretch, str):
        return values if in_range((values := stretch.astype(float))[~np.isnan(values)]) else None
    text = stretch.replace(",", ".").replace("−", "-")
    if "_" in text or not text.isascii():
        return None
    cells, blanks = texts(text), []
    if not all(cells) or "NA" in text:
        blanks = [place for place, cell in enumerate(cells) if cell.lower() in MISSING]
    for blank in blanks:
        cells[blank] = "0"
    try:
        values = np.fromiter(map(float, cells), float, len(cells))
    except ValueError:
        return None
    if not in_range(values):
        return None
    values[blanks] = np.nan
    return values
