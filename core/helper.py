"""A second process, for library calls that would hold the interpreter and so freeze a window."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from .progress import report

# multiprocessing would run the script that opened the window again.
_SERVE = """
import pickle, runpy, sys
runpy.run_path(sys.argv[1])["import_package"]()
while True:
    pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)
    sys.stdout.buffer.flush()
"""

wanted = False  # only beside a window
_idle = SimpleQueue[subprocess.Popen[bytes]]()  # each ends when this process does


def run[Result](work: Callable[[], Result], keep: bool = True) -> Result:
    """If the helper fails, this process does the work. Starting one takes half a second, so it is usually kept."""
    answers: list[Result] = []
    with suppress(OSError):
        answers = _answers(work, keep) if wanted else []
    return answers[0] if answers else work()


def _answers(work: Callable[[], Any], keep: bool) -> list[Any]:
    helper, answers = _take(), list[Any]()
    asking = Thread(target=_ask, args=[helper, work, answers], name="linsep-helper", daemon=True)
    asking.start()
    try:
        while asking.is_alive():
            report()
            asking.join(0.02)
    finally:
        if answers and keep:
            _idle.put(helper)
        else:
            with suppress(OSError), helper:
                helper.kill()
                asking.join()
    return answers


def _take() -> subprocess.Popen[bytes]:
    try:
        return _idle.get_nowait()
    except Empty:
        command = [sys.executable, "-P", "-c", _SERVE, str(Path(__file__).parents[1] / "main.py")]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def _ask(helper: subprocess.Popen[bytes], work: Callable[[], Any], answers: list[Any]) -> None:
    assert helper.stdin and helper.stdout
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        pickle.dump(work, helper.stdin)
        helper.stdin.flush()
        answers.append(pickle.load(helper.stdout))
