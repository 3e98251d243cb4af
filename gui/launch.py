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

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from .window import Window

HINT = "Click to add a point, or drag one. Press Space to watch the line learn."
_open_windows: set["Window"] = set()  # so that one whose caller drops it stays open


def show_window(what: Opening | Document, block: bool) -> "Window":
    opening = what if isinstance(what, Opening) else Opening()
    opened = _load(opening) if isinstance(what, Opening) else Opened(what)
    running = application()
    from PySide6.QtCore import QEventLoop

    from .window import Window

    window = Window()
    _open_windows.add(window)
    window.closed.connect(lambda: _open_windows.discard(window))
    window.show()
    is_table = bool(opening.path and not files.is_experiment(opening.path))
    window.files.show(opened, opening.path, ask_columns=is_table and not opening.columns)
    if block:
        loop = QEventLoop(running)
        window.closed.connect(loop.quit)
        loop.exec()
    return window


def _load(opening: Opening) -> Opened:
    opened = files.load(opening.path or example_path(next(iter(EXAMPLES))), opening.label, opening.columns)
    document = opened.document.configured(opening.settings)
    return replace(opened, document=document) if opening.path else Opened(replace(document, about=""), notes=[HINT])


def application() -> "QApplication":
    """The running QApplication, or else a new one."""
    try:
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise InputError(f"The window cannot open, as a system library is missing ({error}).") from None
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    if sys.platform == "linux":
        _check_display()
    sys.setswitchinterval(0.0005)  # or each call into Qt may wait 5 ms for a worker to give way
    new = QApplication(["linsep"])
    new.setStyle("Fusion")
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
