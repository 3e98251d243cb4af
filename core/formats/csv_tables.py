"""The points, the steps and the predictions as CSV."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..data import Dataset, class_order
from ..errors import InputError
from ..numbers import Array, fractions
from ..progress import report, stretches
from ..results import LONGEST_TRACE, trace_entries
from ..schemes.base import UNDECIDED
from ..training import Tally, Training
from .column import as_texts
from .header import LABEL_NAMES
from .spreadsheet import CLASS_ORDER, SPLIT, as_csv, inert


def points(data: Dataset) -> Iterator[str]:
    """They read back the same: further columns carry any test rows, and an unusual order of classes."""
    taken = {name.lower() for name in data.features}
    label = "class" if not taken & {*LABEL_NAMES} else next(name for name in (*LABEL_NAMES, "y") if name not in taken)
    columns = {label: _texts(data.classes, data.labels)}
    if data.test.any():
        columns[SPLIT] = _texts(["train", "test"], data.test.astype(int))
    _, firsts = np.unique(data.labels, return_index=True)
    implied = class_order(data.classes[place] for place in data.labels[np.sort(firsts)])
    if implied != [name for name in data.classes if name in implied] or len(
        {name.casefold() for name in implied}
    ) < len(implied):
        columns[CLASS_ORDER] = data.labels + 1
    return _rows([*data.features, *columns], [*data.points.T, *columns.values()])


def predictions(tally: Tally) -> Iterator[str]:
    data, scheme = tally.document.data, tally.classifier.scheme
    names, undecided = [group.name for group in scheme.groups], [UNDECIDED[code] for code in sorted(UNDECIDED)]
    columns = {
        "class": _texts(data.classes, data.labels),
        SPLIT: _texts(["train", "test", "left out"], np.where(tally.counted, data.test, 2)),
        **dict(zip(map(_ascii, scheme.symbols), _scores(tally), strict=True)),
        "status": _texts(["decided"] * len(names) + undecided, tally.verdicts),
        "predicted": _texts(names + [""] * len(undecided), tally.verdicts),
        "wrong": tally.wrong.astype(int),
    }
    return _rows(["row", *data.features, *columns], [np.arange(len(data)) + 1, *data.points.T, *columns.values()])


def steps(training: Training, until: int) -> Iterator[str]:
    """A row for each step of each problem, with the weights after it."""
    scheme, terms = training.scheme, training.document.terms
    total = sum(min(run.steps, until) for run in training.runs)
    if total > LONGEST_TRACE:
        raise InputError(f"There are {total:,} steps, and a table holds up to {LONGEST_TRACE:,}; set max_steps.")
    symbols = [_ascii(symbol) for symbol in scheme.symbols] if scheme.joint else ["g"]
    single = training.document.in_force.algorithm.single
    weights = [f"{'a' + symbol[1:]}[{term.name}]" for symbol in symbols for term in terms]
    yield as_csv([["problem", "step", *["row", *symbols] * single, "updated", *weights]])
    done = 0
    for contest, run in zip(scheme.contests, training.runs, strict=True):
        for step, entry in enumerate(trace_entries(run, min(run.steps, until)), 1):
            report((done := done + 1) / total)
            seen = [entry["sample"], *as_texts(entry["g"])] if single else []
            after = as_texts(weight for row in entry["weights"] for weight in row)
            yield as_csv([[inert(contest.name), step, *seen, int(entry["updated"]), *after]])


def _scores(tally: Tally) -> Array:
    points = tally.document.data.points
    return tally.classifier.scores(fractions(points) if points.size <= 2000 else points).astype(float) + 0.0


def _ascii(symbol: str) -> str:
    return symbol.translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉,", "0123456789_"))


def _texts(names: Sequence[str], codes: Array) -> Array:
    return np.array([inert(name) for name in names], dtype=object)[codes]


def _rows(header: Sequence[str], columns: Sequence[Array]) -> Iterator[str]:
    yield as_csv([map(inert, header)])
    for part in stretches(len(columns[0]), 8000 // len(columns) + 1):
        yield as_csv(zip(*(as_texts(column[part].tolist()) for column in columns), strict=True))
