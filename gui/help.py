"""The Help menu's windows: the manual, the sheet of keys, and About."""

import platform
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
import PySide6
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
    QTextTable,
    QTextTableCellFormat,
    QTextTableFormat,
)
from PySide6.QtWidgets import QDialogButtonBox, QGridLayout, QListWidget, QTextBrowser

from ..core import VERSION
from ..core.examples import RESOURCES
from .dialogs import Dialog
from .theme import Theme, icon
from .widgets import label, named, stack

if TYPE_CHECKING:
    from .window import Window

DOCS = RESOURCES.parent / "docs"
PAGES = ("window", "teaching", "mathematics", "settings", "files", "command", "performance", "code")
GESTURES = {
    "Add a point": "Click",
    "Move a point or a line; pan": "Drag",
    "Select several": "Shift+drag",
    "Nudge the selection; pan": "Arrows",
    "Zoom": "Wheel",
    "Choose a class": "1 to 9",
    "Abandon a drag or an entry": "Esc",
    "Reach the next control": "Tab",
}


class Notice(Dialog):
    """A dialog that asks nothing."""

    def __init__(self, window: Window, title: str) -> None:
        super().__init__(window, title)
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Close)


class Manual(Notice):
    """The pages that ship with Linsep. It follows no link out of them."""

    @classmethod
    def open_for(cls, window: Window) -> None:
        manual = next((each for each in window.findChildren(cls) if each.isVisible()), None) or cls(window)
        manual.show()
        manual.activateWindow()

    def __init__(self, window: Window) -> None:
        super().__init__(window, "Linsep’s manual")
        self._store, self._texts = window.store, [(DOCS / f"{page}.md").read_text(encoding="utf-8") for page in PAGES]
        self.pages, self.text = named(QListWidget(), "Pages"), named(QTextBrowser(openLinks=False), "Page")
        self.pages.addItems([text.partition("\n")[0].lstrip("# ") for text in self._texts])
        self.pages.setFixedWidth(210)
        self.pages.currentRowChanged.connect(self._show)
        self.text.anchorClicked.connect(self._follow)
        self.text.document().setDocumentMargin(18)
        self.arrange(stack(self.pages, self.text, across=True, spacing=10))
        self.resize(1000, min(window.height() - 40, 860))
        self.pages.setCurrentRow(0)

    def _show(self, page: int) -> None:
        # Qt spoils the first cell of a table that comes straight after code.
        self.text.setMarkdown(self._texts[page].replace("```\n\n|", "```\n\n&nbsp;\n\n|"))
        _dress(self.text, self._store.theme)

    def _follow(self, link: QUrl) -> None:
        if (page := link.fileName().removesuffix(".md")) in PAGES:
            self.pages.setCurrentRow(PAGES.index(page))
        document = self.text.document()
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            if block.blockFormat().headingLevel() and block.text().lower().replace(" ", "-") == link.fragment():
                self.text.verticalScrollBar().setValue(round(document.documentLayout().blockBoundingRect(block).top()))


def _dress(browser: QTextBrowser, theme: Theme) -> None:
    """No style sheet reaches Markdown."""
    document, ruled = browser.document(), QTextTableCellFormat()
    (linked := QTextCharFormat()).setForeground(QColor(theme.accent))
    ruled.setBottomBorder(1)
    ruled.setBottomBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
    ruled.setBottomBorderBrush(QColor(theme.line))
    for table in (frame for frame in document.rootFrame().childFrames() if isinstance(frame, QTextTable)):
        look = table.format()
        look.setBorderCollapse(True)
        look.setBorder(0)
        look.setCellPadding(6)
        look.setBottomMargin(10)
        table.setFormat(look)
        for row, column in product(range(table.rows()), range(table.columns())):
            table.cellAt(row, column).setFormat(ruled)
    for block in map(document.findBlockByNumber, range(1, document.blockCount())):
        spacing, cursor = block.blockFormat(), QTextCursor(block)
        if block.length() > 1 and not cursor.currentTable():
            more_code = _is_code(block) and _is_code(block.previous())
            spacing.setTopMargin(20 if spacing.headingLevel() else 0 if more_code else 8)
            spacing.setNonBreakableLines(False)  # or a long command would run out of sight
            if _is_code(block):
                spacing.setLeftMargin(36)
                spacing.setTextIndent(-24)
            cursor.setBlockFormat(spacing)
        for link in (stretch for stretch in block.textFormats() if stretch.format.isAnchor()):
            cursor.setPosition(block.position() + link.start)
            cursor.setPosition(cursor.position() + link.length, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(linked)


def _is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)


class Keys(Notice):
    def __init__(self, window: Window) -> None:
        super().__init__(window, "Keys and gestures")
        groups = {"Canvas": GESTURES} | {title: keys for title, keys in window.commands.keys.items() if keys}
        columns = [QGridLayout() for _ in range(3)]
        for title, keys in groups.items():
            grid = min(columns, key=QGridLayout.rowCount)
            grid.setVerticalSpacing(5)
            grid.addWidget(heading := label(title.upper(), "heading"), grid.rowCount(), 0)
            heading.setContentsMargins(0, 10, 0, 0)
            for row, (words, key) in enumerate(keys.items(), grid.rowCount()):
                grid.addWidget(label(words), row, 0)
                grid.addWidget(label(key, "key"), row, 1, Qt.AlignmentFlag.AlignRight)
        self.arrange(stack(*(stack(grid, "stretch") for grid in columns), across=True, spacing=32))


class About(Notice):
    def __init__(self, window: Window) -> None:
        super().__init__(window, "About Linsep")
        picture = label()
        picture.setPixmap(icon("linsep").pixmap(64, 64))
        words = stack(
            label(f"Linsep {VERSION}", "title"),
            label("A workbench for linear discriminant functions."),
            label(f"{versions()}.\nThe typeface is Inter, under the SIL Open Font License.", "quiet"),
            label("The iris data were measured by Edgar Anderson,\nand published by R. A. Fisher in 1936.", "quiet"),
        )
        self.arrange(stack(stack(picture, "stretch"), words, across=True, spacing=16))


def versions() -> str:
    return f"Python {platform.python_version()}, PySide6 {PySide6.__version__}, numpy {np.__version__}"
