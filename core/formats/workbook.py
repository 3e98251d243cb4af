"""Workbooks: xlsx, xls and ods."""

import re
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError, damaged, listed_names, quoted
from ..progress import report
from .cells import BLOCK, Cells, check_size
from .extent import check_archive
from .names import named


def sheets(path: Path) -> list[str]:
    with damaged(path, "a workbook"), _open(path) as book:
        return list(book.sheet_names)


def read(path: Path, sheet: str | None = None) -> Cells:
    with damaged(path, "a workbook"), _open(path) as book:
        names = [named("sheet", sheet, book.sheet_names)] if sheet else book.sheet_names
        found = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
    filled = {name: _cells(each) for name, each in found.items() if each.height}
    tables = [name for name, cells in filled.items() if _ends_with_numbers(cells)]
    if len(tables) > 1:
        raise InputError(f"The sheets {listed_names(tables)} each hold numbers; name the one to read with --sheet.")
    if not filled:
        raise InputError(f"{quoted(sheet or path.name)} holds no rows.")
    return filled[(tables or list(filled))[0]]


def _open(path: Path) -> Any:
    from python_calamine import CalamineWorkbook

    check_archive(path)
    return CalamineWorkbook.from_path(path)


def _cells(sheet: Any) -> Cells:
    check_size(sheet.height, sheet.width)
    cells, rows, done = Cells("row"), sheet.iter_rows(), 0
    while some := list(islice(rows, BLOCK)):
        report(done / (sheet.end[0] + 1) / 2)
        cells.add(some, np.arange(done, done := done + len(some)) + 1)
    return cells


def _ends_with_numbers(cells: Cells) -> bool:
    rows = (cells[row] for row in range(max(len(cells) - 5, 0), len(cells)))
    return any(re.search(r"\d", "".join(row)) for row in rows if len(row) > 1)
