"""Keeps a document's training and separability current, in the background."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer, Signal

from ..core.document import Document
from ..core.errors import InputError
from ..core.separability import Evidence
from ..core.training import Training, pose
from .jobs import Job

FRAME_SECONDS = 0.008  # how long an edit waits for its run before showing a provisional one


class Trainer(QObject):
    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.training: Training | None = None
        self.refusal = ""  # why there is no training
        self.evidence: list[Evidence] | None = None  # for each problem, once known
        self._job: Job | None = None
        self._examining: tuple[Job, list[Evidence]] | None = None
        self._examined: Document | None = None
        self._poll = QTimer(self, interval=40)
        self._poll.timeout.connect(self._check)
        self._rest = QTimer(self, interval=120, singleShot=True)  # so that a drag is not examined at every move
        self._rest.timeout.connect(self._examine)

    @property
    def running(self) -> bool:
        return self._job is not None

    @property
    def busy(self) -> bool:
        return self._poll.isActive() or self._rest.isActive()

    def follow(self, document: Document) -> None:
        self.pause()
        try:
            self.training, self.refusal = Training(document), ""
        except InputError as error:
            self.training, self.refusal = None, str(error)
        question = document.for_separability() if self.training else None
        if not (question and self._examined and _same_question(question, self._examined)):
            self._forget_evidence()
            self._examined = question
            if question:
                self._rest.start()
        self.resume()

    def pause(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None

    def resume(self) -> None:
        if not self.training or self.training.finished or self._job:
            return
        job = Job(self.training.slices())
        if not job.wait(FRAME_SECONDS) and (self.training.steps or not job.wait(4 * FRAME_SECONDS)):
            self._job = job
            self._poll.start()

    def close(self) -> None:
        self.pause()
        self._forget_evidence()
        self._poll.stop()

    def _forget_evidence(self) -> None:
        if self._examining:
            self._examining[0].cancel()
        self.evidence = self._examining = self._examined = None
        self._rest.stop()

    def _examine(self) -> None:
        if self._examined:
            found: list[Evidence] = []
            self._examining = Job(_examination(self._examined, found)), found
            self._poll.start()

    def _check(self) -> None:
        job, examining, news = self._job, self._examining, self.running
        self._job = self._examining = None  # so that a job that failed is reported only once
        if job and not job.wait(0):
            self._job = job
        if examining and not examining[0].wait(0):
            self._examining = examining
        elif examining:
            self.evidence, news = examining[1], True
        if not self._job and not self._examining:
            self._poll.stop()
        if news:
            self.progressed.emit()


def _examination(document: Document, found: list[Evidence]) -> Iterator[object]:
    for problem in pose(document):
        evidence = problem.evidence
        yield evidence.separable and (evidence.margin, evidence.update_bound)  # worked out here, not in the window
        found.append(evidence)


def _same_question(one: Document, other: Document) -> bool:
    return one.data is other.data and one.settings == other.settings
