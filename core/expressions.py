"""Reads formulas such as `10x₁ − x₂ − 10 = 0` and `exp(-x1^2)`. Nothing is ever evaluated as code."""

import math
import re
from dataclasses import replace
from fractions import Fraction

import numpy as np

from .algebra import FUNCTIONS, ONE, Call, Sum, Term
from .errors import InputError, quoted
from .numbers import LARGEST, exact, read_number

LONGEST, DEEPEST, HIGHEST_DEGREE, MOST_TERMS = 100_000, 20, 20, 2000
_PLAIN = str.maketrans("₀₁₂₃₄₅₆₇₈₉−–·×[]", "0123456789--**()")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_NAMES = "|".join(sorted([*FUNCTIONS, "ln", "pi"], key=len, reverse=True))
_TOKEN = re.compile(
    rf"(?:[0-9]+(?:[.,][0-9]+|\.)?|\.[0-9]+)(?:e[+-]?[0-9]+)?|(?:{_NAMES})|x_?[0-9]+|[a-z]+|\*\*|⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+|\S",
    re.IGNORECASE | re.ASCII,
)
_HEAD = re.compile(r"\s*g[0-9,]*\s*(\(x\))?\s*=", re.IGNORECASE)
_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}


class Mistake(InputError):
    """Bad input at a known stretch of the text."""

    def __init__(self, message: str, start: int, length: int) -> None:
        super().__init__(message)
        self.start, self.length = start, length


def read_formula(text: str, features: int | None = None) -> Sum:
    """A formula, perhaps after `g(x) =`. An equation stands for its left side minus its right."""
    if len(text) > LONGEST:
        raise InputError(f"The formula has more than {LONGEST:,} characters, which is the limit.")
    return _Parser(text, features).equation()


def read_term(text: str) -> Term:
    terms = read_formula(text)
    if terms.keys() <= {ONE}:
        if abs(terms.get(ONE, 0)) != 1:
            raise InputError(f"{quoted(text)} is a constant; the bias term is 1 or -1.")
        return Term(sign=int(terms[ONE]))
    return next(iter(terms)) if list(terms.values()) == [1] else Term(calls=(Call.of("", terms),))


class _Parser:
    """Each method reads one kind of phrase, and returns it multiplied out."""

    def __init__(self, text: str, features: int | None) -> None:
        self._text, self._features, self._depth, self._products = text, features, 0, 0
        plain = re.sub(r"\s", " ", text).translate(_PLAIN)
        head = _HEAD.match(plain)
        self._tokens = [
            (match[0].lower(), match.start()) for match in _TOKEN.finditer(plain, head.end() if head else 0)
        ]
        self._tokens.append(("", len(text)))
        self._place = 0

    def equation(self) -> Sum:
        left = self._sum()
        result = self._add(left, self._sum(), -1) if self._take("=") else left
        if self._next:
            raise self._mistake("does not belong here")
        return result

    def _sum(self) -> Sum:
        result = self._product()
        while sign := self._take("+", "-"):
            result = self._add(result, self._product(), -1 if sign == "-" else 1)
        return result

    def _product(self) -> Sum:
        result = self._signed()
        while True:
            if operator := self._take("*", "/"):
                factor = self._signed()
            elif self._next == "(" or self._next[:1].isalpha():
                factor = self._power()
            else:
                return result
            result = self._multiply(result, self._raise(factor, Fraction(-1)) if operator == "/" else factor)

    def _signed(self) -> Sum:
        sign = self._take("+", "-")
        return self._add({}, self._power(), -1 if sign == "-" else 1)

    def _power(self) -> Sum:
        self._depth += 1
        if self._depth > DEEPEST:
            raise self._mistake(f"is nested more than {DEEPEST} deep")
        base = self._atom()
        if (raised := self._next.translate(_RAISED)) != self._next:
            self._place += 1
            base = self._raise(base, self._checked(raised))
        elif self._take("^", "**"):
            exponent = self._signed()
            if exponent.keys() <= {ONE}:
                base = self._raise(base, exponent.get(ONE, Fraction(0)))
            else:
                base = self._call("exp", self._multiply(self._call("log", base), exponent))
        self._depth -= 1
        return base

    def _atom(self) -> Sum:
        token = self._next
        if token in ("(", "|"):
            self._place += 1
            inside = self._sum()
            if not self._take(")" if token == "(" else "|"):
                raise self._mistake(f"stands where {quoted(')' if token == '(' else '|')} should")
            return inside if token == "(" else self._call("abs", inside)
        if token in FUNCTIONS or token == "ln":
            self._place += 1
            if self._next != "(":
                raise self._mistake(f"stands where the bracket of {token}(…) should")
            return self._call("log" if token == "ln" else token, self._atom())
        if feature := re.fullmatch(r"x_?([0-9]{1,4})?", token):
            number, most = int(feature[1] or 1), self._features or 9999
            if not 1 <= number <= most or (not feature[1] and (self._features or 1) > 1):
                raise self._mistake(f"is not a feature; they are x1{f' to x{most}' * (most > 1)}")
            self._place += 1
            return {Term((number - 1,)): Fraction(1)}
        if token in _CONSTANTS or re.match(r"\.?[0-9]", token):
            self._place += 1
            return self._constant(exact(_CONSTANTS[token]) if token in _CONSTANTS else self._checked(token))
        if token.isalpha():
            raise self._mistake(f"is not a feature such as x1, nor one of {', '.join(FUNCTIONS)}")
        raise self._mistake("stands where a number or a term should")

    # Arithmetic on sums

    def _constant(self, value: Fraction) -> Sum:
        return {ONE: self._checked(value)} if value else {}

    def _add(self, left: Sum, right: Sum, sign: int = 1) -> Sum:
        result = dict(left)
        for term, size in right.items():
            result[term] = self._checked(result.get(term, 0) + sign * size)
            if not result[term]:
                del result[term]
        if len(result) > MOST_TERMS:
            raise self._mistake(f"makes more than {MOST_TERMS:,} terms", back=1)
        return result

    def _multiply(self, left: Sum, right: Sum) -> Sum:
        result: Sum = {}
        self._products += len(left) * len(right)
        for term, size in left.items():
            products = {term * other: size * factor for other, factor in right.items()}
            if self._products > 10 * MOST_TERMS or any(len(t.factors + t.calls) > HIGHEST_DEGREE for t in products):
                raise self._mistake(f"makes a degree above {HIGHEST_DEGREE}, or too many terms", back=1)
            result = self._add(result, products)
        return result

    def _raise(self, base: Sum, power: Fraction) -> Sum:
        if abs(power) > 100:
            raise self._mistake("is too high a power", back=1)
        if not base and power < 0:
            raise self._mistake("divides by zero", back=1)
        if power.denominator == 1 and base.keys() <= {ONE}:
            return self._constant(base.get(ONE, Fraction(0)) ** int(power))
        if power.denominator == 1 and power >= 0:
            result: Sum = {ONE: Fraction(1)}
            for _ in range(int(power)):
                result = self._multiply(result, base)
            return result
        (term, size), *others = base.items() or [(ONE, Fraction(0))]
        if not others and size == 1 and not term.factors and len(term.calls) == 1 and term.calls[0].power == 1:
            return {Term(calls=(replace(term.calls[0], power=power),)): size}
        return self._call("", base, power)

    def _call(self, function: str, argument: Sum, power: Fraction = Fraction(1)) -> Sum:
        call = Call.of(function, argument, power)
        if not argument.keys() <= {ONE}:
            return {Term(calls=(call,)): Fraction(1)}
        with np.errstate(all="ignore"):
            value = float(call.values(np.zeros((1, 1)))[0])
        if not math.isfinite(value):
            raise self._mistake("ends something that has no value", back=1)
        return self._constant(exact(value))

    def _checked(self, value: str | Fraction) -> Fraction:
        try:
            number = read_number(value)
        except InputError:
            raise self._mistake("gives a number that is too long, or beyond 1e-100 to 1e30", back=1) from None
        # Powers of π make fractions too long to be written and read back.
        return number if max(abs(number.numerator), number.denominator) <= LARGEST else exact(float(number))

    # Tokens

    @property
    def _next(self) -> str:
        return self._tokens[self._place][0]

    def _take(self, *tokens: str) -> str | None:
        if self._next not in tokens:
            return None
        self._place += 1
        return self._tokens[self._place - 1][0]

    def _mistake(self, complaint: str, back: int = 0) -> Mistake:
        token, start = self._tokens[self._place - back]
        subject = f"{quoted(self._text[start : start + len(token)])}, at character {start + 1}," if token else "The end"
        return Mistake(f"{subject} {complaint}.", start, len(token))
