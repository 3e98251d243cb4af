"""The one error that users' input can cause."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

from .progress import Cancelled
from .text import shortened


class InputError(ValueError):
    """Bad input. The message is one sentence that names the cause and the place."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` in front of any complaint about input raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def quoted(value: object, most: int = 40) -> str:
    """Users' text, short and on one line, for a message."""
    text = " ".join(str(value).split())
    return f"“{shortened(text, most)}”"


def listed_names(names: Sequence[str]) -> str:
    *others, last = [quoted(name) for name in names[:4]] + [f"{len(names) - 4:,} more"] * (len(names) > 4)
    return f"{', '.join(others)} and {last}" if others else last


@contextmanager
def damaged(path: Path, kind: str) -> Iterator[None]:
    """Libraries answer a damaged file with errors of every sort."""
    try:
        yield
    except InputError, Cancelled, PermissionError, Warning:
        raise
    except Exception as error:
        raise InputError(f"{quoted(path.name)} cannot be read as {kind}: {quoted(error, 120)}.") from None


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The complaint about a misspelt name, with the nearest right one."""
    known = list(known)
    if nearest := get_close_matches(str(name)[:100], known, n=1):
        return InputError(f"{quoted(name)} is not a known {kind}; did you mean {quoted(nearest[0])}?")
    listed = ", ".join(known[:24]) + (" …" if len(known) > 24 else "")
    return InputError(f"{quoted(name)} is not a known {kind}; choose from {listed}.")
