import subprocess
import sys
import xml.etree.ElementTree as ElementTree
from threading import Event

import openpyxl
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QMenu, QProgressDialog, QWidget
from samples import THREE, B, blobs, document
from user import LEFT, PLAIN

from linsep.core.examples import example_path
from linsep.core.formats import files
from linsep.core.formats.experiment import Opened
from linsep.gui import home
from linsep.gui.exports.figure import Figure
from linsep.gui.mishaps import Mishaps
from linsep.gui.panels.side import FIGURES
from linsep.gui.views.recording import Recording

SVG = "{http://www.w3.org/2000/svg}"


def drop(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(500, 200), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(500, 200), Qt.DropAction.CopyAction, data, LEFT, PLAIN))


def test_a_clean_table_is_dropped_with_no_dialog_and_becomes_recent(user, tmp_path):
    (tmp_path / "clean.csv").write_text("a;b;class\n1,5;2;p\n;1;p\n3;4;q\n")
    drop(user, tmp_path / "clean.csv")
    user.return_to_window()
    assert user.points == [[1.5, 2], [3, 4]] and not user.dialog and "Left out line 3" in user.store.notice
    user.do("new")
    (menu,) = [menu for menu in user.window.findChildren(QMenu) if "recent" in menu.title()]
    menu.aboutToShow.emit()
    user.do("recent_1")
    user.return_to_window()
    assert len(user.points) == 2


def test_the_preview_chooses_the_sheet_the_label_and_the_columns(user, tmp_path):
    book = openpyxl.Workbook()
    book.active.append([1, 2, "a"])
    second = book.create_sheet("birds")
    for row in (["kind", "sex", "a", "b", "c"], ["p", "f", 1, 2, 3], ["p", "m", 4, 5, 6], ["q", "m", 7, 8, 9]):
        second.append(row)
    book.save(tmp_path / "book.xlsx")
    drop(user, tmp_path / "book.xlsx")
    user.return_to_window()
    user.choose(user.dialog.sheet, "birds")
    user.return_to_window()
    assert "Choose the column" in user.dialog.note.text()
    user.choose(user.dialog.label_column, "sex")
    user.dialog.columns.item(1).setCheckState(Qt.CheckState.Unchecked)
    assert user.dialog.note.text() == "3 points in 2 classes, 2 features."
    user.answer("OK")
    assert (user.points[0], user.store.document.data.classes) == ([1, 3], ("f", "m"))


def test_a_long_reading_shows_progress_and_can_be_cancelled(user, tmp_path):
    (tmp_path / "long.csv").write_text("1.5,2.5,a\n3,4,b\n" * 400_000)
    drop(user, tmp_path / "long.csv")
    assert "Reading" in user.dialog.labelText()
    user.answer("Cancel")
    user.settle()
    assert len(user.points) == 8 and not user.dialog


def test_pasting_homework_and_holding_out_test_rows(open_window):
    user = open_window(*B)
    QGuiApplication.clipboard().setText("(0, 0), (1, 0)")
    user.keys("2", "Ctrl+V")
    user.return_to_window()
    user.click((0, 0))
    user.click((1, 0), Qt.KeyboardModifier.ShiftModifier)
    user.keys("T", "Esc")
    user.settle()
    assert user.weights == [[15, -5, -2]] and "2 test errors" in user.window.transport.counts.text()
    assert user.colours((1, 0), 1)[0] == user.store.theme.card != user.colours((3, 1), 1)[0]
    user.do("split")
    user.answer("OK")
    assert user.store.document.data.counts.tolist() == [1, 3]
    QGuiApplication.clipboard().setText("(1, 2, 3)")
    user.keys("Ctrl+V")
    user.return_to_window()
    assert "needs 2 coordinates" in user.store.notice and len(user.points) == 6


def svg_words(path):
    return " ".join("".join(text.itertext()) for text in ElementTree.parse(path).iter(f"{SVG}text"))


def test_an_export_shows_the_current_state_on_white_with_names_as_text(open_window, tmp_path):
    user = open_window(THREE[0], ["=1+1", "<b>&50%_", "c"] * 2, scheme="one-vs-rest", rule="mse", terms="quadratic")
    user.do("dark")
    for name, key in (("end.svg", "End"), ("start.svg", "Home"), ("start.png", "Home")):
        user.keys(key)
        user.do("export_main")
        user.choose_file(tmp_path / name)
    assert all(words in svg_words(tmp_path / "end.svg") for words in ("=1+1", "<b>&50%_", "ambiguous", "Step 1 of 1"))
    assert "Step 0 of 1" in svg_words(tmp_path / "start.svg")
    assert not list(ElementTree.parse(tmp_path / "end.svg").iter(f"{SVG}image"))
    fonts = {text.get("font-family") for text in ElementTree.parse(tmp_path / "end.svg").iter(f"{SVG}text")}
    assert all("Arial" in font for font in fonts)
    with Image.open(tmp_path / "start.png") as image:
        assert image.getpixel((1, 1)) == image.getpixel((90, 110)) == (255, 255, 255)
    assert user.store.theme.dark
    user.do("copy_image")
    assert QGuiApplication.clipboard().image().width() > 2 * user.canvas.width()
    QGuiApplication.clipboard().clear()


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_drawing_is_written_beside_the_window_as_it_stood(open_window, tmp_path, monkeypatch, cancelled):
    user, go_on, play = open_window(*blobs(300, 3), scheme="one-vs-rest", patient=False), Event(), Recording.play
    user.settle()
    expected, ended = Figure(user.canvas, user.store).drawn(".svg")(), Event()

    def late(*arguments):
        go_on.wait(60)
        try:
            play(*arguments)
        finally:
            ended.set()

    monkeypatch.setattr(Recording, "play", late)
    user.do("export_main")
    user.dialog.findChild(QWidget, "fileNameEdit").setText(str(path := tmp_path / "late.svg"))
    user.dialog.accept()
    user.store.seek(0)
    user.qtbot.waitUntil(lambda: isinstance(user.dialog, QProgressDialog))
    if cancelled:
        user.press("Cancel", user.dialog)
    go_on.set()
    user.qtbot.waitUntil(ended.is_set, timeout=60_000)
    user.settle()
    assert not path.exists() if cancelled else path.read_bytes() == expected


def test_the_run_and_the_solution_from_the_menu(user, tmp_path):
    user.keys("Home", ".")
    for action, name in (("export_run", "run.gif"), ("export_solution", "work.md"), ("export_steps", "steps.csv")):
        user.do(action)
        user.choose_file(tmp_path / name)
        user.qtbot.waitUntil((tmp_path / name).exists)
        user.return_to_window()
    with Image.open(tmp_path / "run.gif") as animation:
        assert animation.n_frames == 25
    assert user.store.frame.step == 1 and "After step 1" in (tmp_path / "work.md").read_text(encoding="utf-8")
    assert len((tmp_path / "steps.csv").read_text(encoding="utf-8").splitlines()) == 2


@pytest.mark.parametrize("view", ["canvas", *FIGURES])
def test_any_view_from_the_command_line(qapp, command, tmp_path, view):
    source = example_path("xor-product" if view in ("quadric", "lifted") else "two-weights")
    for suffix in (".svg", ".pdf", ".png"):
        assert command("export", source, tmp_path / f"out{suffix}", f"--view={view}", "--size=500x400")[::2] == (0, "")
    drawing = ElementTree.parse(tmp_path / "out.svg")
    assert not list(drawing.iter(f"{SVG}image")) and "ω₂" in svg_words(tmp_path / "out.svg")
    assert b"/Font" in (tmp_path / "out.pdf").read_bytes()


def test_a_figure_needs_no_display(tmp_path):
    files.save(tmp_path / "in.linsep", Opened(document(*blobs(80))))
    script = "from linsep.main import main; raise SystemExit(main())"
    words = [sys.executable, "-c", script, "export", tmp_path / "in.linsep", tmp_path / "out.png"]
    ended = subprocess.run(
        words, capture_output=True, env={"HOME": str(tmp_path), "LANG": "C.UTF-8"} if sys.platform == "linux" else None
    )
    assert (ended.returncode, ended.stderr) == (0, b"")
    with Image.open(tmp_path / "out.png") as image:
        assert image.width == 2 * 816


def copies():
    return sorted((home.folder() / "unsaved").glob("*.linsep"))


def test_each_window_keeps_its_own_copy_until_it_is_saved_or_closed(open_window, tmp_path):
    users = [open_window(*B), open_window(*THREE)]
    for user in users:
        user.click((0.5, 1))
    users[0].qtbot.waitUntil(lambda: len(copies()) == 2)
    assert sorted(len(files.load(path).document.data) for path in copies()) == [5, 7]
    assert not open_window().window.recovery.isVisible()
    users[0].do("save")
    users[0].choose_file(tmp_path / "kept.linsep")
    users[1].window.close_at_once()
    assert not copies()


def test_work_is_recovered_after_a_kill(open_window):
    script = """
import os, numpy, linsep
from linsep.core import edits
from linsep.gui import home
from linsep.gui.launch import application
window = linsep.show([[1, 2], [3, 4]], ["a", "b"], block=False)
window.store.edit(edits.add_points, numpy.array([[7.0, 7.0]]), 0)
while not list((home.folder() / "unsaved").glob("*.linsep")):
    application().processEvents()
os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60).returncode == 9
    user = open_window()
    assert "was left unsaved" in user.window.recovery.words.text() and not user.dialog
    user.press("Recover")
    user.return_to_window()
    assert user.points == [[1, 2], [3, 4], [7, 7]] and user.window.isWindowModified()
    assert len(copies()) == 1 and not user.window.recovery.isVisible()


def test_an_unexpected_error_keeps_the_work_and_offers_a_report(open_window, monkeypatch):
    user = open_window(*B)
    user.click((0, 0))
    monkeypatch.setattr(sys, "excepthook", Mishaps(user.window))
    with monkeypatch.context() as broken:
        broken.setattr(user.canvas, "draw", lambda painter, view: {}["missing"])
        user.canvas.grab()
        user.canvas.grab()
    user.qtbot.waitUntil(lambda: bool(user.dialog and copies()))
    user.answer("Copy a report")
    assert "KeyError: 'missing'" in QGuiApplication.clipboard().text() and len(user.points) == 5 and not user.dialog
