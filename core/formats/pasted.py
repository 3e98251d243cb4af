"""Text from the clipboard: points as homework prints them, or a spreadsheet's cells."""

import re

from .. import edits
from ..document import Document
from ..errors import InputError
from ..numbers import read_tuples
from . import delimited
from .table import Table

LONGEST = 20_000_000  # characters


def paste(document: Document, text: str, label: int) -> Document | Table:
    """The document with the points added to the class `label`, or to their own; or a table of another shape."""
    features = document.data.features
    if len(text) > LONGEST:
        raise InputError(f"The clipboard holds more than {LONGEST:,} characters; open it as a file.")
    if re.search(r"[(\[]\s*[-+−]?[\d.][-+−\d.,;/eE\s]*[)\]]", text):
        return edits.add_points(document, read_tuples(text, len(features)).astype(float), label)
    table = Table.of(delimited.parse(text))
    if len(table.numeric) == len(table.names) == len(features):
        return edits.add_points(document, table.points(features), label)
    if len(table.names) != len(features) + 1 or not len(document.data):
        return table
    name = table.guess_label()
    same = set(features) == set(table.features_for(name))
    data, notes = table.dataset(name, features if same else None)
    return table if notes or len(data.features) != len(features) else edits.add_labelled(document, data)
