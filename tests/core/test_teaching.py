import json
import re
from fractions import Fraction

import numpy as np
import pytest
from samples import METHODS, THREE, B, document, trained

from linsep import InputError
from linsep.core import edits, progress
from linsep.core.examples import example_path
from linsep.core.explain.plain import inline, render
from linsep.core.explain.working import scene_of
from linsep.core.formats import csv_tables, experiment, files
from linsep.core.formats.experiment import Opened
from linsep.core.notation import Style, typed_list
from linsep.core.rules import RULES
from linsep.core.teaching import comparison
from linsep.core.teaching.answers import Answer
from linsep.core.teaching.diagnosis import cause
from linsep.core.teaching.exercises import exercise
from linsep.core.teaching.lessons import LESSONS, Lesson, moved, situation_of
from linsep.core.teaching.marking import mark, mark_table
from linsep.core.teaching.practice import fault
from linsep.core.teaching.presets import Preset
from linsep.core.training import Training

PAGES = [page for path in LESSONS for page in Lesson.load(path).pages]
SCHEMES = ["two-class", "one-vs-rest", "one-vs-one", "linear-machine"]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("11/3,-4/3,-2/3", (True, True, True)),
        ("3.67,-1.33,-0.667", (True, True, True)),
        ("3.66,-1.3333,-0.6667", (True, False, False)),
        ("11,-4,-2", (True, True, False)),
        ("-11,4,2", (False, False, False)),
        ("4,-1,-1", (False, False, False)),
    ],
)
def test_marking_exercise_b(command, answer, expected):
    marked = json.loads(command("check", example_path("exercise-b"), f"--answer={answer}", "--json")[1])
    assert (marked["separates"], marked["same_boundary"], marked["equals_model"]) == expected
    assert ({"margin": 3} in marked["explained_by"]) == (answer == "11,-4,-2")


@pytest.mark.parametrize("seed", range(14))
def test_marking_names_the_convention_behind_a_variant(seed):
    changes = [
        {"method": "batch"},
        {"order": "restart"},
        {"order": "repeat"},
        {"on_boundary": "positive"},
        {"first_sample": 3},
        {"start": "ones"},
        {"rate": Fraction(1, 4)},
    ]
    base, change = edits.set_settings(exercise(seed, {"method": "single"}), {"start": "zero"}), changes[seed % 7]
    weights = Training(base.configured(change)).finish().answer.classifier.weights
    marked = mark(base, [typed_list(weights[0])])
    assert marked.equals_model or change in marked.explained_by
    for each in marked.explained_by:
        assert Training(base.configured(each)).finish().answer.classifier.weights.tolist() == weights.tolist()


def test_marking_finds_a_run_that_was_stopped_early_and_can_be_cancelled_in_that_search(monkeypatch):
    problem, watching = document(*B, method="single"), progress.Watcher()
    assert {"max_steps": 3} in mark(problem, ["0, -2, 1"]).explained_by

    def cancelled_after_the_variants(*_):
        watching.cancelled = True
        return []

    monkeypatch.setattr("linsep.core.teaching.marking.variants", cancelled_after_the_variants)
    with progress.watcher.set(watching), pytest.raises(progress.Cancelled):
        mark(problem, ["0, -2, 1"]).to_dict()


@pytest.mark.parametrize(
    ("table", "departs", "follows", "words"),
    [
        ("step\ta after\n1\t(1, 1, 2)\n2\t(1, 1, 2)\n3\t(0, -2, 1)", None, None, "All 3 rows agree"),
        ("w0 w1 w2\n0 0 0\n1 1 2\n0 −2 1\n1 −1 3", None, None, "All 4 rows agree"),
        ("(1,1,2)\n(1,1,2)\n(2,4,3)\n(1,2,0)\n(1,2,0)", 3, True, "not negated"),
        ("(1,1,2)\n(1,1,2)\n(1,-2,1)\n(9,9,9)", 3, False, "bias was forgotten"),
        ("(1,1,2)\n(0,-2,1)\n(1,0,3)\n(2,2,3)", 3, False, "No change of one setting"),
        ("(1,2,0)\n(0,-1,-1)", 1, True, "First row: 2"),
    ],
)
def test_marking_a_table(table, departs, follows, words):
    marked = mark_table(document(*B, method="single"), table)
    assert (marked.departs, marked.follows) == (departs, follows) and words in render(marked.blocks, Style())


@pytest.mark.parametrize(
    ("method", "entry", "words"),
    [
        ("single", "1.5, 1.5, 0.5", "not negated"),
        ("single", "1, -1.5, -0.5", "bias was forgotten"),
        ("single", "0, -3, -1", "rate η was left out"),
        ("single", "1, 0, 0", "left as they were"),
        ("batch", "2, 2.5, 2", "not negated"),
        ("batch", "0.5, -1.25, -1", "a mean"),
        ("batch", "0, -2.5, 7", "weight 3"),
    ],
)
def test_a_wrong_step_gets_its_likely_cause(method, entry, words):
    training = trained(*B, method=method, rate=0.5, start=[1, 0, 0])
    scene = scene_of(training, training.runs[0].step(training.next_update(0)))
    assert words in inline(cause(scene, Answer.read([entry], (1, 3))).parts, Style())


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("method", ["single", "batch"])
def test_perceptron_exercises_keep_their_promises(scheme, method):
    for seed in range(8):
        made = exercise(seed, {"scheme": scheme, "method": method})
        training, name = Training(made).finish(), "ties" if scheme == "linear-machine" else "on_boundary"
        assert all(2 <= run.head.updates <= 8 and run.stop == "separated" for run in training.runs)
        assert made.start.any() and np.abs(made.data.points).max() <= 4 and not (made.data.points % 1).any()
        assert all((training.at(step).tally.verdicts != -3).all() for step in range(training.steps + 1))
        for reading in ("highest", "lowest") if name == "ties" else ("correct", "positive", "negative"):
            assert (
                Training(made.configured({name: reading})).finish().answer.classifier.weights.tolist()
                == training.answer.classifier.weights.tolist()
            )


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize(("rule", "method"), METHODS[2:])
def test_every_rule_has_exercises_with_exact_answers(scheme, rule, method):
    answer = Training(exercise(3, {"scheme": scheme, "rule": rule, "method": method})).finish().answer
    assert answer.classifier.exact and answer.step <= 6
    assert method != "pseudoinverse" or all(weight.denominator <= 12 for weight in answer.classifier.weights.flat)


def test_the_same_seed_gives_the_same_exercise_and_its_question_gives_nothing_away(command, tmp_path):
    for name, seed in (("a", 5), ("b", 5), ("c", 6)):
        assert command("exercise", tmp_path / f"{name}.linsep", "--seed", seed, "--method=single")[0] == 0
    a, b, c = ((tmp_path / f"{name}.linsep").read_text(encoding="utf-8") for name in "abc")
    assert a == b != c and "start" in json.loads(a)["settings"]
    files.save(tmp_path / "mine.linsep", Opened(document(*B)))
    assert [command("exercise", tmp_path / name)[0] for name in ("b.linsep", "mine.linsep")] == [0, 2]
    command("export", tmp_path / "a.linsep", tmp_path / "q.md", "--question")
    sheet = (tmp_path / "q.md").read_text(encoding="utf-8")
    assert sheet.startswith("# Exercise 5") and "Start a" in sheet and "g(x)" not in sheet


def test_pins_are_saved_and_follow_the_data():
    pinned = comparison.pin(document(*B, rule="mse", margin=[1, 2, 3, 4]))
    after = experiment.read(experiment.write(Opened(edits.delete_points(pinned, [0]))).encode()).document
    assert after.pins[0].margin == (2, 3, 4)
    assert len(comparison.pin_all_rules(document(*THREE)).pins) == 10
    row = comparison.row("A", pinned.settings, pinned.data, trained(*B, rule="max-margin"))
    assert [inline(cell, Style()) for cell in row[2:]] == ["1", "1", "4", "0", "0.6708", "separated"]


def test_an_outlier_pulls_mse_but_not_the_perceptron():
    far = edits.move_points(files.load(example_path("outlier")).document, [7], np.array([[24.0, 1.0]]))
    assert Training(far).finish().answer.tally.training_errors > 0
    assert Training(type(far)(far.data, far.pins[0])).finish().answer.tally.training_errors == 0


def test_a_preset_is_shared_as_a_file(command, tmp_path):
    Preset.of("Our book", document(*B, method="single", order="restart", terms=["x1", "x2", "1"])).save(
        path := tmp_path / "p.linsep-preset"
    )
    answer = json.loads(command("train", example_path("separable-pair"), "--preset", path, "--json")[1])
    assert answer == json.loads(
        command("train", example_path("separable-pair"), "--order=restart", "--terms=x1,x2,1", "--json")[1]
    )
    path.write_text('{"format": 1, "name": "x", "settings": {"oder": "repeat"}}')
    with pytest.raises(InputError, match="did you mean “order”"):
        Preset.load(path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.title)
def test_a_page_states_only_numbers_from_its_scene_and_its_task_can_be_done(page):
    after = page.situation if page.ask else situation_of(moved(page.opened, page.show_me))
    assert page.ask or (not page.is_done(page.situation) and page.is_done(after))
    assert not page.ask or page.is_answered(inline(page.answer, Style()))
    stated = [page.words(page.text), page.words(page.task), page.words(page.then, after)]
    assert not any("?" in inline(words.parts, Style()) for words in stated)
    data, written = page.opened.document.data, " ".join([page.text, page.task, page.then])
    places = [*data.points.tolist(), [float(value) for value in page.opened.view.probe or ()]]
    for pair in re.findall(r"\((-?\d+), (-?\d+)\)", written):
        assert list(map(float, pair)) in places
    rest = re.sub(r"\(-?\d+, -?\d+\)|\{\w+\}", "", written)
    allowed = {0, 1}
    allowed |= {float(n) for n in re.findall(r"row (\d+)", rest) if int(n) <= len(data)}
    allowed |= {float(n) for n in re.findall(r"\d+\.?\d*", json.dumps(page.show_me))}
    assert {float(number) for number in re.findall(r"[0-9]+(?:\.[0-9]+)?", rest)} <= allowed


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("title = ", "not valid TOML"),
        ("title = 'x'", "at least one"),
        ("[[page]]\ntitel = 'x'", "Page 1.*“title”"),
        ("[[page]]\ntitle = 'x'", "lacks its experiment"),
        ("[[page]]\ntitle=''\nexperiment=''\ntext=''\ntask=''\ndone={errors=[]}", "range of errors needs two"),
    ],
)
def test_a_bad_lesson_gets_a_sentence(tmp_path, content, words):
    (tmp_path / "a.lesson").write_text(content)
    with pytest.raises(InputError, match=words):
        Lesson.load(tmp_path / "a.lesson")


def test_an_answer_from_a_computer_is_right_to_its_rounding():
    rows = np.array([[1, 1, 2], [1, 2, 0], [-1, -3, -1], [-1, -2, -3]])
    model, pasted = document(*B, rule="mse"), str((np.linalg.pinv(rows) @ np.ones(4)).tolist())
    assert mark(model, [pasted]).equals_model
    assert not mark(model, ["3.6666666661, -4/3, -2/3"]).equals_model
    assert Answer.read(["2.5 -1.11022302e-16"], (1, 2)).equals(np.array([[Fraction(5, 2), Fraction(0)]]))


@pytest.mark.parametrize(
    "pasted",
    [
        "[3.6666667461395264, -1.3333333730697632, -0.6666666865348816]",
        "[[ 3.66666667]\n [-1.33333333]\n [-0.66666667]]",
        "array([ 3.66666667, -1.33333333, -0.66666667])",
        "[1]  3.6666667 -1.3333333 -0.6666667",
        "[np.float64(3.6666666666666647), np.float64(-1.333333333333333), np.float64(-0.6666666666666665)]",
    ],
)
def test_an_answer_as_programs_print_it(pasted):
    assert mark(document(*B, rule="mse"), [pasted]).equals_model
    assert not mark(document(*B, rule="mse"), [pasted.replace("3.66", "3.76")]).equals_model


def test_swapped_sides_are_not_called_another_boundary():
    marked = mark(document(*B, rule="mse"), ["-11, 4, 2"])
    assert not marked.same_boundary and "sides swapped" in render(marked.verdict, Style())


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(("rule", "method"), METHODS)
def test_an_exported_table_of_steps_is_marked_right(rule, method, standardize):
    limit = {"max_steps": 6} if RULES[rule].methods[method].iterative else {}
    model = document(*B, rule=rule, method=method, standardize=standardize, **limit)
    table = "".join(csv_tables.steps(Training(model).finish(), 6))
    assert mark_table(model, table).departs is None


def scene_at(step, **settings):
    training = trained(*B, max_steps=step, **settings)
    return scene_of(training, training.runs[0].step(step))


def verdict_on(scene, entry):
    words = fault(scene, Answer.read([entry], (1, 3)), Style())
    return words and inline(words.parts, Style())


@pytest.mark.parametrize("step", range(1, 13))
def test_practice_accepts_a_step_worked_from_the_numbers_shown(step):
    scene = scene_at(step, rule="mse", method="single")
    a, (rate,) = (np.array(Style().as_shown(values), float) for values in (scene.before[0], [scene.rate]))
    y = scene.y((step - 1) % 4).astype(float)
    after = a + rate * (1 - a @ y) * y
    assert verdict_on(scene, " ".join(f"{weight:.4f}" for weight in after)) is None
    assert verdict_on(scene, " ".join(f"{weight:.4f}" for weight in after + (0, 0.001, 0)))


@pytest.mark.parametrize(
    ("step", "settings", "entry", "words"),
    [
        (1, {"method": "single"}, "-1, 1, 2", "The bias moved the wrong way."),
        (3, {"rule": "mse", "method": "single", "rate": 0.1}, "0.161, 0.213, 0.191", "was not negated"),
        (1, {"rule": "mse", "method": "batch", "rate": 0.01}, "0.0, 0.0, 0.0", "Give more"),
    ],
)
def test_practice_names_only_slips_that_fit(step, settings, entry, words):
    assert words in verdict_on(scene_at(step, **settings), entry)


def test_a_pinned_machine_is_named_by_its_conventions():
    pinned = document(*THREE, lower="all")
    assert "lower all" in comparison.title(pinned.settings, pinned.data)


def test_the_margin_of_pairs_is_the_same_under_votes():
    margins = {
        comparison.margin(trained(*THREE, scheme="one-vs-one", rule="max-margin", decision=decision).answer.tally)
        for decision in ("all", "votes")
    }
    assert len(margins) == 1 and None not in margins


@pytest.mark.parametrize(
    "values", [{"rule": "mse", "margin": "1,2,1,2"}, {"method": "single", "first_sample": 5}, {"terms": "1,1/x1,x2"}]
)
def test_an_exercise_has_points_that_suit_its_settings(values):
    assert Training(exercise(7, values)).finish().steps


def test_settings_that_no_exercise_suits_are_refused_with_a_reason():
    with pytest.raises(InputError, match="7 numbers"):
        exercise(7, {"rule": "mse", "margin": [1] * 7})
