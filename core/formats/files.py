"""Opens any file by its kind, and writes files so that a failure leaves the old one whole."""

import os
import shutil
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType

import numpy as np

from ..document import Document
from ..errors import InputError, quoted
from ..notation import counted
from ..numbers import Array
from . import arff, delimited, experiment, matlab, workbook
from .experiment import Opened
from .table import Table, TooManyClasses
from .text import read_text

SUFFIX = ".linsep"
LARGEST_FILE = 250_000_000  # bytes

# Each has `read(path, sheet)`, and `sheets(path)` if it can hold several tables. Any other suffix is read as text.
TABLE_FORMATS = {
    **dict.fromkeys((".csv", ".tsv", ".txt", ".data", ".dat", ".libsvm", ".svm"), delimited),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), workbook),
    ".arff": arff,
    ".mat": matlab,
}


def is_experiment(path: Path) -> bool:
    return path.suffix.lower() in (SUFFIX, ".json")


def _reader(path: Path) -> ModuleType:
    return TABLE_FORMATS.get(path.suffix.lower(), delimited)


def sheets(path: Path) -> list[str]:
    reader = _reader(path)
    with _reading(path):
        return reader.sheets(path) if hasattr(reader, "sheets") else []


def read_table(path: Path, sheet: str | None = None) -> Table:
    reader = _reader(path)
    if sheet is not None and not hasattr(reader, "sheets"):
        raise InputError("--sheet applies only to workbooks and MAT files.")
    with _reading(path):
        return Table.of(reader.read(path, sheet))


def opened_table(table: Table, label: str | None = None, columns: Sequence[str] | None = None) -> Opened:
    data, notes = table.dataset(label, columns)
    _ = (document := Document(data)).terms  # which refuses too many
    return Opened(document, notes=notes)


def load(
    path: Path, label: str | None = None, columns: Sequence[str] | None = None, sheet: str | None = None
) -> Opened:
    """An experiment or a table. `label`, `columns` and `sheet` settle what a table leaves open."""
    if not is_experiment(path):
        _check_the_first_labels(path, label, columns)
        return opened_table(read_table(path, sheet), label, columns)
    if label is not None or sheet is not None:
        raise InputError(f"--{'sheet' if label is None else 'label'} applies only to tables, not to an experiment.")
    with _reading(path):
        opened = experiment.read(path.read_bytes())
    return opened.using(columns) if columns else opened


def _check_the_first_labels(path: Path, label: str | None, columns: Sequence[str] | None) -> None:
    """A column of names or of measurements, taken for the label, is refused before a long text is read."""
    try:
        with _reading(path):
            if _reader(path) is delimited and path.stat().st_size > 2_000_000:
                Table.of(delimited.read(path, most=100_000)).dataset(label, columns)
    except TooManyClasses:
        raise
    except InputError:  # the whole file decides
        pass


def load_points(path: Path, features: Sequence[str]) -> Array:
    """Every row of a file as a point with these features. A table needs no labels."""
    if not is_experiment(path):
        return read_table(path).points(features)
    data = load(path).document.data
    data = data.using(features) if set(features) <= data.columns.keys() else data
    if len(data.features) != len(features) or np.isnan(data.points).any():
        raise InputError(f"{quoted(path.name)} must have {counted(len(features), 'feature')} in every row.")
    return data.points


def read_plain(path: Path) -> str:
    with _reading(path):
        return read_text(path)


def read_small(path: Path) -> bytes:
    """A lesson or a preset."""
    with _reading(path):
        if path.stat().st_size > 1_000_000:
            raise InputError(f"{quoted(path.name)} is larger than 1 MB, which is the limit.")
        return path.read_bytes()


def save(path: Path, opened: Opened) -> None:
    write_atomically(path, encoded(experiment.pieces(opened)), LARGEST_FILE)


def encoded(pieces: Iterable[str]) -> Iterator[bytes]:
    return (piece.encode("utf-8", "backslashreplace") for piece in pieces)


def write_atomically(path: Path, pieces: Iterable[bytes], most: int | None = None) -> None:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".linsep-{uuid.uuid4().hex[:12]}.tmp")
    try:
        if target.exists() and (not os.access(target, os.W_OK) or not target.is_file()):
            raise PermissionError(0, "it is read-only" if target.is_file() else "it is not an ordinary file")
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.writelines(pieces)
            if most and file.tell() > most:
                raise OSError(0, f"it would exceed {most // 10**6} MB, and not open again; export the points as CSV")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{quoted(path.name)} could not be written: {_reason(error)}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"{quoted(path.name)} is larger than {LARGEST_FILE // 10**6} MB, which is the limit.")
        yield
    except OSError as error:
        raise InputError(f"{quoted(path.name)} could not be read: {_reason(error)}.") from None


def _reason(error: OSError) -> str:
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]
