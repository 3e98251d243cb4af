from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from samples import METHODS, THREE, B, blobs, document

from linsep import InputError
from linsep.core import by_hand, edits
from linsep.core.schemes import SCHEMES
from linsep.core.teaching import comparison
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


def set_by_hand(source):
    return by_hand.taken(source, Training(source).finish().answer.classifier)


def functions(source):
    return dict(zip(source.by_hand.scheme.owners, source.discriminants, strict=True))


@pytest.mark.parametrize("scheme", [None, "two-class", "one-vs-rest", "one-vs-one", "linear-machine"])
@pytest.mark.parametrize("seed", range(5))
def test_weights_set_by_hand_stay_with_their_classes_as_points_come_and_go(scheme, seed):
    random, source = np.random.default_rng(seed), document(*blobs(5, 5), scheme=scheme)
    source = set_by_hand(edits.delete_points(source, random.choice(5, random.integers(1, 4), replace=False)))
    at_first = functions(source)
    for label in random.integers(5, size=12).tolist():
        rows = np.flatnonzero(source.data.labels == label)
        source = edits.delete_points(source, rows) if len(rows) else edits.add_points(source, np.ones((1, 2)), label)
        assert {owners: row for owners, row in functions(source).items() if any(row)} == at_first


def test_training_from_pairs_leaves_out_those_of_an_empty_class():
    before = set_by_hand(document(*THREE, scheme="one-vs-one"))
    assert by_hand.train_from_here(edits.add_class(before)).settings.start == before.discriminants


@pytest.mark.parametrize("terms", ["linear", "quadratic", "x1, x2, x2*log(x3 + 9), x3, -1"])
@pytest.mark.parametrize("columns", [["x2", "x3"], ["x3", "x1", "x2"]])
def test_weights_and_terms_follow_their_columns(terms, columns):
    source = document(*blobs(6, features=3), terms=terms)
    weights = [0 if "x1" in term.name else place + 1 for place, term in enumerate(source.terms)]
    source = comparison.pin(edits.set_settings(source, {"start": weights}))
    source = replace(source, discriminants=source.settings.start)
    after = edits.use_columns(source, columns)
    np.testing.assert_allclose(after.by_hand.scores(after.data.points), source.by_hand.scores(source.data.points))
    assert after.settings.start == after.discriminants and after.pins == (after.settings,)


def test_columns_can_be_chosen_from_more_than_can_be_trained():
    assert len(edits.use_columns(document(*blobs(2, features=2500)), ["x7", "x9"]).terms) == 3
