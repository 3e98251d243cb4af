"""Starts Qt, or says in a sentence why it cannot start."""

import ctypes
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.cli import Opening
from ..core.document import Document
from ..core.errors import InputError
from ..core.examples import EXAMPLES, example_path
from ..core.formats import files
from ..core.formats.experiment import Opened
from ..core.teaching import lessons

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from .window import Window

SMALL_FILE = 2_000_000  # bytes; a larger table is read once the window can show its progress
CLOSED = 1  # the code with which a window ends its event loop
HINT = "Click to add a point, or drag one. Press Space to watch the line learn."


def show_window(what: Opening | Document, block: bool) -> Window:
    opening = what if isinstance(what, Opening) else Opening()
    opened = _load(opening) if isinstance(what, Opening) else Opened(what)
    application()
    from .files import read
    from .window import Window, open_windows

    earlier = set(open_windows)
    lesson = lessons.Lesson.load(opening.path) if opening.path and opening.path.suffix == lessons.SUFFIX else None
    is_small = not opened and not lesson and opening.path and opening.path.stat().st_size < SMALL_FILE
    found = read(opening.path) if is_small and opening.path else None
    window = Window(lesson)
    if window.lesson:
        window.lesson.turn_to(0)
    window.show()
    if not lesson:
        window.recovery.look()
        window.files.show(opened or Opened(Document.empty()), opening.path if opened else None)
        if not opened and opening.path:
            window.files.take(opening.path, found) if found else window.files.open(opening.path)
    if block:
        while (later := open_windows - earlier) and _wait_for(later.pop()):  # a lesson's may have come to hold work
            pass
    return window


def _wait_for(window: Window) -> bool:
    """Whether it was closed, rather than the application told to end."""
    from PySide6.QtCore import QEventLoop

    from .jobs import sparing_cores
    from .mishaps import Mishaps

    loop, hook, sys.excepthook = QEventLoop(), sys.excepthook, Mishaps(window)
    window.closed.connect(lambda: loop.exit(CLOSED))
    with sparing_cores():
        code = loop.exec()
    sys.excepthook = hook
    return code == CLOSED


def _load(opening: Opening) -> Opened | None:
    """None for a table with no flags, which the window opens itself, asking whatever it must."""
    path, flags = opening.path, (opening.label, opening.columns, opening.sheet)
    if path and path.is_file() and not files.is_experiment(path) and not any([*flags, opening.settings]):
        return None
    opened = files.load(path or example_path(next(iter(EXAMPLES))), *flags)
    document = opened.document.configured(opening.settings)
    return replace(opened, document=document) if path else Opened(replace(document, about=""), notes=[HINT])


def application(needs_display: bool = True) -> QApplication:
    """The running QApplication, or else a new one."""
    try:
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise InputError(f"The window cannot open, as a system library is missing ({error}).") from None
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    from .jobs import keep_responsive

    if sys.platform == "linux" and needs_display:
        _check_display()
    keep_responsive()
    new = QApplication(["linsep", *["-platform", "offscreen"] * (not needs_display and sys.platform == "linux")])
    new.setStyle("Fusion")
    new.setApplicationName("Linsep")
    return new


def _check_display() -> None:
    """Without these checks Qt aborts, and blames the wrong library."""
    from PySide6.QtCore import QLibraryInfo

    platform, display = os.environ.get("QT_QPA_PLATFORM", ""), os.environ.get("DISPLAY")
    if platform not in ("", "xcb") or (not platform and os.environ.get("WAYLAND_DISPLAY")):
        return
    if not display:
        raise InputError("The window cannot open, as there is no display; commands such as “linsep train” need none.")
    try:
        plugin = ctypes.CDLL(
            str(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so"))
        )
    except OSError as error:
        raise InputError(f"The window cannot open, as a system library is missing ({error}).") from None
    plugin.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(plugin.xcb_connect(None, None))
    failed = plugin.xcb_connection_has_error(connection)
    plugin.xcb_disconnect(connection)
    if failed:
        raise InputError(f"The window cannot open, as the display {display} does not answer.")
