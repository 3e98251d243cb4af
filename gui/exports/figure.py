"""Any view as a figure for print, painted by the view's own painters on a white ground."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, cast

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QLabel, QWidget

from ...core.explain.blocks import Name
from ...core.explain.plain import inline
from ...core.explain.progress import errors, progress
from ...core.explain.working import discriminant
from ...core.notation import listed, shown_name
from ...core.schemes.base import UNDECIDED
from ...core.teaching.comparison import title
from .. import typeset
from ..pins import LETTERS
from ..sheet import Sheet
from ..store import Store
from ..theme import LIGHT
from ..typeset import Pen
from ..views import ink, lettering, patterns, points
from ..views.canvas import Canvas
from ..views.comparison import Comparison
from ..views.picture import Picture
from ..views.plot import Plot
from ..views.recording import Recording
from ..views.secondary import Secondary

if TYPE_CHECKING:
    from PIL import Image

MARGIN, LINE = 8, 20  # pixels
SVG_FAMILY = b'font-family="Inter, Helvetica, Arial, Liberation Sans, sans-serif"'  # none wider, or words would collide


class Figure:
    """A view as it now stands, with a legend and the state of training under it."""

    def __init__(self, view: QWidget, store: Store) -> None:
        self.view, self.store, self._title = view, store, view.accessibleName() or getattr(view, "title", "")
        caption = view.caption if isinstance(view, Secondary) else None
        self._sheets = [sheet for sheet in view.findChildren(Sheet) if sheet.isVisibleTo(view) and sheet is not caption]
        for sheet in self._sheets:  # one that scrolls is printed whole
            sheet.arrange()
        bottom = max(
            [
                view.height() - (caption.height() if caption else 0),
                *(self._corner(sheet).y() + sheet.height() for sheet in self._sheets),
            ]
        )
        self._width, self._top = max([view.width(), *(sheet.width() for sheet in self._sheets)]), bottom + MARGIN + 4
        self._legend, self._notes = self._legend_entries(), self._note_lines()
        below = self._legend[-1][1] + LINE + sum(line.height + 4 for line in self._notes)
        self.size = QSize(self._width + 2 * MARGIN, round(self._top + below) + MARGIN)

    def image(self, scale: float = 2, size: QSize | None = None) -> QImage:
        with QPainter(image := _white(size or self.size, scale)) as painter:
            self.paint(painter, scale)
        return image

    def drawn(self, suffix: str) -> Callable[[], bytes]:
        """What is returned gives the file's bytes, and may be called in any thread."""
        self.paint(cast(QPainter, recording := Recording()), 2 if suffix == ".png" else None)
        if suffix == ".png":
            return partial(_png, recording, self.size)
        return partial(self._written, recording, self._svg if suffix == ".svg" else self._pdf)

    def _written(self, recording: Recording, device_for: Callable[[QBuffer], QPaintDevice]) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        recording.play(device_for(buffer))
        return re.sub(rb'font-family="Inter[^"]*"', SVG_FAMILY, buffer.data().data())

    def _svg(self, buffer: QBuffer) -> QSvgGenerator:
        device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the version that can clip
        device.setOutputDevice(buffer)
        device.setResolution(96)
        device.setSize(self.size)
        device.setViewBox(QRect(QPoint(), self.size))
        device.setTitle("Linsep")
        device.setDescription(self._title)
        return device

    def _pdf(self, buffer: QBuffer) -> QPdfWriter:
        device = QPdfWriter(buffer)
        device.setResolution(96)
        device.setPageSize(
            QPageSize(QSizeF(self.size) * 0.75, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
        )
        device.setPageMargins(QMarginsF())
        device.setCreator("Linsep")
        return device

    def paint(self, painter: QPainter, scale: float | None) -> None:
        """With no `scale`, as vectors."""
        painter.fillRect(QRect(QPoint(), self.size), "white")
        painter.translate(MARGIN, MARGIN)
        with self._for_print():
            plots = [self.view] if isinstance(self.view, Plot) else self.view.findChildren(Plot)
            for plot in (plot for plot in plots if plot is self.view or plot.isVisibleTo(self.view)):
                view = replace(
                    plot.view, ratio=(scale or 1) * self.store.magnification, printed=True, vector=scale is None
                )
                painter.save()
                painter.translate(self._corner(plot))
                painter.scale(self.store.magnification, self.store.magnification)
                painter.setClipRect(view.rect)
                plot.at_rest = True
                plot.draw(painter, view)
                painter.restore()
                ink.stroke(painter, self._outline(plot), LIGHT.quiet, 0.7)
            for sheet in self._sheets:
                sheet.paint_lines(painter, self._corner(sheet))
            for label in (label for label in self.view.findChildren(QLabel) if label.isVisibleTo(self.view)):
                at = self._corner(label)
                lettering.write(
                    painter, LIGHT, typeset.word(label.text(), Pen(11, "quiet", True)), (at.x(), at.y() + 7), 0
                )
            self._paint_footer(painter)

    def _corner(self, part: QWidget) -> QPoint:
        """Where a part begins, unscrolled."""
        scrolled = isinstance(part, Sheet) and part.wrap_width
        return part.mapTo(self.view, -part.pos() if scrolled else QPoint())

    def _outline(self, plot: Plot) -> np.ndarray:
        at, corners = self._corner(plot), np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
        return corners * (plot.width(), plot.height()) + (at.x(), at.y())

    @contextmanager
    def _for_print(self) -> Iterator[None]:
        store = self.store
        kept = store.theme, store.pointer
        store.theme, store.pointer = LIGHT, None
        try:
            yield
        finally:
            store.theme, store.pointer = kept

    # The footer

    def _legend_entries(self) -> list[tuple[float, float, str, int, typeset.Box]]:
        """Each one's place, its kind of sign with that sign's number, and its words."""
        data, classifier, tally = self.store.document.data, self.store.classifier, self.store.tally
        entries = [("class", style, Name(name)) for name, style in zip(data.classes, data.styles, strict=True)]
        entries += [
            ("pattern", code, Name(UNDECIDED[code])) for code in (classifier.scheme.undecided if classifier else ())
        ]
        entries += [("test", 0, Name("test point"))] * bool(data.test.any())
        entries += [("ring", 0, Name("wrong"))] * bool(tally and tally.wrong.any())
        placed, x, y = [], 0.0, 0.0
        for kind, number, name in entries:
            words = typeset.word(name.shortened, Pen(12))
            x, y = (0.0, y + LINE) if x and x + 22 + words.width > self._width else (x, y)
            placed.append((x, y, kind, number, words))
            x += words.width + 38
        return placed

    def _note_lines(self) -> list[typeset.Box]:
        store, tally = self.store, self.store.tally
        if not tally:
            return []
        state = progress(store.frame).parts if store.frame else (f"Set by hand · {errors(tally)}",)
        count = len(tally.classifier.weights)
        formulas = [discriminant(tally.classifier, place, most=10).parts for place in range(count if count <= 6 else 0)]
        lines = [((Name(inline(parts, store.style), most=400),), Pen(12)) for parts in formulas]
        caption = self.view.printed if isinstance(self.view, Secondary) else ()
        notes = [*(inline(parts, store.style) for parts in (state, caption) if parts), *self._held(), *self._pins()]
        lines += [((Name(note, most=400),), Pen(11, "quiet")) for note in notes]
        items = (list(typeset.boxes(parts, pen, store.style, False)) for parts, pen in lines)
        return [typeset.row(line).merged() for boxes in items for line in typeset.wrapped(boxes, self._width, 2)]

    def _held(self) -> list[str]:
        """Where a slice cuts the features that it does not show."""
        plane, features, view = self.store.plane, self.store.document.data.features, self.view
        if not (plane.is_slice and plane.axes and (isinstance(view, Picture) or view.findChildren(Picture))):
            return []
        others, number = (place for place in range(len(features)) if place not in plane.axes), self.store.style.number
        return [f"Held at {listed((f'{shown_name(features[k])} = {number(plane.held[k])}' for k in others), 8)}."]

    def _pins(self) -> list[str]:
        document = self.store.document
        pins = zip(LETTERS, document.pins if isinstance(self.view, Canvas | Comparison) else (), strict=False)
        return [f"{letter}: {title(pin, document.data)}" for letter, pin in pins]

    def _paint_footer(self, painter: QPainter) -> None:
        for x, y, kind, number, words in self._legend:
            middle = np.array([x + 8, self._top - MARGIN + y + LINE / 2])
            if kind == "pattern":
                patterns.swatch(painter, LIGHT, number, middle)
            else:
                colour = {"class": LIGHT.of_class(number).name(), "test": LIGHT.quiet, "ring": LIGHT.bad}[kind]
                points.draw_markers(
                    painter,
                    middle,
                    LIGHT,
                    points.RING if kind == "ring" else number,
                    colour,
                    kind != "class",
                    3.6 if kind == "ring" else 5,
                )
            lettering.write(painter, LIGHT, words, (x + 20, middle[1]), 0)
        y = self._top - MARGIN + self._legend[-1][1] + LINE + 2
        for line in self._notes:
            line.paint(painter, LIGHT, 0, round(y + line.ascent))
            y += line.height + 4


def pixels(image: QImage) -> Image.Image:
    from PIL import Image

    return Image.frombytes("RGB", image.size().toTuple(), image.constBits(), "raw", "BGRX", image.bytesPerLine())


def _white(size: QSize, scale: float) -> QImage:
    image = QImage(size * scale, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(scale)
    image.fill("white")
    return image


def _png(recording: Recording, size: QSize) -> bytes:
    recording.play(image := _white(size, 2))
    pixels(image).save(buffer := io.BytesIO(), "PNG", dpi=(192, 192))  # so it prints at the size that it had on screen
    return buffer.getvalue()
