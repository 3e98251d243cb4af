"""The `linsep` command. Also runs from a checkout, as `python main.py`."""

import importlib.util
import sys
from pathlib import Path


def main() -> int:
    """Open the window, or answer a command such as `train`."""
    from .core import cli

    def open_window(opening: cli.Opening) -> int:
        from .gui.launch import show_window

        show_window(opening, block=True)
        return 0

    return cli.main(sys.argv[1:], open_window)


if __name__ == "__main__":
    # The checkout's folder may have any name, so it is imported as `linsep` by hand.
    spec = importlib.util.spec_from_file_location("linsep", Path(__file__).resolve().with_name("__init__.py"))
    assert spec and spec.loader
    sys.modules["linsep"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["linsep"])
    sys.exit(importlib.import_module("linsep.main").main())
