"""How a rule declares itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, Context
from fractions import Fraction
from typing import TYPE_CHECKING

from ..engine.solver import Solver
from ..explain.blocks import Block
from ..explain.scene import Scene

if TYPE_CHECKING:
    from ..settings import Settings


@dataclass(frozen=True)
class Method:
    label: str
    solver: type[Solver]
    explain: Callable[[Scene], list[Block]]  # the working of one step
    update: str  # the update as a formula; each line is typeset on its own
    joint_update: str = ""  # the linear machine's, if it differs
    iterative: bool = True
    optimal: bool = False  # whether the Hessian rate exists for it
    rated: bool = True
    further: bool = False  # offered under "More rules"

    @property
    def single(self) -> bool:
        return self.solver.single


@dataclass(frozen=True)
class Rule:
    label: str
    help: str
    methods: Mapping[str, Method]  # the default first
    criterion: str  # what its curve shows: one of `criteria.NAMES`
    margin: Fraction = Fraction(1)
    lacks: Mapping[str, str] = field(default_factory=dict)  # why a method or rate that users may expect does not exist
    further: bool = False
    reworded: Callable[[str, Settings], str] = lambda update, settings: update  # a formula, under the conventions


def rounded_down(rate: float) -> Fraction:
    """An automatic rate, cut to three digits so that the number shown is the number used."""
    return Fraction(Context(prec=3, rounding=ROUND_DOWN).create_decimal(f"{rate:.12g}"))
