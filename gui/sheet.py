"""A widget that shows the blocks of an explanation."""

import html
from collections.abc import Iterator, Mapping, Sequence
from math import inf, log10

from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QContextMenuEvent, QGuiApplication, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QScrollArea, QSlider, QWidget

from ..core.explain import plain
from ..core.explain.blocks import Block, Epsilon, Math, Offer, Text
from ..core.kinds import as_text
from ..core.notation import Style
from ..core.progress import right_of_way
from ..core.settings import SETTINGS
from . import typeset
from .guard import Guarded
from .store import Store
from .widgets import button, named, popup, shortcut_safe, with_role

WIDEST = 640  # pixels within which a formula is centred, so that it stays near its words
SMALLEST = 10  # pixels of type
FURTHER = 2000  # pixels of a long sheet that are set at each pause


class Sheet(Guarded, QWidget):
    """As tall as its blocks need at its width. An offer is a button, which follows its text if there is room."""

    epsilon_chosen = Signal(float)

    def __init__(self, store: Store, size: int = 13, centred: bool = True, gap: int = 6, grows: bool = True) -> None:
        super().__init__()
        self.store, self._size, self._centred, self._gap, self._grows = store, size, centred, gap, grows
        self.blocks: Sequence[Block] = ()
        self.wrap_width: int | None = None  # if not its own
        self.least_height = 0  # so that what is around it need not move with each change
        self.submenu: QMenu | None = None  # of its context menu
        self._style = Style()
        self._lines: list[tuple[float, float, typeset.Box]] = []
        self._measure, self._depth = (0, 0), 0.0  # the type size and the width; and how far down it has been set
        self._typeset: dict[int, list[tuple[float, typeset.Box]]] = {}  # each block's lines, at that measure
        self._buttons: list[QPushButton] = []
        self._slider: QSlider | None = None
        self._held: Mapping[str, object] = {}
        self._rest = QTimer(self, interval=150, singleShot=True)
        self._rest.timeout.connect(lambda: self.arrange(self._depth + FURTHER))

    def show_blocks(self, blocks: Sequence[Block]) -> None:
        self.blocks, self._style, self._typeset = blocks, self.store.style, {}
        has_slider = any(isinstance(block, Epsilon) for block in blocks)  # which Tab must find, in sight or not
        self.arrange(self.least_height - self.y() + 40 if self.wrap_width and not has_slider else inf)
        if QAccessible.isActive():
            self.setAccessibleDescription(self.text())

    def on_card(self) -> Sheet:
        """Let it paint the card behind it, which is quicker than the style sheet."""
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        return self

    def scroll_to_end(self) -> None:
        self.arrange()
        viewport = self.parentWidget()
        if viewport and isinstance(area := viewport.parentWidget(), QScrollArea):
            area.ensureVisible(0, self.height())

    def text(self) -> str:
        return plain.render(self.blocks, self._style)

    def arrange(self, depth: float = inf) -> None:
        """What lies below `depth` is out of sight, and waits for a pause. One that cannot grow takes smaller type."""
        size = round(self._size * self.store.magnification)
        self._rest.stop()
        with right_of_way:
            self._set(size, depth)
        while not self._grows and size > SMALLEST and self._lines and self._lines[-1][1] > self.height():
            self._set(size := size * 11 // 12, depth)

    def _set(self, type_size: int, depth: float) -> None:
        width = self.wrap_width or self.width()
        if (type_size, width) != self._measure:
            self._measure, self._typeset = (type_size, width), {}
        self._lines, self._depth, offers, has_slider = [], depth, 0, False
        x, top = 0.0, 0.0  # the end and the top of the last line
        y, widest = 2.0 * (not self._grows), 0.0
        for place, block in enumerate(self.blocks):
            if y > depth:
                self._rest.start()
                y, widest = max(y, self.height()), max(widest, self.width())
                break
            if isinstance(block, Text | Math):
                y += self._gap * bool(self._lines)
                if place not in self._typeset:
                    self._typeset[place] = list(self._lines_of(block, type_size, width))
                for left, box in self._typeset[place]:
                    self._lines.append((left, y + box.ascent, box))
                    x, top, y, widest = left + box.width, y, y + box.height + 2, max(widest, box.width)
            elif isinstance(block, Offer):
                offer = self._button(offers, block)
                size, offers = offer.sizeHint(), offers + 1
                x, top = (x + 8, top) if x + 8 + size.width() <= width else (0, y + 3)
                offer.setGeometry(round(x), round(max(top - 2, 0)), size.width(), size.height())
                offer.setVisible(self._grows or top - 2 + size.height() <= self.height())
                x, y = x + size.width() - 3, max(y, top - 2 + size.height())
            else:
                self._place_slider(block, round(y + 4), width)
                has_slider, y = True, y + 26
        for spare in self._buttons[offers:]:
            spare.hide()
        if self._slider and not has_slider:
            self._slider.hide()
        if self._grows:
            self.setFixedHeight(max(round(y), self.least_height))
        if self.wrap_width:
            self.setFixedWidth(max(width, round(widest)))
        self.update()

    def _lines_of(self, block: Text | Math, type_size: int, width: int) -> Iterator[tuple[float, typeset.Box]]:
        """Each with its indent."""
        is_math, column = isinstance(block, Math), min(width, WIDEST * self.store.magnification)
        items = list(typeset.boxes(block.parts, typeset.Pen(type_size).toned(block.tone), self._style, is_math))
        level = typeset.GAP if any(item.breaks == typeset.GAP for item in items) else 3 if is_math else 2
        for number, box in enumerate(map(typeset.row, typeset.wrapped(items, width - 10 * is_math, level))):
            yield max((column - box.width) / 2, 0) if is_math and self._centred else 10 * bool(is_math and number), box

    def _button(self, place: int, offer: Offer) -> QWidget:
        if place == len(self._buttons):
            self._buttons.append(new := button("", "offer"))
            new.setParent(self)
            new.pressed.connect(lambda: self._hold(place))
            new.clicked.connect(lambda: self.store.try_to_set(**self._held))
        self._buttons[place].setText(shortcut_safe(offer.label, 60))
        changes = (f"{SETTINGS[name].label}: {as_text(value)}" for name, value in offer.changes.items())
        self._buttons[place].setToolTip(f"<p>{html.escape(', '.join(changes))}</p>")
        return self._buttons[place]

    def _hold(self, place: int) -> None:
        """By the end of the click, other offers may stand here."""
        self._held = [block for block in self.blocks if isinstance(block, Offer)][place].changes

    def _place_slider(self, block: Epsilon, top: int, width: int) -> None:
        if not self._slider:
            self._slider = QSlider(Qt.Orientation.Horizontal, self)
            self._slider.setRange(-32, 8)  # quarters of a power of ten
            self._slider.setAccessibleName("Epsilon")
            self._slider.setToolTip("ε, from 10⁻⁸ to 100")
            self._slider.setValue(round(4 * log10(block.value)))
            self._slider.valueChanged.connect(lambda value: self.epsilon_chosen.emit(float(f"{10 ** (value / 4):.1g}")))
        self._slider.setGeometry(0, top, width, 20)
        self._slider.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (event.size().width() != event.oldSize().width() or not self._grows) and not self.wrap_width:
            self.arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.testAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent):
                painter.fillRect(event.rect(), self.store.theme.card)
            self.paint_lines(painter, QPoint(), event.rect())

    def paint_lines(self, painter: QPainter, corner: QPoint, area: QRect | None = None) -> None:
        top, bottom, dx, dy = (
            area.top() if area else 0,
            area.bottom() if area else self.height(),
            corner.x(),
            corner.y(),
        )
        for x, y, box in self._lines:
            if y + box.descent >= top and y - box.ascent <= bottom:
                (box if area else box.merged()).paint(painter, self.store.theme, x + dx, round(y) + dy)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.addAction("Copy as text", lambda: QGuiApplication.clipboard().setText(self.text()))
        if self.submenu:
            menu.addMenu(self.submenu)
        popup(menu, event.globalPos())


class ScrollingSheet(Guarded, QScrollArea):
    """A sheet in a space of its own, which scrolls if the sheet is taller or a matrix wider."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self.sheet = sheet.on_card()
        self.setWidget(sheet)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        with_role(named(self, sheet.accessibleName() or "Explanation"), "reading")
        sheet.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        sheet.wrap_width = 200

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        width = max(self.width() - 14, 100)  # always leaving room for the scroll bar, so that lines never jump
        if (width, self.height() - 12) != (self.sheet.wrap_width, self.sheet.least_height):
            self.sheet.wrap_width, self.sheet.least_height = width, self.height() - 12
            self.sheet.arrange()
