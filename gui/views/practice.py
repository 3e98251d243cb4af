"""Practice: the next step is hidden, and the user is asked for it."""

from PySide6.QtGui import QResizeEvent, QShowEvent

from ...core.errors import InputError
from ...core.explain.blocks import Block, math, text
from ...core.explain.plain import inline
from ...core.explain.scene import Scene, flat, standardising
from ...core.explain.working import scene_of
from ...core.teaching.answers import Answer
from ...core.teaching.practice import fault
from ..field import Field
from ..sheet import ScrollingSheet, Sheet
from ..store import Store
from ..widgets import button, holding, stack
from .secondary import Secondary

SEVERAL_LISTS = "a list for each g: (1, -2, 0) (0, 1/3, 1) …"
LAST_STEP = "That was the last step. Press Home to begin again."
PROBLEM_ENDED = "This problem has ended. Choose another under “This step”."


class Practice(Secondary):
    title, asks = "Practice", True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.sheet, self.field = (
            Sheet(store, gap=4),
            Field("The new weights", self._check, keeps_focus=True, tip="The weights after this step, then Enter"),
        )
        yes, no = button("Yes", "", "The weights must change"), button("No", "", "The weights stay as they are")
        skip = button("Show me", "offer", "Take the step without answering")
        yes.clicked.connect(lambda: self._judge(True))
        no.clicked.connect(lambda: self._judge(False))
        skip.clicked.connect(self._advance)
        self._choice = holding(stack(yes, no, across=True))
        self._judged = False  # whether the sample has been called wrong, rightly
        self._remark: list[Block] = []
        self._question = ScrollingSheet(self.sheet)
        body = stack(self._question, self._choice, self.field, self.field.reason, "stretch", spacing=4)
        body.setStretch(0, 1)
        self.arrange(body, skip)
        store.changed.connect(self._rewind)

    def showEvent(self, event: QShowEvent) -> None:
        self._rewind()
        super().showEvent(event)

    def _rewind(self) -> None:
        """When it is chosen, or given a document that is trained; not when it is only moved or uncovered."""
        store = self.store
        chosen, opened = self.differs("side", store.side), self.differs("document", store.history)
        if store.side == "practice" and store.at_end and (chosen or (opened and store.frame)):
            store.sought.emit(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._question.setMaximumHeight(140 if self.width() > 500 else 220)  # so that the answer stays near it

    @property
    def _scene(self) -> Scene | None:
        frame = self.store.frame
        run = frame.training.runs[self.store.problem] if frame else None
        return scene_of(frame.training, run.step(frame.step + 1)) if frame and run and frame.step < run.steps else None

    def refresh(self) -> None:
        store, scene = self.store, self._scene
        if self.differs("step", store.frame, store.problem):
            self._judged, self._remark = False, []
            self.field.abandon()
        single = bool(scene and scene.step.before.solver.single)
        judging = single and store.settings.rule != "mse" and not self._judged
        self._choice.setVisible(judging)
        self.field.setVisible(bool(scene) and not judging)
        if not scene:
            ended = text(LAST_STEP if store.at_end else PROBLEM_ENDED, tone="good")
            self.sheet.show_blocks([ended if store.frame else text("There is no run to practise on.", tone="quiet")])
            return
        blocks: list[Block] = [math("a = {}", flat(scene.before))]
        if single:
            blocks.append(scene.sample_in_words(int(scene.step.details.samples[0])))
        if scene.problem.scaling:
            blocks += [
                text("These weights are for standardised features.", tone="quiet"),
                *standardising(scene.problem),
            ]
        rate = getattr(scene.step.details, "rate", None)
        question = "Does it call for a correction?" if judging else "What is $a$ after step {}{}?"
        values = () if judging else (scene.step.after.step, text(", with $η$ = {}", rate).parts if rate else "")
        self.sheet.show_blocks([*blocks, text(question, *values, tone="strong"), *self._remark])
        self.field.show_value("", "such as 1, -2, 1/3" if len(scene.before) == 1 else SEVERAL_LISTS)

    def _judge(self, wrong: bool) -> None:
        if scene := self._scene:
            self._judged, self._remark = wrong and scene.step.updated, []
            if wrong != scene.step.updated:
                sample = int(scene.step.details.samples[0])
                test = (
                    math("g = {}", scene.scores(sample))
                    if scene.problem.joint
                    else scene.test(sample, scene.step.updated)
                )
                self._remark = [text("Not so:", tone="bad"), test]
            if not wrong and not scene.step.updated:
                self._advance()
            self.refresh()
            if self._judged:
                self.field.setFocus()

    def _check(self, entry: str) -> None:
        if scene := self._scene:
            if words := fault(scene, Answer.read([entry], scene.after.shape), self.store.style):
                raise InputError(inline(words.parts, self.store.style))
            self._advance()

    def _advance(self) -> None:
        if self.store.frame:
            self.store.sought.emit(self.store.frame.step + 1)
