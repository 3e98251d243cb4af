"""Compiles sweeps with numba, in the background and only once they have proved worth it."""

import ctypes
import hashlib
import importlib.util
import inspect
import os
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache, partial
from pathlib import Path
from threading import Event
from typing import Any

from .. import helper
from ..data import MOST_CLASSES
from .sweeps import IN_ANY_ORDER, KERNELS, LANES, MOST_KNOWN, OVER_WEIGHTS, Sweep, at_hand, is_compiled, scratch

PATIENCE = 0.25  # seconds of interpreted work that are worth loading numba for
_ROOM = max(LANES, MOST_CLASSES)  # on the stack, for each column of weights

helper_at_work = Event()  # filling the cache
interpreted_seconds: dict[Sweep, float] = defaultdict(float)
_loader = ThreadPoolExecutor(1, thread_name_prefix="linsep-compiler")
_loading: dict[Sweep, Future[Sweep]] = {}
_recipes: dict[Sweep, Callable[[], Sweep]] = {}  # which, unlike the sweeps, can be sent to the helper


@cache
def sweep_of(kind: Callable[..., Sweep], *parts: object) -> Sweep:
    _recipes[sweep := kind(*parts)] = partial(kind, *parts)
    return sweep


def ready(sweep: Sweep) -> Sweep | None:
    future = _loading.get(sweep)
    return future.result() if future and future.done() else None


def load(sweep: Sweep, arguments: tuple[Any, ...], seconds: float) -> None:
    """Begin to compile `sweep` for arguments like these, which must leave it nothing to do, and wait a little."""
    if sweep not in _loading:
        _loading[sweep] = _loader.submit(_compile, sweep, arguments)
    wait([_loading[sweep]], seconds)


def _compile(sweep: Sweep, arguments: tuple[Any, ...]) -> Sweep:
    compiled = _jitted(sweep)
    folder = compiled.stats.cache_path
    if helper.wanted and folder and not any(Path(folder).glob(f"*{sweep.__qualname__}*.nbi")):
        helper_at_work.set()
        helper.run(partial(_fill_cache, _recipes[sweep], tuple(map(compiled.typeof_pyval, arguments))), keep=False)
        helper_at_work.clear()
    compiled(*arguments)
    return compiled


def _jitted(sweep: Sweep) -> Any:
    os.environ.setdefault("NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING", "1")  # it swaps sys.stdout under other threads
    _open_llvm()
    import numba

    _register_kernels()
    sweep.__qualname__ = name_of(sweep)
    # No fastmath, so that compiled and interpreted runs agree bit for bit. Kernels use no heap, so need no counting.
    options = {"nogil": True, "error_model": "numpy", "_nrt": False}
    try:
        return numba.njit(cache=True, **options)(sweep)
    except RuntimeError:  # no folder for the cache can be written
        return numba.njit(**options)(sweep)


@cache
def _open_llvm() -> None:
    """Importing numba would hold the interpreter for up to 0.1 s over this; a foreign call lets go of it."""
    spec = importlib.util.find_spec("llvmlite")
    assert spec and spec.origin
    for library in Path(spec.origin).parent.glob("binding/libllvmlite.so"):  # so only on Linux
        ctypes.CDLL(None).dlopen(bytes(library), os.RTLD_NOW)


def _fill_cache(recipe: Callable[[], Sweep], types: tuple[Any, ...]) -> None:
    _jitted(recipe()).compile(types)


def name_of(sweep: Sweep) -> str:
    """numba's cache notices changes only in the entry point's file, so the name carries those of the kernels.

    Each sweep has its own: two processes that cache namesakes at the same moment can swap their code for good.
    """
    made_of = inspect.getclosurevars(sweep).nonlocals.values()
    parts = [f"{part.__module__}.{part.__name__}" if callable(part) else part for part in made_of]
    files = sorted({inspect.getfile(function) for function in [*KERNELS, load]})
    sources = [Path(file).read_bytes() for file in files]
    return f"sweep_{hashlib.sha256(repr([parts, sources, _ROOM]).encode()).hexdigest()[:16]}"


@cache
def _register_kernels() -> None:
    """Let compiled code call the kernels."""
    from numba.extending import overload, register_jitable

    for function in KERNELS:
        freedoms = {"reassoc", "contract"} if function in IN_ANY_ORDER else False
        register_jitable(forceinline=True, fastmath=freedoms, error_model="numpy", _nrt=False)(function)
    # Left to LLVM, a loop is first tuned for any width, and then never unrolled for the known one. numba inlines what
    # looks like this before typing it; by `register_jitable` it would also compile each alone, for twice as long.
    for function in OVER_WEIGHTS:
        vars(function).update(py_func=function, targetoptions={"inline": "always"})
    overload(is_compiled)(lambda: lambda: True)
    _put_on_the_stack()


def _put_on_the_stack() -> None:
    """The compiler must assume that arrays overlap, and so reloads them at every step. On the stack nothing can."""
    from numba import types
    from numba.core import cgutils
    from numba.extending import lower_builtin, type_callable
    from numba.np.arrayobj import populate_array

    def room(size: int) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            array, shape = context.make_array(signature.return_type)(context, builder), arguments[-2:]
            item = context.get_constant(types.intp, 8)
            data = cgutils.alloca_once(builder, context.get_data_type(types.float64), size)
            strides = [*(builder.mul(width, item) for width in shape[1:]), item]
            return populate_array(array, data, list(shape), strides, item, None)._getvalue()

        return generate

    type_callable(scratch)(lambda context: lambda count: types.float64[::1])
    type_callable(at_hand)(lambda context: lambda a, count, width: a)
    lower_builtin(scratch, types.intp)(room(_ROOM))
    lower_builtin(at_hand, types.Array, types.intp, types.intp)(room(_ROOM * MOST_KNOWN))
