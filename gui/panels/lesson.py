"""A lesson's page: it sets the scene, says one thing, and sees when its task is done."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QWidget

from ...core.errors import InputError, at
from ...core.explain.blocks import Block, Name, Text, text
from ...core.teaching.facts import Situation
from ...core.teaching.lessons import Lesson, Page, moved
from ..field import Field
from ..panel import Panel
from ..sheet import ScrollingSheet, Sheet
from ..tasks import BLINK, in_background, in_its_own_turn
from ..views.overlays import OVERLAYS
from ..widgets import button, label, stack, with_role

if TYPE_CHECKING:
    from ..window import Window


def prepare(window: QWidget, lesson: Lesson, number: int, then: Callable[[], object]) -> None:
    """A page's scene is trained before it is shown, which a home-made lesson may make long."""

    def work() -> None:
        with at(f"Page {number + 1}"):
            lesson.pages[number].words(lesson.pages[number].text)
            _ = lesson.pages[number].situation

    failure = "The lesson cannot go on."
    in_background(window, "Setting the scene", work, lambda _: in_its_own_turn(window, then), failure, BLINK)


class LessonPanel(Panel):
    can_lag = True

    def __init__(self, window: Window, lesson: Lesson) -> None:
        super().__init__(window.store)
        with_role(self, "card")
        self._window, self.lesson, self.number = window, lesson, 0
        self.finished: Text | None = None  # what is said once the task is done
        self.heading, self.sheet, self.field = (
            label(role="heading"),
            Sheet(self.store, gap=8),
            Field("Answer", self._answer, tip="Your answer, then Enter"),
        )
        self.back, self.next = button("Back", "", "The page before"), button("Next", "", "Leave this page")
        self.help = button("Show me", "offer", "Have the task done for you")
        self.back.clicked.connect(lambda: self.turn_to(self.number - 1))
        self.help.clicked.connect(lambda: self.store.attempt(self._show_me))
        self.next.clicked.connect(self._go_on)
        foot = stack(
            self.field,
            self.field.reason,
            stack(self.back, "stretch", self.help, self.next, across=True),
            margins=(0, 0, 8, 0),
        )
        self.setLayout(stack(self.heading, ScrollingSheet(self.sheet), foot, margins=(12, 10, 2, 8)))

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.number]

    def turn_to(self, number: int) -> None:
        prepare(self._window, self.lesson, number, partial(self.show_page, number))

    def show_page(self, number: int) -> None:
        page, window = self.lesson.pages[number], self._window
        if not window.lesson:  # a file was opened while the scene was being set
            return
        self.store.choose(
            overlays=frozenset(OVERLAYS.keys() & set(map(str, page.show))), tool="add", quizzed=bool(page.ask)
        )
        window.files.put(
            replace(page.opened, view=replace(page.opened.view, side=page.view or "probe")), None, self.lesson.title
        )
        self.number, self.finished = number, None
        wanted = {"controls": "controls" in page.show, "tables": "tables" in page.show, "secondary": bool(page.view)}
        for name, shown in {**wanted, "working": "working" in page.show}.items():
            window.panels[name].setVisible(shown)
        window.tables.show_table("Compare" if page.view == "comparison" else "Steps")
        self.heading.setText(f"PAGE {number + 1} OF {len(self.lesson.pages)}")
        self.back.setEnabled(number > 0)
        self.field.setVisible(bool(page.ask))
        self.field.show_value("-")
        self.field.show_value("", "Type your answer, then Enter")
        self.refresh()

    def _situation(self) -> Situation | None:
        store = self.store
        if not store.tally:
            return None
        return Situation(store.document, store.tally, store.trainer.training, store.frame, store.probe)

    def refresh(self) -> None:
        page, situation = self.page, self._situation()
        at_rest = self.store.document is self.store.history.current and not self.store.trainer.running
        if situation and at_rest and page.is_done(situation):
            self.finished = page.words(page.then, situation)  # again and again, as its numbers may go on changing
        if not self.differs("page", page, self.finished, self.store.theme, self.store.style):
            return
        blocks: list[Block] = [Text((Name(page.title, most=80),), "strong"), page.words(page.text)]
        blocks.append(replace(page.words(page.task), tone="quiet" if self.finished else "strong"))
        if self.finished:
            blocks += [text("Done{}.", (": ", *page.answer) if page.ask else "", tone="good"), self.finished]
        self.sheet.show_blocks(blocks)
        self.help.setVisible(not self.finished and bool(page.show_me or page.ask))
        self.next.setText("Next" if self.number + 1 < len(self.lesson.pages) else "Finish")
        self.next.setDefault(self.finished is not None)
        if self.finished:
            self.sheet.scroll_to_end()

    def _answer(self, entry: str) -> None:
        if not self.page.is_answered(entry):
            raise InputError("Not quite. Try again, or press Show me.")
        self.field.show_value(entry)
        self._show_me()

    def _show_me(self) -> None:
        if self.page.ask:
            self.field.abandon()
            self.finished = self.page.words(self.page.then)
            self.store.choose(quizzed=False)
        else:
            opened = moved(self._window.files.current, self.page.show_me)
            self.store.commit(opened.document)
            self.store.choose(probe=np.array(opened.view.probe) if opened.view.probe else None)
            self.store.seek(opened.view.step)
        self.refresh()

    def _go_on(self) -> None:
        if self.number + 1 < len(self.lesson.pages):
            self.turn_to(self.number + 1)
        else:
            self._window.close()
