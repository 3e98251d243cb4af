"""The flags of each command."""

import argparse
import re
from collections.abc import Mapping
from typing import NoReturn

from . import VERSION
from .errors import InputError, quoted, unknown
from .formats import exports
from .notation import NUMBER_FORMS
from .settings import SETTINGS, SWITCH


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help.")


def parse(command: str | None, words: list[str], summaries: Mapping[str, str]) -> argparse.Namespace:
    parser = _parser(command, summaries)
    options, extra = parser.parse_known_args(_joined(words))
    if extra and extra[0].startswith("-"):
        raise unknown("flag", extra[0].partition("=")[0], re.findall(r"--[a-z-]+", parser.format_help()))
    if extra:
        raise (
            InputError(f"{quoted(extra[0])} is one word too many.")
            if command
            else unknown("command", options.file, summaries)
        )
    return options


def _parser(command: str | None, summaries: Mapping[str, str]) -> _Parser:
    overview = "Open the window. Other commands:\n" + "\n".join(
        f"  linsep {name:10}{text}" for name, text in summaries.items()
    )
    parser = _Parser(
        prog=f"linsep {command or ''}".strip(),
        usage=f"%(prog)s {'FILE' if command else '[FILE]'}{' OUT' * (command == 'export')} [flags]",
        description=summaries[command] if command else overview,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("file", metavar="FILE", nargs=None if command else "?", help="an experiment or a table")
    if not command:
        parser.add_argument("--version", action="version", version=f"Linsep {VERSION}")
    if command == "export":
        parser.add_argument("out", metavar="OUT", help="the file to write")
        parser.add_argument("--table", choices=exports.TABLES, help="which table a .csv holds; by default the points")
        parser.add_argument("--view", metavar="NAME", help="which view a figure shows; by default the canvas")
        parser.add_argument(
            "--question", action="store_const", const=True, help="the question sheet, with nothing worked"
        )
        parser.add_argument("--size", metavar="WxH", help="a figure's size; by default 800x600")
        parser.add_argument("--step", metavar="N", help="the step to show; by default the last")
    elif command and command != "exercise":
        parser.add_argument("--json", action="store_true", help="print JSON")
    if command:
        parser.add_argument("--preset", metavar="FILE", help="a course's conventions")
    if command and command != "exercise":
        parser.add_argument(
            "--test-share", metavar="SHARE", help="hold out this share of each class, chosen by the seed"
        )
        parser.add_argument("--numbers", choices=NUMBER_FORMS, default="auto", help="how to write exact numbers")
        parser.add_argument(
            "--digits", type=int, choices=range(1, 16), default=4, metavar="N", help="decimals to print"
        )
    if command == "train":
        parser.add_argument("--trace", action="store_true", help="add the table of steps and their working")
    if command == "check":
        parser.add_argument(
            "--answer", action="append", metavar="W0,W1,…", help="one discriminant's weights; may be repeated"
        )
        parser.add_argument(
            "--steps", metavar="TABLE", help="a text file whose rows end with the weights after each step"
        )
        parser.add_argument("--problem", default="1", metavar="N", help="the problem that the table is of")
    if command == "classify":
        parser.add_argument("--at", action="append", metavar="X1,X2", help="a point; may be repeated")
        parser.add_argument("--table", metavar="OTHER", help="a file whose rows are the points")
    parser.add_argument("--label", metavar="COLUMN", help="a table's column of labels, by name or number")
    parser.add_argument("--columns", metavar="A,B", help="the columns to use as features")
    parser.add_argument("--sheet", metavar="NAME", help="a workbook's sheet, or a MAT file's matrix")
    group = parser.add_argument_group("settings, which override the file's")
    for name, setting in SETTINGS.items():
        group.add_argument(_flag(name), metavar="VALUE", help=f"{setting.help} [{setting.kind.words}]")
    return parser


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _joined(words: list[str]) -> list[str]:
    """Let a switch stand alone, and a value begin with a minus sign."""
    switches = {_flag(name) for name, setting in SETTINGS.items() if setting.kind is SWITCH}
    result: list[str] = []
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word in switches and following.lower() not in ("true", "false"):
            result.append(f"{word}=true")
        elif re.match(r"-[0-9.]", word) and result and re.fullmatch(r"--[a-z-]+", result[-1]):
            result[-1] += f"={word}"
        else:
            result.append(word)
    return result
