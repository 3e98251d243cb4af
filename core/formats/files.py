"""Opens any file by its kind, and writes files so that a failure leaves the old one whole."""

import os
import shutil
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from ..document import Document
from ..errors import InputError, quoted
from ..notation import counted
from ..numbers import Array
from . import delimited, experiment
from .experiment import Opened
from .table import Table

SUFFIX = ".linsep"
LARGEST_FILE = 500_000_000  # bytes
TABLE_READERS: dict[str, Callable[[Path], Table]] = dict.fromkeys(
    (".csv", ".tsv", ".txt", ".data", ".dat"), delimited.read
)


def is_experiment(path: Path) -> bool:
    return path.suffix.lower() in (SUFFIX, ".json")


def read_table(path: Path) -> Table:
    with _reading(path):
        return TABLE_READERS.get(path.suffix.lower(), delimited.read)(path)


def load(path: Path, label: str | None = None, columns: Sequence[str] | None = None) -> Opened:
    """An experiment or a table. `label` and `columns` settle what a table leaves open."""
    if not is_experiment(path):
        data, notes = read_table(path).dataset(label, columns)
        return Opened(Document(data), notes=notes)
    if label is not None:
        raise InputError("--label applies only to tables; an experiment holds its own labels.")
    with _reading(path):
        opened = experiment.read(path.read_bytes())
    return opened.using(columns) if columns else opened


def load_points(path: Path, features: Sequence[str]) -> Array:
    """Every row of a file as a point with these features. A table needs no labels."""
    if not is_experiment(path):
        return read_table(path).points(features)
    data = load(path).document.data
    data = data.using(features) if set(features) <= data.columns.keys() else data
    if len(data.features) != len(features) or np.isnan(data.points).any():
        raise InputError(f"{quoted(path.name)} must have {counted(len(features), 'feature')} in every row.")
    return data.points


def save(path: Path, opened: Opened) -> None:
    write_atomically(path, experiment.write(opened).encode("utf-8", "backslashreplace"))


def write_atomically(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".linsep-{uuid.uuid4().hex[:12]}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(0, "it is read-only")
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        if os.path.lexists(draft):
            draft.unlink()
        raise InputError(f"{quoted(path.name)} could not be written: {_reason(error)}.") from None


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"{quoted(path.name)} is larger than {LARGEST_FILE // 10**6} MB, which is the limit.")
        yield
    except OSError as error:
        raise InputError(f"{quoted(path.name)} could not be read: {_reason(error)}.") from None


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
