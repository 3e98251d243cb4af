"""For three features or more: which two the canvas shows, and where the others are held."""

from dataclasses import replace
from functools import cache, partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLabel, QSlider

from ...core.geometry.plane import round_step, snapped
from ...core.notation import shown_name
from ...core.numbers import Array
from ..panel import Panel
from ..store import Store
from ..widgets import Choice, Segmented, button, holding, label, named, stack

MOST_SLIDERS, NOTCHES = 2, 200
TIPS = {"slice": "Two of the features, with the others held", "w": "Along w, where a flat boundary is truly a line"}


class Slicer(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.mode, self.axes = (
            Segmented(2),
            [Choice(f"Feature {way}", f"The feature that runs {way}") for way in ("across", "up")],
        )
        self.mode.setFixedWidth(116)
        self.mode.chosen.connect(lambda mode: store.choose(along_w=mode == "w"))
        self.held = [
            Choice("Feature that is held", "A feature that the canvas does not show") for _ in range(MOST_SLIDERS)
        ]
        self.sliders = [
            named(QSlider(Qt.Orientation.Horizontal), "Its value", "Where the slice cuts that feature")
            for _ in self.held
        ]
        self._values: list[QLabel] = [label(role="quiet") for _ in self.held]
        self._features, self._range = [0] * MOST_SLIDERS, cache(partial(_range, np.zeros((0, 0))))
        for axis, choice in enumerate(self.axes):
            choice.chosen.connect(partial(self._choose_axis, axis))
        self._groups = []
        for place, (choice, slider, value) in enumerate(zip(self.held, self.sliders, self._values, strict=True)):
            choice.chosen.connect(partial(self._choose_held, place))
            slider.setMaximum(NOTCHES)
            slider.valueChanged.connect(partial(self._hold, place))
            slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            value.setFixedWidth(44)
            choice.setFixedWidth(124)
            self._groups.append(holding(stack(choice, slider, value, across=True, spacing=4)))
        for choice in self.axes:
            choice.setFixedWidth(124)
        self._axes = holding(
            stack(label("across", "quiet"), self.axes[0], label("up", "quiet"), self.axes[1], across=True)
        )
        self.solid = button("3-D", "offer", "The three features in space, with the boundary as a plane")
        self.solid.clicked.connect(lambda: store.choose(side="lifted"))
        self._sliders = holding(stack(*self._groups, across=True, margins=(0, 4, 0, 0)))
        self.body = holding(
            stack(
                stack(self.mode, self._axes, self.solid, "stretch", across=True, spacing=12),
                self._sliders,
                spacing=0,
                margins=(0, 0, 0, 6),
            )
        )
        self.setLayout(stack(self.body))

    def refresh(self) -> None:
        store, data, plane = self.store, self.store.document.data, self.store.slice
        shown = plane, data.features, data.points, store.along_w, bool(store.plane.axes), store.style
        if not self.differs("slice", *shown, *self._features):
            return
        self.body.setVisible(plane.is_slice)
        if not plane.is_slice:
            return
        self.solid.setVisible(len(data.features) == 3)
        names = {feature: shown_name(name) for feature, name in enumerate(data.features)}
        others = {feature: name for feature, name in names.items() if feature not in plane.axes}
        self.mode.show_choices({"slice": "Slice", "w": "Along w"}, "w" if store.along_w else "slice", TIPS)
        for part in (self._axes, self._sliders):
            part.setEnabled(bool(store.plane.axes))
        for choice, axis in zip(self.axes, plane.axes, strict=True):
            choice.show_choices(names, axis)
        if self.differs("range", data.points):
            self._range = cache(partial(_range, data.points))
        self._features = [*dict.fromkeys([*(f for f in self._features if f in others), *others]), 0][:MOST_SLIDERS]
        for place, feature in enumerate(self._features):
            self._groups[place].setVisible(place < len(others))
            self.held[place].show_choices(others, feature)
            self._values[place].setText(store.style.number(plane.held[feature]))
            low, high = self._range(feature)
            with QSignalBlocker(self.sliders[place]):
                self.sliders[place].setValue(round(NOTCHES * np.clip((plane.held[feature] - low) / (high - low), 0, 1)))

    def _choose_axis(self, axis: int, feature: int) -> None:
        axes = list(self.store.slice.axes[:: -1 if feature == self.store.slice.axes[1 - axis] else 1])
        axes[axis] = feature
        self.store.choose(slice=replace(self.store.slice, axes=tuple(axes)))

    def _choose_held(self, place: int, feature: int) -> None:
        self._features = self._features[::-1] if feature in self._features[:place] else self._features
        self._features[place] = feature
        self.refresh()

    def _hold(self, place: int, notch: int) -> None:
        feature, held = self._features[place], list(self.store.slice.held)
        low, high = self._range(feature)
        held[feature] = snapped(low + (high - low) * notch / NOTCHES, round_step((high - low) / NOTCHES / 5, (1, 10)))
        self.store.choose(slice=replace(self.store.slice, held=tuple(held)))


def _range(points: Array, feature: int) -> tuple[float, float]:
    low, high = points[:, feature].min(initial=np.inf), points[:, feature].max(initial=-np.inf)
    return (float(low), float(high)) if low < high else (-5, 5)
