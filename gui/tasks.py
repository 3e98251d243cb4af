"""Work that the user waits for. If it takes more than a moment it shows its progress, and can be cancelled."""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QProgressDialog, QWidget

from ..core.errors import InputError
from ..core.progress import Cancelled, Watcher, right_of_way, watcher
from .dialogs import complain

PATIENCE = 0.01  # seconds for which the window simply waits
BLINK = 250  # milliseconds, within which a dialog would only flash

_workers = ThreadPoolExecutor(2, thread_name_prefix="linsep-files")


def in_its_own_turn(owner: QWidget, work: Callable[[], object]) -> None:
    """Of the event loop, unless the owner has gone by then."""
    timer = QTimer(owner, singleShot=True)
    timer.timeout.connect(work)
    timer.timeout.connect(timer.deleteLater)
    timer.start()


def in_background[Result](
    parent: QWidget,
    title: str,
    work: Callable[[], Result],
    then: Callable[[Result], object] | None = None,
    failure: str | Callable[[InputError], None] = "",
    modal_after: int = 0,
) -> None:
    """`failure` is the headline for bad input, or what to do about it."""
    watching = Watcher()

    def watched() -> Result:
        watcher.set(watching)
        return work()

    def finish(_: object = None) -> None:
        try:
            result = future.result()
        except InputError as error:
            complain(parent, failure, str(error)) if isinstance(failure, str) else failure(error)
        except Cancelled:
            pass
        else:
            if then:
                then(result)

    def waiting() -> Generator[float]:
        try:
            while not future.done():
                yield watching.share
        finally:
            watching.cancelled = True

    future = _workers.submit(watched)
    if wait([future], PATIENCE).done:
        finish()
    else:
        with right_of_way:
            in_slices(parent, title, waiting(), finish, 10, modal_after)


def in_slices[Result](
    parent: QWidget,
    title: str,
    work: Generator[float, None, Result],
    then: Callable[[Result], object],
    interval: int = 0,
    modal_after: int = 0,
) -> None:
    """In the window's own thread, between events. `work` yields the share that is done.

    Work beside which the user may safely go on shows its progress only after `modal_after` milliseconds.
    """
    dialog = QProgressDialog(f"{title} …", "Cancel", 0, 1000, parent)
    dialog.setWindowTitle("Linsep")
    dialog.setAutoReset(False)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    bar, timer = QProgressBar(maximum=1000, textVisible=False), QTimer(dialog, interval=interval)
    dialog.setBar(bar)  # set directly, as the dialog's own setter runs an event loop

    def advance() -> None:
        try:
            share = next(work)
            bar.setMaximum(1000 * (share > 0))  # until there is a share to show, it moves to and fro
            bar.setValue(round(1000 * share))
        except StopIteration as end:
            dialog.close()
            then(end.value)
        except Exception:
            dialog.close()
            raise

    def stop() -> None:
        timer.stop()
        work.close()
        dialog.deleteLater()

    timer.setObjectName("slices")
    timer.timeout.connect(advance)
    dialog.canceled.connect(stop)
    dialog.rejected.connect(stop)
    if modal_after:
        QTimer.singleShot(modal_after, timer, lambda: timer.isActive() and dialog.open())
    else:
        dialog.open()
    timer.start()
    advance()
