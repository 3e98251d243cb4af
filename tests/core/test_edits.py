from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from samples import METHODS, THREE, B, document

from linsep import InputError
from linsep.core import edits
from linsep.core.schemes import SCHEMES
from linsep.core.training import Training


def test_each_rule_remembers_its_method_rate_and_margin():
    first = document(*B, method="single", rate=0.1, margin=0)
    other = edits.set_settings(first, {"rule": "relaxation"})
    assert (other.in_force.method, other.in_force.rate, other.in_force.margin) == ("batch", "auto", 1)
    assert edits.set_settings(other, {"rule": "perceptron"}).settings == first.settings


def test_margins_an_order_and_test_rows_follow_their_rows():
    before = document(*B, rule="mse", method="single", margin=[1, 2, 3, 4], order=[4, 2, 1])
    before = replace(before, data=replace(before.data, test=np.array([0, 0, 1, 0], bool)))
    after = edits.add_points(edits.delete_points(before, [1]), np.array([[9.0, 9.0]]), 0)
    assert (after.settings.margin, after.settings.order) == ((1, 3, 4, 1), (3, 1))
    assert after.data.test.tolist() == [False, True, False, False]


def test_margins_by_row_follow_while_another_rule_is_chosen():
    away = edits.set_settings(document(*B, rule="mse", margin=[1, 2, 3, 4]), {"rule": "perceptron"})
    assert edits.set_settings(edits.delete_points(away, [0]), {"rule": "mse"}).settings.margin == (2, 3, 4)


def test_the_start_follows_its_terms():
    after = edits.set_settings(document(*B, start=[1, 2, 3]), {"terms": ["x2", "x1^2", "x1", "-1"]})
    assert after.start.tolist() == [[3, 0, 2, -1]]


def test_a_class_that_stays_keeps_its_start():
    before = document(*THREE, scheme="linear-machine", start=[[1, 1, 1], [2, 2, 2], [3, 3, 3]])
    assert edits.remove_class(before, 1).start[:, 0].tolist() == [1, 3]
    assert edits.set_one_start(before, 1, "1/2, 0, 0").start[:, 0].tolist() == [1, Fraction(1, 2), 3]


def test_a_class_keeps_its_colour_and_its_part():
    before = document(*THREE, scheme="two-class", positive="ω3", negative="ω2")
    after = edits.rename_class(edits.remove_class(before, 0), 1, "cats")
    assert (after.data.classes, after.data.styles, after.settings.positive) == (("ω2", "cats"), (1, 2), "cats")
    with pytest.raises(InputError, match="Another class is called"):
        edits.rename_class(after, 0, "cats")


@pytest.mark.parametrize("seed", range(25))
def test_no_sequence_of_edits_leaves_settings_that_do_not_fit(seed):
    random = np.random.default_rng(seed)
    current = document(
        *THREE, scheme="one-vs-one", method="single", start=[[1, 0, 0], [0, 1, 0], [0, 0, 1]], first_sample=5
    )
    for _ in range(40):
        rows, classes = len(current.data), len(current.data.classes)
        rule, method = METHODS[random.integers(len(METHODS))]
        choices = [
            (edits.set_settings, {"rule": rule, "method": method}),
            (edits.set_settings, {"scheme": str(random.choice(list(SCHEMES)))}),
            (edits.set_settings, {"terms": str(random.choice(["linear", "quadratic"]))}),
            (edits.add_points, random.integers(-5, 5, (1, 2)).astype(float), random.integers(classes)),
            (edits.add_class,),
            *[(edits.remove_class, random.integers(classes))] * (classes > 1),
            *[(edits.delete_points, [random.integers(rows or 1)]), (edits.relabel, [0], classes - 1)] * bool(rows),
        ]
        change, *arguments = choices[random.integers(len(choices))]
        current = change(current, *arguments)
        current.check()
        if np.count_nonzero(current.data.counts) > 1:
            assert Training(current).steps == 0
