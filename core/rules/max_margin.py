"""Maximum margin: of all the weights with aᵀy ≥ b, the shortest, with or without counting the bias."""

from fractions import Fraction

from ..engine.solver import Solver, State, Step, Stop
from ..explain.max_margin import explain
from ..margins import Solution
from ..numbers import is_exact
from ..problem import Problem
from .base import Method, Rule


class Widest(Solver):
    @classmethod
    def best_for(cls, problem: Problem) -> Solver:
        return cls(problem, problem.typed)

    def solution(self) -> Solution | None:
        return self.problem.evidence.widest if self.problem.separable else None

    def step(self, state: State) -> Step:
        found, b = self.solution(), self.settings.margin
        if not found:
            stop = Stop.NOT_SEPARABLE if self.problem.separable is False else Stop.LIMIT
            return Step(state, State(self, state.a, 1, stop=stop))
        assert isinstance(b, Fraction)
        solver = type(self)(self.problem, self.exact and is_exact(found.weights))
        a = solver.encode(found.weights) * solver.number(b)
        return Step(state, State(solver, a, 1, 1, stop=Stop.SEPARATED), found)


class Shortest(Widest):
    def solution(self) -> Solution | None:
        return self.problem.evidence.shortest if self.problem.separable else None


RULE = Rule(
    "Max margin",
    "Of all the surfaces that separate the data, the one farthest from the nearest samples.",
    {
        "widest": Method("Widest", Widest, explain, "least ‖w‖ with all aᵀy ≥ b", iterative=False, rated=False),
        "shortest": Method("Shortest", Shortest, explain, "least ‖a‖ with all aᵀy ≥ b", iterative=False, rated=False),
    },
    criterion="Jₚ",
    further=True,
)
