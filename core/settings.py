"""Every setting, declared once. The flags, the control panel, the validation and the reference page come from here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import partial
from typing import Any

from .algebra import Term
from .data import label_text
from .errors import InputError, at, unknown
from .kinds import Kind, as_json, read_margin, read_positive, read_rows, read_switch, read_weights
from .numbers import read_whole
from .rules import RULES
from .rules.base import Method
from .schemes import SCHEMES
from .terms import read_terms

type Weights = tuple[tuple[Fraction, ...], ...]
PER_RULE = ("method", "rate", "margin")  # remembered for each rule


@dataclass(frozen=True)
class Scope:
    """Where a setting applies, as a test on settings whose scheme and method are filled in, and in words."""

    holds: Callable[[Settings], bool] = lambda settings: True
    words: str = "everything"


@dataclass(frozen=True)
class Setting:
    name: str
    default: Any
    label: str
    help: str
    kind: Kind
    section: str  # of the control panel
    scope: Scope
    matters: Callable[[Settings], bool]  # within its scope; if not, it is accepted but has no field

    def applies(self, settings: Settings) -> bool:
        return self.scope.holds(settings) and self.matters(settings)


def declare(
    default: Any,
    label: str,
    help: str,
    kind: Kind,
    section: str,
    scope: Scope | None = None,
    matters: Callable[[Settings], bool] = lambda settings: True,
) -> Any:
    return field(default=default, metadata={"declared": (label, help, kind, section, scope or Scope(), matters)})


def _is_machine(settings: Settings) -> bool:
    return settings.scheme == "linear-machine"


def _has_margin(s: Settings) -> bool:
    return not (_is_machine(s) and (s.rule == "mse" or (s.rule == "perceptron" and s.ties != "error")))


TWO_CLASS = Scope(lambda s: s.scheme == "two-class", "the two-class scheme")
RATED = Scope(lambda s: s.algorithm.rated, "methods that take steps of a chosen size")
ITERATIVE = Scope(lambda s: s.algorithm.iterative, "methods that take more than one step")
SINGLE = Scope(lambda s: s.algorithm.single, "single-sample methods")
CLASS_NAME = Kind(other=label_text, other_words="a class name")
SWITCH = Kind(other=read_switch, other_words="false, true")


@dataclass(frozen=True)
class Settings:
    scheme: str | None = declare(
        None,
        "Scheme",
        "How discriminants decide between classes. By default two-class for two classes, linear-machine for more.",
        Kind({name: scheme.label for name, scheme in SCHEMES.items()}),
        "scheme",
    )
    positive: str | None = declare(
        None,
        "Positive",
        "The class for which g > 0; by default the first. Named alone, it stands against all the others.",
        CLASS_NAME,
        "scheme",
        TWO_CLASS,
    )
    negative: str | None = declare(
        None, "Negative", "The class for which g < 0; by default the second.", CLASS_NAME, "scheme", TWO_CLASS
    )
    decision: str = declare(
        "all",
        "Winner",
        "Whether a class must win all its pairs, or only more of them than any other class.",
        Kind({"all": "wins all pairs", "votes": "has most votes"}),
        "scheme",
        Scope(lambda s: s.scheme == "one-vs-one", "the one-vs-one scheme"),
    )
    terms: str | tuple[Term, ...] = declare(
        "linear",
        "Terms",
        "The components of y(x), in the order of the weights, such as x1, x2^2, sin(x1), 1. "
        "The bias may be 1, -1 or left out.",
        Kind({"linear": "Linear", "quadratic": "Quadratic", "cubic": "Cubic"}, read_terms, "a list of terms"),
        "features",
    )
    rule: str = declare(
        "perceptron",
        "Rule",
        "The criterion that training lowers.",
        Kind({name: rule.label for name, rule in RULES.items()}),
        "training",
    )
    method: str | None = declare(
        None,
        "Method",
        "How the criterion is lowered. By default the rule's first method.",
        Kind({name: method.label for rule in RULES.values() for name, method in rule.methods.items()}),
        "training",
    )
    rate: str | Fraction = declare(
        "auto",
        "Rate η",
        "The size of a step. Auto never diverges; optimal is the Hessian rate, for batch relaxation and batch MSE.",
        Kind({"auto": "auto", "optimal": "optimal"}, read_positive, "a number above 0"),
        "training",
        RATED,
    )
    margin: Fraction | tuple[Fraction, ...] | None = declare(
        None,
        "Margin b",
        "What aᵀy should reach: by default 0 for the perceptron, otherwise 1. For MSE, also one number a row.",
        Kind(other=read_margin, other_words="a number, a list of numbers"),
        "training",
        Scope(_has_margin, "training that compares aᵀy with b, as the linear machine under MSE or with ties does not"),
    )
    start: str | Weights = declare(
        "zero",
        "Start a",
        "The first weights. Random ones are seeded, from −1 to 1, with two decimals.",
        Kind({"zero": "zero", "ones": "ones", "random": "random"}, read_weights, "weights, or one list a discriminant"),
        "training",
        ITERATIVE,
    )
    order: str | tuple[int, ...] = declare(
        "cyclic",
        "Order",
        "Which sample comes next: the next row; the first again after an update (restart); the same until it is "
        "right (repeat); a new random order each pass (shuffle); or listed rows, presented once.",
        Kind({name: name for name in ("cyclic", "restart", "repeat", "shuffle")}, read_rows, "a list of row numbers"),
        "conventions",
        SINGLE,
    )
    first_sample: int = declare(
        1,
        "First row",
        "The row that is presented first.",
        Kind(other=partial(read_whole, least=1), other_words="a row number"),
        "conventions",
        SINGLE,
        lambda s: s.order in ("cyclic", "restart", "repeat"),
    )
    finish: str = declare(
        "pass",
        "Finish",
        "After n right samples in a row, a cyclic run goes on to the end of that pass, or stops at once (streak).",
        Kind({"pass": "after a clean pass", "streak": "after n in a row"}),
        "conventions",
        Scope(lambda s: s.algorithm.single and s.rule != "mse", "the single-sample perceptron and relaxation"),
        lambda s: s.order == "cyclic",
    )
    on_boundary: str = declare(
        "error",
        "At g = 0",
        "What aᵀy = b means to the perceptron, and g = 0 to a verdict: an error, correct, or right only for the "
        "positive or the negative class.",
        Kind({"error": "an error", "correct": "correct", "positive": "positive class", "negative": "negative class"}),
        "conventions",
        Scope(lambda s: not _is_machine(s), "schemes other than the linear machine, which has ties instead"),
    )
    ties: str = declare(
        "error",
        "Ties",
        "What equal top scores mean: an error, or a win for the highest- or lowest-numbered of those classes.",
        Kind({"error": "an error", "highest": "highest wins", "lowest": "lowest wins"}),
        "conventions",
        Scope(_is_machine, "the linear machine"),
    )
    lower: str = declare(
        "strongest",
        "Lower",
        "Which rivals lose ηy at an error: the highest-scoring one, each that scores too much, or all of them.",
        Kind({"strongest": "strongest rival", "violating": "each violator", "all": "all rivals"}),
        "conventions",
        Scope(
            lambda s: _is_machine(s) and s.rule == "perceptron" and s.ties == "error",
            "the linear machine's perceptron, with ties as errors",
        ),
    )
    schedule: str = declare(
        "constant",
        "Schedule",
        "With 1/k, the k-th update uses η/k.",
        Kind({"constant": "constant η", "1/k": "η/k"}),
        "conventions",
        RATED,
    )
    tolerance: Fraction | None = declare(
        None,
        "Threshold θ",
        "Stop once a step's norm falls below this. For Ho-Kashyap, once no error exceeds it.",
        Kind(other=read_positive, other_words="a number above 0"),
        "conventions",
        Scope(
            lambda s: s.algorithm.iterative and not (s.rule == "perceptron" and s.algorithm.single),
            "methods whose steps shrink, and the batch perceptron",
        ),
    )
    max_steps: int | None = declare(
        None,
        "Step limit",
        "By default about ten million samples and at least 100 passes; for the perceptron, 200 passes once the data "
        "are known not to be separable.",
        Kind(other=partial(read_whole, least=1), other_words="a whole number"),
        "conventions",
        ITERATIVE,
    )
    seed: int = declare(
        0,
        "Seed",
        "Fixes a random start and a shuffled order.",
        Kind(other=partial(read_whole, least=0), other_words="a whole number"),
        "conventions",
        matters=lambda s: s.start == "random" or s.order == "shuffle",
    )
    pocket: bool = declare(
        False,
        "Pocket the best weights",
        "Answer with the earliest weights that made the fewest training errors.",
        SWITCH,
        "conventions",
        ITERATIVE,
    )
    standardize: bool = declare(
        False,
        "Standardise features",
        "Train on features with mean 0 and standard deviation 1. Weights, and the start, stay in the data's units.",
        SWITCH,
        "conventions",
    )

    @property
    def algorithm(self) -> Method:
        methods = RULES[self.rule].methods
        return methods[self.method or next(iter(methods))]

    @property
    def criterion(self) -> str:
        return RULES[self.rule].criterion

    @property
    def update(self) -> list[str]:
        """The lines of the update's formula, for settings that are in force."""
        usual = (_is_machine(self) and self.algorithm.joint_update) or self.algorithm.update
        return RULES[self.rule].reworded(usual, self).splitlines()

    def in_force(self, scheme: str) -> Settings:
        """These settings as a run uses them: defaults filled in, and dormant values put back to their defaults."""
        rule = RULES[self.rule]
        method, margin = self.method or next(iter(rule.methods)), rule.margin if self.margin is None else self.margin
        filled = replace(self, scheme=scheme, method=method, margin=margin)
        dormant = {name: SETTINGS[name].default for name in self.chosen() if filled.why_dormant(name)}
        if "margin" in dormant:
            dormant["margin"] = rule.margin
        return replace(filled, **dormant) if dormant else filled

    def why_dormant(self, name: str) -> str | None:
        """Why a setting's value has no effect, if it has none. The scheme must be filled in."""
        if not SETTINGS[name].scope.holds(self):
            return f"{name} applies only to {SETTINGS[name].scope.words}."
        if name == "rate" and self.rate == "optimal" and not self.algorithm.optimal:
            return "rate: optimal applies only to the batch method."
        if name == "margin" and isinstance(self.margin, tuple) and self.rule != "mse":
            return "margin: one number a row applies only to mse."
        return None

    def why_impossible(self, name: str) -> str | None:
        """Why the rule can never take this value of its method, rate or margin."""
        rule = RULES[self.rule]
        if name == "method" and self.method and self.method not in rule.methods:
            reason = rule.lacks.get(self.method, f"choose from {', '.join(rule.methods)}")
            return f"method: {self.rule} has no method {self.method}; {reason}."
        if name == "rate" and self.rate == "optimal" and not any(m.optimal for m in rule.methods.values()):
            return (
                f"rate: {self.rule} has no optimal rate; {rule.lacks.get('optimal', 'it is for relaxation and mse')}."
            )
        if name == "margin" and isinstance(b := self.margin, Fraction) and (b < 0 or (b == 0 and rule.margin)):
            return f"margin: {self.rule} needs a margin {'above' if rule.margin else 'of at least'} 0."
        return None

    def changed(self, values: Mapping[str, object]) -> Settings:
        """These settings with others read from `values`, where None stands for the default."""
        read = {name: read_setting(name, value) for name, value in values.items()}
        settings = replace(self, **read)
        for name in PER_RULE:
            if reason := settings.why_impossible(name):
                if name in read:
                    raise InputError(reason)
                settings = replace(settings, **{name: SETTINGS[name].default})  # it belonged to the earlier rule
        return settings

    def chosen(self) -> dict[str, Any]:
        """The values that differ from the defaults."""
        return {name: value for name, s in SETTINGS.items() if (value := getattr(self, name)) != s.default}

    def to_json(self) -> dict[str, Any]:
        return {name: as_json(value) for name, value in self.chosen().items()}


SETTINGS = {item.name: Setting(item.name, item.default, *item.metadata["declared"]) for item in fields(Settings)}


def read_setting(name: str, value: object) -> Any:
    if name not in SETTINGS:
        raise unknown("setting", name, SETTINGS)
    with at(name):
        return SETTINGS[name].default if value is None else SETTINGS[name].kind.read(value)
