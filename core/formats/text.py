"""From a file's bytes to its text."""

from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError, quoted
from ..progress import report
from .cells import check_size

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_text(path: Path) -> str:
    import charset_normalizer

    content = path.read_bytes()
    check_size(occurrences(b"\n", content), 1)
    # A short table full of signs looks no less garbled in UTF-8 than in Windows-1252, so the order decides.
    readings = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=100, enable_fallback=False)
    decoded = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError(f"{quoted(path.name)} is not a text table; save it as CSV.")
    return text.removeprefix("\N{BYTE ORDER MARK}")


def occurrences[Text: (str, bytes)](sign: Text, text: Text) -> int:
    """A stretch at a time, as one count through a long file would hold up the window."""
    return sum(text.count(sign, first, first + 10**6) for first in range(0, len(text), 10**6))


def pages(text: str) -> Iterator[str]:
    """Whole lines, a stretch at a time. Splitting them up is about half the work of reading a table."""
    start = 0
    while start < len(text):
        report(start / len(text) / 2)
        end = text.find("\n", start + 100_000) + 1 or len(text)
        yield text[start:end]
        start = end
