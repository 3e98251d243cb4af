"""From rows of cells to labelled points: finding the header, the label and the features."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..data import MOST_CLASSES, Dataset
from ..errors import InputError, at, quoted, unknown
from ..notation import counted, listed
from ..numbers import Array, in_range, looks_like_number, read_number

MISSING = {"", "na", "n/a", "#n/a", "?", "null", "none"}  # in a column of numbers
LABEL_NAMES = ("label", "class", "target", "species", "category", "group", "labels", "classes")
ROW_NUMBER_NAMES = {"", "#", "id", "index", "row", "rownames", "no", "no.", "nr", "nr.", "unnamed: 0"}


@dataclass(frozen=True, eq=False)
class Table:
    header: tuple[str, ...] | None
    cells: list[tuple[str, ...]]  # by column
    lines: Array  # where each row stands in the file
    skipped: list[int]  # the lines above the table, and comments
    commas_are_decimal: bool

    @classmethod
    def of(cls, rows: list[list[str]], lines: list[int], commas_are_decimal: bool = False) -> "Table":
        if not rows:
            raise InputError("The file holds no rows.")
        sample = rows[-200:]
        width = Counter(map(len, sample[::-1])).most_common(1)[0][0]
        full = [row for row in sample if len(row) == width]
        numeric = [
            place for place, cells in enumerate(zip(*full, strict=True)) if _mostly_numbers(cells[len(full) > 1 :])
        ]
        if width < 2 or not numeric:
            raise InputError("The file needs at least one column of numbers and one of labels.")

        def is_data(row: list[str]) -> bool:
            numbers = sum(looks_like_number(row[place]) for place in numeric if place < len(row))
            words = sum(_is_word(row[place]) for place in numeric if place < len(row))
            return numbers >= max(words, 1) and sum(map(bool, row)) > 1

        first = next((number for number, row in enumerate(rows) if is_data(row)), len(rows))
        if first == 0 and _is_numbered_header(rows):
            first = 1
        above = rows[first - 1] if first else []
        headed = len(above) in (width, width - 1) and sum(map(bool, above)) >= max(2, len(above) / 2)
        header = tuple(name.strip() for name in [""] * (width - len(above)) + above) if headed else None
        skipped, kept = lines[: first - headed], []
        for number in range(first, len(rows)):
            row = rows[number]
            if row[0].startswith("#") and not is_data(row):
                skipped.append(lines[number])
            elif len(row) < width or (len(row) > width and "".join(row[width:]).strip()):
                raise InputError(f"Line {lines[number]} has {counted(len(row), 'cell')} where the others have {width}.")
            else:
                kept.append(number)
        columns = list(zip(*(rows[number] for number in kept), strict=False))[:width]
        filled = [place for place, cells in enumerate(columns) if any(cells)]
        header = header and tuple(header[place] for place in filled)
        return cls(header, [columns[place] for place in filled], np.array(lines)[kept], skipped, commas_are_decimal)

    @cached_property
    def names(self) -> list[str]:
        """A different name for each column."""
        names: list[str] = []
        for place, name in enumerate(self.header or [""] * len(self.cells)):
            names.append(name if name and name not in names else f"{name or 'column'} {place + 1}")
        return names

    @cached_property
    def numeric(self) -> list[str]:
        """The columns that could be features."""
        return [name for name, cells in zip(self.names, self.cells, strict=True) if _mostly_numbers(cells[:1000])]

    @cached_property
    def row_numbers(self) -> str | None:
        """The first column, if it only numbers the rows."""
        cells, named = self.cells[0], bool(self.header and self.header[0].lower() in ROW_NUMBER_NAMES)
        if len(self.cells) > 2 and named and len(set(cells)) == len(cells) and all(map(str.isdigit, cells)):
            return self.names[0]
        counts = cells[0] in ("0", "1") and all(cell == str(n) for n, cell in enumerate(cells, int(cells[0])))
        return self.names[0] if counts and not self.header and len(cells) >= 10 and len(self.cells) > 3 else None

    def guess_label(self) -> str:
        names = [name for name in self.names if name != self.row_numbers]
        by_lower = {name.lower(): name for name in names}
        if known := [by_lower[name] for name in LABEL_NAMES if name in by_lower]:
            return known[0]
        words = [name for name in names if name not in self.numeric]
        if len(words) > 1:
            words = [name for name in words if len(set(self._cells(name))) < len(self.lines)] or words
        ends = [name for name in (names[-1], names[0]) if self._could_be_classes(name)]
        if len(words) == 1 or (ends and not words):
            return (words or ends)[0]
        choices = f"{listed(map(quoted, words), 4)} could each be the label" if words else "No column looks like labels"
        raise InputError(f"{choices}; name the one that is with --label.")

    def features_for(self, label: str) -> list[str]:
        return [name for name in self.numeric if name not in (label, self.row_numbers)]

    def dataset(self, label: str | None = None, columns: Sequence[str] | None = None) -> tuple[Dataset, list[str]]:
        """The points, and a note on each thing that was left out."""
        label = self.guess_label() if label is None else column_named(label, self.names)
        features = [column_named(name, self.names) for name in columns] if columns else self.features_for(label)
        if label in features:
            raise InputError(f"The column {quoted(label)} cannot be both the label and a feature.")
        if not features:
            raise InputError(f"There is no column of numbers besides the label, {quoted(label)}.")
        self._check_decimal_marks(features)
        values = {name: self._column(name, name in features) for name in self.names if name != label}
        labels = np.array([cell.strip() for cell in self._cells(label)], dtype=object)
        whole = (labels != "") & ~np.isnan([values[name] for name in features]).any(axis=0)
        data = Dataset.of(np.zeros((int(whole.sum()), 1)), labels[whole])
        values = {name: column[whole] for name, column in values.items()}
        data = replace(data, others=values, features=(), points=data.points[:, :0]).using(features)
        notes = []
        if self.skipped:
            notes.append(f"Skipped {_lines(self.skipped)}, outside the table.")
        if not whole.all():
            notes.append(f"Left out {_lines(self.lines[~whole].tolist())}, with a missing value.")
        if unused := [name for name in values if name not in features and not columns]:
            notes.append(f"Not used as features: {listed(map(quoted, unused))}.")
        return data, notes

    def points(self, features: Sequence[str]) -> Array:
        """The columns with these names or, failing that, the columns of numbers other than any label."""
        known = {name.lower(): name for name in self.names}
        names = [known[name.lower()] for name in features if name.lower() in known and self.header]
        if len(names) < len(features):
            names = [name for name in self.numeric if name != self.row_numbers]
            with suppress(InputError):
                names = self.features_for(self.guess_label()) if len(names) > len(features) else names
        if len(names) != len(features):
            raise InputError(
                f"there are {counted(len(names), 'column')} of numbers; name them {listed(map(quoted, features))}."
            )
        self._check_decimal_marks(names)
        points = np.column_stack([self._column(name, True) for name in names])
        if len(missing := np.argwhere(np.isnan(points))):
            raise InputError(f"Line {self.lines[missing[0, 0]]} has no value for {quoted(names[missing[0, 1]])}.")
        return points

    def _cells(self, name: str) -> tuple[str, ...]:
        return self.cells[self.names.index(name)]

    def _could_be_classes(self, name: str) -> bool:
        distinct = {cell.strip() for cell in self._cells(name)} - {""}
        few = len(distinct) <= min(max(len(self.lines) / 2, 4), MOST_CLASSES)
        return few and all(looks_like_number(cell) and read_number(cell).denominator == 1 for cell in distinct)

    def _column(self, name: str, used: bool) -> Array:
        """Numbers, with NaN where one is missing; or text, if the column is unused and holds any."""
        cells = self._cells(name)
        try:
            values = np.array([cell.replace(",", ".") for cell in cells], dtype=float)
            if in_range(values) and "_" not in "".join(cells):
                return values
        except ValueError:
            pass  # read cell by cell below, which finds the place
        known = dict.fromkeys(cells, np.nan)
        for cell in known:
            if cell.strip().lower() not in MISSING:
                try:
                    known[cell] = float(read_number(cell))
                except InputError:
                    if not used:
                        return np.array(cells, dtype=object)
                    with at(f"Line {self.lines[cells.index(cell)]}, column {quoted(name)}"):
                        raise
        return np.array([known[cell] for cell in cells])

    def _check_decimal_marks(self, features: list[str]) -> None:
        """Refuse a comma or point that may just as well separate thousands."""
        everything = "\n".join("\n".join(self._cells(name)) for name in features)
        if "," not in everything:
            return
        decimal = re.search(r",(?![0-9]{3}(?![0-9]))|\b0,|[0-9]{4},", everything)
        if decimal or self.commas_are_decimal:
            doubtful = re.search(r"(?m)^\s*[-+−]?[1-9][0-9]{0,2}\.[0-9]{3}\s*$", everything)
        else:
            doubtful = re.search(r"(?m)^.*,.*$", everything)
        if doubtful:
            column, row = divmod(everything.count("\n", 0, doubtful.start()), len(self.lines))
            raise InputError(
                f"Line {self.lines[row]}, column {quoted(features[column])}: {quoted(doubtful[0])} could be a decimal "
                "or thousands; save the table with decimal points and no thousands separators."
            )


def column_named(name: str, names: list[str]) -> str:
    """A column by its name in any case, or by its number."""
    name = name.strip()
    matches = [known for known in names if known == name] or [known for known in names if known.lower() == name.lower()]
    if matches:
        return matches[0]
    if name.isascii() and name.isdigit() and 1 <= int(name[:9]) <= len(names):
        return names[int(name) - 1]
    raise unknown("column", name, names)


def _is_word(cell: str) -> bool:
    return cell.strip().lower() not in MISSING and not looks_like_number(cell)


def _mostly_numbers(cells: Sequence[str]) -> bool:
    numbers = sum(map(looks_like_number, cells))
    return numbers > 0 and numbers >= sum(map(_is_word, cells))


def _is_numbered_header(rows: list[list[str]]) -> bool:
    """Whether the first row is a header such as `0,1,label`, rather than a point in a class of its own."""
    *numbers, last = rows[0][not rows[0][0] :]
    counting = len(numbers) > 1 and numbers == [str(number) for number in range(len(numbers))]
    return counting and last.lower() in (*LABEL_NAMES, "y") and all(row[-1] != last for row in rows[1:])


def _lines(lines: list[int]) -> str:
    return f"line{'s' * (len(lines) > 1)} {listed(lines, 20)}"
