"""The `linsep` command. Also runs from a checkout, as `python main.py`."""

import importlib.util
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .core.cli import Opening
    from .core.formats.experiment import Opened


class Graphics:
    """Qt is loaded only by the commands that need it."""

    def open_window(self, opening: Opening) -> None:
        from .gui.launch import show_window

        show_window(opening, block=True)

    def draw(self, opened: Opened, out: Path, view: str, size: tuple[int, int]) -> None:
        from .gui.launch import application

        application(needs_display=False)
        from .gui.exports.headless import draw

        draw(opened, out, view, size)


def main(words: list[str] | None = None) -> int:
    """Open the window, or answer a command such as `train`."""
    from .core import cli

    return cli.main(sys.argv[1:] if words is None else words, Graphics())


def import_package() -> None:
    """The checkout's folder may have any name, so it is imported as `linsep` by hand."""
    spec = importlib.util.spec_from_file_location("linsep", Path(__file__).resolve().with_name("__init__.py"))
    assert spec and spec.loader
    sys.modules["linsep"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["linsep"])


if __name__ == "__main__":
    import_package()
    sys.exit(importlib.import_module("linsep.main").main())
