"""Text tables: cells between commas, semicolons or tabs, or aligned with spaces."""

import csv
import io
from pathlib import Path

from ..errors import InputError, quoted
from .table import Table

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_DELIMITERS = ",;\t|"


def read(path: Path) -> Table:
    import charset_normalizer
    import clevercsv

    # A short table full of signs looks no less garbled in UTF-8 than in Windows-1252, so the order decides.
    readings = charset_normalizer.from_path(path, cp_isolation=_ENCODINGS, threshold=100)
    decoded = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError(f"{quoted(path.name)} is not a text table; save it as CSV.")
    # The last lines show the dialect, as a title or comments may stand above the table.
    sample = "\n".join(line for line in text[-20_000:].splitlines()[len(text) > 20_000 :][-60:] if line.strip())
    dialect = clevercsv.Detector().detect(sample, delimiters=list(_DELIMITERS + " ")) if sample else None
    delimiter = dialect.delimiter if dialect and dialect.delimiter else " "
    if delimiter == " ":
        text = "\n".join(line.strip() for line in text.replace("\t", " ").splitlines())
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    lines, rows = [], []
    try:
        for row in reader:
            if "".join(row).strip():
                lines.append(reader.line_num)
                rows.append(row)
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} cannot be read: {error}.") from None
    return Table.of(rows, lines, commas_are_decimal=delimiter == ";")
