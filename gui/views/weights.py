"""Weight space: each sample rules out half of it, and training looks for what is left."""

from ...core.explain.evidence import reasons
from ..store import Store
from .secondary import Following, Subject
from .weight_pair import WeightPair
from .weight_plot import MOST_LINES, WeightPlot

MOST_ENTRIES = 2_000_000


class WeightSpace(Following):
    title = "Weight space"

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.plot, self.pair = WeightPlot(store), WeightPair(self, can_be_solid=True)
        self.pair.changed.connect(self.refresh)
        self.arrange(self.plot, self.pair.button)
        store.pointed.connect(self._refresh_if_shown)

    def refresh(self) -> None:
        store, plot, subject = self.store, self.plot, Subject.of(self.store)
        size = subject.weights.size if subject else 0
        fits = subject and size > 1 and len(subject.problem) * subject.problem.rivals * size <= MOST_ENTRIES
        if self.differs("tools", subject and subject.problem, self.pair.solid, *self.pair.axes):
            plot.names = subject.weight_names(store) if subject else []
            self.pair.show(subject, plot.names)
        plot.subject, plot.solid, plot.path = subject if fits else None, self.pair.solid, self.path()
        plot.axes, course = self.pair.axes, self.course()
        plot.follow(course.weights if course else None)
        if not fits:
            self.differs("words")
        if not subject:
            self.say_why_not()
        elif not fits:
            self.note("Weight space needs two weights or more, and at most {} entries of $Y$.", MOST_ENTRIES)
        else:
            self._describe(subject)

    def _describe(self, subject: Subject) -> None:
        known, plot = self.store.trainer.evidence, self.plot
        if not self.differs("words", known, subject.problem, plot.solid, self.store.theme):
            return
        if known and known[self.store.problem].separable is False:
            why = reasons(known[self.store.problem])[0]
            self.note("The solution region is empty. {}", getattr(why, "parts", ()))
            return
        words = f"Each sample rules out one side of a {'plane' if plot.solid else 'line'}."
        if subject.weights.size > 2 and not plot.solid:
            words = "A slice through $a$, and its path."
        if not plot.solid and len(subject.problem) * subject.problem.rivals > MOST_LINES:
            words += " Some of the lines are drawn."
        hint = "Drag to orbit." if plot.solid else "Drag $a$ to move it."
        self.note(words + " The features are standardised." * bool(subject.problem.scaling), hint=hint)
