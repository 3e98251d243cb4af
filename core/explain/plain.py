"""Explanations as plain text, for the terminal, the clipboard and table cells."""

from collections.abc import Iterable, Sequence

from ..kinds import as_text
from ..notation import Style
from .blocks import MOST_SHOWN, Block, Mat, Math, Name, Num, Offer, Part, Text, Vec


def vector_entries(vector: Vec, style: Style) -> list[str]:
    if len(vector.values) <= MOST_SHOWN:
        return style.numbers(vector.values)
    return [*style.numbers(vector.values[: MOST_SHOWN // 2]), "…"]


def matrix_entries(matrix: Mat, style: Style) -> list[list[str]]:
    rows, columns = matrix.values.shape
    texts = style.numbers(matrix.values.flat)
    cut = ["…"] * (columns < matrix.shape[1])
    entries = [texts[row * columns : (row + 1) * columns] + cut for row in range(rows)]
    return entries + [["⋮"] * columns + [""] * len(cut)] * (rows < matrix.shape[0])


def inline(parts: Iterable[Part], style: Style) -> str:
    """One line; a matrix has semicolons between its rows."""
    line = ""
    for part in parts:
        if isinstance(part, str):
            # 4/3x₁ would read as 4/(3x₁).
            line += " " * (part.startswith("x") and "/" in line.rpartition(" ")[2]) + part.replace("$", "")
        elif isinstance(part, Name):
            line += " ".join(str(part).split())
        elif isinstance(part, Num):
            number = part.written(style)
            line += f"({number})" if part.factor and any(mark in number for mark in "−/×") else number
        elif isinstance(part, Vec):
            line += f"({', '.join(vector_entries(part, style))})"
        else:
            line += f"[{'; '.join(' '.join(row) for row in matrix_entries(part, style))}]"
    return line


def render(blocks: Iterable[Block], style: Style) -> str:
    lines = []
    for block in blocks:
        if isinstance(block, Text):
            lines.append(inline(block.parts, style))
        elif isinstance(block, Math):
            lines += ["    " + line for line in _displayed(block.parts, style)]
        elif isinstance(block, Offer):
            flags = (
                f"--{name.replace('_', '-')}={_flag_value(value)}"
                for name, value in block.changes.items()
                if value is not None
            )
            lines.append(f"    {block.label}: {' '.join(flags)}")
    return "\n".join(lines)


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows)


def _flag_value(value: object) -> str:
    return as_text(value).replace(" ", "")


def _displayed(parts: Sequence[Part], style: Style) -> list[str]:
    """A formula on as many lines as its tallest matrix has rows."""
    if not any(isinstance(part, Mat) for part in parts):
        return [inline(parts, style)]
    columns = [_matrix_lines(part, style) if isinstance(part, Mat) else [inline([part], style)] for part in parts]
    height = max(map(len, columns))
    lines = [""] * height
    for column in columns:
        top = (height - len(column)) // 2
        for row in range(height):
            lines[row] += column[row - top] if 0 <= row - top < len(column) else " " * len(column[0])
    return [line.rstrip() for line in lines]


def _matrix_lines(matrix: Mat, style: Style) -> list[str]:
    rows = matrix_entries(matrix, style)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [f"[{'  '.join(map(str.rjust, row, widths, strict=True))}]" for row in rows]
