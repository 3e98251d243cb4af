"""The window: its parts, and how they are wired together."""

from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from ..core.progress import right_of_way
from ..core.teaching.lessons import Lesson
from . import layout
from .actions import Actions
from .files import Files
from .guard import Guarded
from .jobs import Latest
from .menus import NUMBERS
from .panel import Memo
from .panels.chips import Chips
from .panels.controls import Controls
from .panels.lesson import LessonPanel
from .panels.side import Side
from .panels.slicer import Slicer
from .panels.step import ThisStep
from .panels.tables import Tables
from .panels.transport import Transport
from .player import Player
from .recovery import Recovery
from .sheet import Sheet
from .store import Store
from .tasks import in_its_own_turn
from .theme import Theme, icon, system_theme
from .views.canvas import Canvas
from .widgets import action_button, holding, stack

open_windows: set[Window] = set()  # so that one whose maker drops it stays open


class Window(Guarded, QMainWindow):
    closed = Signal()
    store: Store
    player: Player
    files: Files
    commands: Actions
    canvas: Canvas
    chips: Chips
    controls: Controls
    side: Side
    recovery: Recovery
    lesson: LessonPanel | None
    enlarged: bool

    tables: Tables
    panels: dict[str, QWidget]
    splitters: dict[str, QSplitter]

    def __init__(self, lesson: Lesson | None = None, theme: Theme | None = None) -> None:
        """A lesson is for trying things: while it lasts, the window keeps nothing that was not saved."""
        super().__init__()
        open_windows.add(self)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, lesson is not None)
        self.setWindowIcon(icon("linsep"))
        self.store = store = Store(theme or layout.kept_theme(), self)
        self._differs, self._may_close = Memo(), False
        self._hidden: list[QWidget] | None = None  # while presenting
        self._sizes: list[int] = []  # of the canvas and the explanation, before presenting
        self.enlarged = False  # whether the secondary view has the main place
        self.lesson = None
        self.slicer: Slicer | None = None  # until there are more than two features
        self.player, self.files = Player(store), Files(self)
        self.commands = Actions(self)
        self.canvas, self.chips = Canvas(store), Chips(store)
        self.controls, self.this_step = Controls(store), ThisStep(store, self.commands.menus[NUMBERS])
        self.transport, self.tables = Transport(self.player, self.commands.named), Tables(self.player)
        self.side = Side(store, action_button(self.commands.named["enlarge"], "flat"))
        self.recovery = Recovery(self)
        self.lesson = LessonPanel(self, lesson) if lesson else None
        self.setAcceptDrops(True)
        self._arrange()
        store.changed.connect(self._refresh)
        store.changed.connect(self.commands.follow_store)
        self.player.changed.connect(self.commands.refresh)
        self.side.switched.connect(self._follow_side)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self.commands.refresh()
        self.canvas.setFocus()
        if not lesson:  # which is styled with its first page
            self._refresh()
            layout.restore(self)

    def _arrange(self) -> None:
        self._main_place, self._side_place = stack(self.canvas), stack(self.side)
        self._top = stack(self.chips, self._main_place, spacing=0)
        self._top.setStretch(1, 1)
        stage, secondary = stack(self._top, self.transport, spacing=8), holding(self._side_place)
        stage.setStretch(0, 1)
        middle = _split(Qt.Orientation.Vertical, holding(stage), self.tables)
        explanation = _split(Qt.Orientation.Vertical, *filter(None, [self.lesson]), self.this_step, secondary)
        right = _split(Qt.Orientation.Horizontal, middle, explanation)
        self.splitters = {"middle": middle, "explanation": explanation, "across": right}
        body = stack(self.recovery, stack(self.controls, right, across=True, spacing=0), margins=(10, 8, 8, 8))
        body.setStretch(1, 1)
        self.setCentralWidget(holding(body))
        self.panels = {
            "controls": self.controls,
            "tables": self.tables,
            "explanation": explanation,
            "working": self.this_step,
            "secondary": secondary,
        }
        room = self.screen().availableSize()
        self.resize(max(min(1440, room.width()), 1100), max(min(900, room.height()), 640))
        if (
            self.size().boundedTo(room) == self.size() and self.height() == room.height()
        ):  # which leaves none for the title bar
            self.setWindowState(Qt.WindowState.WindowMaximized)
        layout.reset(self)

    def end_lesson(self) -> None:
        if lesson := self.lesson:
            self.lesson, self.store.quizzed = None, False
            lesson.hide()
            lesson.deleteLater()
            layout.reset(self)

    def enlarge(self, on: bool) -> None:
        """Let the secondary view and the canvas change places."""
        if on != self.enlarged:
            self.enlarged = on
            self.setFocus()  # or Qt would search for a widget to take it from the one that moves
            self._main_place.addWidget(self.side if on else self.canvas)
            self._side_place.addWidget(self.canvas if on else self.side)
            self.canvas.show()
            self.canvas.setFocus()
            self.commands.refresh()

    @property
    def presenting(self) -> bool:
        return self._hidden is not None

    def present(self, on: bool) -> None:
        """For the lecture hall: large type, thick lines, and only the canvas, the transport and one view."""
        if on == self.presenting:
            return
        others: list[QWidget] = [self.controls, self.tables, self.chips, self.this_step]
        for part in self._hidden or ():
            part.show()
        self._hidden = [part for part in others if not part.isHidden()] if on else None
        for part in self._hidden or ():
            part.hide()
        self.setWindowState(
            self.windowState() ^ Qt.WindowState.WindowFullScreen if on != self.isFullScreen() else self.windowState()
        )
        self.store.choose(magnification=1.6 if on else 1.0, notice="")
        for sheet in self.findChildren(Sheet):
            sheet.arrange()
        across = self.splitters["across"]
        self._sizes, sizes = across.sizes(), [600, 400] if on else self._sizes
        across.setSizes(sizes)
        self.canvas.setFocus()

    def show_side(self, name: str) -> None:
        self.store.choose(side=name, notice="")
        self.reveal(self.side)

    def reveal(self, part: QWidget) -> None:
        for panel in self.panels.values():
            if panel.isAncestorOf(part):
                panel.show()

    def _follow_side(self, wide: bool) -> None:
        if self._differs("wide", wide):
            self.enlarge(wide)

    def _refresh(self) -> None:
        store = self.store
        if self._differs("theme", store.theme):
            if self.isVisible():
                self.setUpdatesEnabled(False)  # or it would be seen half in each theme
                in_its_own_turn(self, self._restyle)
            else:
                self._restyle()
        if store.slice.is_slice and not self.slicer:
            self.slicer = Slicer(store)
            self._top.insertWidget(1, self.slicer)
            self.slicer.show()
        if self._differs("title", self.files.title, store.modified):
            self.setWindowTitle(f"{self.files.title.replace('[*]', '')}[*] – Linsep")
            self.setWindowModified(store.modified)

    def _restyle(self) -> None:
        self.setPalette(self.store.theme.palette())
        self.setStyleSheet(self.store.theme.style_sheet())
        self.setUpdatesEnabled(True)
        # Qt drops a request that comes while updates are off, and then takes the window for one that has asked.
        QGuiApplication.postEvent(self, QEvent(QEvent.Type.UpdateRequest))

    def _follow_system(self) -> None:
        self.store.choose(theme=system_theme())

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with right_of_way:
            return super().event(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()  # a lesson's first page may be late

    def focusNextPrevChild(self, forwards: bool) -> bool:
        layout.order_tabs(self)
        return super().focusNextPrevChild(forwards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.open(Path(next(url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile())))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.files.finish_typing()
        if self.store.modified and not self._may_close and (self.files.source or not self.lesson):
            event.ignore()
            self.files.unless_unsaved(self.close_at_once)
        else:
            self.player.pause()
            if not self.lesson and not self.presenting and self.isVisible():
                layout.remember(self)
            self.store.close()
            for work in self.findChildren(Latest):
                work.forget()
            open_windows.discard(self)
            self.recovery.close_down()
            self.closed.emit()

    def close_at_once(self) -> None:
        self._may_close = True
        self.close()


def _split(orientation: Qt.Orientation, *parts: QWidget) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=8)
    for part in parts:
        splitter.addWidget(part)
    return splitter
