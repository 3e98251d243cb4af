"""A seeded user who does anything at all. `--random-users 0:400` makes 100,000 gestures."""

import random

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QApplication, QComboBox, QScrollBar
from user import LEFT, PLAIN, SHIFT

from linsep.core import by_hand
from linsep.core.formats import experiment
from linsep.core.formats.experiment import Opened
from linsep.gui.field import Field
from linsep.gui.panels.grid import Grid
from linsep.gui.views.plot import Plot

KEYS = [
    "Space",
    ".",
    ".",
    ",",
    "N",
    "Home",
    "End",
    "F",
    "1",
    "2",
    "3",
    "L",
    "P",
    "H",
    "Delete",
    "Left",
    "Up",
    "Esc",
    "Ctrl+Z",
    "Ctrl+Y",
    "+",
    "-",
    "A",
]
TEXTS = [
    "",
    "0",
    "1",
    "2",
    "0,5",
    "1/3",
    "-1",
    "1e30",
    "1e-100",
    "50",
    "x",
    "1, 2",
    "1, 2, 3",
    "(1, 2), (0, 0)",
    "0, 0, 0",
    "ones",
    "random",
    "shuffle",
    "repeat",
    "optimal",
]
TEXTS += [
    "x1 - x2",
    "x1^2 + x2^2 - 4",
    "1, x1",
    "1, log(x1), x2",
    "x1*x2",
    "sqrt(x1)",
    "1, 1/x1, exp(x2)",
    "<b>&50%_",
    "=1+1",
    "ω2",
]
LEAVING = {"quit", "open", "save", "save_as", "help", "show_controls"}


class RandomUser:
    def __init__(self, user, seed):
        self.user, self.window, self.random = user, user.window, random.Random(seed)

    def any_of(self, kind):
        shown = [widget for widget in self.window.findChildren(kind) if widget.isVisible() and widget.isEnabled()]
        return self.random.choice(shown) if shown else None

    def spot(self, widget):
        return QPoint(self.random.randrange(max(widget.width(), 1)), self.random.randrange(max(widget.height(), 1)))

    def click(self):
        self.user.click(self.spot(self.user.canvas))

    def drag(self):
        plot, points = (
            self.random.choice([self.user.canvas, self.any_of(Plot) or self.user.canvas]),
            self.user.store.document.data.points,
        )
        start = self.spot(plot)
        if plot is self.user.canvas and len(points) and self.random.random() < 0.4:
            start = self.user.at(self.user.store.plane.places(points)[self.random.randrange(len(points))])
        self.user.drag(start, self.spot(plot), self.random.choice([PLAIN, PLAIN, SHIFT]), release=False, plot=plot)
        if self.random.random() < 0.2:
            self.key()
        QTest.mouseRelease(plot.viewport(), LEFT, PLAIN, self.spot(plot))

    def hover(self):
        QTest.mouseMove(self.user.canvas.viewport(), self.spot(self.user.canvas))

    def key(self):
        self.user.canvas.setFocus()
        self.user.keys(self.random.choice(KEYS))

    def button(self):
        QTest.mouseClick(self.any_of(QAbstractButton), LEFT)

    def choice(self):
        if (box := self.any_of(QComboBox)) and box.count():
            box.activated.emit(self.random.randrange(box.count()))

    def slider(self):
        if (slider := self.any_of(QAbstractSlider)) and not isinstance(slider, QScrollBar):
            QTest.mouseClick(slider, LEFT, PLAIN, self.spot(slider))

    def field(self):
        if field := self.any_of(Field):
            self.user.type(field, self.random.choice(TEXTS))

    def table(self):
        self.window.tables.tabs.setCurrentIndex(self.random.randrange(self.window.tables.tabs.count()))
        if grid := self.any_of(Grid):
            QTest.mouseClick(grid.viewport(), LEFT, PLAIN, self.spot(grid.viewport()))

    def action(self):
        names = sorted({action.objectName() for action in self.window.findChildren(QAction)} - LEAVING - {""})
        self.user.do(
            self.random.choice(
                [name for name in names if not name.startswith(("export", "_q", "recent", "lesson", "preset_"))]
            )
        )

    def act(self):
        kinds = [
            self.click,
            self.drag,
            self.hover,
            self.key,
            self.button,
            self.choice,
            self.slider,
            self.field,
            self.table,
            self.action,
        ]
        self.random.choices(kinds, [3, 3, 1, 4, 7, 3, 1, 4, 1, 4])[0]()
        QApplication.processEvents()
        while menu := QApplication.activePopupWidget():
            menu.close()
        while dialog := self.user.dialog:
            discard = [button for button in dialog.findChildren(QAbstractButton) if button.text() in ("Discard", "OK")]
            QTest.mouseClick(discard[0], LEFT) if discard else None
            dialog.reject() if self.user.dialog is dialog else None
            self.user.return_to_window()


def check(user):
    store, discriminants = user.store, user.window.controls.discriminants
    field = discriminants.fields[0]
    if store.classifier and field.isVisible() and not field.hasFocus() and not field.isModified():
        assert field.text() == by_hand.as_typed(store.classifier, field.place, store.style)
    if store.classifier:
        assert np.isfinite(store.classifier.floats).all() and store.tally.document.data is store.document.data
    assert store.document is store.history.current
    written = experiment.write(Opened(store.document, store.view(user.canvas.view.box, user.canvas.equal_axes)))
    again = experiment.read(written.encode())
    assert experiment.write(Opened(again.document)) == experiment.write(Opened(store.document))
    assert np.array_equal(again.document.data.points, store.document.data.points)


def test_nothing_that_a_user_does_raises_or_loses_work(user, user_seed):
    someone, user.patient = RandomUser(user, user_seed), False
    for _ in range(250):
        someone.act()
        check(user)
    while user.store.history.can_undo:
        user.do("undo")
    assert user.store.document is user.store.saved
