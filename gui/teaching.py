"""The Teach menu's commands."""

import hashlib
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.document import Document
from ..core.errors import InputError, at, quoted
from ..core.formats.experiment import Opened
from ..core.formats.view import View
from ..core.kinds import as_json
from ..core.numbers import read_whole
from ..core.teaching import comparison, presets
from ..core.teaching.exercises import exercise
from ..core.teaching.lessons import Lesson
from ..core.teaching.presets import Preset
from . import home
from .dialogs import Form, choose_file
from .panels.lesson import prepare
from .tasks import in_background, in_its_own_turn

if TYPE_CHECKING:
    from .window import Window


def open_lesson(window: Window, path: Path) -> None:
    """In a window of its own, so that the user's work stays as it is. Each stage has a turn of the event loop."""

    def make() -> None:
        other = type(window)(lesson, window.store.theme)
        other.resize(window.size())
        in_its_own_turn(other, partial(begin, other))

    def begin(other: Window) -> None:
        assert other.lesson
        other.lesson.show_page(0)
        other.ensurePolished()
        in_its_own_turn(other, other.show)

    prepare(window, lesson := Lesson.load(path), 0, make)


def compare(window: Window, all_rules: bool) -> None:
    window.store.edit(comparison.pin_all_rules if all_rules else comparison.pin)
    window.show_side("comparison")
    window.tables.show_table("Compare")
    window.reveal(window.tables.tabs)


def new_exercise(window: Window) -> None:
    settings = window.store.settings
    values = {name: as_json(getattr(settings, name)) for name in ("scheme", "rule", "method")}
    conventions = Preset.of("In force", window.store.document)

    def show(document: Document) -> None:
        def use() -> None:
            window.files.show(Opened(document, View(step=0)), title=document.about.rstrip("."))
            window.show_side("practice")

        window.files.unless_unsaved(use)

    def use(texts: dict[str, str]) -> None:
        with at("Seed"):
            seed = read_whole(texts["Seed"], 0)
        in_background(window, "Searching", partial(exercise, seed, values, conventions), show, "No exercise was made.")

    Form(window, f"New exercise: {', '.join(values.values())}", {"Seed": "1"}, use).open()


# Presets


def known_presets() -> list[Preset]:
    found = []
    for path in (home.folder() / "presets").glob(f"*{presets.SUFFIX}"):
        with suppress(InputError):
            found.append(Preset.load(path))
    return sorted(found, key=lambda preset: preset.name.casefold())


def _keep(preset: Preset) -> None:
    with suppress(OSError):  # saving says why
        (home.folder() / "presets").mkdir(parents=True, exist_ok=True)
    name = hashlib.sha256(preset.name.encode(errors="replace")).hexdigest()[:16]
    preset.save(home.folder() / "presets" / f"{name}{presets.SUFFIX}")


def use_preset(window: Window, preset: Preset) -> None:
    window.store.try_to_set(**preset.changes(window.store.document))


def open_preset(window: Window, path: Path) -> None:
    preset = Preset.load(path)
    window.store.set(**preset.changes(window.store.document))
    namesake = next((known for known in known_presets() if known.name == preset.name), None)
    if not namesake:
        _keep(preset)
    kept = " The Teach menu keeps the earlier ones of that name." * (namesake not in (None, preset))
    window.store.choose(notice=f"The conventions {quoted(preset.name)} are in force.{kept}")


def save_preset(window: Window) -> None:
    Form(
        window,
        "Save the conventions",
        {"Name": ""},
        lambda texts: _keep(Preset.of(texts["Name"], window.store.document)),
    ).open()


def share_preset(window: Window) -> None:
    def write(path: Path) -> None:
        in_background(
            window,
            "Writing",
            partial(Preset.of(path.stem, window.store.document).save, path),
            failure="Nothing was written.",
        )

    choose_file(window, "Share the conventions", window.files.folder / "My course", {presets.SUFFIX: "Preset"}, write)
