import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import XOR, B

import linsep
from linsep import InputError
from linsep.core.algebra import written
from linsep.core.expressions import Mistake, read_formula
from linsep.core.terms import Terms, read_terms


def value(text, *point):
    return sum(float(size) * term.values(np.array([point], float))[0] for term, size in read_formula(text).items())


@pytest.mark.parametrize(
    "text",
    [
        "10x1 - x2 - 10",
        "10x₁ − x₂ − 10 = 0",
        "g₁(x) = 10·X_1 - x2 - 10",
        "10(x1 - 1) = x2",
        "20/2 x1 + -x2 - 1e1",
        "10,0x1-x2-10",
    ],
)
def test_a_line_as_people_write_it(text):
    assert Terms.of("linear", 2).weights_of(read_formula(text)) == (-10, 10, -1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-x1^2", -9),
        ("(x1 - 1)²x₂ / 3", 16 / 3),
        ("2^3^2", 512),
        ("4/3x1", 4),
        ("exp(-x1^2)", math.exp(-9)),
        ("sqrt(x1^2 + x2^2)", 5),
        ("|x1 - x2| + ln(x1)", 1 + math.log(3)),
        ("sin(pi x1/2)^2 + x2^-1", 1.25),
        ("x1/(x2 + 2)^2", 1 / 12),
        ("2^x1 + x2^(1/2)", 10),
        ("(x1^2)^0.5 + 1/(-x1)", 3 - 1 / 3),
    ],
)
def test_formulas_mean_what_they_say_and_read_back(text, expected):
    assert value(text, 3, 4) == pytest.approx(expected)
    for on_screen in (False, True):
        assert value(written(read_formula(text), on_screen), 3, 4) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("10x1 - y", "y"),
        ("2x3", "x3"),
        ("x1 + * 2", "*"),
        ("sin x1", "x1"),
        ("1/0", "0"),
        ("x1 2", "2"),
        ("(x1 + 1", ""),
        ("__import__('os')", "_"),
    ],
)
def test_a_mistake_is_marked_where_it_stands(text, marked):
    with pytest.raises(Mistake) as caught:
        read_formula(text, 2)
    assert text[caught.value.start : caught.value.start + caught.value.length] == marked


@pytest.mark.parametrize("text", ["9^9^9", "(" * 999 + "1", "(x1+x2+x3+x4+x5+1)^20", "1e999", "x1^101", "log(-1)"])
def test_extravagant_formulas_are_refused(text):
    with pytest.raises(InputError):
        read_formula(text)


@given(
    st.lists(st.sampled_from(["x1", "x2", "0", "2", "0.5", "9", "sin", "log", "abs", "e", *"+-*/^()|= ²"]), max_size=14)
)
def test_any_text_is_a_formula_that_reads_back_or_a_sentence(pieces):
    try:
        formula = read_formula("".join(pieces))
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert read_formula(written(formula, False)) == formula


@pytest.mark.parametrize("text", ["1, x1, x2²", "1 x1 x2^2", "(1, x₁, x₂²)", '["1", "x1", "x2*x2"]'])
def test_a_list_of_terms(text):
    assert [term.name for term in read_terms(text)] == ["1", "x1", "x2^2"]


def test_any_function_can_be_a_term():
    x = np.linspace(0.2, 12, 40).round(1)
    result = linsep.train(x, np.sin(x) > 0, terms="sin(x1), log(x1), 1", method="single")
    assert result.training_errors == 0 and result.exact_weights is None
    assert result.to_dict()["terms"] == ["sin(x1)", "log(x1)", "1"]
    assert result.predict([-1, 1]).tolist() == [None, True]


def test_a_polynomial_in_brackets_stays_exact():
    result = linsep.train(*XOR, terms=["1", "(x1 - x2)^2"], rule="mse")
    assert result.exact_weights.tolist() == [[1, -2]]
    assert linsep.train(*B, terms=["1", "x1", "1/x1"], rule="mse").exact_weights.tolist() == [[2, -1, 0]]


def test_an_undefined_term_names_the_row():
    with pytest.raises(InputError, match=r"“log\(x2\)” is undefined or too large at row 2"):
        linsep.train(*B, terms=["1", "log(x2)"])


def test_too_many_weights_are_refused_with_their_count():
    with pytest.raises(InputError, match="176,851 weights"):
        linsep.train(np.eye(100)[:2], [1, 2], terms="cubic")


def test_powers_of_pi_are_numbers():
    assert float(*read_formula("pi^9").values()) == pytest.approx(np.pi**9, rel=1e-15)
