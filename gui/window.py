"""The window: its parts, and how they are wired together."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from .actions import Actions
from .files import Files
from .panel import Memo
from .panels.chips import Chips
from .panels.controls import Controls
from .panels.step import ThisStep
from .panels.tables import Tables
from .panels.transport import Transport
from .player import Player
from .store import Store
from .theme import DARK, LIGHT, Theme, icon
from .views.canvas import Canvas
from .widgets import holding, stack


class Window(QMainWindow):
    closed = Signal()
    store: Store
    player: Player
    files: Files
    canvas: Canvas
    chips: Chips

    def __init__(self) -> None:
        super().__init__()
        self.setWindowIcon(icon("linsep"))
        self.store = store = Store(_system_theme(), self)
        self._differs, self._may_close = Memo(), False
        self.player, self.files = Player(store), Files(self)
        self._refresh()
        self.commands = Actions(self)
        self.canvas, self.chips = Canvas(store), Chips(store)
        self.controls, self.this_step = Controls(store), ThisStep(store)
        self.transport, self.tables = Transport(self.player, self.commands.named), Tables(self.player)
        self.panels: dict[str, QWidget] = {
            "controls": self.controls,
            "tables": self.tables,
            "explanation": self.this_step,
        }
        self._arrange()
        store.changed.connect(self._refresh)
        store.changed.connect(self.commands.refresh)
        self.player.changed.connect(self.commands.refresh)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self.commands.refresh()
        self.canvas.setFocus()

    def _arrange(self) -> None:
        stage = stack(stack(self.chips, self.canvas, spacing=0), self.transport, spacing=8)
        stage.setStretch(0, 1)
        middle = _split(Qt.Orientation.Vertical, holding(stage), self.tables, 148)
        right = _split(Qt.Orientation.Horizontal, middle, self.this_step, 330)
        self.setCentralWidget(holding(stack(self.controls, right, across=True, spacing=0, margins=(10, 8, 8, 8))))
        room = self.screen().availableSize()
        self.resize(max(min(1440, room.width()), 1100), max(min(900, room.height()), 640))

    def _refresh(self) -> None:
        store = self.store
        if self._differs("theme", store.theme):
            self.setPalette(store.theme.palette())
            self.setStyleSheet(store.theme.style_sheet())
        if self._differs("title", self.files.title, store.modified):
            self.setWindowTitle(f"{self.files.title}[*] – Linsep")
            self.setWindowModified(store.modified)

    def _follow_system(self) -> None:
        self.store.choose_theme(_system_theme())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.store.modified and not self._may_close:
            event.ignore()
            self.files.unless_unsaved(self.close_at_once)
        else:
            self.player.pause()
            self.store.trainer.close()
            self.closed.emit()

    def close_at_once(self) -> None:
        self._may_close = True
        self.close()


def _system_theme() -> Theme:
    return DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT


def _split(orientation: Qt.Orientation, main: QWidget, side: QWidget, size: int) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=8)
    splitter.addWidget(main)
    splitter.addWidget(side)
    splitter.setStretchFactor(0, 4)
    splitter.setStretchFactor(1, 1)
    splitter.setSizes([(720 - 54 if orientation == Qt.Orientation.Vertical else 1280 - 290) - size, size])
    return splitter
