"""Text from the clipboard: points as homework prints them, or a spreadsheet's cells."""

import re

from .. import edits
from ..document import Document
from ..errors import InputError, unknown
from ..notation import shown_name
from ..numbers import read_tuples
from . import delimited
from .table import Table

LONGEST = 20_000_000  # characters
_HEADING = re.compile(r"(?:^|(?<=[\n;,)\]}]))([^\n:=;,()\[\]{}]{1,80})([:=])")


def paste(document: Document, text: str, label: int) -> Document | Table:
    """The document with the points added to the class `label`, or to their own; or a table of another shape."""
    features = document.data.features
    if len(text) > LONGEST:
        raise InputError(f"The clipboard holds more than {LONGEST:,} characters; open it as a file.")
    if re.search(r"[(\[]\s*[-+−]?[\d.][-+−\d.,;/eE\s]*[)\]]", text):
        for place, points in _by_class(text, document.data.classes) or [(label, text)]:
            document = edits.add_points(document, read_tuples(points, len(features)).astype(float), place)
        return document
    table = Table.of(delimited.parse(text))
    if len(table.numeric) == len(table.names) == len(features):
        return edits.add_points(document, table.points(features), label)
    if len(table.names) != len(features) + 1 or not len(document.data):
        return table
    name = table.guess_label()
    same = set(features) == set(table.features_for(name))
    data, notes = table.dataset(name, features if same else None)
    return table if notes or len(data.features) != len(features) else edits.add_labelled(document, data)


def _by_class(text: str, classes: tuple[str, ...]) -> list[tuple[int, str]]:
    """Each list's class and its points, in text such as `ω1: (1, 2), (3, 4); ω2: (5, 6)`."""
    before, *parts = _HEADING.split(text)
    places = {shown_name(name): place for place, name in enumerate(classes)}
    names, lists = [shown_name(name.strip()) for name in parts[::3]], parts[2::3]
    if re.search(r"[(\[]", before) or (places.keys().isdisjoint(names) and parts[1::3].count(":") < 2):
        return []  # the words name a point, or all of them
    if strangers := [name for name in names if name not in places]:
        raise unknown("class", strangers[0], classes)
    return [(places[name], points) for name, points in zip(names, lists, strict=True)]
