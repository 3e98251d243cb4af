"""Any input gives a result or one sentence. `--hypothesis-profile thorough` tries 20,000 of each."""

import json
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from samples import METHODS, THREE, B, document

from linsep import InputError, Result, Separability
from linsep.core.data import Dataset
from linsep.core.document import Document
from linsep.core.examples import example_path
from linsep.core.explain import report
from linsep.core.explain.plain import inline
from linsep.core.formats import experiment, files
from linsep.core.formats.pasted import paste
from linsep.core.notation import Style, typed
from linsep.core.numbers import read_number, read_tuples
from linsep.core.schemes import SCHEMES
from linsep.core.settings import SETTINGS, Settings
from linsep.core.teaching import marking
from linsep.core.teaching.facts import FACTS
from linsep.core.teaching.lessons import MOVES, Lesson, moved
from linsep.core.teaching.presets import Preset
from linsep.core.training import Training


@contextmanager
def result_or_sentence():
    try:
        yield
    except InputError as error:
        assert "\n" not in str(error) and str(error)[-1] in ".?" and len(str(error)) < 500


def made_of(*pieces, most=14):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


NUMERIC = made_of(*"0123456789.,;/eE+-−() []\n", "1e30", "nan", "٣", "²", "_")
WORDS = ["ω1", "x1", "1/3", "mse", "", "cubic", "single", "one-vs-one", "ones", "all", "end", "1, 2", "x1^2 - 4"]
ATOMS = st.booleans() | st.integers(-3, 9) | st.floats() | st.sampled_from(WORDS)
NAMES = st.sampled_from([*SETTINGS, "mse", "box", "axes", "held", "probe", "step", "overlays", "side"])
JSON = st.recursive(
    st.none() | ATOMS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=10,
)


@given(NUMERIC | st.text(max_size=8))
def test_numbers_and_points(text):
    with result_or_sentence():
        number = read_number(text)
        assert len(typed(number)) > 100 or read_number(typed(number)) == number
    with result_or_sentence():
        assert read_tuples(text, 2).shape[1] == 2


@given(st.dictionaries(st.sampled_from(list(SETTINGS)), NUMERIC | JSON, max_size=3), st.sampled_from([B, THREE]))
def test_settings(values, data):
    with result_or_sentence():
        posed = document(*data).configured(values)
        training = Training(replace(posed, settings=replace(posed.settings, max_steps=20))).finish()
        assert np.isfinite(Result(training.answer).weights).all()


COORDINATES = st.sampled_from([0, 1, -1, 1e-9, 1e9 + 0.5])
ODD_SETTINGS = st.fixed_dictionaries(
    {"terms": st.sampled_from(["linear", "quadratic", "1", "x1, -1", "1, sin(x1)"]), "max_steps": st.just(12)},
    optional={"scheme": st.sampled_from(list(SCHEMES)), "standardize": st.just(True), "pocket": st.just(True)},
)


@given(
    st.lists(st.tuples(COORDINATES, COORDINATES, st.sampled_from("abc")), min_size=1, max_size=5),
    ODD_SETTINGS,
    st.sampled_from(METHODS),
    st.booleans(),
)
def test_degenerate_data(rows, values, method, empty_classes_take_part):
    data = Dataset.of([row[:2] for row in rows], [row[2] for row in rows], "abc")
    posed = Document(data, Settings().changed(values | {"rule": method[0], "method": method[1]}))
    if empty_classes_take_part:
        posed = replace(posed, settings=posed.settings.changed({"start": [[1] * len(posed.terms)] * 3}))
    with result_or_sentence():
        answer = Training(posed).finish().answer
        assert json.dumps([Separability(posed).to_dict(), Result(answer).to_dict(trace=True)], allow_nan=False)
        assert "nan" not in report.training(answer, True, Style()).replace("discriminan", "")


@given(st.dictionaries(st.sampled_from(experiment.KEYS[1:]), JSON, max_size=2))
def test_experiments(changes):
    with result_or_sentence():
        opened = experiment.read(json.dumps({"format": 1, "points": B[0], "labels": B[1], **changes}).encode())
        opened.document.check()
        again = experiment.read(experiment.write(opened).encode())
        assert np.array_equal(again.document.data.points, opened.document.data.points)


ROWS = made_of(
    *"012.,;\t -\"ab#?:%'\r", "\n", "\n", "1,2,a\n", "1 1:2 2:3\n", "NA", "class", "split", "test", "é", most=30
)
HEADS = {
    ".csv": "",
    ".svm": "1 1:2\n",
    ".arff": "@relation r\n@attribute x real\n@attribute y real\n@attribute c {a,b}\n@data\n",
}


@given(st.sampled_from(list(HEADS)), ROWS, st.sampled_from(["utf-8", "utf-16", "cp1252"]))
def test_tables(tmp_path_factory, suffix, text, encoding):
    (path := tmp_path_factory.getbasetemp() / f"fuzz{suffix}").write_bytes((HEADS[suffix] + text).encode(encoding))
    with result_or_sentence():
        data = files.load(path).document.data
        assert np.isfinite(data.points).all() and len(data.labels) == len(data.points) > 0


@given(ROWS | NUMERIC)
def test_the_clipboard_and_answers(text):
    with result_or_sentence():
        assert paste(document(*B), text, 0)
    with result_or_sentence():
        assert marking.mark(document(*B, max_steps=2), [text]).blocks
    with result_or_sentence():
        assert marking.mark_table(document(*B, max_steps=2), text).rows


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + "}"
    return (
        f"[{', '.join(map(toml, value))}]"
        if isinstance(value, list)
        else json.dumps(value).lower().replace("infinity", "inf")
    )


VALUES = st.recursive(
    ATOMS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=2), max_leaves=4
)
FACT = st.sampled_from([*FACTS, *SETTINGS])
TEXT = st.lists(FACT.map("{{{}}}".format) | st.sampled_from("{}$ a_"), max_size=4).map("".join)
SCENE = st.dictionaries(st.sampled_from(MOVES), VALUES, max_size=2)
PAGE = st.fixed_dictionaries(
    {"title": TEXT, "text": TEXT, "task": TEXT},
    optional={
        "scene": SCENE,
        "show_me": SCENE,
        "done": st.dictionaries(FACT, VALUES, max_size=2),
        "ask": FACT,
        "then": TEXT | VALUES,
    },
)


@given(PAGE, st.sampled_from(["exercise-b", "exercise-a", "xor"]))
def test_lessons(tmp_path_factory, page, example):
    lines = [f"{key} = {toml(value)}" for key, value in page.items()]
    path = tmp_path_factory.getbasetemp() / "fuzz.lesson"
    path.write_text("\n".join(["[[page]]", f"experiment = {json.dumps(str(example_path(example)))}", *lines]), "utf-8")
    with result_or_sentence():
        (page,) = Lesson.load(path).pages
        for words in (page.text, page.task, page.then):
            inline(page.words(words).parts, Style())
        assert page.is_done(page.situation) in (True, False)
        assert not page.ask or page.is_answered("1") in (True, False)
        moved(page.opened, page.show_me)


@given(st.dictionaries(st.sampled_from(["format", "name", "bias", "settings"]), JSON, max_size=2))
def test_presets(tmp_path_factory, changes):
    (path := tmp_path_factory.getbasetemp() / "fuzz.linsep-preset").write_text(
        json.dumps({"format": 1, "name": "a", **changes})
    )
    with result_or_sentence():
        assert "terms" in Preset.load(path).changes(document(*B))
