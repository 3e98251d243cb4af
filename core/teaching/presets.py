"""A course's conventions under a name, in a small file that can be passed round."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..document import Document
from ..errors import InputError, at, quoted, unknown
from ..formats import files
from ..kinds import as_json
from ..settings import Settings
from ..terms import BIAS_STYLES

SUFFIX = ".linsep-preset"
NAMES = ("order", "finish", "on_boundary", "ties", "lower", "schedule", "start", "pocket", "standardize")


@dataclass(frozen=True)
class Preset:
    name: str
    bias: str
    settings: Mapping[str, Any]  # those that differ from the defaults

    @classmethod
    def of(cls, name: str, document: Document) -> Preset:
        """A typed start or a listed order belongs to one exercise, not to a course."""
        if not name.strip():
            raise InputError("A preset needs a name.")
        chosen = {
            key: value
            for key, value in document.settings.chosen().items()
            if key in NAMES and not isinstance(value, tuple)
        }
        return cls(name.strip(), document.terms.bias_style or "first", chosen)

    @classmethod
    def load(cls, path: Path) -> Preset:
        with at(quoted(path.name)):
            try:
                file = json.loads(files.read_small(path))
                name, bias, values = str(file["name"]), file.get("bias", "first"), dict(file.get("settings", {}))
            except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
                raise error if isinstance(error, InputError) else InputError("this is not a preset.") from None
            if file.get("format") != 1:
                raise InputError("this preset is not of format 1.")
            for kind, given, known in (("convention", values, NAMES), ("place of the bias", [bias], BIAS_STYLES)):
                if wrong := [each for each in given if each not in known]:
                    raise unknown(kind, wrong[0], known)
            return cls(name, bias, Settings().changed(values).chosen())

    def save(self, path: Path) -> None:
        content = {
            "format": 1,
            "name": self.name,
            "bias": self.bias,
            "settings": {k: as_json(v) for k, v in self.settings.items()},
        }
        files.write_atomically(path, files.encoded([json.dumps(content, ensure_ascii=False, indent=2), "\n"]))

    def changes(self, document: Document) -> dict[str, Any]:
        kept = {name for name in NAMES if isinstance(getattr(document.settings, name), tuple)}
        values = {name: self.settings.get(name) for name in NAMES if name not in kept}
        return {**values, "terms": document.terms.with_bias(self.bias).setting}
