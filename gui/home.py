"""What Linsep keeps between runs: the recent files, and the folder for unsaved work."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

MOST_RECENT = 8


def folder() -> Path:
    usual = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation), "linsep")
    return Path(os.environ.get("LINSEP_HOME") or usual)


def settings() -> QSettings:
    return QSettings(str(folder() / "settings.ini"), QSettings.Format.IniFormat)


def recent() -> list[Path]:
    names = settings().value("recent", [], list)
    return [Path(name) for name in names] if isinstance(names, list) else []


def remember(path: Path) -> None:
    settings().setValue("recent", [str(each) for each in dict.fromkeys([path, *recent()])][:MOST_RECENT])
