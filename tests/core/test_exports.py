import csv
import io
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from markdown_it import MarkdownIt
from samples import METHODS, THREE, B, document

import linsep
from linsep import InputError
from linsep.core import edits
from linsep.core.examples import example_path
from linsep.core.formats import experiment, files
from linsep.core.formats.experiment import Opened

STORED = Path(__file__).parents[1] / "stored"
AWKWARD = ["=1+1", "<b>&50%_", "[Ωμέγα](x) | $x$ \\input{a} 猫"]


@pytest.fixture
def export(command, tmp_path):
    def run(source, suffix, *flags):
        if not isinstance(source, Path):
            files.save(tmp_path / "in.linsep", Opened(source))
        status, _, error = command(
            "export", source if isinstance(source, Path) else tmp_path / "in.linsep", tmp_path / f"out{suffix}", *flags
        )
        assert (status, error) == (0, "")
        return tmp_path / f"out{suffix}"

    return run


def table(path):
    return list(csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def test_points_read_back_the_same(export):
    before = document([["1/3", 0.1], [-1e-7, 2], *THREE[0][2:]], ["=1+1", "'=x", "NA"] * 2)
    before = edits.toggle_test(edits.delete_points(before, [0]), [1])
    before = replace(before, data=replace(before.data, features=("@a", "label b")))
    path = export(before, ".csv")
    after = files.load(path).document.data
    assert (after.classes, after.features) == (before.data.classes, before.data.features)
    assert all(
        np.array_equal(getattr(after, name), getattr(before.data, name)) for name in ("points", "labels", "test")
    )
    assert not any(cell.startswith(("=", "@")) for row in table(path) for cell in row)
    assert table(export(document(*B), ".csv"))[:2] == [["x1", "x2", "class"], ["1", "2", "ω1"]]


def test_steps_and_predictions(export):
    source = document(B[0], ["=1+1", "=1+1", "b", "b"], method="single")
    steps = table(export(source, ".csv", "--table=steps"))
    assert steps[0] == ["problem", "step", "row", "g", "updated", "a[1]", "a[x1]", "a[x2]"]
    assert steps[3] == ["'=1+1 vs b", "3", "3", "6", "1", "0", "-2", "1"] and steps[-1][-3:] == ["12", "-5", "-2"]
    predictions = table(export(source, ".csv", "--table=predictions", "--step=3"))
    assert predictions[0] == ["row", "x1", "x2", "class", "split", "g", "status", "predicted", "wrong"]
    assert predictions[1:3] == [
        ["1", "1", "2", "'=1+1", "train", "0", "boundary", "", "1"],
        ["2", "2", "0", "'=1+1", "train", "-4", "decided", "b", "1"],
    ]


def test_the_solution_of_exercise_b_in_markdown(export):
    text = export(example_path("exercise-b"), ".md").read_text(encoding="utf-8")
    assert "| 3 | 3 | 1 | ω₂ |" in text and r"4 & 8 & 6 \\ 8 & 18 & 11 \\ 6 & 11 & 14" in text
    assert r"a = Y^{\dagger}b = (\tfrac{11}{3}, -\tfrac{4}{3}, -\tfrac{2}{3})" in text


def test_names_stay_text_in_markdown_and_a_long_run_is_elided(export):
    source = document(THREE[0], AWKWARD * 2, scheme="one-vs-one", rule="mse", method="single", max_steps=1000)
    text = export(replace(source, about="# 1. *x*"), ".md").read_text(encoding="utf-8")
    page = MarkdownIt("commonmark").enable("table").render(text)
    assert all(
        f"<td>{name.replace('&', '&amp;').replace('<', '&lt;').replace('>', '&gt;')}</td>" in page for name in AWKWARD
    )
    assert "<b>" not in page and "<a " not in page and "changes: # 1. *x*</p>" in page
    assert "The working of the other 960 steps is left out." in page and "Steps 291 to 990 are left out." in page


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_every_solution_compiles_as_latex(export, tmp_path):
    base = document(THREE[0], AWKWARD * 2)
    sources = [
        example_path("exercise-a"),
        edits.set_settings(base, {"terms": "1, sin(x1), 1/(x2^2 + 1), abs(x1)^(1/3)", "max_steps": 2}),
    ]
    for scheme in ("two-class", "linear-machine"):
        sources += [
            edits.set_settings(base, {"scheme": scheme, "rule": r, "method": m, "max_steps": 2}) for r, m in METHODS
        ]
    preamble, bodies = "", []
    for source in sources:
        preamble, _, body = export(source, ".tex").read_text(encoding="utf-8").partition("\\begin{document}")
        bodies.append(body.removesuffix("\\end{document}\n"))
    (tmp_path / "all.tex").write_text(
        f"{preamble}\\begin{{document}}{''.join(bodies)}\\end{{document}}", encoding="utf-8"
    )
    ended = subprocess.run(
        ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"], cwd=tmp_path, capture_output=True
    )
    assert ended.returncode == 0, ended.stdout[-600:]


def test_names_stay_text_in_latex(export):
    text = export(document(THREE[0], AWKWARD * 2, rule="mse"), ".tex").read_text(encoding="utf-8")
    assert r"\textless{}b\textgreater{}\&50\%\_" in text and r"\Omega \mu \varepsilon \gamma \alpha" in text
    assert r"\input" not in text and text.isascii()


@pytest.mark.parametrize("path", sorted(STORED.glob("format-1-*.linsep")), ids=lambda path: path.stem)
def test_files_of_format_1_open_whole(path):
    assert experiment.write(files.load(path)) == path.read_text(encoding="utf-8")


def test_a_kill_in_mid_save_leaves_the_old_file_whole(tmp_path):
    path = tmp_path / "work.linsep"
    files.save(path, Opened(document(*B)))
    script = f"""
import os, pathlib
from linsep.core.formats.files import write_atomically
def pieces():
    yield b"x" * 100_000
    os._exit(9)
write_atomically(pathlib.Path({str(path)!r}), pieces())
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert linsep.load(path).X.tolist() == B[0]


def test_a_read_only_folder_is_reported(tmp_path, monkeypatch):
    (folder := tmp_path / "locked").mkdir(0o555)
    if os.access(folder, os.W_OK):  # root, or Windows, may write there anyway

        def refuse(*arguments, **keywords):
            raise PermissionError(13, "Permission denied")

        monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(InputError, match=r"“a.linsep” could not be written: permission denied"):
        files.save(folder / "a.linsep", Opened(document(*B)))


def test_an_export_that_fails_midway_leaves_the_old_file(command, tmp_path):
    (old := tmp_path / "old.csv").write_text("old")
    assert command("export", example_path("exercise-a"), old, "--table=steps")[0] == 2
    assert command("export", example_path("xor"), old, "--view=unit")[0] == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_question_gives_what_chance_decided(export):
    source = document(*B, method="single", order="shuffle", start="random", max_steps=7)
    result = linsep.train(*B, method="single", order="shuffle", start="random", max_steps=7).to_dict(trace=True)
    rows = ", ".join(str(step["sample"]) for step in result["runs"][0]["trace"])
    text = export(source, ".md", "--question").read_text(encoding="utf-8")
    assert f"in the order {rows}" in text and "The start is $(0.7, 0.28, 0.02)$" in text


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"order": "restart"}, "begin again"), ({"first_sample": 3}, "with row 3"), ({"order": [2, 1]}, "list, once")],
)
def test_a_question_says_which_row_comes_next(export, settings, words):
    assert words in export(document(*B, method="single", **settings), ".md", "--question").read_text(encoding="utf-8")
