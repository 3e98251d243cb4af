import gc
import json
import subprocess
import sys
import weakref
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from samples import METHODS, THREE, XOR, B, blobs

import linsep
from linsep.core.examples import example_path
from linsep.core.explain import report
from linsep.core.notation import Style
from linsep.core.numbers import read_number

EXERCISE_B = example_path("exercise-b")
ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(("text", "value"), [("0.1", "1/10"), ("0,1", "1/10"), ("1e-3", "1/1000"), (" −1 / 3", "-1/3")])
def test_numbers_as_people_type_them(text, value):
    assert read_number(text) == Fraction(value)


def test_the_command_and_the_api_agree(command):
    _, out, _ = command("train", EXERCISE_B, "--rule=perceptron", "--method", "single", "--json", "--trace")
    result = linsep.train(*B, method="single")
    assert json.loads(out) == result.to_dict(trace=True)
    assert json.loads(out)["runs"][0]["trace"][9]["weights"] == result.at(10).weights.tolist()


def test_the_trace_shows_the_working_and_the_table(command):
    _, out, _ = command("train", EXERCISE_B, "--rule=perceptron", "--method=single", "--max-steps=3", "--trace")
    assert "a = (1, 1, 2) + 1·(−1, −3, −1) = (0, −2, 1)" in out
    assert "3 3 (−1, −3, −1) (1, 1, 2) −6 update (0, −2, 1)" in " ".join(out.split())


def test_separable_prints_its_evidence(command):
    status, out, _ = command("separable", example_path("xor"))
    assert status == 0 and "Not separable" in out and "crosses" in out


def test_export_keeps_the_flags_and_never_overwrites_its_input(command, tmp_path):
    copy = tmp_path / "copy.linsep"
    assert command("export", EXERCISE_B, copy, "--margin=1,2,1,2")[0] == 0
    before = copy.read_text(encoding="utf-8")
    assert json.loads(before)["settings"] == {"rule": "mse", "margin": [1, 2, 1, 2]}
    assert command("export", copy, tmp_path / "." / copy.name, "--margin=1")[0] == 2
    assert copy.read_text(encoding="utf-8") == before


@pytest.mark.parametrize(
    ("changes", "flags", "words"),
    [
        ({"labels": ["a"] * 4}, [], "second class"),
        ({"points": [], "labels": []}, [], "no points"),
        ({"points": [[1, 2], [2], [3, 1], [2, 3]]}, [], "Row 2 has 1 value"),
        ({"points": [[1, 2], [2, 0], [3, float("nan")], [2, 3]]}, [], "Row 3: NaN"),
        ({"settings": {"metod": "single"}}, [], "did you mean “method”"),
        ({"format": 2}, [], "newer Linsep"),
        ({}, ["--start=1,2"], "need 3 weights, not 2"),
        ({}, ["--method=newton"], "Hessian is zero"),
        ({}, ["--rule=mse", "--rate=1"], "rate applies only to"),
        ({}, ["--max-step=3"], "--max-steps"),
    ],
)
def test_bad_input_gets_one_sentence(command, tmp_path, changes, flags, words):
    path = tmp_path / "bad.linsep"
    path.write_text(json.dumps({"format": 1, "points": B[0], "labels": B[1], **changes}))
    status, out, error = command("train", path, *flags)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert words in error


def test_the_api_raises_value_errors_and_leaves_its_input_alone():
    with pytest.raises(ValueError, match="4 points but 3 labels"):
        linsep.train(B[0], [1, 1, 2])
    points = np.array(B[0], float)
    result = linsep.train(points, np.array([0, 0, 1, 1]))
    points[:] = 0
    assert result.classes == ["1", "0"]
    assert result.predict(B[0]).tolist() == [0, 0, 1, 1] and result.at(3).weights.any()


def python(*words, **environment):
    return subprocess.run(
        [sys.executable, *map(str, words)], capture_output=True, encoding="utf-8", env=environment or None
    )


def test_a_hand_sized_run_loads_neither_qt_nor_numba():
    script = f"import linsep, sys; linsep.train(*{XOR!a}); print({{'PySide6', 'numba'}} & set(sys.modules))"
    assert python("-c", script).stdout == "set()\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_main_says_so():
    ended = python(ROOT / "main.py", LANG="C.UTF-8")
    assert ended.returncode == 2 and "no display" in ended.stderr and ended.stderr.count("\n") == 1


@pytest.mark.parametrize(("rule", "method"), METHODS)
def test_a_result_that_is_dropped_frees_its_samples_at_once(rule, method):
    result = linsep.train(*blobs(60, spread=0.3 if rule == "max-margin" else 3), rule=rule, method=method)
    result.to_dict()
    problem = weakref.ref(result.frame.training.runs[0].problem)
    assert problem().evidence
    gc.disable()
    try:
        del result
        assert problem() is None
    finally:
        gc.enable()


@pytest.mark.parametrize(("scheme", "errors", "words"), [("linear-machine", 2, "2 of 2"), ("two-class", 0, "0 of 0")])
def test_a_class_found_only_in_the_test_rows_is_never_counted_as_right(scheme, errors, words):
    result = linsep.train(*THREE, scheme=scheme, test_rows=[3, 6])
    assert result.test_errors == errors and f"Test errors: {words}." in report.training(result.frame, False, Style())


def test_a_frames_columns_are_matched_by_name_in_any_case():
    frame = pd.DataFrame(B[0], columns=["u", "v"])
    result = linsep.train(frame, B[1], rule="mse")
    assert result.predict(frame[["v", "u"]].rename(columns=str.upper)).tolist() == B[1]
    with pytest.raises(linsep.InputError, match="“v” would be read as “u”"):
        result.predict(frame.set_axis(["v", "w"], axis=1))


def test_a_narrow_column_and_a_series_are_read_as_typed():
    frame = pd.DataFrame(np.array(B[0]) / 10).astype({0: "float32"})
    result = linsep.train(frame, B[1], start=pd.Series([1, 0, 0]))
    assert (
        result.exact_weights.tolist() == linsep.train(np.array(B[0]) / 10, B[1], start="1,0,0").exact_weights.tolist()
    )


@pytest.mark.parametrize(
    ("points", "labels", "words"),
    [
        (pd.DataFrame(B[0], columns=["u", "u"]), B[1], "Several columns are called “u”"),
        (np.ma.masked_equal(B[0], 0), B[1], "Row 2 has a masked value"),
        (B[0], np.ma.masked_equal([1, 1, 9, 2], 9), "Row 3 has a masked value"),
        (B[0][:2], {"a", "b"}, "must be a list"),
    ],
)
def test_data_that_would_be_misread_are_refused(points, labels, words):
    with pytest.raises(linsep.InputError, match=words):
        linsep.train(points, labels)


@pytest.mark.parametrize("method", ["batch", "newton"])
def test_relaxation_claims_no_minimum_above_zero_on_separable_data(method):
    result = linsep.train([[0], [1e7], [2e7]], list("aab"), rule="relaxation", method=method, max_steps=300)
    assert result.to_dict()["runs"][0]["stop"] != "minimum"


def test_a_machines_margin_is_not_called_the_widest(command, tmp_path):
    (path := tmp_path / "three.csv").write_text("2,-2,a\n2,-3,b\n1,-2,c")  # whose bisectors have 0.5
    assert "The margin is at least 0.4472" in command("separable", path)[1]
