"""An error that escapes from an override of a Qt method can crash the process, and with it the user's work."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

_ANSWER_WHETHER = ("event", "viewportEvent", "focusNextPrevChild")
_OTHER_OVERRIDES = (*_ANSWER_WHETHER, "showPopup", "data", "createEditor", "setEditorData", "setModelData", "accept")


class Guarded:
    """A subclass's overrides hand any error to `sys.excepthook`, as slots do."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        for name, method in list(vars(cls).items()):
            if name.endswith("Event") or name in _OTHER_OVERRIDES:
                setattr(cls, name, _guarded(method, False if name in _ANSWER_WHETHER else None))


def _guarded(method: Callable[..., Any], instead: object) -> Callable[..., Any]:
    @wraps(method)
    def call(*arguments: Any) -> Any:
        try:
            return method(*arguments)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return instead

    return call
