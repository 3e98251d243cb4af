"""The counts at a step, each by its name."""

from ..notation import counted
from ..training import Frame, Tally
from .blocks import Text
from .tables import counts


def progress(frame: Frame) -> Text:
    """Several problems' updates and samples are summed."""
    training = frame.training
    each = [counts(run, state) for run, state in zip(training.runs, frame.states, strict=True)]
    words = [
        f"Step {frame.step:,} of {training.steps:,}{'' if training.finished else ' so far'}",
        f"pass {max(one['passes'] for one in each):,}",
        f"{counted(sum(one['presentations'] for one in each), 'sample')} presented",
        counted(sum(one["updates"] for one in each), "update"),
        errors(frame.tally),
    ]
    return Text((" · ".join(words),))


def errors(tally: Tally) -> str:
    if not len(tally.document.data):
        return "no points"
    words = f"{tally.training_errors:,} of {tally.training_size:,} wrong"
    return words if tally.test_errors is None else f"{words} · {counted(tally.test_errors, 'test error')}"
