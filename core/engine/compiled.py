"""Compiles sweeps with numba, in the background and only once they have proved worth it."""

import hashlib
import inspect
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from pathlib import Path
from typing import Any

from .sweeps import KERNELS, Sweep

PATIENCE = 0.25  # seconds of interpreted work that are worth loading numba for

_loader = ThreadPoolExecutor(1, thread_name_prefix="linsep-compiler")
_loading: dict[Sweep, Future[Sweep]] = {}
interpreted_seconds: dict[Sweep, float] = defaultdict(float)


def ready(sweep: Sweep) -> Sweep | None:
    future = _loading.get(sweep)
    return future.result() if future and future.done() else None


def load(sweep: Sweep, arguments: tuple[Any, ...], seconds: float) -> None:
    """Begin to compile `sweep` for arguments like these, which must leave it nothing to do, and wait a little."""
    if sweep not in _loading:
        _loading[sweep] = _loader.submit(_compile, sweep, arguments)
    wait([_loading[sweep]], seconds)


def _compile(sweep: Sweep, arguments: tuple[Any, ...]) -> Sweep:
    import numba

    # numba's cache notices changes only in the file of the entry point, so its name carries those of the others.
    sweep.__qualname__ = f"sweep_{_register_kernels()}"
    # No fastmath: compiled and interpreted runs agree bit for bit. Kernels allocate nothing, so need no counting.
    options = {"nogil": True, "error_model": "numpy", "_nrt": False}
    try:
        compiled = numba.njit(cache=True, **options)(sweep)
    except RuntimeError:  # no folder for the cache can be written
        compiled = numba.njit(**options)(sweep)
    compiled(*arguments)
    return compiled


@cache
def _register_kernels() -> str:
    """Let compiled code call the kernels; returns a digest of their sources."""
    from numba.extending import register_jitable

    for function in KERNELS:
        register_jitable(forceinline=True, error_model="numpy", _nrt=False)(function)
    files = sorted({inspect.getfile(function) for function in KERNELS})
    return hashlib.sha256(b"".join(Path(file).read_bytes() for file in files)).hexdigest()[:12]
