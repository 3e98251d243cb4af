"""The transport: the buttons and the scrubber of the timeline, the counts, and the outcome in words."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QProgressBar

from ...core.explain.blocks import Block, Name, Text, text
from ...core.explain.outcome import Outcome, outcome
from ...core.explain.progress import errors, progress
from ...core.training import Training
from ..jobs import Latest
from ..panel import Panel
from ..player import Player
from ..sheet import Sheet
from ..widgets import Choice, action_button, button, named, stack, with_role
from .scrubber import Scrubber

SPEEDS = {None: "Auto speed"} | {speed: f"{speed:,g} / s" for speed in (0.5, 1, 2, 4, 10, 30, 100, 1000, 10_000)}
MOST_MARKED = 300  # steps up to which the scrubber marks the updates


class Transport(Panel):
    gives_way = True

    def __init__(self, player: Player, actions: Mapping[str, QAction]) -> None:
        store = player.store
        super().__init__(store)
        with_role(self, "card")
        names = ("reset", "back", "play", "step", "next_update", "finish")
        buttons = [action_button(actions[name], "primary" if name == "play" else "transport") for name in names]
        self.scrubber, self.speed = Scrubber(store), Choice("Speed")
        self.scrubber.sought.connect(player.go_to)
        self.speed.show_choices(SPEEDS, player.speed)
        self.speed.setFixedWidth(112)
        self.speed.setToolTip("Steps a second. Auto starts slowly, and ends any run within twenty seconds.")
        self.speed.chosen.connect(player.choose_speed)
        self.counts, self.outcome = (Sheet(store, 12, gap=2, grows=False).on_card() for _ in range(2))
        self._ending = Latest[Outcome](self)
        self._ending.ready.connect(self.refresh)
        self.progress = named(QProgressBar(textVisible=False, maximum=1000), "Training")
        self.progress.setFixedWidth(90)
        self.cancel = button("Cancel", "offer", "The steps so far are kept, and the run can go on later")
        self.cancel.clicked.connect(store.toggle_training)
        controls = stack(*buttons, self.scrubber, self.speed, across=True, spacing=4)
        ending = stack(self.outcome, under_way := stack(self.progress, self.cancel, across=True), across=True)
        ending.setStretch(0, 1)
        ending.setAlignment(under_way, Qt.AlignmentFlag.AlignTop)
        self.setLayout(stack(controls, self.counts, ending, spacing=3, margins=(10, 8, 10, 2)))

    def refresh(self) -> None:
        store, trainer, frame = self.store, self.store.trainer, self.store.frame
        training = frame.training if frame else None
        self.scrubber.show_step(frame.step if frame else 0, training.steps if training else 0)
        if self.differs("size", store.magnification):
            self.counts.setFixedHeight(round(18 * store.magnification))
            self.outcome.setFixedHeight(round(40 * store.magnification))
        if self.differs("counts", frame or store.tally, training and training.steps, store.theme):
            self.counts.show_blocks(
                [progress(frame)] if frame else [text(f"By hand · {errors(store.tally)}")] if store.tally else []
            )
        unfinished = bool(training and not training.finished)
        state = (
            training,
            unfinished and training and training.steps,
            trainer.running,
            trainer.refusal,
            store.document.is_by_hand,
            store.hides_ahead,
        )
        ending = self._ending_of(training)
        if self.differs("outcome", *state, ending, store.style, store.theme):
            self.outcome.show_blocks(
                [] if store.hides_ahead else [ending.words, *ending.offers] if ending else self._status(training)
            )
            self.scrubber.marks = (
                training.updating_steps()
                if training and training.steps <= MOST_MARKED and not store.hides_ahead
                else []
            )
            self.progress.setVisible(unfinished)
            self.cancel.setVisible(unfinished)
            self.cancel.setText("Cancel" if trainer.running else "Go on")
            if training and unfinished and not store.hurried:
                # The bar repaints the window at once, which must wait until every view has refreshed.
                QTimer.singleShot(0, self, partial(self.progress.setValue, round(1000 * training.progress)))

    def _ending_of(self, training: Training | None) -> Outcome | None:
        known = self.store.trainer.evidence
        if self.differs("run", training):
            self._ending.forget()  # another run's words must never stand in
        if not training or not training.finished:
            return None
        work = partial(outcome, training.answer, lambda problem: known[problem].separable if known else None)
        return self._ending.of(known, work, self.store.trainer.large)

    def _status(self, training: Training | None) -> list[Block]:
        trainer = self.store.trainer
        if not training and self.store.document.is_by_hand:
            words = (
                "Play or step to go back to training; these weights are kept."
                if trainer.training
                else "Add points of two classes to train."
            )
            return [text(words, tone="quiet")]
        if not training:
            return [Text((Name(trainer.refusal, most=300),), "quiet")]
        words = (
            "Training: {} steps so far, of at most {}."
            if trainer.running
            else "Cancelled after {} steps, of at most {}."
        )
        return [text(words, training.steps, max(run.limit for run in training.runs), tone="quiet")] * (
            not training.finished
        )
