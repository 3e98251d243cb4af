"""How far a zipped workbook's cells reach. A sheet is read whole, so one stray cell could fill the memory."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError, quoted
from .cells import check_size

LARGEST_UNPACKED = 1_000_000_000  # bytes
SEARCHED = 10_000_000  # bytes of a sheet; a longer one is taken at its word


def check_archive(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > LARGEST_UNPACKED:
            raise InputError(
                f"{quoted(path.name)} unpacks to more than {LARGEST_UNPACKED // 10**6:,} MB, which is the limit."
            )
        for entry in archive.infolist():
            if entry.filename == "content.xml" or entry.filename.startswith("xl/worksheets/"):
                with archive.open(entry) as part:
                    content = part.read(SEARCHED if entry.file_size <= SEARCHED else 4096)
                for rows, columns in (_ods if entry.filename == "content.xml" else _xlsx)(content):
                    check_size(rows, columns)


def _xlsx(content: bytes) -> Iterator[tuple[int, int]]:
    """The stated dimension also counts cells that are only formatted, so it is the second choice."""
    whole = b"</worksheet>" in content[-100:]
    cells = re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*>' if whole else rb'<dimension ref="\w+:([A-Z]+)(\d+)"', content)
    if cells:
        last = max({column for column, _ in cells}, key=lambda column: (len(column), column))
        yield int(cells[-1][1][:12]), sum((letter - 64) * 26**power for power, letter in enumerate(last[::-1]))


def _ods(content: bytes) -> Iterator[tuple[int, int]]:
    """Blank rows and cells are stored as counts, which matter only if a value follows them."""
    for table in content.split(b"<table:table ")[1:]:
        rows = [_to_last_value(row) for row in _to_last_value(table).split(b"<table:table-row")[1:]]
        widths = (row.count(b"<table:table-cell") + _repeats(b"columns", row) for row in rows)
        yield len(rows) + _repeats(b"rows", _to_last_value(table)), max(widths, default=0)


def _to_last_value(content: bytes) -> bytes:
    return b"".join(content.rpartition(b"office:value-type")[:2])


def _repeats(kind: bytes, content: bytes) -> int:
    return sum(int(count) - 1 for count in re.findall(b"number-" + kind + rb'-repeated="(\d{1,12})"', content))
