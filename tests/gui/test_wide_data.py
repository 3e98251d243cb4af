"""Dozens of classes, and hundreds of features."""

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from samples import blobs
from user import LEFT, row_of

from linsep.gui import typeset
from linsep.gui.panels.grid import PLAIN, ROW_HEIGHT
from linsep.gui.sheet import FURTHER


def shown_chips(user):
    return [chip for chip in user.window.chips.chips if chip.isVisible()]


def test_among_many_classes_one_has_a_chip_and_a_list_has_them_all(open_window):
    user = open_window(*blobs(34, 17, spread=0.1), rule="mse")
    chips = user.window.chips
    assert [chip.text() for chip in shown_chips(user)] == ["1  ·  2"] and chips.others.text() == "16 more …"
    user.pick(user.menu_of(chips.others), "12  ·  2")
    user.click((0, 0))
    (chip,) = shown_chips(user)
    assert user.store.document.data.labels[-1] == 11 and chip.text() == "12  ·  3"
    QTest.mouseDClick(chip, LEFT)
    user.type(chips.name, "R&D")
    assert user.store.document.data.classes[11] == "R&D"
    user.pick(user.context_menu(chip, QPoint(9, 9)), "Remove")
    assert len(shown_chips(user)) == 16 and not chips.others.isVisible()


def test_columns_fit_their_cells_wherever_a_wide_table_is_scrolled(open_window):
    points, labels = blobs(6, features=300)
    points[:, 200] = -123456789.012345
    user = open_window(points, labels, rule="mse")
    user.tab("Points")
    user.settle()
    grid = user.window.tables.points.grid
    for column in (201, 303, 1):
        grid.scrollTo(grid.model().index(0, column))
        user.settle()
        seen = [k for k in range(304) if 0 <= grid.columnViewportPosition(k) < grid.viewport().width()]
        assert len(seen) > 3 and all(typeset.width(row_of(grid, 0)[k], PLAIN) < grid.columnWidth(k) for k in seen)
        image = grid.viewport().grab().toImage()
        for k in seen[:-1]:
            left = grid.columnViewportPosition(k)
            assert len({image.pixel(left + x, ROW_HEIGHT // 2) for x in range(grid.columnWidth(k))}) > 1


def test_a_long_working_is_set_to_its_end(open_window):
    user = open_window(*blobs(120, 60, spread=0.05), max_steps=3)
    user.keys("Home", ".", ".")
    user.settle()
    sheet = user.window.this_step.sheet
    gradually = sheet.height()
    sheet.arrange()
    assert gradually == sheet.height() > 2 * FURTHER


def test_of_hundreds_of_boundaries_the_chosen_one_is_drawn_and_can_be_dragged(open_window):
    user = open_window(*blobs(44, 22, spread=0.05), scheme="one-vs-one", rule="mse")
    user.choose(user.window.this_step.problem, "1 vs 12")
    ((surface, line),) = user.canvas.regions(user.store.classifier, user.canvas.view).drawn(user.store.surface)
    before, middle = user.store.classifier.floats, QPoint(*np.rint(line.mean(axis=0)).astype(int).tolist())
    assert surface.symbol == "g₁,₁₂" and user.colours(middle, 2) != user.colours(middle + QPoint(25, 0), 2)
    user.drag(middle, middle + QPoint(30, 0))
    assert np.flatnonzero(~np.isclose(user.store.classifier.floats, before, atol=0.01).all(axis=1)).tolist() == [10]
