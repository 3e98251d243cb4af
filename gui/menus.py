"""Every command of the menus, in one table."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..core import edits
from ..core.examples import EXAMPLES
from ..core.teaching.lessons import LESSONS
from . import editing, help, layout, teaching
from .exports import commands as exporting
from .panels.side import VIEWS
from .theme import DARK, LIGHT
from .views import probe
from .views.brush import TOOLS
from .views.overlays import OVERLAYS

if TYPE_CHECKING:
    from .window import Window


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    run: Callable[[Window], object]
    keys: str = ""  # alternatives have semicolons between them
    enabled: Callable[[Window], object] | None = None
    checked: Callable[[Window], bool] | None = None


def _has_run(w: Window) -> bool:
    return w.store.trainer.training is not None


def _has_points(w: Window) -> int:
    return len(w.store.document.data)


def _has_selection(w: Window) -> int:
    return len(w.store.selection)


def _next_surface(w: Window) -> None:
    assert w.store.classifier
    w.store.choose(surface=(w.store.surface + 1) % len(w.store.classifier.scheme.surfaces))


def _panel(name: str, text: str, keys: str) -> Command:
    def shown(w: Window) -> bool:
        return not w.panels[name].isHidden()

    return Command(f"show_{name}", text, lambda w: w.panels[name].setVisible(not shown(w)), keys, checked=shown)


def _class(label: int) -> Command:
    return Command(
        f"class_{label + 1}",
        f"Class {label + 1}",
        lambda w: w.store.choose(label=label),
        str(label + 1),
        lambda w: label < len(w.store.document.data.classes),
    )


def _overlay(name: str, title: str) -> Command:
    return Command(
        f"overlay_{name}",
        title,
        lambda w: w.store.choose(overlays=w.store.overlays ^ {name}),
        checked=lambda w: name in w.store.overlays,
    )


def _tool(name: str, title: str) -> Command:
    return Command(
        f"tool_{name}",
        f"{title} tool",
        lambda w: w.store.choose(tool=name),
        title[0],
        checked=lambda w: w.store.tool == name,
    )


def _side(name: str, title: str) -> Command:
    return Command(f"view_{name}", title, lambda w: w.show_side(name))


def _lesson(path: Path) -> Command:
    number, *words = path.stem.split("-")
    title = " ".join(words).capitalize().replace("Exercise a", "Exercise A").replace("Exercise b", "Exercise B")
    return Command(f"lesson_{number}", f"&{number}  {title}", lambda w: teaching.open_lesson(w, path))


def _example(name: str, title: str) -> Command:
    return Command(f"example_{name}", title, lambda w: w.files.open_example(name))


def _style(name: str, text: str, **change: Any) -> Command:
    return Command(
        f"numbers_{name}",
        text,
        lambda w: w.store.choose(style=replace(w.store.style, **change)),
        checked=lambda w: w.store.style == replace(w.store.style, **change),
    )


NUMBERS = "&Numbers"
RECENT, PRESETS = "Open &recent", "Use a course’s c&onventions"
type Menu = list[Command | tuple[str, Menu] | None]  # None is a separator

MENUS: dict[str, Menu] = {
    "&File": [
        Command("new", "&New", lambda w: w.files.new(), "Ctrl+N"),
        Command("open", "&Open…", lambda w: w.files.choose_and_open(), "Ctrl+O"),
        (RECENT, []),
        None,
        Command("save", "&Save", lambda w: w.files.save(), "Ctrl+S"),
        Command("save_as", "Save &as…", lambda w: w.files.save_as(), "Ctrl+Shift+S"),
        None,
        (
            "&Export",
            [
                Command(
                    "export_main", "The &main view as a figure…", lambda w: exporting.figure(w, main=True), "Ctrl+E"
                ),
                Command("export_side", "The side &view as a figure…", lambda w: exporting.figure(w, main=False)),
                Command(
                    "export_run", "The &run as an animation…", exporting.animation, enabled=lambda w: w.store.frame
                ),
                None,
                Command(
                    "export_solution",
                    "The &worked solution…",
                    lambda w: exporting.text(w, "solution"),
                    enabled=lambda w: w.store.tally,
                ),
                Command(
                    "export_question",
                    "The &question sheet…",
                    lambda w: exporting.text(w, "question"),
                    enabled=lambda w: w.store.tally,
                ),
                None,
                Command("export_points", "&Points…", lambda w: exporting.text(w, "points"), enabled=_has_points),
                Command(
                    "export_steps", "&Steps…", lambda w: exporting.text(w, "steps"), enabled=lambda w: w.store.frame
                ),
                Command(
                    "export_predictions",
                    "Pre&dictions…",
                    lambda w: exporting.text(w, "predictions"),
                    enabled=lambda w: w.store.tally and _has_points(w),
                ),
            ],
        ),
        Command("copy_image", "Copy &image", exporting.copy_image, "Ctrl+Shift+C"),
        None,
        Command("quit", "&Quit", lambda w: w.close(), "Ctrl+Q"),
    ],
    "&Edit": [
        Command("undo", "&Undo", lambda w: w.store.travel(-1), "Ctrl+Z", lambda w: w.store.history.can_undo),
        Command(
            "redo", "&Redo", lambda w: w.store.travel(1), "Ctrl+Shift+Z; Ctrl+Y", lambda w: w.store.history.can_redo
        ),
        None,
        Command("paste", "&Paste points", editing.paste, "Ctrl+V"),
        Command(
            "select_all", "Select &all", lambda w: w.store.select(np.arange(_has_points(w))), "Ctrl+A", _has_points
        ),
        Command(
            "relabel",
            "Give the selection the current c&lass",
            lambda w: w.store.edit(edits.relabel, w.store.selection, w.store.label),
            "L",
            _has_selection,
        ),
        Command(
            "delete",
            "&Delete the selection",
            lambda w: w.store.edit(edits.delete_points, w.store.selection),
            "Delete; Backspace",
            _has_selection,
        ),
        Command(
            "test",
            "Make the selection &test rows, or not",
            lambda w: w.store.edit(edits.toggle_test, w.store.selection),
            "T",
            _has_selection,
        ),
        Command("split", "&Hold out test rows…", editing.split, enabled=_has_points),
        Command("clear", "&Clear all points", lambda w: w.store.edit(edits.clear_points), enabled=_has_points),
        None,
        ("Choose a tool", [_tool(name, title) for name, (title, _) in TOOLS.items()]),
        ("Choose a class", [_class(label) for label in range(9)]),
        Command("add_class", "Add a class", lambda w: w.chips.add()),
        Command("rename_class", "Rename the class", lambda w: w.chips.rename(), "Ctrl+R", lambda w: not w.presenting),
        Command("remove_class", "Remove the class, with its points", lambda w: w.chips.remove()),
        None,
        Command("add_feature", "Add a feature", lambda w: w.store.edit(edits.add_feature)),
        Command("drop_feature", "Remove the last feature", lambda w: w.store.edit(edits.drop_feature)),
        Command("columns", "Choose c&olumns…", editing.choose_columns),
    ],
    "&View": [
        Command("fit", "&Fit to the points", lambda w: w.canvas.fit(), "F"),
        Command("zoom_in", "Zoom &in", lambda w: w.canvas.zoom(1.4), "+; ="),
        Command("zoom_out", "Zoom &out", lambda w: w.canvas.zoom(1 / 1.4), "-"),
        Command(
            "equal_axes", "&Equal axes", lambda w: w.canvas.toggle_equal_axes(), checked=lambda w: w.canvas.equal_axes
        ),
        None,
        Command(
            "probe",
            "Pin the &probe",
            lambda w: probe.toggle(w.canvas),
            "P",
            lambda w: w.store.classifier,
            lambda w: w.store.probe is not None,
        ),
        *(_overlay(name, title) for name, (title, _) in OVERLAYS.items()),
        None,
        (
            NUMBERS,
            [
                _style("auto", "&Auto: short decimals, or readable fractions", form="auto"),
                _style("fractions", "&Fractions wherever they are exact", form="fractions"),
                _style("decimals", "&Decimals throughout", form="decimals"),
                None,
                ("Di&gits", [_style(str(count), str(count), digits=count) for count in range(1, 16)]),
            ],
        ),
        Command(
            "updates_only",
            "List only the steps that &update",
            lambda w: w.tables.steps.updates_only.toggle(),
            "U",
            checked=lambda w: w.tables.steps.updates_only.isChecked(),
        ),
        ("Secondary &view", [_side(name, view.title) for name, view in VIEWS.items()]),
        Command("enlarge", "Swap the two views", lambda w: w.enlarge(not w.enlarged), "M"),
        None,
        _panel("controls", "&Control panel", "Ctrl+1"),
        _panel("tables", "&Tables", "Ctrl+2"),
        _panel("explanation", "E&xplanation", "Ctrl+3"),
        _panel("secondary", "&Secondary view", "Ctrl+4"),
        Command("reset_layout", "&Reset the layout", layout.reset),
        None,
        Command(
            "dark",
            "&Dark theme",
            lambda w: w.store.choose(theme=LIGHT if w.store.theme.dark else DARK),
            checked=lambda w: w.store.theme.dark,
        ),
    ],
    "&Run": [
        Command("play", "&Play", lambda w: w.player.toggle(), "Space", _has_run),
        Command("step", "&Step", lambda w: w.player.move(1), ".", _has_run),
        Command("back", "&Back", lambda w: w.player.move(-1), ",", _has_run),
        Command("next_update", "&Next update", lambda w: w.player.next_update(), "N", _has_run),
        Command("reset", "&Reset", lambda w: w.player.go_to(0), "Home", _has_run),
        Command("finish", "&Finish", lambda w: w.player.go_to(None), "End", _has_run),
        Command("next_surface", "Explain the next boundar&y", _next_surface, "]", lambda w: w.store.classifier),
        None,
        Command(
            "by_hand",
            "By &hand",
            lambda w: w.controls.discriminants.switch(not w.store.document.is_by_hand),
            "H",
            checked=lambda w: w.store.document.is_by_hand,
        ),
        Command(
            "train_from_here",
            "&Train from here",
            lambda w: w.controls.discriminants.train_from_here(),
            enabled=lambda w: w.store.document.is_by_hand and _has_run(w),
        ),
    ],
    "E&xamples": [
        *(_example(name, title) for name, title in EXAMPLES.items()),
        None,
        Command("generate", "&Generate…", editing.generate),
    ],
    "&Teach": [
        ("&Lessons", [_lesson(path) for path in LESSONS]),
        None,
        Command("pin", "&Pin this run", lambda w: teaching.compare(w, all_rules=False), "Ctrl+P", _has_run),
        Command("compare_rules", "&Compare all rules", lambda w: teaching.compare(w, all_rules=True), enabled=_has_run),
        Command("unpin", "&Unpin", lambda w: w.tables.compare.unpin(), enabled=lambda w: w.store.document.pins),
        None,
        Command("practice", "P&ractise the next step", lambda w: w.show_side("practice"), enabled=_has_run),
        Command("mark", "&Mark an answer", lambda w: w.show_side("marking"), enabled=_has_run),
        Command("new_exercise", "New &exercise…", teaching.new_exercise),
        None,
        (PRESETS, []),
        Command("save_preset", "&Save the conventions as a preset…", teaching.save_preset),
        Command("export_preset", "S&hare the conventions as a file…", teaching.share_preset),
        None,
        Command(
            "present", "Prese&ntation", lambda w: w.present(not w.presenting), "F5", checked=lambda w: w.presenting
        ),
    ],
    "&Help": [
        Command("manual", "&Manual", help.Manual.open_for, "F1"),
        Command("shortcuts", "&Keys and gestures", lambda w: help.Keys(w).show(), "Ctrl+/; ?"),
        Command("about", "&About Linsep", lambda w: help.About(w).open()),
    ],
}
# A clicker's keys. They are taken only while presenting, as tables and sliders need them otherwise.
CLICKER = {"step": "PgDown", "back": "PgUp", "present": "Esc"}
WITH_ICONS = ("step", "back", "next_update", "reset", "finish", "enlarge")
