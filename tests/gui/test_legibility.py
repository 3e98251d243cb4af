"""Words stay within their pictures, and off each other and the points; no two classes look alike."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit
from samples import blobs

from linsep.core.data import MOST_CLASSES
from linsep.core.examples import EXAMPLES, example_path
from linsep.core.explain.blocks import Name, text
from linsep.core.formats import files
from linsep.core.notation import Style
from linsep.gui import typeset
from linsep.gui.help import PAGES, Manual
from linsep.gui.pins import LETTERS
from linsep.gui.sheet import Sheet
from linsep.gui.theme import LIGHT, blank, marker
from linsep.gui.views import probe
from linsep.gui.views.points import Scatter, _sprite, halo
from linsep.gui.views.regions import Regions
from linsep.gui.views.weight_plot import _near_the_rim

FEATURES = ["Petal length in centimetres (dried)", "Mean annual rainfall at the nesting site"]


@pytest.fixture
def lettering(monkeypatch):
    """Paints a plot afresh, and gives each text with its place."""
    found, paint = [], typeset.Box.paint

    def spy(box, painter, theme, x, y):
        words = "".join(glyphs[2].text() for glyphs in box.glyphs)
        found.append((words, QRectF(x, y - box.ascent, box.width, box.height).adjusted(0, 1, 0, -1)))
        paint(box, painter, theme, x, y)

    def of(plot, printed=True):
        found.clear()
        view = replace(plot.view, printed=printed, ratio=1.01)  # a new view, for which no layer is kept
        pixmap = blank(view.width, view.height, view.ratio)
        with monkeypatch.context() as patch, QPainter(pixmap) as painter:
            patch.setattr(typeset.Box, "paint", spy)
            plot.draw(painter, view)
        return list(found)

    return of


@pytest.fixture
def long_names(open_window, tmp_path):
    points, labels = blobs(96, 12, spread=0.25)
    rows = [f"{x},{y},The class with the number {label}" for (x, y), label in zip(points, labels, strict=True)]
    (path := tmp_path / "long.csv").write_text("\n".join([",".join([*FEATURES, "class"]), *rows]))
    user = open_window()
    user.window.files.show(files.opened_table(files.read_table(path), "class", FEATURES))
    user.store.set(scheme="one-vs-one", max_steps=20)
    user.settle()
    return user


def shown(user, name):
    user.do(f"view_{name}")
    user.settle()
    return user.window.side.view


def faults(plot, texts):
    clipped = [words for words, place in texts if not plot.view.rect.contains(place)]
    return clipped + [(a, b) for (a, one), (b, other) in combinations(texts, 2) if one.intersects(other)]


def under(place, pixels):
    return ((pixels > place.topLeft().toTuple()) & (pixels < place.bottomRight().toTuple())).all(axis=1).sum()


def pixels_of(pixmap):
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_ARGB32)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4).astype(int)


@pytest.mark.parametrize("count", [3000, 30_000])
def test_a_regions_name_keeps_off_the_fringe_of_a_crowd(open_window, lettering, count):
    user = open_window(*blobs(count, spread=2.5), rule="mse")
    names = [place for words, place in lettering(user.canvas) if words.endswith(("> 0", "< 0"))]
    assert [under(place, user.canvas.scatter(user.canvas.view).pixels) for place in names] == [0, 0]


def test_regions_that_a_crowd_fills_are_still_named(open_window, lettering):
    points = np.random.default_rng(0).uniform(-1, 1, (30_000, 2))
    user = open_window(points, np.where(points[:, 0] > 0, "east", "west"), rule="mse")
    user.canvas.zoom(3)
    assert {"east", "west"} <= {words[:4] for words, _ in lettering(user.canvas)}


def test_long_names_keep_off_each_other_the_legend_and_a_caption(long_names, lettering):
    long_names.store.choose(notice="A notice that is wide enough to reach the name of the upright axis.")
    texts = lettering(long_names.canvas, printed=False)
    notice = next(item for item in texts if item[0].startswith("Anotice"))
    assert not faults(long_names.canvas, [item for item in texts if item is not notice])
    assert not faults(long_names.canvas, [notice, next(item for item in texts if item[0] == FEATURES[1])])


def test_faint_boundaries_do_not_cut_the_points(long_names):
    canvas, theme, data = long_names.canvas, long_names.store.theme, long_names.store.document.data
    image, colours = canvas.grab().toImage(), {theme.of_class(style).name() for style in data.styles}
    pixels = np.rint(canvas.scatter(canvas.view).pixels).astype(int)
    gaps = np.abs(pixels[:, None] - pixels).max(axis=2) + 99 * np.eye(len(pixels))
    lone = pixels[(gaps.min(axis=1) > 6) & (data.labels < 11)]  # the twelfth shape is too thin to have a middle
    assert len(lone) > 20 and all(image.pixelColor(x, y).name() in colours for x, y in lone.tolist())


def test_long_names_fit_the_small_pictures(long_names, lettering):
    plot = shown(long_names, "lifted").plot
    assert len(texts := lettering(plot)) == 3 and not faults(plot, texts)
    assert sum(words.endswith("…") for words, _ in texts) == 2
    pictures = shown(long_names, "schemes").pictures
    for enlarged in (True, False):
        long_names.window.enlarge(enlarged)
        long_names.settle()
        assert not [fault for picture in pictures for fault in faults(picture, lettering(picture))]


def test_the_names_of_axes_in_space_keep_off_the_points(open_window, lettering):
    points, labels = blobs(40, spread=2.5)
    user = open_window(points, labels, rule="mse")
    plot = shown(user, "normalisation").plot
    pixels = plot.camera.pixels(plot.subject.problem.lifted(False) / plot.reach)
    names = [item for item in lettering(plot) if "=" in item[0]]
    assert len(names) == 3 and not faults(plot, names)
    assert not any(under(place.adjusted(-5, -5, 5, 5), pixels) for _, place in names)


@pytest.mark.parametrize("data", [(), blobs(60, spread=30)], ids=["ending at no errors", "ending at many"])
def test_the_letters_of_all_the_pins_can_be_read(open_window, lettering, data):
    user = open_window(*data, max_steps=50)
    user.do("compare_rules")
    user.settle()
    chart = user.window.side.view.chart
    assert {"now", *LETTERS[: len(user.store.document.pins)]} <= {words for words, _ in lettering(chart)}
    assert not faults(chart, lettering(chart))
    assert not faults(user.canvas, [item for item in lettering(user.canvas) if item[0] in LETTERS])


def test_the_title_of_the_errors_is_nearer_to_its_own_chart(user, lettering):
    chart = shown(user, "criterion").chart
    upper, lower = chart._areas(chart.view)
    title = next(place for words, place in lettering(chart) if words.startswith("Errors"))
    assert title.top() - upper.bottom() > 2 * (lower.top() - title.bottom()) > 0


def test_no_line_holds_only_the_end_of_a_comparison(user):
    items = list(typeset.boxes(["The score is = −18.5383 < 0"], typeset.Pen(), user.store.style, False))
    *_, last = typeset.wrapped(items, typeset.row(items).width - 3, 2)
    assert [glyphs[2].text() for glyphs in typeset.row(last).glyphs] == ["=", "−18.5383", "<", "0"]


def test_a_line_ends_between_equations_rather_than_within_one(user):
    sheet = Sheet(user.store)
    sheet.setParent(user.window)
    sheet.resize(190, 100)
    sheet.show_blocks([text("Row 13:  $y$ = (1, 2.86),  $g$ = −18.5383 < 0")])
    sheet.arrange()
    assert [glyphs[2].text() for glyphs in sheet._lines[-1][2].glyphs] == ["g", "=", "−18.5383", "<", "0"]


def test_a_menu_of_many_classes_scrolls_rather_than_leave_the_screen(open_window):
    points, labels = blobs(MOST_CLASSES, MOST_CLASSES)
    user = open_window(points, [f"A class with a long name, {label}" for label in labels], rule="mse")
    menu = user.context_menu(user.canvas.viewport(), user.at(points[0]))
    assert len(menu.actions()) > MOST_CLASSES
    assert max(menu.actionGeometry(action).right() for action in menu.actions()) < menu.width()
    menu.close()


def test_hatching_does_not_displace_words_at_double_scale(open_window):
    user = open_window(*blobs(48, 12, spread=0.25), scheme="one-vs-rest", max_steps=4)
    store, view = user.store, replace(user.canvas.view, ratio=2)

    def words_after(fill):
        with QPainter(pixmap := blank(view.width, view.height, 2)) as painter:
            if fill:
                Regions(store.classifier, store.plane, view).fill(painter, LIGHT, store.document.data)
            painter.fillRect(view.rect, "white")
            typeset.word("undecided", typeset.Pen()).paint(painter, LIGHT, 100, 100)
        return pixels_of(pixmap)

    assert (words_after(fill=True) == words_after(fill=False)).all()


def test_many_halos_are_no_darker_than_one(user):
    def darkest(count):
        with QPainter(pixmap := blank(60, 60, 1)) as painter:
            halo(painter, LIGHT, 25.0 + np.arange(count).repeat(2).reshape(-1, 2))
        return pixels_of(pixmap)[..., 3].max()

    assert darkest(10) == darkest(1) > 0


@pytest.mark.parametrize("hollow", [False, True])
def test_every_class_has_a_mark_of_its_own_even_in_one_colour(user, hollow):
    def inked(style):
        sprite = pixels_of(_sprite(LIGHT, style, "#000000", hollow, 5.5, 1))
        ink = sprite[..., 3] * (255 - sprite[..., 0]) / 255**2
        assert (ink[len(ink) // 2, len(ink) // 2] < 0.5) == hollow or style % 12 in (8, 11)  # these are all arms
        assert marker(style, 5.8).boundingRect().top() > -len(ink) / 2
        return np.pad(ink, 20 - len(ink) // 2)

    marks = [inked(style) for style in range(MOST_CLASSES)]
    assert min(np.abs(one - other).sum() for one, other in combinations(marks, 2)) > 5  # pixels


def test_a_boundary_across_a_corner_keeps_its_symbol_in_view(open_window, lettering):
    user = open_window(example_path("iris-all"))
    symbols = [item for item in lettering(user.canvas) if item[0] in ("g12", "g13", "g23")]
    assert len(symbols) == 3 and not faults(user.canvas, symbols)


def test_the_problem_that_is_not_separable_follows_the_headline(open_window):
    user = open_window(example_path("iris-all"))
    user.settle()
    badge = next(sheet for sheet in user.window.findChildren(Sheet) if sheet.accessibleName() == "Separability")
    assert badge.text().index("versicolor vs virginica") < badge.text().index("setosa")


def test_weight_space_marks_every_class_clear_of_its_words(long_names, lettering, monkeypatch):
    long_names.store.set(scheme="one-vs-rest")
    plot, marks = shown(long_names, "weights").plot, []
    assert len(set(long_names.store.document.data.labels[plot._some])) == 12
    monkeypatch.setattr(Scatter, "paint", lambda scatter, *_: marks.append(scatter.pixels))
    places = [place for words, place in lettering(plot) if words not in ("a", "solutions")]
    assert len(marks[0]) and not any(under(place.adjusted(-3, -3, 3, 3), np.vstack(marks)) for place in places)


def test_the_undecided_share_is_outside_its_picture(long_names, lettering):
    for picture in shown(long_names, "schemes").pictures:
        assert not any("%" in words for words, _ in lettering(picture))
        assert picture.share.text() == f"{picture.undecided:.1%} undecided"
        assert picture.share.fontMetrics().horizontalAdvance("100.0% undecided") <= picture.share.width()


def test_a_sheet_that_cannot_grow_loses_no_words(user):
    sheet = Sheet(user.store, 19, grows=False)
    sheet.setParent(user.window)
    sheet.resize(600, 29)
    sheet.show_blocks([text("Step 4 of 3,000 · pass 4 · 5,760 samples presented · 48 updates · 120 of 120 wrong")])
    assert len(sheet._lines) == 1


def test_no_page_of_the_manual_runs_out_of_sight(user):
    Manual.open_for(user.window)
    manual = user.window.findChild(Manual)
    for page, name in enumerate(PAGES):
        manual.pages.setCurrentRow(page)
        assert manual.text.document().size().width() <= manual.text.viewport().width(), name
        assert "\ufdd0\u2029" not in manual.text.document().toRawText(), name  # a cell with a blank first line
    manual.close()


def test_the_numbers_of_a_run_that_diverges_are_whole(open_window, lettering):
    points = [[1, 2], [2, 0], [3, 1], [2, 3]]
    user = open_window(points, [1, 1, 2, 2], rule="mse", method="batch", rate=0.04)
    chart = shown(user, "criterion").chart
    assert "1.5×10200" in dict(texts := lettering(chart)) and not faults(chart, texts)


def test_a_formula_within_a_sentence_stays_on_one_line(qapp):
    items = list(
        typeset.boxes(["A sample is right if $aᵀy = b + 1$, and not otherwise."], typeset.Pen(), Style(), False)
    )
    for width in range(110, 300, 5):
        lines = ["".join(g[2].text() for g in typeset.row(line).glyphs) for line in typeset.wrapped(items, width, 2)]
        assert any("aTy=b+1," in line for line in lines)


def test_the_axes_numbers_stand_out_from_a_crowd_that_fills_the_view(open_window):
    user = open_window(*blobs(60_000, spread=3), rule="mse")
    user.canvas.zoom(6)
    user.settle()
    image, x, y = user.canvas.grab().toImage(), user.at((0, 0)).x(), user.canvas.height() - 10
    assert all(image.pixelColor(x + 3, y + dy).name() != user.tint(0) for dy in range(-5, 6))
    assert all(image.pixelColor(x + 3, y + dy).lightness() > 215 for dy in range(-5, 6))


def test_no_name_lies_under_a_caption(open_window, lettering):
    user = open_window(example_path("iris-all"))
    user.settle()
    plates = [caption.rect for caption in user.canvas._set_captions(user.canvas.view)]
    names = [place for words, place in lettering(user.canvas, False) if words in user.store.document.data.classes]
    assert len(plates) == 2 and len(names) >= 2
    assert not any(name.intersects(plate) for name in names for plate in plates)


def covering_points(plot, texts):
    pixels = plot.scatter(plot.view).pixels
    return [words for words, place in texts if under(place.adjusted(-2, -1, 2, 1), pixels)]


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_example_opens_with_words_on_each_other_or_on_its_points(open_window, lettering, name):
    user = open_window(example_path(name))
    user.settle()
    plots = [user.canvas]
    for plot in plots:
        texts = lettering(plot, printed=False)
        assert not faults(plot, texts) and not covering_points(plot, texts)
        if plot is user.canvas and len(user.store.document.data.classes) > 2:
            plots += shown(user, "schemes").pictures


def test_names_keep_off_a_pinned_probe_and_the_overlays(open_window, lettering):
    user = open_window(example_path("exercise-b"))
    user.store.choose(overlays=frozenset(["origin", "w"]))
    for _, place in [item for item in lettering(user.canvas) if item[0].endswith(("> 0", "< 0"))]:
        probe.pin(user.store, probe.point_under(user.store, user.canvas.view, place.center()))
        texts = [item for item in lettering(user.canvas) if item[0].endswith(("> 0", "< 0", "side"))]
        assert len(texts) == 3 and not faults(user.canvas, texts)
        assert not any(other.contains(place.center()) for words, other in texts if words.endswith("0"))


def test_the_legend_leaves_a_corner_that_has_points(open_window, lettering):
    user = open_window(*blobs(30, 3, spread=0.5), scheme="one-vs-rest")
    for _ in range(2):
        *_, (_, place) = (
            item for item in lettering(user.canvas, printed=False) if item[1].height() < 12.5 and item[0] == "unclaimed"
        )
        assert not under(place, user.canvas.scatter(user.canvas.view).pixels)
        user.click(place.center().toPoint())


def test_the_first_screen_has_few_controls(user):
    kinds = QAbstractButton, QComboBox, QLineEdit, QAbstractSlider
    shown = [each for kind in kinds for each in user.window.centralWidget().findChildren(kind) if each.isVisible()]
    assert len([each for each in shown if not isinstance(each.parent(), kinds)]) <= 40


def test_the_numbers_of_rows_keep_off_the_boundary_and_the_rim(user, lettering):
    user.click(QPoint(300, 6))
    canvas = user.canvas
    ((_, line),) = Regions(user.store.classifier, user.store.plane, canvas.view).boundaries
    numbers = [item for item in lettering(canvas) if item[0].isdigit() and item[1].left() > 30 and item[1].top() < 330]
    assert sorted(words for words, _ in numbers) == list("123456789") and not faults(canvas, numbers)
    assert not any(under(place, np.linspace(*line, 500)) for _, place in numbers)


def test_row_numbers_keep_off_the_previous_boundary(user, lettering):
    user.press("Reset")
    for _ in range(4):
        user.press("Step")
    xs = np.linspace(-6, 6, 2000)
    ghost = user.canvas.view.pixels(np.column_stack([xs, (xs - 1) / 2]))  # 1 − x₁ + 2x₂ = 0, through rows 4 and 7
    near = user.canvas.view.pixels(np.array([(3.0, 1.0), (-1.0, -1.0)]))
    boxes = [
        box
        for words, box in lettering(user.canvas)
        if words in ("4", "7") and np.hypot(*(near - box.center().toTuple()).T).min() < 30
    ]
    assert len(boxes) == 2 and not any(box.contains(x, y) for box in boxes for x, y in ghost.tolist())


def test_shortened_names_can_be_told_apart():
    assert [Name(f"Long class name {k}", most=8).shortened for k in (5, 12)] == ["Long … 5", "Long …12"]


def test_markers_in_weight_space_do_not_pile_up(user):
    ends = np.array([[(100.0 + k, 0), (100.0 + k, 200)] for k in range(40)])
    places, has = _near_the_rim(ends, user.canvas.view, 9)
    assert len(places) == has.sum() == 5 and np.diff(places[:, 0]).min() >= 8
