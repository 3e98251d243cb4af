"""Typesets the parts of an explanation: italics, real subscripts, stacked fractions and bracketed matrices."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QStaticText, QTransform

from ..core.explain.blocks import Mat, Name, Num, Part, Vec
from ..core.explain.plain import matrix_entries, vector_entries
from ..core.notation import Style
from .theme import Theme, font

BAR = "\N{COMBINING MACRON}"
GAP = 4  # how readily a line ends at two spaces, which part one equation from the next
_SCRIPTS = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₚᵣₛ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ†"
_MATH = re.compile(
    rf"([{_SCRIPTS[0]}](?:,?[{_SCRIPTS[0]}])*)|([{_SCRIPTS[1]}]+)|(\b(?:if|on|[A-Za-z][a-z’]{{2,}})\b)|([A-Za-zηθεγ]+)"
)


class Pen(NamedTuple):
    """How a piece of text is set."""

    size: int = 13
    tone: str = "plain"  # a colour of the theme by name, or one in hexadecimal
    bold: bool = False
    italic: bool = False

    def toned(self, tone: str) -> Pen:
        return self if tone == "plain" else self._replace(tone=tone, bold=self.bold or tone != "quiet")


type Glyphs = tuple[float, float, QStaticText, QFont, str]  # left, top, text, font, tone
type Rule = tuple[float, float, float, float, str]


class Box(NamedTuple):
    """Typeset material, placed from the left end of its baseline."""

    width: float
    ascent: float
    descent: float
    glyphs: tuple[Glyphs, ...] = ()
    rules: tuple[Rule, ...] = ()
    breaks: int = 0  # for a space: 1 if a line may end here, and more as that is preferred

    @property
    def height(self) -> float:
        return self.ascent + self.descent

    def merged(self) -> Box:
        """With neighbours in one font as one text, which keeps its spacing in a reader that lacks the font."""
        runs, end = list[Glyphs](), 0.0
        for left, top, text, face, tone in self.glyphs:
            if runs and runs[-1][3:] == (face, tone) and abs(runs[-1][1] - top) < 2 and 0 <= left - end + 1 < 9:
                joined = QStaticText(runs[-1][2].text() + " " * (left - end > 2) + text.text())
                joined.setTextFormat(Qt.TextFormat.PlainText)
                runs[-1] = (runs[-1][0], runs[-1][1], joined, face, tone)
            else:
                runs.append((left, top, text, face, tone))
            end = left + QFontMetricsF(face).horizontalAdvance(text.text())
        return self._replace(glyphs=tuple(runs))

    def paint(self, painter: QPainter, theme: Theme, x: float, y: float) -> None:
        tone, face = "", None
        for left, top, text, this_face, this_tone in self.glyphs:
            if this_tone != tone:
                painter.setPen(_ink(theme.colour(tone := this_tone)))
            if this_face is not face:
                painter.setFont(face := this_face)
            painter.drawStaticText(QPointF(x + left, y + top), text)
        for x1, y1, x2, y2, tone in self.rules:
            painter.setPen(_ink(theme.colour(tone)))
            painter.drawLine(QLineF(round(x + x1), round(y + y1), round(x + x2), round(y + y2)))


@cache
def _ink(colour: str) -> QPen:
    return QPen(QColor(colour), 1)


def placed(boxes: Iterable[tuple[float, float, Box]], width: float | None = None) -> Box:
    """Boxes at given offsets, as one."""
    glyphs, rules, right, ascent, descent = list[Glyphs](), list[Rule](), 0.0, 0.0, 0.0
    for x, y, box in boxes:
        glyphs += [(left + x, top + y, text, face, tone) for left, top, text, face, tone in box.glyphs]
        rules += [(x1 + x, y1 + y, x2 + x, y2 + y, tone) for x1, y1, x2, y2, tone in box.rules]
        right, ascent, descent = max(right, x + box.width), max(ascent, box.ascent - y), max(descent, box.descent + y)
    return Box(right if width is None else width, ascent, descent, tuple(glyphs), tuple(rules))


def row(boxes: Iterable[Box]) -> Box:
    glyphs, rules, x, ascent, descent = list[Glyphs](), list[Rule](), 0.0, 0.0, 0.0
    for width, above, below, own_glyphs, own_rules, _ in boxes:
        for left, top, text, face, tone in own_glyphs:
            glyphs.append((left + x, top, text, face, tone))
        for x1, y1, x2, y2, tone in own_rules:
            rules.append((x1 + x, y1, x2 + x, y2, tone))
        x, ascent, descent = x + width, above if above > ascent else ascent, below if below > descent else descent
    return Box(x, ascent, descent, tuple(glyphs), tuple(rules))


@cache
def _metrics(size: int, bold: bool, italic: bool) -> tuple[QFont, QFontMetricsF]:
    return font(size, bold, italic), QFontMetricsF(font(size, bold, italic))


@lru_cache(maxsize=2048)
def _shaped(text: str, size: int, bold: bool, italic: bool) -> tuple[float, float, QStaticText, QFont]:
    (face, metrics), static = _metrics(size, bold, italic), QStaticText(text)
    static.setTextFormat(Qt.TextFormat.PlainText)
    static.prepare(QTransform(), face)
    # A glyph from a fallback font can make the line taller, which would move the baseline.
    across, height = static.size().toTuple()
    top = -metrics.ascent() if height < metrics.height() + 1.5 else metrics.descent() - height
    return metrics.horizontalAdvance(text) if text.endswith(" ") else across, top, static, face


@lru_cache(maxsize=2048)
def word(text: str, pen: Pen) -> Box:
    across, top, static, face = _shaped(text, pen.size, pen.bold, pen.italic)
    return Box(across, pen.size * 0.95, pen.size * 0.3, ((0.0, top, static, face, pen.tone),) * bool(text.strip()))


@lru_cache(maxsize=2048)
def width(text: str, pen: Pen) -> int:
    """Far quicker than setting it."""
    return round(_metrics(pen.size, pen.bold, pen.italic)[1].horizontalAdvance(text))


@lru_cache(maxsize=512)
def fitted(text: str, pen: Pen, room: int) -> Box:
    """Ending in an ellipsis if it is wider than `room`."""
    metrics = _metrics(pen.size, pen.bold, pen.italic)[1]
    return word(metrics.elidedText(text, Qt.TextElideMode.ElideRight, room), pen)


@cache
def space(pen: Pen, breaks: int = 1) -> Box:
    return Box(word(" ", pen).width, 0, 0, breaks=breaks)


@lru_cache(maxsize=1024)
def formula(text: str, pen: Pen) -> Box:
    """Mathematics with no spaces: letters in italics, words upright, and scripts small."""
    if BAR in text:  # fonts set a combining bar too low on an italic capital
        before, _, after = text.partition(BAR)
        letter, top = formula(before[-1], pen), -0.9 * pen.size
        barred = letter._replace(rules=((0.2 * pen.size, top, letter.width, top, pen.tone),))
        return row([formula(before[:-1], pen), barred, formula(after, pen)])
    boxes, small, end = [], pen._replace(size=round(pen.size * 0.75)), 0
    for match in _MATH.finditer(text):
        boxes += [word(text[end : match.start()], pen)] * (match.start() > end)
        below, above, upright, letters = match.groups()
        if below or above:
            plain = unicodedata.normalize("NFKC", match[0])
            script = word(plain, small._replace(italic=bool(below) and plain.isalpha()))
            boxes.append(placed([(0.5, pen.size * (0.2 if below else -0.36), script)], script.width + 0.8))
        else:
            boxes.append(word(match[0], pen._replace(italic=bool(letters and not upright))))
        end = match.end()
    return row(boxes + [word(text[end:], pen)] * (end < len(text)))


@lru_cache(maxsize=1024)
def number(text: str, pen: Pen, before: str = "", after: str = "") -> Box:
    """With the punctuation around it, as one word where it can be: the time to paint goes by the word."""
    if "/" not in text:
        return (formula if "×" in text else word)(before + text + after, pen)
    small = pen._replace(size=round(pen.size * 0.86))
    top, bottom = (word(part, small) for part in text.removeprefix("−").split("/"))
    width, axis = max(top.width, bottom.width) + 3, -pen.size * 0.33
    parts = [
        ((width - top.width) / 2, axis - 3, top),
        ((width - bottom.width) / 2, axis + small.size * 0.75 + 3, bottom),
    ]
    stack = placed([*parts, (0, 0, Box(width, 0, 0, rules=((0.5, axis, width - 1.5, axis, pen.tone),)))], width + 1)
    lead = before + "−" * text.startswith("−")
    return row([word(lead, pen), Box(text.startswith("−"), 0, 0), stack, word(after, pen)])


def matrix(entries: Sequence[Sequence[str]], pen: Pen) -> Box:
    pen = pen._replace(size=pen.size - 1)
    cells = [[number(entry, pen) for entry in line] for line in entries]
    widths = [max(cell.width for cell in column) for column in zip(*cells, strict=True)]
    items, y = [], 0.0
    for line in cells:
        y += max(cell.ascent for cell in line) + 1
        items += [(6 + sum(widths[: j + 1]) + 9 * j - cell.width, y, cell) for j, cell in enumerate(line)]
        y += max(cell.descent for cell in line) + 1
    width = sum(widths) + 9 * len(widths) + 3
    strokes = [(x, 0, x, y) for x in (1, width - 1)] + [(x, h, x + 3, h) for x in (1, width - 4) for h in (0, y)]
    brackets = Box(width + 1, 0, y + 2, rules=tuple((x1, y1, x2, y2, pen.tone) for x1, y1, x2, y2 in strokes))
    return placed([(0, -y / 2 - pen.size * 0.33, placed([*items, (0, 0, brackets)]))])


@lru_cache(maxsize=2048)
def _wording(text: str, pen: Pen, in_math: bool) -> list[Box]:
    result, displayed = [], in_math
    for piece in re.findall(r"\$| +(?:= )?|[^ $]+", text):
        if piece == "$":
            in_math = not in_math
        elif piece.endswith("= "):
            result += [space(pen, 3 if in_math == displayed else 1), word("=", pen), space(pen, 0)]
        elif piece == " " and in_math != displayed:  # a formula within a sentence stays on one line if it can
            result.append(space(pen))
        elif piece[0] == " ":
            result += [space(pen, 2 if len(piece) == 1 else GAP)] * len(piece)
        else:
            result.append(formula(piece, pen) if in_math else word(piece, pen))
    return result


@lru_cache(maxsize=256)
def _vector(entries: tuple[str, ...], pen: Pen) -> list[Box]:
    result = []
    for place, entry in enumerate(entries, 1):
        result += [number(entry, pen, "(" * (place == 1), ")" if place == len(entries) else ","), space(pen)]
    return result[:-1]


def boxes(parts: Iterable[Part], pen: Pen, style: Style, in_math: bool) -> Iterator[Box]:
    """Words, numbers and the spaces between them."""
    for part in parts:
        if isinstance(part, str):
            yield from _wording(part, pen, in_math)
            in_math ^= bool(part.count("$") % 2)
        elif isinstance(part, Name):
            for place, piece in enumerate(part.shortened.split()):
                yield from [space(pen)] * bool(place)
                yield word(piece, pen)
        elif isinstance(part, Num):
            text, own = part.written(style), pen.toned(part.tone)
            yield number(text, own, *"()" * (part.factor and ("−" in text or "×" in text)))
        elif isinstance(part, Vec):
            yield from _vector(tuple(vector_entries(part, style)), pen.toned(part.tone))
        elif isinstance(part, Mat):
            yield matrix(matrix_entries(part, style), pen)


def line(parts: Iterable[Part], pen: Pen, style: Style | None = None, in_math: bool = True) -> Box:
    return row(boxes(parts, pen, style or Style(), in_math))


def wrapped(items: Sequence[Box], width: float, level: int) -> list[list[Box]]:
    """Lines that fit `width`, broken at spaces of at least `level`, or lower ones where a piece is too wide."""
    ends = [0.0, *accumulate([item.width for item in items])]
    if ends[-1] <= width:
        return [list(items)]
    lines: list[list[Box]] = [[]]
    used, cuts = 0.0, [place for place, item in enumerate(items) if item.breaks >= level and place]
    while level > 1 and cuts and ends[-1] - ends[cuts[-1]] < 8 * items[cuts[-1]].width:  # never “< 0” on a line alone
        cuts.pop()
    for first, last in zip([0, *cuts], [*cuts, len(items)], strict=True):
        piece, size = list(items[first:last]), ends[last] - ends[first]
        if used + size <= width:
            lines[-1] += piece
            used += size
            continue
        if not lines[-1] or (size > width and level > 1):  # it must be broken anyway, so it begins on this line
            piece = lines.pop() + piece
        piece = piece[bool(piece and piece[0].breaks) :]
        lines += wrapped(piece, width, level - 1) if level > 1 and piece else [piece]
        used = sum(item.width for item in lines[-1])
    return lines
