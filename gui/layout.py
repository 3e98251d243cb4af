"""The window's size, panels and theme, kept from one run to the next; and the order in which Tab visits it."""

from collections.abc import Iterator
from functools import cmp_to_key
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QWidget

from . import home
from .theme import DARK, LIGHT, Theme, system_theme

if TYPE_CHECKING:
    from .window import Window

# These suit 1280 × 720. Of any more room, the first part takes the last number times as much as the second.
SPLITS = {"middle": (518, 148, 4), "explanation": (340, 326, 1), "across": (660, 330, 3)}


def reset(window: Window) -> None:
    window.present(False)
    window.enlarge(False)
    for panel in window.panels.values():
        panel.show()
    for name, splitter in window.splitters.items():
        *sizes, greed = SPLITS[name]
        splitter.setSizes(sizes[:1] * (splitter.count() - 1) + sizes[1:])  # a lesson is one more first part
        for place in range(splitter.count()):
            splitter.setStretchFactor(place, greed if place < splitter.count() - 1 else 1)


def remember(window: Window) -> None:
    kept = home.settings()
    kept.setValue("layout/geometry", window.saveGeometry())
    for name, splitter in window.splitters.items():
        kept.setValue(f"layout/{name}", splitter.saveState())
    for name, panel in window.panels.items():
        kept.setValue(f"layout/hides_{name}", panel.isHidden())
    kept.setValue(
        "layout/theme", "" if window.store.theme is system_theme() else "dark" if window.store.theme.dark else "light"
    )


def restore(window: Window) -> None:
    kept = home.settings()
    if isinstance(geometry := kept.value("layout/geometry"), QByteArray):
        window.restoreGeometry(geometry)
    for name, splitter in window.splitters.items():
        if isinstance(state := kept.value(f"layout/{name}"), QByteArray):
            splitter.restoreState(state)
    for name, panel in window.panels.items():
        panel.setHidden(bool(kept.value(f"layout/hides_{name}", False, bool)))


def kept_theme() -> Theme:
    return {"dark": DARK, "light": LIGHT}.get(str(home.settings().value("layout/theme")), system_theme())


def order_tabs(window: QWidget) -> None:
    """As the window is read. Qt's own order is that in which controls were made, and many come and go."""
    stops = [
        part for part in _as_read(window) if part.focusPolicy() & Qt.FocusPolicy.TabFocus and not part.focusProxy()
    ]
    for earlier, later in pairwise(stops):
        QWidget.setTabOrder(earlier, later)


def _as_read(whole: QWidget) -> Iterator[QWidget]:
    def compare(one: QWidget, other: QWidget) -> int:
        side_by_side = one.y() < other.geometry().bottom() and other.y() < one.geometry().bottom()
        return one.x() - other.x() if side_by_side else one.y() - other.y()

    parts = [
        part for part in whole.children() if isinstance(part, QWidget) and part.isVisible() and not part.isWindow()
    ]
    for part in sorted(parts, key=cmp_to_key(compare)):
        yield part
        yield from _as_read(part)
