import os

import pytest
from samples import THREE, B, document

from linsep import InputError
from linsep.core import edits
from linsep.core.document import Document
from linsep.core.examples import EXAMPLES, example_path
from linsep.core.formats import experiment, files
from linsep.core.formats.experiment import Opened
from linsep.core.formats.view import View
from linsep.core.geometry.plane import Box
from linsep.core.notation import Style

CLEAN = "x1,x2,class\n1.5,2,niño\n2,-0.25,niño\n3,1,NA\n2,3,NA\n"


def reopened(opened):
    return experiment.read(experiment.write(opened).encode())


def table(tmp_path, content, name="table.csv", **choices):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return files.load(tmp_path / name, **choices)


def rows(opened):
    data = opened.document.data
    return [(*point, data.classes[label]) for point, label in zip(data.points.tolist(), data.labels, strict=True)]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_survives_saving(name):
    opened = files.load(example_path(name))
    again = reopened(opened)
    assert (rows(again), again.document.settings) == (rows(opened), opened.document.settings)
    assert experiment.write(again) == experiment.write(opened)


def test_settings_and_the_view_reopen_as_they_were_left():
    base = document([["1/3", 0.1], *THREE[0][1:]], THREE[1], rule="mse", method="single", rate="1/7", order=[2, 1])
    opened = Opened(
        edits.set_settings(base, {"rule": "relaxation"}), View(Box(-1, 2, 0, 3.5), False, 7, 1, Style("decimals", 2))
    )
    again = reopened(opened)
    assert (again.document.settings, again.document.remembered) == (
        opened.document.settings,
        opened.document.remembered,
    )
    assert (again.view, rows(again)) == (opened.view, rows(opened))
    assert '"1/3"' in experiment.write(opened)


def test_an_empty_document_reopens():
    again = reopened(Opened(Document.empty())).document
    assert (again.data.points.shape, again.data.classes) == ((0, 2), ("ω1", "ω2"))


def test_unused_columns_are_kept(tmp_path):
    opened = table(tmp_path, "a,b,note,c,class\n1,2,x,3,p\n4,5,y,,q\n7,8,z,9,q\n", columns=["b", "a"])
    again = reopened(opened)
    assert (again.document.data.features, list(again.document.data.columns)) == (("b", "a"), ["a", "b", "note", "c"])
    other = again.using(["a", "c"])
    assert rows(other) == [(1, 3, "p"), (7, 9, "q")] and "Left out 1 row" in other.notes[0]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "   "),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("-", "−").replace("1.5", "3/2"),
        CLEAN.partition("\n")[2],
        CLEAN.replace("-0.25,niño", "-0.25, Niño "),
        "My homework\n\n" + CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        "class,x1,x2\nniño,1.5,2\nniño,2,-0.25\nNA,3,1\nNA,2,3\n",
        ',x1,x2,class\n0,"1.5",2,niño\n1,2,-0.25,niño\n2,3,1,NA\n3,2,3,NA\n',
    ],
)
def test_a_table_as_people_save_it(tmp_path, content):
    assert rows(table(tmp_path, content)) == [(1.5, 2, "niño"), (2, -0.25, "niño"), (3, 1, "NA"), (2, 3, "NA")]


def test_a_row_with_a_missing_value_is_listed_and_no_label_shifts(tmp_path):
    opened = table(tmp_path, "x,y,class\n1,2,a\n,5,b\n3,4,c\n")
    assert rows(opened) == [(1, 2, "a"), (3, 4, "c")]
    assert opened.notes == ["Left out line 3, with a missing value."]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("x,y,class\n1,2,a\n3,b\n4,5,b\n", "Line 3 has 2 cells"),
        ("x,y,class\n1,2,a\n3,1O,b\n4,5,b\n", "Line 3, column “y”"),
        ("x,y,class\n1,2,a\n3,nan,b\n4,5,b\n", "Line 3, column “y”"),
        ('x,y,class\n"1,200",2,a\n3,1,b\n', "decimal or thousands"),
        ("x,p,q\n1,a,c\n2,a,c\n3,b,d\n", "--label"),
    ],
)
def test_a_bad_table_names_the_place(tmp_path, content, words):
    with pytest.raises(InputError, match=words):
        table(tmp_path, content)


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "work.linsep"
    path.write_text("old")

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="no space left"):
        files.save(path, Opened(document(*B)))
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("work.linsep", "old")]


def test_an_accent_is_the_same_however_it_is_composed(tmp_path):
    (path := tmp_path / "a.csv").write_text("1,2,caf\u00e9\n2,1,cafe\u0301\n3,3,tea\n", encoding="utf-8")
    assert files.load(path).document.data.classes == ("café", "tea")
