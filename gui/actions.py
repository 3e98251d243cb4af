"""The actions and menus that are built from the table of commands."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QMenu, QWidget

from . import home, teaching
from .menus import CLICKER, MENUS, PRESETS, RECENT, WITH_ICONS, Command, Menu
from .panel import Memo
from .theme import icon
from .widgets import finish_entry, shortcut_safe

if TYPE_CHECKING:
    from .window import Window


class Actions(QObject):
    """The window's actions by name, kept enabled and checked as the table says."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.window = window
        self.named: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._watched: list[tuple[Command, QAction]] = []
        self._differs = Memo()
        for title, items in MENUS.items():
            self._fill(window.menuBar().addMenu(title), items)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._yield_space)

    @property
    def keys(self) -> dict[str, dict[str, str]]:
        """By menu, what each key does."""
        return {title.replace("&", ""): dict(_keys(items)) for title, items in MENUS.items()}

    def _fill(self, menu: QMenu, items: Menu) -> None:
        self.menus[menu.title()] = menu
        listing = {RECENT: self._list_recent, PRESETS: self._list_presets}.get(menu.title())
        menu.aboutToShow.connect(partial(listing, menu) if listing else self.refresh)
        for item in items:
            if item is None:
                menu.addSeparator()
            elif isinstance(item, tuple):
                self._fill(menu.addMenu(item[0]), item[1])
            else:
                menu.addAction(self._action(item))

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for place, path in enumerate(home.recent(), 1):
            action = menu.addAction(
                f"{path.name}  ({path.parent.name})".replace("&", "&&"), partial(self.window.files.open, path)
            )
            action.setObjectName(f"recent_{place}")
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _list_presets(self, menu: QMenu) -> None:
        menu.clear()
        for place, preset in enumerate(teaching.known_presets(), 1):
            action = menu.addAction(shortcut_safe(preset.name), partial(teaching.use_preset, self.window, preset))
            action.setObjectName(f"preset_{place}")
        if menu.isEmpty():
            menu.addAction("None yet: save one, or open one that was shared").setEnabled(False)

    def _action(self, command: Command) -> QAction:
        action = self.named[command.name] = QAction(command.text, self)
        action.setObjectName(command.name)
        action.setShortcuts(QKeySequence.listFromString(command.keys) if command.keys else [])
        action.setToolTip(action.iconText() + f" ({command.keys})" * bool(command.keys))
        action.setCheckable(command.checked is not None)
        action.setIconVisibleInMenu(False)
        action.triggered.connect(partial(self._run, command))
        if command.enabled or command.checked:
            self._watched.append((command, action))
        return action

    def _run(self, command: Command, *_: object) -> None:
        finish_entry()
        self.window.store.attempt(lambda: command.run(self.window))
        if command.checked:
            self.refresh()

    def follow_store(self) -> None:
        store = self.window.store
        if self._differs("store", None if store.dragging_points else store.revision):  # once will do for a whole drag
            self.refresh()

    def refresh(self) -> None:
        window = self.window
        for command, action in self._watched:
            if command.enabled:
                action.setEnabled(bool(command.enabled(window)))
            if command.checked:
                action.setChecked(command.checked(window))
        theme, playing, can_play = window.store.theme, window.player.playing, self.named["play"].isEnabled()
        if self._differs("look", theme, playing, can_play, window.presenting):
            for name, key in CLICKER.items():
                self.named[name].setShortcuts([self.named[name].shortcut(), *[QKeySequence(key)] * window.presenting])
            for name in WITH_ICONS:
                self.named[name].setIcon(icon(name, theme.plain))
            self.named["play"].setIcon(
                icon("pause" if playing else "play", theme.on_accent if can_play else theme.quiet)
            )
            self.named["play"].setText("&Pause" if playing else "&Play")

    def _yield_space(self, old: QWidget | None, new: QWidget | None) -> None:
        """Space presses a button that the keyboard has reached; elsewhere it plays."""
        self.named["play"].setShortcut("" if isinstance(new, QAbstractButton | QComboBox) else "Space")


def _keys(items: Menu) -> Iterator[tuple[str, str]]:
    for item in items:
        if isinstance(item, tuple):
            yield from _keys(item[1])
        elif item and item.keys and not item.keys.isdigit():
            key = QKeySequence.listFromString(item.keys)[0].toString(QKeySequence.SequenceFormat.NativeText)
            yield item.text.replace("&", "").rstrip("…"), key
