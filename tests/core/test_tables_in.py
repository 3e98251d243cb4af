import json
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from samples import THREE, B, blobs, document
from scipy.io import savemat
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import estimator_checks_generator

import linsep
from linsep import InputError
from linsep.core import edits, progress
from linsep.core.document import Document
from linsep.core.formats import cells, files
from linsep.core.formats.pasted import paste
from linsep.core.formats.table import Table
from linsep.core.notation import listed

STORED = Path(__file__).parents[1] / "stored"
ROWS = [["x", "y", "class"], [1.5, 2, 1], [2, -0.25, 1], [3, 1, 2]]
FAR_CELLS = '<table:table-cell table:number-columns-repeated="16383"/>'
EXPECTED = [[1.5, 2], [2, -0.25], [3, 1]], ["1", "1", "2"]


def read(path, **choices):
    X, y = linsep.load(path, **choices)
    return X.tolist(), y.tolist()


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("name", ["points.xls", "points.ods"])
def test_other_workbooks(name):
    assert read(STORED / name) == EXPECTED


def test_a_workbook_with_a_title_a_margin_and_notes(tmp_path):
    rows = [[], [None, "Homework 3"], [], *([None, *row] for row in ROWS)]
    assert read(workbook(tmp_path / "a.xlsx", notes=[["Nothing here"]], data=rows)) == EXPECTED
    rows[5][2] = "oops"
    with pytest.raises(InputError, match="Row 6, column “y”"):
        read(workbook(tmp_path / "a.xlsx", data=rows))


def test_several_sheets_are_never_guessed_between(tmp_path):
    path = workbook(tmp_path / "a.xlsx", train=ROWS, test=ROWS[:3])
    with pytest.raises(InputError, match=r"“train” and “test”.*--sheet"):
        read(path)
    assert read(path, sheet="Train") == EXPECTED


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.arff",
            "% é\n@relation r\n@attribute x numeric\n@attribute class {1,2}\n@attribute 'y z' real\n"
            "@data\n1.5,1,2\n2,1,-0.25\n3,2,1\n",
        ),
        ("a", "1 1:1.5 2:2\n1 1:2 2:-0.25 # a note\n\n2 2:1 1:3\n"),
        ("a.txt", "# made by hand\n# x y class\n1.5  2     1\n2    -.25  1\n# more\n3    1     2\n"),
        ("a.csv", "1;1,5;2\n1;2;-0,25\n2;3;1\n"),
    ],
)
def test_text_formats(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert read(tmp_path / name) == EXPECTED


def test_arff_keeps_accents_and_libsvm_fills_in_zeros(tmp_path):
    (tmp_path / "a.arff").write_text(
        "@relation r\n@attribute größe real\n@attribute c {sí,no}\n@data\n1,sí\n2,no\n", encoding="utf-8"
    )
    assert read(tmp_path / "a.arff") == ([[1], [2]], ["sí", "no"])
    (tmp_path / "a.svm").write_text("+1 3:2\n-1 1:1\n")
    assert read(tmp_path / "a.svm") == ([[0, 0, 2], [1, 0, 0]], ["+1", "-1"])


@pytest.mark.parametrize("ending", ["\n", " \r\n", " # a remark\n\n"])
def test_a_long_libsvm_file_reads_alike_where_it_is_full_and_where_it_leaves_out_zeros(tmp_path, ending):
    points, labels = blobs(20_000)
    points[points == 0], points[9000, 0] = 1, 0
    lines = [f"{c} 1:{x} 2:{y}".replace(" 1:0.0 ", " ") for (x, y), c in zip(points.tolist(), labels, strict=True)]
    (path := tmp_path / "a.svm").write_bytes(ending.join(lines).encode())
    assert read(path) == (points.tolist(), labels.astype(str).tolist())
    path.write_bytes(ending.join([*lines, "1 1:2 1:3"]).encode())
    with pytest.raises(InputError, match=f"Line {20_000 * ending.count(chr(10)) + 1}: “1:3”"):
        read(path)


@pytest.mark.parametrize(
    "variables",
    [
        {"X": EXPECTED[0], "y": [1, 1, 2], "scale": 3},
        {"X": np.transpose(EXPECTED[0]).astype(np.float32), "labels": np.array([[1.0], [1], [2]])},
        {"data": ROWS[1:]},
        {"X": EXPECTED[0], "y": np.array(["1", "1", "2"], dtype=object)},
    ],
)
def test_mat_files(tmp_path, variables):
    savemat(tmp_path / "a.mat", variables)
    assert read(tmp_path / "a.mat") == EXPECTED


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods", ".arff", ".mat", ".csv", ".linsep"])
@pytest.mark.parametrize("content", [b"", b"\x00\x01PK\xff" * 50, b"just some words\n"])
def test_a_damaged_file_gets_one_sentence(command, tmp_path, suffix, content):
    (path := tmp_path / f"a{suffix}").write_bytes(content)
    status, _, error = command("train", path)
    assert (status, error.count("\n")) == (2, 1)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("rows.csv", "1,a\n" * (cells.MOST_ROWS + 1), "5,000,001 rows"),
        ("columns.csv", ("1," * 6000 + "a\n") * 2, "columns, and the limit is 5,000"),
        ("cells.svm", "1 4000:1\n" * 7000, "cells, and the limit is 25,000,000"),
        ("classes.csv", "".join(f"{k},1,c{k}\n" for k in range(101)), "101 classes"),
        ("weights.csv", ("1.5," * 2000 + "a\n") * 2, "2,001 weights"),
        ("digits.csv", f"1,2,a\n2,3,a\n1,{'1' * 101},b\n", "Line 3"),
        ("exponent.csv", "1,2,a\n1,1e31,b\n", "between 1e-100 and 1e30"),
        ("nesting.linsep", '{"format": 1, "points": ' + "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:12],
)
def test_each_limit(tmp_path, name, content, words):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=words):
        files.load(tmp_path / name)


def test_a_file_too_large_and_a_stray_cell_far_away_are_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(files.LARGEST_FILE + 1)
    with pytest.raises(InputError, match="250 MB"):
        files.load(tmp_path / "big.csv")
    for name, part, content in (
        ("far.xlsx", "xl/worksheets/sheet1.xml", '<dimension ref="A1:XFD1048576"/>'),
        ("far.xlsx", "xl/worksheets/sheet1.xml", '<c r="XFD2"><v>1</v></c><c r="A9"><v>1</v></c></worksheet>'),
        ("far.ods", "content.xml", f"<table:table ><table:table-row>{FAR_CELLS}<table:table-cell office:value-type"),
    ):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr(part, content)
        with pytest.raises(InputError, match="16,384 columns"):
            files.load(tmp_path / name)


def test_cells_that_are_only_formatted_do_not_count_against_the_limit(tmp_path):
    book = openpyxl.load_workbook(workbook(tmp_path / "a.xlsx", data=ROWS))
    book.active["ZZ1000000"].number_format = "0.00"
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == EXPECTED


def test_a_number_beside_the_table_is_neither_a_feature_nor_the_label(tmp_path):
    (tmp_path / "a.csv").write_text("1.5,2,1,,\n2,-0.25,1,,7\n3,1,2,,\n")
    assert read(tmp_path / "a.csv") == EXPECTED


def test_a_table_with_no_whole_row_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("x,y,class\n1,,a\n2,,a\n,3,b\n,4,b\n")
    with pytest.raises(InputError, match="No row has a value in each of “x”, “y” and “class”"):
        files.load(tmp_path / "a.csv")


def test_names_taken_for_labels_are_refused_from_the_first_lines_of_a_long_file(tmp_path):
    (tmp_path / "a.csv").write_text("".join(f"1,2,name{k}\n" for k in range(200_000)) + "a ragged line\n")
    with pytest.raises(InputError, match=r"Line 101, .* 101 classes"):
        files.load(tmp_path / "a.csv")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("seed", range(3))
def test_a_long_untidy_table_reads_as_the_tidy_one_and_names_its_lines(tmp_path, suffix, seed):
    (X, y), random = blobs(1700, 3), np.random.default_rng(seed)
    rows, gaps = [["A title"], [], ["x", "y", "class"]], []
    for point, label in zip(X.tolist(), y.tolist(), strict=True):
        oddity = random.integers(300) if len(rows) % cells.BLOCK else seed
        rows += [[[], ["# a remark"], ["", 7, 1]][oddity]] if oddity < 3 else []
        gaps += [len(rows)] * int(oddity == 2)
        rows.append([*point, label])
    path = tmp_path / f"long{suffix}"
    if suffix == ".csv":
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    else:
        workbook(path, points=[[cell if cell != "" else None for cell in row] for row in rows])
    opened = files.load(path)
    data = opened.document.data
    assert np.array_equal(data.points, X) and [data.classes[k] for k in data.labels] == list(map(str, y))
    assert f" {listed(gaps, 20)}, with a missing value" in " ".join(opened.notes)


def test_a_bad_cell_far_down_is_named_by_its_line_after_cells_of_several_lines(tmp_path):
    rows = '1,2,a,"two\nlines"\n3,4,b,x\n' * 600
    (tmp_path / "t.csv").write_text(f"x,y,class,note\n{rows}5,1e99,a,x\n")
    with pytest.raises(InputError, match="Line 1802, column “y”: a number's size"):
        linsep.load(tmp_path / "t.csv")


def test_arff_rows_are_told_by_their_lines(tmp_path):
    head = "@relation r\n@attribute x real\n@attribute c {'a, b',c}\n@DATA\n"
    (tmp_path / "a.arff").write_text(head + "1,'a, b'\n% a note\n?,c\n2,?\n3, c\n")
    opened = files.load(tmp_path / "a.arff")
    assert (opened.document.data.classes, opened.notes) == (
        ("a, b", "c"),
        ["Left out lines 7 and 8, with a missing value."],
    )
    for rows, words in (("1,c\n2\n", "Line 6 has 1 cell"), ("{0 1, 1 c}\n", "sparse")):
        (tmp_path / "a.arff").write_text(head + rows)
        with pytest.raises(InputError, match=words):
            files.load(tmp_path / "a.arff")


@pytest.mark.parametrize("name", ["points.ods", "points.xls", "format-1-table.linsep", "a.csv", "a.svm"])
def test_reading_can_be_cancelled(tmp_path, name):
    (tmp_path / name).write_text("1 1:2\n" if name == "a.svm" else "1,2,a\n")
    stored = Path(__file__).parents[1] / "stored" / name
    with progress.watcher.set(progress.Watcher(cancelled=True)), pytest.raises(progress.Cancelled):
        files.load(stored if stored.exists() else tmp_path / name)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("{(5, 6), (7, 8)}.", [1, 1]),
        ("5\t6\n7\t8\n", [1, 1]),
        ("x2\tx1\n6\t5\n8\t7\n", [1, 1]),
        ("5\t6\tω1\n7\t8\tnew\n", [0, 2]),
    ],
)
def test_pasting_adds_points(text, labels):
    data = paste(document(*B), text, 1).data
    assert (data.points[4:].tolist(), data.labels[4:].tolist()) == ([[5, 6], [7, 8]], labels)


def test_pasting_a_table_of_another_shape_offers_to_open_it():
    assert isinstance(paste(document(*B), "1\t2\t3\ta\n4\t5\t6\tb", 0), Table)
    assert isinstance(paste(Document.empty(), "1\t2\ta\n4\t5\tb", 0), Table)


def test_test_rows_are_never_trained_on_and_are_counted_apart():
    points, labels = [*B[0], [0, 0], [9, 9]], [*B[1], "ω2", "ω2"]
    result = linsep.train(points, labels, test_rows=[5, 6]).to_dict()
    assert (result["weights"], result["training_errors"], result["test_errors"]) == ([[15, -5, -2]], 0, 1)


def test_a_split_takes_a_seeded_share_of_each_class(command, tmp_path):
    whole = document(*blobs(60, 3))
    first, again, other = (edits.split(whole, "25%", seed).data for seed in (1, 1, 2))
    assert first.counts.tolist() == [15, 15, 15] and first.test.tolist() == again.test.tolist() != other.test.tolist()
    assert edits.split(document(*THREE), 0.99, 0).data.counts.tolist() == [1, 1, 1]
    (tmp_path / "a.csv").write_text("".join(f"{k},{'ab'[k > 5]}\n" for k in range(12)))
    assert (
        json.loads(command("train", tmp_path / "a.csv", "--test-share=1/3", "--json")[1])["runs"][0]["presentations"]
        % 8
        == 0
    )


def test_load_warns_of_rows_left_out_and_brings_a_files_settings(tmp_path):
    (tmp_path / "a.csv").write_text("x,y,class\n1,2,a\n,5,b\n3,4,c\n")
    with pytest.warns(UserWarning, match="Left out line 3"):
        assert linsep.load(tmp_path / "a.csv").columns == ["x", "y"]
    assert linsep.train(linsep.load(STORED / "format-1-by-hand.linsep")).to_dict()["test_errors"] is not None


def test_data_frames():
    frame = pd.DataFrame(
        {"a": [1, 2, 3, 2], "b": [2.0, 0, 1, 3], "kind": pd.Categorical(["p", "p", "q", "q"])}, index=[9, 8, 7, 6]
    )
    for result in (linsep.train(frame, "kind"), linsep.train(frame[["a", "b"]], frame["kind"])):
        assert result.weights.tolist() == [[15, -5, -2]]
        assert result.predict(frame[["b", "a"]]).tolist() == ["p", "p", "q", "q"]
    with pytest.raises(InputError, match="Row 2"):
        linsep.train(frame.assign(b=pd.array([2, None, 1, 3], dtype="Int64")), "kind")


ESTIMATORS = [linsep.LinsepClassifier(max_steps=300), linsep.LinsepClassifier("one-vs-one", rule="mse")]


@pytest.mark.parametrize(("estimator", "check"), [pair for e in ESTIMATORS for pair in estimator_checks_generator(e)])
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_the_estimator_passes_scikit_learns_checks(estimator, check):
    check(estimator)


def test_the_estimator_in_a_pipeline_and_where_it_is_undecided():
    pipeline = make_pipeline(StandardScaler(), linsep.LinsepClassifier(rule="mse"))
    assert cross_val_score(pipeline, *blobs(90, 3), cv=3).min() > 0.9
    model = linsep.LinsepClassifier("one-vs-rest", rule="mse").fit(*THREE)
    assert model.status([[9, 6], [0, 4]]).tolist() == ["ambiguous", "decided"]
    assert model.predict([[9, 6]]) == model.classes_[model.decision_function([[9, 6]]).argmax()]


@pytest.mark.parametrize("scheme", ["two-class", "one-vs-rest", "one-vs-one", "linear-machine"])
def test_the_estimator_reads_a_scheme_among_its_conventions(scheme):
    points, labels = blobs(20)
    model = linsep.LinsepClassifier(conventions={"scheme": scheme}).fit(points, labels)
    assert (model.classes_[(model.decision_function(points) > 0).astype(int)] == labels).all()


@pytest.mark.filterwarnings("ignore:Left out line 2")
@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("class,400,500\na,1.5,2\nb,3,4.5\nb,5,6", ["400", "500"]),
        ("Harvest\n\n2019,2020,Label\n1.5,2,a\n3,4.5,b\n5,6,b", ["2019", "2020"]),
        ("x,y,class\nNA,,a\n1.5,2,a\n3,4.5,b\n5,6,b", ["x", "y"]),
        ("label,y,class\n1.5,2,a\n3,4.5,b\n5,6,b", ["label", "y"]),
        ("x,y,class\ncm,kg,\n1.5,2,a\n3,4.5,b\n5,6,b", ["x", "y"]),
        ("x,y,kind\n[cm],[kg],-\n1.5,2,a\n3,4.5,b\n5,6,b", ["x", "y"]),
        ("| x | y | kind |\n|--:|--:|---|\n| 1.5 | 2 | a |\n| 3 | 4.5 | b |\n| 5 | 6 | b |", ["x", "y"]),
        ("x   y   kind\n------------\n1.5 2   a\n3   4.5 b\n5   6   b", ["x", "y"]),
        ("Size,,Sort\nx,y,kind\n1.5,2,a\n3,4.5,b\n5,6,b", ["x", "y"]),
        ("From the lab\nx y kind\n1.5 2 a\n3 4.5 b\n5 6 b", ["x", "y"]),
        ("% fat,y,class\n1.5,2,a\n3,4.5,b\n5,6,b", ["% fat", "y"]),
        ("# of legs,y,class\n1.5,2,a\n3,4.5,b\n5,6,b", ["# of legs", "y"]),
        ("1,5 2 a\n3 4,5 b\n5 6,0 b", ["column 1", "column 2"]),
    ],
)
def test_headers_and_first_rows_that_mislead(tmp_path, content, columns):
    (path := tmp_path / "table.csv").write_text(content)
    assert read(path) == ([[1.5, 2], [3, 4.5], [5, 6]], ["a", "b", "b"]) and linsep.load(path).columns == columns


@pytest.mark.parametrize(("first", "count"), [("2019,2020,Sorte", 8), ("9,10,c", 9), ("2020,2019,c", 9)])
def test_years_name_columns_but_an_outlier_is_a_point(tmp_path, first, count):
    (path := tmp_path / "table.csv").write_text(first + "\n1,2,a\n3,4,b" * 4)
    assert len(read(path)[0]) == count


def test_a_first_point_may_be_the_only_target(tmp_path):
    (path := tmp_path / "table.csv").write_text("1,2,target\n3,4,clutter\n5,6,noise")
    assert len(read(path)[0]) == 3


def test_semicolons_do_not_make_a_comma_decimal_beside_decimal_points(tmp_path):
    (path := tmp_path / "table.csv").write_text("x;y;class\n1,200;2.5;a\n900;1.5;b")
    with pytest.raises(InputError, match="decimal or thousands"):
        read(path)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("ω1: (1, 2), (3, 4)\nω2: (5, 6)", [0, 0, 1]),
        ("ω₂ = {(1, 2), (3, 4)}; ω₁ = {(5, 6)}", [1, 1, 0]),
        ("Points: (1, 2), (3, 4), (5, 6)", [1, 1, 1]),
        ("P = (1, 2), Q = (3, 4), R = (5, 6)", [1, 1, 1]),
    ],
)
def test_pasted_lists_go_to_the_classes_that_they_name(text, labels):
    data = paste(Document.empty(), text, 1).data
    assert (data.points.tolist(), data.labels.tolist()) == ([[1, 2], [3, 4], [5, 6]], labels)


def test_pasted_lists_of_unknown_classes_are_refused():
    with pytest.raises(InputError, match="“cats” is not a known class"):
        paste(Document.empty(), "cats: (1, 2)\ndogs: (3, 4)", 0)
