"""LIBSVM's format: a label, then `index:value` for each feature that is not 0."""

import re

import numpy as np

from ..errors import InputError, quoted
from .cells import Cells, check_size
from .text import occurrences, pages


def is_libsvm(text: str) -> bool:
    lines = [line for line in text[:10_000].splitlines() if line.strip() and not line.startswith("#")]
    return any(
        re.match(r"\s*[^\s:,;]+\s+(qid:\d+\s+)?[1-9]?\d*:[-+.\de]+(\s+\d+:|\s*$|\s+#)", line) for line in lines[:3]
    )


def parse(text: str) -> Cells:
    keys = {key for page in pages(text) for key in set(re.findall(r"\s([0-9]{1,9}):", _uncommented(page)))}
    first, last = min(1, *map(int, keys or "1")), max(map(int, keys), default=1)
    check_size(occurrences("\n", text.strip()) + 1, last - first + 2)
    places, zeros = {key: int(key) - first for key in keys}, ["0"] * (last - first + 1)
    cells, number = Cells(), 0
    cells.header, cells.label = [*(f"x{k}" for k in range(1, last - first + 2)), "class"], "class"
    full = re.compile(r"^(\S+)" + "".join(rf" {key}:(\S+)" for key in range(first, last + 1)) + r" ?\r?$", re.MULTILINE)
    for page in map(_uncommented, pages(text)):
        lines = page.splitlines()
        numbers = np.arange(number, number := number + len(lines)) + 1
        if lines and len(found := full.findall(page)) == len(lines):  # with no zero left out, several times quicker
            labels, *columns = zip(*found, strict=True)
            cells.add_columns([*columns, labels], numbers)
        else:
            rows = zip(lines, numbers.tolist(), strict=True)
            cells.add([_row(line.split(), places, zeros, place) for line, place in rows], numbers)
    return cells


def _uncommented(page: str) -> str:
    return re.sub(r"#.*|qid:\S+", "", page) if "#" in page or "qid:" in page else page


def _row(words: list[str], places: dict[str, int], zeros: list[str], line: int) -> list[str]:
    row = zeros + words[:1] if words else []
    for word in words[1:]:
        key, _, value = word.partition(":")
        if key not in places or not value or row[places[key]] != "0":
            raise InputError(f"Line {line}: {quoted(word)} is not a new index with its value, such as 3:0.5.")
        row[places[key]] = value
    return row
