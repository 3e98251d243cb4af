"""The loops that visit the samples, for every rule that corrects the weights sample by sample.

This is kernel code: the same functions run interpreted on floats, interpreted on Fractions, and compiled.
So it takes room only from `scratch`, has no float literals, and uses arrays only by index.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

Num = Any  # a float or a Fraction
Grid = Any  # an array or a memoryview

KERNELS: list[Callable[..., Any]] = []
MOST_KNOWN = 21  # weights of a discriminant, up to which a sweep is built for their number
LANES = 128
BLOCK = 32  # long rows that are scored ahead


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Mark a function that compiled code may call."""
    KERNELS.append(function)
    return function


# Why a sweep returned.
PAUSED, SEPARATED, SMALL_STEP, CYCLE, OUTGROWN = range(5)
# Which sample follows an update.
NEXT, RESTART, REPEAT = range(3)
# When n right samples in a row end a run.
AT_ONCE, AT_END_OF_PASS, NOT_AT_ALL = range(3)


class Task(NamedTuple):
    """What a rule may read."""

    y: Grid  # a row for each sample, already negated where that applies
    side: Grid
    squares: Grid  # ‖y‖²
    targets: Grid  # for each sample and discriminant, if the rule has them
    margin: Num
    slack: Num  # a shortfall up to this corrects nothing
    on_boundary: int  # these three are the places of the settings' values among their choices
    ties: int
    lower: int


class Plan(NamedTuple):
    """How a sweep steps."""

    rate: Num
    factor: Num  # the gradient is −factor times the sum of the corrections
    optimal: bool  # the Hessian rate, in place of `rate`
    easing: bool  # the rate falls slowly from pass to pass
    falling: bool  # the k-th update uses rate / k
    tolerance: Num  # on the square of a step's norm; 0 for none
    reach: Grid  # the largest size of each component of y
    growth: Num  # ‖reach‖², the most that adding a sample adds to a score
    bound: Num  # on the size of a score; 0 for none
    order: Grid
    after_update: int
    finish: int


class Work(NamedTuple):
    """What the last step did."""

    rate: Grid
    total: Grid  # a batch's sum of corrections
    wrong: Grid  # the samples that it summed, if it has room for them
    partial: Grid  # zeros, in which lanes gather that sum
    ahead: Grid  # the scores of a block of long rows


class Watch(NamedTuple):
    """Brent's search for a cycle: an earlier state, moved up at doubling intervals."""

    a: Grid
    at: Grid  # its number of updates, its place, and the interval; 0 turns the watch off


class Trail(NamedTuple):
    """A record of each step, if it has room for any."""

    weights: Grid
    updated: Grid
    sample: Grid


def scratch(count: int) -> Grid:
    """A number for each discriminant. Compiled, these stay in registers."""
    return [0] * count


def at_hand(a: Grid, count: int, width: int) -> Grid:
    """Where to keep a few weights while they change. Compiled, that is in registers too."""
    return a


def is_compiled() -> bool:
    """Compiled, this is true. Asking with `isinstance` would take the compiler a second longer."""
    return False


@kernel
def copy(source: Grid, target: Grid, count: int, width: int) -> None:
    for k in range(count):
        for j in range(width):
            target[k, j] = source[k, j]


@kernel
def score(y: Grid, i: int, a: Grid, count: int, width: int, g: Grid) -> None:
    for k in range(count):
        g[k] = a[k, 0] * y[i, 0]
        for j in range(1, 2 - width % 2):
            g[k] += a[k, j] * y[i, j]
        for j in range(2 - width % 2, width, 2):  # in pairs, so that each addition waits for fewer others
            g[k] += a[k, j] * y[i, j] + a[k, j + 1] * y[i, j + 1]


@kernel
def score_in_any_order(y: Grid, i: int, a: Grid, count: int, width: int, g: Grid) -> None:
    """The compiler may add several terms at once here, so interpreted sweeps can differ in the last digit."""
    for k in range(count):
        total = 0 * a[k, 0]
        for j in range(width):
            total += a[k, j] * y[i, j]
        g[k] = total


@kernel
def score_ahead(y: Grid, first: int, rows: int, a: Grid, count: int, width: int, ahead: Grid) -> None:
    """In any order too, and four rows at a time, which then share each weight that is read."""
    last = len(y) - 1
    for row in range(0, rows, 4):
        p, q, r, s = first + row, min(first + row + 1, last), min(first + row + 2, last), min(first + row + 3, last)
        for k in range(count):
            g_p = g_q = g_r = g_s = 0 * a[k, 0]
            for j in range(width):
                g_p += a[k, j] * y[p, j]
                g_q += a[k, j] * y[q, j]
                g_r += a[k, j] * y[r, j]
                g_s += a[k, j] * y[s, j]
            ahead[k, row], ahead[k, row + 1], ahead[k, row + 2], ahead[k, row + 3] = g_p, g_q, g_r, g_s


IN_ANY_ORDER = (score_in_any_order, score_ahead)


@kernel
def add_sample(a: Grid, count: int, width: int, rate: Num, gain: Grid, y: Grid, i: int) -> None:
    for k in range(count):
        if gain[k] != 0:
            for j in range(width):
                a[k, j] += gain[k] * (rate * y[i, j])  # ηy is ready before the gain is


@kernel
def strongest_rival(g: Grid, own: int) -> int:
    """The highest-scoring other class; the lowest-numbered of equals."""
    rival = 1 if own == 0 else 0
    for k in range(rival + 1, len(g)):
        if k != own and g[k] > g[rival]:
            rival = k
    return rival


@kernel
def largest_score(plan: Plan, a: Grid, count: int, width: int) -> Num:
    """The size that none can exceed, or the first such size that is out of bounds."""
    largest = 0 * plan.factor
    for k in range(count if plan.bound > 0 else 0):
        size = abs(a[k, 0]) * plan.reach[0]
        for j in range(1, width):
            size += abs(a[k, j]) * plan.reach[j]
        if not size <= plan.bound:
            return size
        largest = max(largest, size)
    return largest


@kernel
def recurs(watch: Watch, a: Grid, place: int, updates: int) -> bool:
    """Whether the state just after an update is the watched one. If not, the watch may move up to it."""
    if watch.at[2] == 0:
        return False
    same = place == watch.at[1]
    for k in range(a.shape[0] if same else 0):
        for j in range(a.shape[1]):
            same = same and a[k, j] == watch.a[k, j]
    if not same and updates - watch.at[0] >= watch.at[2]:
        watch.at[0], watch.at[1], watch.at[2] = updates, place, 2 * watch.at[2]
        copy(a, watch.a, a.shape[0], a.shape[1])
    return same


@kernel
def record(trail: Trail, entry: int, a: Grid, updated: bool, sample: int) -> None:
    trail.updated[entry], trail.sample[entry] = updated, sample
    for k in range(a.shape[0]):
        for j in range(a.shape[1]):
            trail.weights[entry, k, j] = a[k, j]


OVER_WEIGHTS = (copy, score, add_sample, largest_score, recurs, record)  # whose loops a known width unrolls

# (task, sample, scores, gains to fill): is a correction called for?
type Gains = Callable[[Task, int, Grid, Grid], bool]
# (task, sample, scores, scores of a direction d): its share of dᵀHd
type Bend = Callable[[Task, int, Grid, Grid], Num]
type Scores = Callable[[Grid, int, Grid, int, int, Grid], None]
type Counts = tuple[int, int, int, int]  # step, updates, place, streak
type Sweep = Callable[[Task, Plan, Work, Watch, Trail, Grid, Counts, int, int], tuple[Counts, int]]


# A sweep is built for each shape of problem, so that the compiler can unroll the loops over a few weights.
# A `known_width` of 0 serves any number of them.


def single_sample(gains: Gains, scores: Scores, joint: bool, known_width: int) -> Sweep:
    """Present one sample a step, and correct the weights at once."""
    many = joint or not 0 < known_width <= 10  # weights, which are then measured only once they could be too large

    def sweep(
        task: Task, plan: Plan, work: Work, watch: Watch, trail: Trail, a: Grid, counts: Counts, until: int, most: int
    ) -> tuple[Counts, int]:
        step, updates, place, streak = counts
        count, width = len(a) if joint else 1, known_width if known_width else a.shape[1]
        n, first, why, g, gain = len(task.y), step, PAUSED, scratch(count), scratch(count)
        given, a = a, at_hand(a, count, width) if known_width else a
        copy(given, a, count, known_width)
        current_pass, left = step // n + 1, n - step % n
        size, safe = plan.bound, plan.bound / 2
        while step < until and updates < most and why == PAUSED:
            i = plan.order[place]
            scores(task.y, i, a, count, width, g)
            wrong = gains(task, i, g, gain)
            here, place = place, place + 1 if place + 1 < len(plan.order) else 0
            if wrong:
                if plan.after_update != NEXT:
                    place = 0 if plan.after_update == RESTART else here
                updates, streak, rate = updates + 1, 0, plan.rate
                if plan.easing:
                    rate = rate * 100 / (100 + current_pass)
                if plan.falling:
                    rate = rate / updates
                add_sample(a, count, width, rate, gain, task.y, i)
                work.rate[0] = rate
                for k in range(count if many and size <= safe else 0):
                    size += abs(gain[k]) * (rate * plan.growth)
                if not (many and size <= safe):
                    size = largest_score(plan, a, count, width)
                if not size <= plan.bound:
                    why = OUTGROWN
                elif plan.tolerance > 0 and rate * rate * square(gain) * task.squares[i] < plan.tolerance:
                    why = SMALL_STEP
                elif recurs(watch, a, place, updates):
                    why = CYCLE
            else:
                streak += 1
                if streak >= n and (plan.finish == AT_ONCE or (plan.finish == AT_END_OF_PASS and left == 1)):
                    why = SEPARATED
            if len(trail.updated):
                record(trail, step - first, a, wrong, i)
            step, left = step + 1, left - 1
            if left == 0:
                current_pass, left = current_pass + 1, n
        copy(a, given, count, known_width)
        return (step, updates, place, streak), why

    return sweep


def lanes_for(joint: bool, known_width: int) -> int:
    """A batch adds in lanes, so that the compiler may take several samples at once and yet keep each sum's order."""
    return LANES if known_width and not joint else 1


def batch(gains: Gains, bend: Bend, scores: Scores, joint: bool, known_width: int) -> Sweep:
    """Sum the corrections of a whole pass, all at the weights with which it began."""
    lanes = lanes_for(joint, known_width)
    held = known_width if lanes > 1 else 0  # the rows of partial sums that are kept at hand
    looks_ahead = scores is score_in_any_order
    size = BLOCK if looks_ahead else lanes

    def sweep(
        task: Task, plan: Plan, work: Work, watch: Watch, trail: Trail, a: Grid, counts: Counts, until: int, most: int
    ) -> tuple[Counts, int]:
        step, updates, _, _ = counts
        count, width = len(a) if joint else 1, known_width if known_width else a.shape[1]
        n, first, why, g, gain = len(task.y), step, PAUSED, scratch(count), scratch(count)
        total, blocks, used = work.total, -(-n // size), min(n, lanes)
        adds_zeros = lanes > 1 and is_compiled()  # without AVX-512, skipping a lane costs more
        given, a = a, at_hand(a, count, width) if known_width else a
        partial = at_hand(work.partial, held, lanes) if held else work.partial
        copy(given, a, count, known_width)
        copy(work.partial, partial, held, used)
        while step < until and updates < most and why == PAUSED:
            found, length = False, plan.factor * 0
            for k in range(count):
                for j in range(width):
                    total[k, j] = length
            for block in range(blocks):
                rows = min(size, n - block * size)
                if looks_ahead:
                    score_ahead(task.y, block * size, rows, a, count, width, work.ahead)
                for lane in range(rows):
                    i = block * size + lane
                    if looks_ahead:
                        for k in range(count):
                            g[k] = work.ahead[k, lane]
                    else:
                        scores(task.y, i, a, count, width, g)
                    wrong = gains(task, i, g, gain)
                    found |= wrong
                    if len(work.wrong):
                        work.wrong[i] = wrong
                    share = gain[0] if wrong else 0
                    for j in range(held if wrong | adds_zeros else 0):
                        partial[j, lane] += share * task.y[i, j]
                    if wrong and not held:
                        add_sample(total, count, width, 1, gain, task.y, i)
            for j in range(held):
                total[0, j] = drain(partial, j, used)
            for k in range(count):
                for j in range(width):
                    length += total[k, j] * total[k, j]
            if found:
                updates, rate = updates + 1, plan.rate
                if plan.optimal:
                    for block in range(-(-n // lanes)):
                        for lane in range(min(lanes, n - block * lanes)):
                            i = block * lanes + lane
                            scores(task.y, i, a, count, width, g)
                            scores(task.y, i, total, count, width, gain)
                            partial[0, lane] += bend(task, i, g, gain)
                    curvature = drain(partial, 0, used)
                    rate = length / (plan.factor * curvature) if curvature > 0 else 0 * length
                if plan.falling:
                    rate = rate / updates
                work.rate[0], amount = rate, rate * plan.factor
                for k in range(count):
                    for j in range(width):
                        a[k, j] += amount * total[k, j]
                if not largest_score(plan, a, count, width) <= plan.bound:
                    why = OUTGROWN
                elif amount * amount * length < plan.tolerance:
                    why = SMALL_STEP
                elif recurs(watch, a, 0, updates):
                    why = CYCLE
            else:
                why = SEPARATED
            if len(trail.updated):
                record(trail, step - first, a, found, -1)
            step += 1
        copy(a, given, count, known_width)
        return (step, updates, 0, 0), why

    return sweep


@kernel
def drain(partial: Grid, row: int, lanes: int) -> Num:
    """The sum of a row, which is left at zero."""
    zero = partial[row, 0] * 0
    while lanes > 1:  # by halves, so that no addition waits for its neighbour
        kept = (lanes + 1) // 2
        for lane in range(lanes - kept):
            partial[row, lane], partial[row, kept + lane] = partial[row, lane] + partial[row, kept + lane], zero
        lanes = kept
    total, partial[row, 0] = partial[row, 0], zero
    return total


@kernel
def square(values: Grid) -> Num:
    total = values[0] * values[0]
    for k in range(1, len(values)):
        total += values[k] * values[k]
    return total


@kernel
def no_bend(task: Task, i: int, g: Grid, along: Grid) -> Num:
    """For a criterion that is piecewise linear."""
    return 0 * g[0]
