"""Workbooks: xlsx, xls and ods."""

import re
import zipfile
from pathlib import Path
from typing import Any

from ..errors import InputError, damaged, listed_names, quoted
from ..progress import stretches
from .cells import Cells, as_text, check_size
from .names import named

LARGEST_UNPACKED = 1_000_000_000  # bytes


def sheets(path: Path) -> list[str]:
    with damaged(path, "a workbook"), _open(path) as book:
        return list(book.sheet_names)


def read(path: Path, sheet: str | None = None) -> Cells:
    with damaged(path, "a workbook"), _open(path) as book:
        names = [named("sheet", sheet, book.sheet_names)] if sheet else book.sheet_names
        found = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
        # Blank rows and columns before the table are kept, so that a message gives the row as the sheet numbers it.
        rows = {name: each.to_python(skip_empty_area=False) for name, each in found.items() if each.height}
    tables = [
        name
        for name in rows
        if any(re.search(r"\d", as_text(cell)) for row in rows[name][-5:] for cell in row if len(row) > 1)
    ]
    if len(tables) > 1:
        raise InputError(f"The sheets {listed_names(tables)} each hold numbers; name the one to read with --sheet.")
    if not rows:
        raise InputError(f"{quoted(sheet or path.name)} holds no rows.")
    chosen, cells = rows[(tables or list(rows))[0]], Cells("row")
    for part in stretches(len(chosen), 500):
        cells.add([list(map(as_text, row)) for row in chosen[part]], range(part.start + 1, part.stop + 1))
    return cells


def _open(path: Path) -> Any:
    from python_calamine import CalamineWorkbook

    if zipfile.is_zipfile(path):
        _check_archive(path)
    return CalamineWorkbook.from_path(path)


def _check_archive(path: Path) -> None:
    """A sheet is read whole, so one stray cell far away could fill the memory."""
    with zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > LARGEST_UNPACKED:
            raise InputError(
                f"{quoted(path.name)} unpacks to more than {LARGEST_UNPACKED // 10**6:,} MB, which is the limit."
            )
        for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
            with archive.open(name) as part:
                if corner := re.search(rb'<dimension ref="\w+:([A-Z]+)([0-9]+)"', part.read(4096)):
                    columns = sum((letter - 64) * 26**power for power, letter in enumerate(corner[1][::-1]))
                    check_size(int(corner[2]), columns)
