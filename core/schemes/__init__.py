"""The schemes, by their names in the settings."""

from .base import Contest, Scheme
from .linear_machine import LinearMachine
from .one_vs_one import OneVsOne
from .one_vs_rest import OneVsRest
from .two_class import TwoClass

__all__ = ["SCHEMES", "LinearMachine", "OneVsOne", "OneVsRest", "Scheme", "TwoClass"]

SCHEMES: dict[str, type[Scheme]] = {
    "two-class": TwoClass,
    "one-vs-rest": OneVsRest,
    "one-vs-one": OneVsOne,
    "linear-machine": LinearMachine,
}


def within(scheme: Scheme, contest: Contest) -> Scheme:
    """What decides among the sides of one of a scheme's problems."""
    return scheme if contest.joint else TwoClass(contest.sides, scheme.settings)
