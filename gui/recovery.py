"""Unsaved work is copied to a file of this window's own, and offered back if the window never closed."""

import uuid
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QTimer
from PySide6.QtWidgets import QFrame

from ..core.document import Document
from ..core.errors import InputError, quoted
from ..core.formats import files
from ..core.formats.experiment import Opened
from . import home
from .tasks import in_background
from .widgets import button, label, stack, with_role

if TYPE_CHECKING:
    from .window import Window

_writer = ThreadPoolExecutor(
    1, thread_name_prefix="linsep-autosave"
)  # one, so that writes and removals keep their order


class Recovery(QFrame):
    """Also the bar that makes the offer. A window holds a lock on its file for as long as it lives."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window, self._folder, self._name = window, home.folder() / "unsaved", uuid.uuid4().hex
        self._lock, self._copied = self._lock_of(self._name), list[Document]()
        self._writing: Future[None] | None = None
        self._timer = QTimer(self, interval=1500, singleShot=True)
        self._timer.timeout.connect(self.copy)
        self._offer: tuple[Path, QLockFile] | None = None
        self.words, recover = label(), button("Recover", "offer", "Open that work here")
        discard, later = (
            button("Discard", "offer", "Delete it"),
            button("Later", "offer", "Ask again at the next start"),
        )
        recover.clicked.connect(self._recover)
        discard.clicked.connect(self._discard)
        later.clicked.connect(self._withdraw)
        with_role(self, "notice").setLayout(
            stack(self.words, "stretch", recover, discard, later, across=True, margins=(10, 5, 8, 5))
        )
        self.hide()
        window.store.changed.connect(self._follow)

    def _lock_of(self, name: str) -> QLockFile:
        lock = QLockFile(str(self._folder / f"{name}.lock"))
        lock.setStaleLockTime(0)  # stale only once its process has gone
        return lock

    # Keeping a copy

    def _follow(self) -> None:
        store = self._window.store
        if self._window.lesson:
            return
        if not store.modified and self._copied:
            self._remove()
        elif store.modified and store.history.current not in self._copied and not self._timer.isActive():
            self._timer.start()

    def copy(self) -> None:
        if self._writing and not self._writing.done():
            self._timer.start()
        elif self._window.store.modified:
            earlier, opened = self._writing, self._window.files.current
            self._copied = [opened.document]
            self._writing = _writer.submit(self._write, opened, self._window.files.stem[:60])
            if earlier and isinstance(error := earlier.exception(), InputError | OSError):
                self._window.store.choose(notice=f"Unsaved work has no safety copy. {error}")

    def _hold_lock(self) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)

    def _write(self, opened: Opened, stem: str) -> None:
        self._hold_lock()
        files.save(path := self._folder / f"{self._name} {stem}{files.SUFFIX}", opened)
        self._delete(but=path)

    def _delete(self, but: Path | None = None) -> None:
        for path in set(self._folder.glob(f"{self._name} *")) - {but}:
            with suppress(OSError):
                path.unlink()

    def _remove(self) -> Future[None]:
        self._timer.stop()
        self._copied = []
        return _writer.submit(self._delete)

    def close_down(self) -> None:
        self._remove().result()
        self._lock.unlock()
        self._withdraw()

    # Offering one back

    def look(self) -> None:
        self._withdraw()
        with suppress(OSError):
            for path in sorted(self._folder.glob(f"* *{files.SUFFIX}"), key=lambda path: -path.stat().st_mtime):
                if (lock := self._lock_of(path.name.partition(" ")[0])).tryLock(0):
                    when = datetime.fromtimestamp(path.stat().st_mtime).strftime("%d %B at %H:%M").lstrip("0")
                    self.words.setText(f"Work on {quoted(path.stem.partition(' ')[2])} was left unsaved on {when}.")
                    self._offer = path, lock
                    self.show()
                    break

    def _withdraw(self) -> None:
        if self._offer:
            self._offer[1].unlock()
        self._offer = None
        self.hide()

    def _discard(self) -> None:
        if self._offer:
            self._offer[0].unlink(missing_ok=True)
        self.look()

    def _recover(self) -> None:
        def use(path: Path, opened: Opened) -> None:
            self._window.files.show(opened, title=path.stem.partition(" ")[2])
            self._window.store.mark_saved(None)
            _writer.submit(self._hold_lock)
            # It becomes this window's own copy, so that at no moment is there none.
            _writer.submit(path.replace, path.with_name(f"{self._name} {path.name.partition(' ')[2]}")).result()
            self._copied = [opened.document]
            self.look()

        if self._offer:
            path, window = self._offer[0], self._window
            in_background(
                window,
                "Reading",
                lambda: files.load(path),
                lambda opened: window.files.unless_unsaved(lambda: use(path, opened)),
                "The work could not be recovered.",
            )
