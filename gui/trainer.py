"""Keeps a document's training and separability current, in the background."""

from collections.abc import Generator
from functools import partial
from time import perf_counter, thread_time

from PySide6.QtCore import QObject, QTimer, Signal

from ..core.document import Document
from ..core.errors import InputError
from ..core.separability import Evidence
from ..core.training import Frame, Training, pose
from .jobs import ASIDE, MAIN, Background, Job, Latest, in_one_piece

# How long an edit, and one move of a drag, wait for their run before showing a provisional one.
EDIT_SECONDS, FRAME_SECONDS = 0.012, 0.004
LARGE = 500_000  # products, beyond which even one pass over the points may outlast a frame
FEW_PRODUCTS, FEW_WEIGHTS = 20_000, 10  # within both, no slice outlasts a frame
FAR_IN, MANY_RUNS = 500, 8  # beyond both, so may replaying each run from its checkpoint
MOST_SET_UP = 30  # runs; more are set up in the background, however small
MANY_TERMS = 15
SHOWN_A_SECOND = 8_000_000  # products, of a run under way
WATCHING = 0.25  # the share of its time that the window may spend on such a run
REST_SECONDS = 0.06  # after which a drag counts as having paused


class Trainer(QObject):
    progressed = Signal()

    def __init__(self, parent: QObject, aside: bool = False) -> None:
        """A run that is shown `aside`, next to the user's own, waits its turn and is not examined for separability."""
        super().__init__(parent)
        self.training: Training | None = None
        self.refusal = ""  # why there is no training
        self.large = False  # if so, even setting up the run and counting its errors are done in the background
        self._examines, self._lane = not aside, ASIDE if aside else MAIN
        self._setting_up, self._frames = Background[Training | str](self, self._lane), Latest[Frame](self, self._lane)
        self._setting_up.ready.connect(self._begin)
        self._frames.ready.connect(self.progressed)
        self._job: Job | None = None
        self._share, self._reached, self._last_news = 1.0, 0, (0.0, 0.0)
        self._question: Document | None = None
        self._evidence = Background[list[Evidence] | None](self)
        self._evidence.ready.connect(self._take_evidence)
        self._has_examined = False  # until then, a slice may have scipy to load
        self._poll = QTimer(self, interval=40)
        self._poll.timeout.connect(self._check)
        self._rest = QTimer(self, interval=round(1000 * REST_SECONDS), singleShot=True)
        self._rest.timeout.connect(self._go_on)

    @property
    def evidence(self) -> list[Evidence] | None:
        """For each problem, once it is known."""
        return self._evidence.result

    @property
    def running(self) -> bool:
        return self._job is not None or self._rest.isActive() or self.setting_up

    @property
    def setting_up(self) -> bool:
        return self._setting_up.busy

    @property
    def counting(self) -> bool:
        """Whether the frame that was asked for is still to come."""
        return self._frames.busy

    @property
    def slow_to_explain(self) -> bool:
        """Exact matrices of many terms can take seconds."""
        training = self.training
        return self.large or bool(training and len(training.document.terms) > MANY_TERMS)

    @property
    def busy(self) -> bool:
        return self.running or self.counting or self._evidence.busy

    def follow(self, document: Document, in_passing: bool = False, share: float = 1) -> None:
        """A document that a drag shows `in_passing` gets one frame's time, and more only if the hand rests.

        Trainers that follow the same edit each wait for only their `share` of it.
        """
        self._drop_run()
        deadline = perf_counter() + share * (FRAME_SECONDS if in_passing else EDIT_SECONDS)
        self.large, self._share = document.work > share * LARGE, share
        if self.large or _runs(document) > MOST_SET_UP:
            self.refusal = "Setting up the run …"
            self._setting_up.request(in_one_piece(partial(_set_up, document)), REST_SECONDS * in_passing)
        else:
            self._take(_set_up(document))
        examined, last = self._examines and (self.training or self.setting_up), self._question
        question = document.for_separability() if examined else None
        if not (question and last and question.data is last.data and question.settings == last.settings):
            self._ask(question)
        if not in_passing:
            self.resume(max(deadline - perf_counter(), 0))
        elif self.training:
            self._train_for_a_frame(self.training, deadline, deadline + share * 4 * FRAME_SECONDS)

    def _train_for_a_frame(self, training: Training, deadline: float, last_deadline: float) -> None:
        """For longer if there is no step yet, as the boundary would flicker back to the start."""
        small = training.document.work <= FEW_PRODUCTS and training.runs[0].problem.start.size <= FEW_WEIGHTS
        job = None if small and self._has_examined else Job(training.slices(), self._lane)  # a thread costs 4 ms more
        for _ in iter(partial(job.wait, 0.0005), True) if job else training.slices():
            if perf_counter() > (deadline if training.steps else last_deadline):
                break
        if job:
            job.cancel()
        if not training.finished:
            self._rest.start()

    def shown_at(self, step: int | None) -> Frame | None:
        """The same frame for as long as the step is the same. If that takes long, an earlier one until then."""
        if not self.training:
            return None
        frame = self.training.shown_at(self._reached if step is None and self._job else step)
        far_in = step is not None and step > FAR_IN and len(self.training.runs) > MANY_RUNS
        return self._frames.of((frame.step, frame.ended), partial(_counted, frame), self.large or far_in)

    def pause(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None
        self._poll.stop()
        self._rest.stop()

    def resume(self, seconds: float = 0) -> None:
        if not self.training or self.training.finished or self._job:
            return
        if not (job := Job(self.training.slices(), self._lane)).wait(seconds):
            self._job = job
            self._note_progress()
            self._poll.start()

    def close(self) -> None:
        self._drop_run()
        self._ask(None)

    def _drop_run(self) -> None:
        self.pause()
        self._setting_up.request(None)
        self._frames.forget()
        self.training, self.refusal = None, ""

    def _take(self, training: Training | str) -> None:
        self.training, self.refusal = (None, training) if isinstance(training, str) else (training, "")

    def _begin(self) -> None:
        self._take(self._setting_up.result or "")
        self._go_on()

    def _ask(self, question: Document | None) -> None:
        self._question = question
        self._evidence.request(_examination(question) if question else None, delay=0.12)

    def _take_evidence(self) -> None:
        self._has_examined |= self.evidence is not None
        self.progressed.emit()

    def _go_on(self) -> None:
        self.resume()
        self.progressed.emit()

    def _check(self) -> None:
        job, self._job = self._job, None  # so that a job that failed is reported only once
        if job and not job.wait(0):
            self._job = job
            if not self._news_is_due:
                return
        else:
            self._poll.stop()
        self._note_progress()
        self.progressed.emit()

    def _note_progress(self) -> None:
        self._reached, self._last_news = self.training.steps if self.training else 0, (perf_counter(), thread_time())

    @property
    def _news_is_due(self) -> bool:
        """The more it costs to count and show a step, the fewer are shown, or watching would outlast training."""
        counting = self.training.document.work / self._share / SHOWN_A_SECOND if self.training else 0
        showing = (thread_time() - self._last_news[1]) / WATCHING
        return perf_counter() - self._last_news[0] > min(max(counting, showing), 1)


def _runs(document: Document) -> int:
    return len(document.scheme.contests) if document.work else 0


def _set_up(document: Document) -> Training | str:
    """Or why it cannot be."""
    try:
        return Training(document)
    except InputError as error:
        return str(error)


def _counted(frame: Frame) -> Frame:
    _ = frame.tally.training_errors, frame.tally.training_size
    return frame


def _examination(document: Document) -> Generator[object, None, list[Evidence] | None]:
    try:
        problems = pose(document)
    except InputError:  # training says why
        return None
    for evidence in (problem.evidence for problem in problems):
        yield evidence.separable and (evidence.margin, evidence.update_bound)  # worked out here, not in the window
    return [problem.evidence for problem in problems]
