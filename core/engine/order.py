"""The order in which single-sample methods present the samples."""

import numpy as np

from ..numbers import Array
from ..problem import Problem
from .sweeps import AT_END_OF_PASS, AT_ONCE, NEXT, NOT_AT_ALL, REPEAT, RESTART

_SHUFFLED_AT_ONCE = 2**15  # samples; drawing a permutation for each short pass would cost more than the pass


class Order:
    def __init__(self, problem: Problem) -> None:
        settings, n = problem.settings, len(problem)
        self._seed, self._n = settings.seed, n
        self.after_update = {"restart": RESTART, "repeat": REPEAT}.get(str(settings.order), NEXT)
        self.shuffled = settings.order == "shuffle"
        self.listed = isinstance(settings.order, tuple)
        self._latest = (-1, np.zeros(0, np.uint32))
        each = np.arange(n, dtype=np.uint32)  # compiled code need not check an unsigned index for its sign
        if self.listed:
            rows = np.array(settings.order) - 1
            self._samples = each[np.searchsorted(problem.rows, rows[np.isin(rows, problem.rows)])]
        elif self.shuffled:
            self._samples = np.tile(each, max(_SHUFFLED_AT_ONCE // n, 1))
        else:
            first = int(np.searchsorted(problem.rows, settings.first_sample - 1))
            self._samples = np.roll(each, -first) if first else each
        whole_pass = self.shuffled or (settings.order == "cyclic" and settings.finish == "pass")
        self.finish = NOT_AT_ALL if self.listed else AT_END_OF_PASS if whole_pass else AT_ONCE

    def __len__(self) -> int:
        return len(self._samples)

    def at(self, step: int) -> Array:
        """The samples, in order, for the stretch of `len(self)` steps that includes the one after `step`."""
        if not self.shuffled:
            return self._samples
        stretch, latest = step // len(self), self._latest
        if latest[0] != stretch:
            generator = np.random.default_rng([self._seed, stretch])
            latest = self._latest = stretch, generator.permuted(self._samples.reshape(-1, self._n), axis=1).ravel()
        return latest[1]
