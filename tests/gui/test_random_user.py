"""A seeded user who does anything at all. `--random-users 0:400` makes 100,000 gestures."""

import random
import shutil

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QFileDialog,
    QPushButton,
    QScrollBar,
)
from user import LEFT, PLAIN, SHIFT, User

from linsep.core import by_hand
from linsep.core.examples import example_path
from linsep.core.formats import experiment
from linsep.core.formats.experiment import Opened
from linsep.gui import trainer
from linsep.gui.field import Field
from linsep.gui.panels.grid import Grid
from linsep.gui.views.plot import Plot
from linsep.gui.window import Window

KEYS = [*"..,NF123LPHABETM+-", "Space", "Home", "End", "Delete", "Left", "Up", "Esc", "Tab", "Ctrl+Z", "Ctrl+Y"]
NUMBERS = ["", "0", "1", "2", "0,5", "1/3", "-1", "1e30", "1e-100", "50", "1e9", "1, 2", "1, 2, 3", "0, 0, 0"]
WORDS = ["x", "(1, 2), (0, 0)", "ones", "random", "shuffle", "repeat", "optimal", "<b>&50%_", "=1+1", "ω2"]
FORMULAS = ["x1 - x2", "x1^2 + x2^2 - 4", "1, x1", "1, log(x1), x2", "x1*x2", "sqrt(x1)", "1, 1/x1, exp(x2)"]
PASTED = ["(1, 2), (3, 4)", "1\t2\ta\n3\t5\tb\n", "x;y;z;c\n1;2,5;3;a\n2;1;0;b\n", "(0,1,1)\n(1,2,0)", "words"]
LEAVING = {"quit", "export_run"}  # the one ends the test, and the other takes seconds


class RandomUser:
    def __init__(self, user, random, folder):
        self.opens_lessons = not user.window.lesson
        self.user, self.window, self.random, self.folder = user, user.window, random, folder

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
        self.user.canvas.setFocus() if self.random.random() < 0.8 else None
        self.user.keys(self.random.choice(KEYS))

    def button(self):
        if (button := self.any_of(QAbstractButton)) and not (
            self.window.lesson and button.text() == "Finish"
        ):  # which closes a lesson
            QTest.mouseClick(button, LEFT)

    def choice(self):
        if (box := self.any_of(QComboBox)) and box.count():
            box.activated.emit(self.random.randrange(box.count()))

    def slider(self):
        if (slider := self.any_of(QAbstractSlider)) and not isinstance(slider, QScrollBar):
            QTest.mouseClick(slider, LEFT, PLAIN, self.spot(slider))

    def field(self):
        if field := self.any_of(Field):
            self.user.type(field, self.random.choice(NUMBERS + WORDS + FORMULAS))

    def table(self):
        self.window.tables.tabs.setCurrentIndex(self.random.randrange(self.window.tables.tabs.count()))
        if grid := self.any_of(Grid):
            QTest.mouseClick(grid.viewport(), LEFT, PLAIN, self.spot(grid.viewport()))

    def action(self):
        QGuiApplication.clipboard().setText(self.random.choice(PASTED))
        self.user.do(self.random.choice(sorted(self.window.commands.named.keys() - LEAVING)))

    def long_run(self):
        self.user.store.try_to_set(rule="perceptron", method="single", order="shuffle", max_steps=10**9)
        self.user.do("play")

    def act(self):
        kinds = {self.click: 30, self.drag: 30, self.hover: 10, self.key: 40, self.button: 70, self.choice: 30}
        kinds |= {self.slider: 10, self.field: 40, self.table: 10, self.action: 60, self.long_run: 1}
        self.random.choices(list(kinds), list(kinds.values()))[0]()
        self.user.return_to_window()
        while menu := QApplication.activePopupWidget():
            menu.close()
        while dialog := self.user.dialog:
            self.answer(dialog)
            self.user.return_to_window()

    def answer(self, dialog):
        if isinstance(dialog, QFileDialog):
            files = sorted(path for path in self.folder.iterdir() if path.suffix in (".linsep", ".csv"))
            name = str(self.random.randrange(10**9)) + self.random.choice(dialog.nameFilters())[:-1].rpartition("*")[2]
            opening = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptOpen
            self.user.choose_file(self.random.choice(files) if opening else self.folder / name)
            return
        buttons = [
            b for b in dialog.findChildren(QPushButton) if b.text() in ("Discard", "OK", "Save") and b.isEnabled()
        ]
        if buttons:
            QTest.mouseClick(self.random.choice(buttons), LEFT)
        if self.user.dialog is dialog:
            dialog.reject()

    def go_on(self, gestures):
        """A lesson that opens is tried for a while too."""
        for _ in range(gestures):
            self.act()
            check_what_is_shown(self.user)
            check_that_it_would_reopen(self.user)
            windows = (each for each in QApplication.topLevelWidgets() if isinstance(each, Window) and each.isVisible())
            for lesson in [each for each in windows if each.lesson and self.opens_lessons]:
                learner = User(self.user.qtbot, lesson, patient=False)
                RandomUser(learner, self.random, self.folder).go_on(10)
                lesson.close_at_once()
                self.user.return_to_window()


def check_what_is_shown(user):
    store, field, canvas = user.store, user.window.controls.discriminants.fields[0], user.canvas
    assert store.document is store.history.current
    if not (classifier := store.classifier):
        return
    assert np.isfinite(classifier.floats).all()
    assert store.tally.document.data is store.document.data if store.tally else store.trainer.busy
    if field.isVisible() and not field.hasFocus() and not field.isModified():
        assert by_hand.as_typed(classifier, field.place, store.style).startswith(field.text().removesuffix("…"))
    if canvas.isVisible() and len(store.document.data) < 500:
        image, view = canvas.grab().toImage(), canvas.view
        tints = {user.tint(g.classes[0]): k for k, g in enumerate(classifier.scheme.groups) if len(g.classes) == 1}
        for share in np.random.default_rng(0).uniform(0.05, 0.95, (12, 2)):
            x, y = (view.from_unit(share) * store.magnification).astype(int).tolist()
            around = view.box.from_unit(
                share + (np.indices((21, 21)).reshape(2, -1).T - 10) / (view.width, view.height)
            )
            colours = {image.pixelColor(x + dx, y + dy).name() for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            if len(colours) == 1 and (drawn := tints.get(colours.pop())) is not None:
                assert drawn in classifier.verdicts(store.plane.points(around))


def check_that_it_would_reopen(user):
    document = user.store.document
    again = experiment.read(experiment.write(user.window.files.current).encode()).document
    assert experiment.write(Opened(again)) == experiment.write(Opened(document))
    assert np.array_equal(again.data.points, document.data.points)


def test_nothing_that_a_user_does_raises_or_loses_work(open_window, user_seed, tmp_path, monkeypatch):
    if user_seed % 4 == 1:  # so that runs are set up and counted in the background, as large ones are
        monkeypatch.setattr(trainer, "LARGE", 0)
    shutil.copy(example_path("xor"), tmp_path)
    user, starts = open_window(patient=False), []
    user.store.opened.connect(lambda: starts.append(user.store.document))
    starts.append(user.store.document)
    RandomUser(user, random.Random(user_seed), tmp_path).go_on(250)
    while user.store.history.can_undo:
        user.do("undo")
    assert user.store.document is starts[-1]
