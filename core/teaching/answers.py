"""Weights as a student writes them. A decimal is right to the digits that it gives; anything else must be exact."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

import numpy as np

from ..errors import InputError
from ..notation import counted
from ..numbers import Array, is_exact, read_number, split_list
from ..problem import Scaling

_GROUP = r"[\[(]([^\[\]()]*)[\])]"
_WRAPPING = re.compile(r"np\.\w{1,9}\(([^()\[\]]*)\)|^\[\d+\](?= +[-\d])", re.MULTILINE)  # numpy's and R's


@dataclass(frozen=True, eq=False)
class Answer:
    values: Array  # Fractions, one row a discriminant
    slack: Array  # at least twelve digits down for a decimal, as a computer's last ones are rounding error

    @classmethod
    def read(cls, texts: Sequence[str], shape: tuple[int, ...]) -> Answer:
        """Each text is one list of weights, or several in brackets."""
        texts = [_WRAPPING.sub(lambda match: match[1] or "", text) for text in texts]
        rows = [split_list(group) for text in texts for group in re.findall(_GROUP, text) or [text]]
        if shape[0] == 1 and {len(row) for row in rows} == {1}:  # a column
            rows = [[word for (word,) in rows]]
        if len(rows) != shape[0]:
            raise InputError(f"The answer needs {counted(shape[0], 'list')} of weights, not {len(rows)}.")
        for row in rows:
            if len(row) != shape[1]:
                raise InputError(f"A list needs {counted(shape[1], 'weight')}, not {len(row)}.")
        values = np.array([[read_number(word) for word in row] for row in rows])
        slack = np.array([[_slack(word) for word in row] for row in rows])
        rounding = np.abs(values).max() / (10**5 if _is_single_precision(values, slack) else 10**12)
        return cls(values, np.where(slack > 0, np.maximum(slack, rounding), slack))

    def standardised(self, scaling: Scaling) -> Answer:
        """Weights in the data's units, as training sees them."""
        sizes = replace(scaling, centre=np.abs(scaling.centre), bias_sign=1)
        values, slack = self.values.astype(float), self.slack.astype(float)
        return Answer(_exactly(scaling.from_data_units(values)), _exactly(sizes.from_data_units(slack)))

    def equals(self, weights: Array) -> bool:
        if weights.shape != self.values.shape or not np.isfinite(weights.astype(float)).all():
            return False
        return bool((np.abs(_exactly(weights) - self.values) <= self.slack + _noise(weights)).all())

    def may_begin_with(self, weights: Array) -> bool:
        """Whether weights with these first rows could equal it, whatever the others."""
        own, room = self.values[: len(weights)], self.slack[: len(weights)] + 2 * _noise(self._reach)
        return weights.shape == own.shape and bool((np.abs(weights.astype(float) - own) <= room).all())

    @property
    def _reach(self) -> Array:
        return np.abs(self.values.astype(float)) + self.slack.astype(float)

    def multiple_of(self, weights: Array, rows: slice = slice(None)) -> Fraction | None:
        """A positive number by which these rows of `weights` give the answer's."""
        low, high, noise = Fraction(0), None, _noise(self.values[rows].astype(weights.dtype))
        for weight, value, slack in zip(
            _exactly(weights)[rows].flat, self.values[rows].flat, self.slack[rows].flat, strict=True
        ):
            if weight:
                least, most = sorted([(value - slack - noise) / weight, (value + slack + noise) / weight])
                low, high = max(low, least), most if high is None else min(high, most)
            elif abs(value) > slack:
                return None
        if high is None:
            return Fraction(1)
        return (low + high) / 2 if high > 0 and low <= high and self.values[rows].any() else None


def _slack(word: str) -> Fraction:
    if "/" in word or not re.search(r"[.,][0-9]", word):
        return Fraction(0)
    return Fraction(10) ** int(Decimal(re.sub("[−–]", "-", word).replace(",", ".")).as_tuple().exponent) / 2


def _is_single_precision(values: Array, slack: Array) -> bool:
    """Whether a program has printed more digits than it kept."""
    floats = values.astype(float)
    return bool((floats.astype(np.float32) == floats).all() and ((slack > 0) & (slack < 1e-12)).any())


def _exactly(weights: Array) -> Array:
    return weights if is_exact(weights) else np.vectorize(Fraction, [object])(weights)


def _noise(weights: Array) -> Fraction:
    return Fraction(0 if is_exact(weights) else 1e-9 * float(np.abs(weights).max()))


def last_weights(line: str, shape: tuple[int, ...]) -> Answer | None:
    """The weights with which a row of a table ends; None for a row with none, such as the header."""
    groups = [
        group for group in re.findall(_GROUP, line) if len(split_list(group)) == shape[1] and re.search(r"\d", group)
    ]
    words = re.findall(
        r"[-+−–]?\d+(?:\.\d+)?(?:e[-+]?\d+)?(?:/\d+)?",
        re.sub(r"(?<=\d),(?=\d)", "." if re.search("[\t;]", line) else " ", line),
    )
    if len(groups) < shape[0] and (re.search(r"[A-Za-z]\[?\d", line) or len(words) < shape[0] * shape[1]):
        return None
    if len(groups) < shape[0]:
        groups = [" ".join(row) + " " for row in np.reshape(words[-shape[0] * shape[1] :], shape)]
    return Answer.read([f"({group})" for group in groups[-shape[0] :]], shape)
