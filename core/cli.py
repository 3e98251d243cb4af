"""The command line."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from . import edits, flags
from .document import Document
from .errors import InputError, at, quoted
from .explain import report
from .explain.plain import render
from .formats import csv_tables, exports, files
from .formats.experiment import Opened
from .notation import Style, counted
from .numbers import fractions, read_numbers, read_whole
from .results import Result, Separability, classification
from .settings import SETTINGS, read_setting
from .training import Tally, Training


@dataclass(frozen=True)
class Opening:
    """What the window is asked to open."""

    path: Path | None = None
    label: str | None = None
    columns: list[str] | None = None
    sheet: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)


class Graphics(Protocol):
    """What needs Qt, of which the core knows nothing."""

    def open_window(self, opening: Opening) -> None: ...

    def draw(self, opened: Opened, out: Path, view: str, size: tuple[int, int]) -> None: ...


def train(opened: Opened, options: argparse.Namespace) -> str:
    result = Result(Training(opened.document).finish().answer)
    return (
        _json(result.to_dict(options.trace))
        if options.json
        else report.training(result.frame, options.trace, _style(options))
    )


def separable(opened: Opened, options: argparse.Namespace) -> str:
    answer = Separability(opened.document)
    return (
        _json(answer.to_dict())
        if options.json
        else report.separability(answer.contests, answer.evidence, opened.document.in_force, _style(options))
    )


def classify(opened: Opened, options: argparse.Namespace) -> str:
    if not options.at and not options.table:
        raise InputError("classify needs a point, such as --at=1,2, or a file of them after --table.")
    data, points = opened.document.data, []
    for text in options.at or ():
        with at(f"--at={text[:40]}"):
            points.append(read_numbers(text))
            if len(points[-1]) != len(data.features):
                raise InputError(f"a point needs {counted(len(data.features), 'coordinate')}.")
    array = np.array(points, dtype=object).reshape(-1, len(data.features))
    if options.table:
        with at("--table"):
            rows = files.load_points(Path(options.table), data.features)
        array = np.vstack([array, fractions(rows)]) if len(rows) <= 1000 else np.vstack([array.astype(float), rows])
    classifier = opened.document.by_hand or Training(opened.document).finish().answer.classifier
    if options.json:
        return _json(classification(classifier, array))
    return report.verdicts(classifier, array, _style(options))


def export(opened: Opened, options: argparse.Namespace) -> str:
    out, document = Path(options.out), opened.document
    suffix, suffixes = out.suffix.lower(), [files.SUFFIX, ".csv", ".md", ".tex", *exports.FIGURES]
    if suffix not in suffixes:
        raise InputError(f"{quoted(out.name)} must end in one of {', '.join(suffixes)}.")
    if os.path.lexists(out) and out.exists() and out.samefile(options.file):
        raise InputError(f"{quoted(out.name)} is the input, which export never overwrites.")
    for flag, fitting in (
        ("table", [".csv"]),
        ("question", [".md", ".tex"]),
        ("view", exports.FIGURES),
        ("size", exports.FIGURES),
        ("step", suffixes[1:]),
    ):
        if getattr(options, flag) is not None and suffix not in fitting:
            raise InputError(f"--{flag} applies only to {', '.join(fitting)}.")
    document.check()
    with at("--step"):
        step = None if options.step is None else read_whole(options.step, 0)
    if suffix == files.SUFFIX:
        files.save(out, opened)
    elif suffix in exports.FIGURES:
        view = replace(opened.view, step=step, style=_style(options))
        options.graphics.draw(
            replace(opened, view=view), out, options.view or "canvas", _size(options.size or "800x600")
        )
    elif suffix == ".csv" and options.table in (None, "points"):
        exports.write(out, csv_tables.points(document.data))
    else:
        what = options.table or ("question" if options.question else "solution")
        exports.write(out, exports.pieces(what, suffix, _shown(document, step, _style(options))))
    return f"Wrote {out}."


def _shown(document: Document, step: int | None, style: Style) -> exports.Shown:
    if document.is_by_hand and document.by_hand:
        return exports.Shown(Tally(document, document.by_hand), None, style)
    frame = Training(document).finish().shown_at(step)
    return exports.Shown(frame.tally, frame, style)


def _size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().replace("×", "x").partition("x")
    with at("--size, such as 800x600"):
        return read_whole(width, 200, 4000), read_whole(height, 200, 4000)


def check(opened: Opened, options: argparse.Namespace) -> str:
    from .teaching import marking

    if bool(options.answer) == bool(options.steps):
        raise InputError("check needs either --answer, once for each discriminant, or a table after --steps.")
    marked: marking.Marked | marking.MarkedTable
    if options.answer:
        marked = marking.mark(opened.document, options.answer)
    else:
        with at("--problem"):
            problem = read_whole(options.problem, 1, len(opened.document.scheme.contests)) - 1
        marked = marking.mark_table(opened.document, files.read_plain(Path(options.steps)), problem)
    return _json(marked.to_dict()) if options.json else render(marked.blocks, _style(options))


def exercise(options: argparse.Namespace, settings: dict[str, Any]) -> str:
    from .teaching import exercises
    from .teaching.presets import Preset

    out, seed = Path(options.file), read_setting("seed", settings.pop("seed", 0))
    if out.suffix.lower() != files.SUFFIX:
        raise InputError(
            f"{quoted(out.name)} must end in {files.SUFFIX}; export that for the question and the solution."
        )
    if (
        os.path.lexists(out)
        and out.is_file()
        and out.stat().st_size
        and not exercises.is_exercise(files.load(out).document)
    ):
        raise InputError(f"{quoted(out.name)} holds other work, which a new exercise never replaces.")
    preset = Preset.load(Path(options.preset)) if options.preset else None
    files.save(out, Opened(exercises.exercise(seed, settings, preset)))
    return f"Wrote {out}."


COMMANDS: dict[str, tuple[Callable[[Any, Any], str], str]] = {
    "train": (train, "Train, and print the discriminants, the counts and why training stopped."),
    "classify": (classify, "Print the scores and verdicts at some points."),
    "separable": (separable, "Say whether each problem of the scheme is separable, with evidence."),
    "export": (export, "Write what OUT's suffix names: an experiment, a table, a figure or a worked solution."),
    "check": (check, "Mark an answer or a table of steps, and name the convention behind a difference."),
    "exercise": (exercise, "Write a new hand-sized exercise to FILE, for --seed and the other settings."),
}


def main(words: list[str], graphics: Graphics) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        command = words[0] if words and words[0] in COMMANDS else None
        options = flags.parse(
            command, words[1:] if command else words, {name: text for name, (_, text) in COMMANDS.items()}
        )
        settings = {name: value for name in SETTINGS if (value := getattr(options, name)) is not None}
        columns = options.columns.split(",") if options.columns else None
        if not command:
            path = options.file and Path(options.file)
            graphics.open_window(Opening(path, options.label, columns, options.sheet, settings))
            return 0
        if command == "exercise":
            print(exercise(options, settings))
            return 0
        opened, options.graphics = files.load(Path(options.file), options.label, columns, options.sheet), graphics
        document = _under_preset(opened.document, options.preset).configured(settings)
        if options.test_share is not None:
            with at("--test-share"):
                document = edits.split(document, options.test_share, document.settings.seed)
        answer = COMMANDS[command][0](replace(opened, document=document), options)
        for note in opened.notes:
            print(note, file=sys.stderr)
        print(answer, flush=True)
    except InputError as error:
        print(f"linsep: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as when the output goes to `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _under_preset(document: Document, name: str | None) -> Document:
    from .teaching.presets import Preset

    return edits.set_settings(document, Preset.load(Path(name)).changes(document)) if name else document


def _style(options: argparse.Namespace) -> Style:
    return Style(options.numbers, options.digits)


def _json(answer: object) -> str:
    return json.dumps(answer, ensure_ascii=False, allow_nan=False)
