"""How the window was left. It is saved with an experiment, but is no part of undo."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from fractions import Fraction
from typing import Any

from ..errors import InputError, at, unknown
from ..geometry.plane import Box, Plane
from ..kinds import Kind, as_json, read_switch
from ..notation import NUMBER_FORMS, Style
from ..numbers import read_numbers, read_whole, split_list

KEYS = (
    "box",
    "equal_axes",
    "step",
    "problem",
    "numbers",
    "digits",
    "axes",
    "held",
    "side",
    "probe",
    "along_w",
    "overlays",
)


@dataclass(frozen=True)
class View:
    box: Box | None = None  # None: fitted to the points
    equal_axes: bool = True
    step: int | None = None  # None: at the end
    problem: int = 0
    style: Style | None = None
    plane: Plane | None = None
    side: str | None = None  # the secondary view
    probe: tuple[Fraction, ...] | None = None
    along_w: bool = False
    overlays: frozenset[str] | None = None

    @classmethod
    def read(cls, values: Mapping[str, Any], features: int) -> View:
        for key in values:
            if key not in KEYS:
                raise unknown("key", key, KEYS)
        form = Kind(dict.fromkeys(NUMBER_FORMS, "")).read(values.get("numbers", Style.form))
        style = Style(form, read_whole(values.get("digits", Style.digits), 1, 15))
        return cls(
            _box(values["box"]) if "box" in values else None,
            read_switch(values.get("equal_axes", True)),
            read_whole(values["step"], 0) if "step" in values else None,
            read_whole(values.get("problem", 1), 1) - 1,
            style if style != Style() else None,
            _plane(values, features) if "axes" in values else None,
            str(values["side"]) if "side" in values else None,
            _probe(values["probe"], features) if "probe" in values else None,
            read_switch(values.get("along_w", False)),
            frozenset(map(str, split_list(values["overlays"]))) if "overlays" in values else None,
        )

    def to_json(self) -> dict[str, Any]:
        """Only what differs from the defaults."""
        style, plane = self.style or Style(), self.plane if self.plane and self.plane.is_slice else None
        values = {
            "box": self.box and list(astuple(self.box.rounded())),
            "equal_axes": None if self.equal_axes else False,
            "step": self.step,
            "problem": self.problem + 1 if self.problem else None,
            "numbers": None if style.form == Style.form else style.form,
            "digits": None if style.digits == Style.digits else style.digits,
            "axes": plane and [axis + 1 for axis in plane.axes],
            "held": plane and list(plane.held),
            "side": self.side,
            "probe": self.probe and as_json(self.probe),
            "along_w": self.along_w or None,
            "overlays": sorted(self.overlays or ()) or None,
        }
        return {key: value for key, value in values.items() if value is not None}


def _floats(value: object, count: int) -> list[float]:
    items = split_list(value)
    if len(items) != count or not all(type(item) in (int, float) and abs(item) < 1e40 for item in items):
        raise InputError(f"this must be a list of {count} numbers.")
    return [float(item) for item in items]


def _box(value: object) -> Box:
    with at("box"):
        box = Box(*_floats(value, 4))
        if not (box.size > 1e-110 + 1e-13 * abs(box.corner)).all():
            raise InputError("this must be left, right, bottom and top, with room between them.")
    return box


def _probe(value: object, features: int) -> tuple[Fraction, ...]:
    with at("probe"):
        if len(point := read_numbers(value)) != features:
            raise InputError("this must have one number for each feature.")
    return point


def _plane(values: Mapping[str, Any], features: int) -> Plane:
    with at("axes"):
        axes = tuple(read_whole(axis, 1, features) - 1 for axis in split_list(values["axes"]))
        if not len(set(axes)) == len(axes) == min(features, 2):
            raise InputError("this must name two different features by their numbers.")
    with at("held"):
        return Plane(axes, tuple(_floats(values.get("held", [0] * features), features)))
