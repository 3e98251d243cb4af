"""The keyboard, assistive tools, contrast, help, and the layout."""

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollBar,
    QWidget,
)
from samples import blobs

from linsep.core import VERSION
from linsep.core.data import MOST_CLASSES
from linsep.core.examples import example_path
from linsep.gui import help
from linsep.gui.panels.side import VIEWS
from linsep.gui.theme import DARK, LIGHT, contrast, marker
from linsep.gui.views.comparison import colour


def controls(window):
    kinds = QAbstractButton, QComboBox, QLineEdit, QAbstractSlider
    return [
        widget
        for widget in window.findChildren(QWidget)
        if isinstance(widget, kinds)
        and widget.isVisible()
        and widget.isEnabled()
        and not isinstance(widget, QScrollBar)
        and not isinstance(widget.parent(), QLineEdit)
    ]


def everything_unfolded(open_window):
    user = open_window(example_path("iris-all"), rule="perceptron", method="single", scheme="one-vs-one", max_steps=500)
    for text in ("More", "More rules", "Course conventions"):
        user.press(text, user.window.controls.features if text == "More" else None)
    return user


def test_every_control_has_a_name_and_a_tooltip(open_window):
    user, lacking = everything_unfolded(open_window), set()
    for place, view in enumerate(VIEWS):
        user.do(f"view_{view}")
        user.tab(("Steps", "Points", "Results", "Compare")[place % 4])
        for control in controls(user.window):
            name = control.accessibleName() or (isinstance(control, QAbstractButton) and control.text())
            if not name or not (control.toolTip() or control.parent().toolTip()):
                lacking.add(name or type(control))
    assert not lacking


def test_tab_reaches_every_control_panel_by_panel_and_shows_where_it_is(open_window):
    user, reached, unmarked = everything_unfolded(open_window), [], []
    user.canvas.setFocus()
    user.settle()
    while (focus := QApplication.focusWidget()) not in reached:
        reached.append(focus)
        QTest.keyClick(focus, Qt.Key.Key_Tab)
        arrival = QApplication.focusWidget()
        marked = arrival.grab().toImage()
        arrival.clearFocus()
        unmarked += [arrival] * (arrival.grab().toImage() == marked)
        arrival.setFocus(Qt.FocusReason.TabFocusReason)
    assert not set(controls(user.window)) - set(reached) and not unmarked
    w = user.window
    parts = [w.canvas, w.transport, w.tables, w.this_step, w.side, w.controls, w.chips, w.slicer]
    visited = [place for widget in reached for place, part in enumerate(parts) if part.isAncestorOf(widget)]
    assert visited == sorted(visited)


def test_the_named_choices_of_a_field_open_from_the_keyboard(user):
    user.window.findChild(QWidget, "start").setFocus()
    user.keys("Down")
    user.pick(QApplication.activePopupWidget(), "ones")
    assert user.store.settings.start == "ones"


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_text_has_a_contrast_of_four_and_a_half(theme):
    classes = [theme.of_class(style) for style in range(MOST_CLASSES)]
    grounds = theme.ground, theme.card, theme.well, theme.tint, theme.good_ground, theme.bad_ground
    pairs = [(getattr(theme, tone), g) for tone in ("plain", "quiet", "accent", "good", "bad") for g in grounds]
    pairs += [(theme.on_accent, theme.accent), *((colour(theme, place), theme.card) for place in range(12))]
    for each in (*classes, theme.ambiguous, theme.quiet):
        pairs += [(tone, theme.region(each)) for tone in (theme.lettering(each), theme.quiet, theme.accent)]
    assert [(pair, contrast(*pair)) for pair in pairs if contrast(*pair) < 4.5] == []
    assert contrast("white", "black") == pytest.approx(21)


def test_a_dozen_classes_have_a_dozen_shapes_and_all_their_chips_fit(open_window):
    points, labels = blobs(48, 12, spread=0.2)
    user = open_window(points, [f"a class with a long name, number {label}" for label in labels])
    shapes = [marker(style, 5) for style in range(12)]
    assert all(shapes.count(shape) == 1 for shape in shapes)
    user.settle()
    assert all(chip.visibleRegion().boundingRect() == chip.rect() for chip in user.window.chips.chips)
    assert "number 12" in user.window.chips.chips[11].toolTip()


def test_the_layout_and_a_chosen_theme_are_remembered_and_the_layout_can_be_reset(open_window):
    first = open_window()
    usual = first.window.splitters["across"].sizes()
    first.window.splitters["across"].moveSplitter(600, 1)
    first.keys("Ctrl+2")
    first.do("dark")
    first.window.close()
    second = open_window()
    assert second.window.tables.isHidden() and second.store.theme is DARK
    assert second.window.splitters["across"].sizes()[0] == pytest.approx(600, abs=4)
    second.do("reset_layout")
    assert second.window.tables.isVisible() and second.window.splitters["across"].sizes() == usual


def test_the_manual_opens_offline_and_follows_its_own_links(user):
    user.keys("F1")
    manual = user.dialog
    assert sorted(help.PAGES) == sorted(path.stem for path in help.DOCS.glob("*.md"))
    for page in range(manual.pages.count()):
        manual.pages.setCurrentRow(page)
        assert manual.text.toPlainText().startswith(manual.pages.currentItem().text())
    manual.text.anchorClicked.emit(QUrl("settings.md"))
    assert "max_steps" in manual.text.toPlainText()
    user.do("manual")
    assert len(user.window.findChildren(help.Manual)) == 1


def test_the_sheet_of_keys_fits_a_small_screen_and_about_gives_the_version(user):
    user.keys("Ctrl+/")
    assert {"Next update", "Ctrl+Z", "Space"} <= {label.text() for label in user.dialog.findChildren(QLabel)}
    assert user.dialog.width() < 1280 and user.dialog.height() < 680
    user.answer("Close")
    user.do("about")
    assert f"Linsep {VERSION}" in [label.text() for label in user.dialog.findChildren(QLabel)]


@pytest.mark.parametrize("action", ["generate", "split", "new_exercise", "save_preset"])
def test_each_field_of_a_form_has_a_name_and_a_tooltip(user, action):
    user.do(action)
    assert all(field.accessibleName() and field.toolTip() for field in user.dialog.fields.values())
    user.answer("Cancel")
