"""The worked solution as Markdown, with pipe tables and TeX between dollar signs."""

import re
from collections.abc import Iterable, Iterator

from ..explain.blocks import Math
from ..explain.plain import inline
from ..explain.solution import Grid, Heading, Section
from ..notation import Style
from .tex import mathematics, prose

_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}


def escaped(text: str) -> str:
    """Also breaks up what would become a link by itself."""
    return re.sub(r"[<>&\\`*_\[\]|$~#@]|:(?=//)|(?<=www)\.", lambda m: _ENTITIES.get(m[0], "\\" + m[0]), text)


def write(sections: Iterable[Section], style: Style) -> Iterator[str]:
    for section in sections:
        if isinstance(section, Heading):
            yield f"{'#' * section.level} {prose(section.parts, style, escaped)}\n\n"
        elif isinstance(section, Grid):
            header, *rows = ([escaped(inline(cell, style)) for cell in row] for row in section.rows)
            yield "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows)) + "\n"
        elif isinstance(section, Math):
            yield f"$$\n{mathematics(section.parts, style)}\n$$\n\n"
        else:
            line = re.sub(
                r"^(\d*)([-+=.)])", r"\1\\\2", prose(section.parts, style, escaped)
            )  # or it would begin a list
            yield f"**{line}**\n\n" if section.tone == "strong" else f"{line}\n\n"
