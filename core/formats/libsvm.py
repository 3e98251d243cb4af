"""LIBSVM's format: a label, then `index:value` for each feature that is not 0."""

import re

from ..errors import InputError, quoted
from ..progress import report
from .cells import Cells, check_size


def is_libsvm(text: str) -> bool:
    lines = [line for line in text[:10_000].splitlines() if line.strip() and not line.startswith("#")]
    return any(
        re.match(r"\s*[^\s:,;]+\s+(qid:\d+\s+)?[1-9]?\d*:[-+.\de]+(\s+\d+:|\s*$|\s+#)", line) for line in lines[:3]
    )


def parse(text: str) -> Cells:
    lines, rows = text.splitlines(), list[tuple[int, str, dict[int, str]]]()
    for number, line in enumerate(lines, 1):
        report(number / len(lines) / 2)
        if words := line.partition("#")[0].split():
            rows.append((number, words[0], _features(number, words[1:])))
    indices = {index for _, _, features in rows for index in features}
    first, last = min(min(indices, default=1), 1), max(indices, default=1)
    check_size(len(rows), last - first + 2)
    cells = Cells()
    cells.header, cells.label = [*(f"x{k}" for k in range(1, last - first + 2)), "class"], "class"
    for number, label, features in rows:
        cells.add([[*(features.get(index, "0") for index in range(first, last + 1)), label]], [number])
    return cells


def _features(line: int, words: list[str]) -> dict[int, str]:
    features = {}
    for word in words:
        index, _, value = word.partition(":")
        if index != "qid":
            if not re.fullmatch("[0-9]{1,9}", index) or not value or int(index) in features:
                raise InputError(f"Line {line}: {quoted(word)} is not a new index with its value, such as 3:0.5.")
            features[int(index)] = value
    return features
