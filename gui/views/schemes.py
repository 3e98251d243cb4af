"""One-vs-rest, one-vs-one and the linear machine side by side, on the same functions or the same points."""

from PySide6.QtGui import QHideEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QSizePolicy

from ...core import edits
from ...core.document import Document
from ...core.errors import InputError
from ...core.schemes import SCHEMES
from ...core.training import Tally
from ..store import Store
from ..trainer import Trainer
from ..widgets import holding, label, stack
from .axes import name_axes
from .lettering import NOWHERE
from .names import Names
from .picture import Picture
from .plot import link
from .secondary import MOST_IN_A_SIDE_VIEW, Secondary
from .viewport import Viewport

COMPARED = ("one-vs-rest", "one-vs-one", "linear-machine")


class Schemes(Secondary):
    title, wide = "Compare schemes", True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.pictures = [SchemePicture(store, scheme) for scheme in COMPARED]
        link(self.pictures)
        self._headings = [_heading(picture) for picture in self.pictures]
        tiles = [stack(*parts, spacing=2) for parts in zip(self._headings, self.pictures, strict=True)]
        for tile in tiles:
            tile.setStretch(1, 1)
        self._tiles = [holding(tile) for tile in tiles]
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        self.arrange(self._grid)

    def resizeEvent(self, event: QResizeEvent) -> None:
        columns = 3 if self.width() > 1.3 * self.height() else 2
        for place, tile in enumerate(self._tiles):
            self._grid.addWidget(tile, *divmod(place, columns))
        for heading in self._headings:
            roomy = self.width() >= 210 * columns
            heading.setDirection(QBoxLayout.Direction.LeftToRight if roomy else QBoxLayout.Direction.TopToBottom)

    def refresh(self) -> None:
        store = self.store
        if self.differs("document", store.document):
            for picture in self.pictures:
                picture.follow(store.document)
        if self.differs("box", store.focus):
            for picture in self.pictures:
                picture.show_box(store.focus)
        for picture in self.pictures:
            picture.redraw()
        if store.document.is_by_hand:
            self.note("The same functions under each scheme, taken in order. Arrows point to the positive side.")
        elif store.frame:
            some = " Some of the points are drawn." * (len(store.document.data) > SchemePicture.most_points)
            self.note("Each scheme is trained by the same rule, and shown at the same step." + some)
        else:
            self.say_why_not()

    def hideEvent(self, event: QHideEvent) -> None:
        self.differs("document")
        for picture in self.pictures:
            picture.trainer.close()


class SchemePicture(Picture):
    most_points = MOST_IN_A_SIDE_VIEW

    def __init__(self, store: Store, scheme: str) -> None:
        super().__init__(store, SCHEMES[scheme].label)
        self.setMinimumSize(80, 70)
        self.scheme, self.trainer = scheme, Trainer(self, aside=True)
        self.trainer.progressed.connect(self.redraw)
        self._by_hand: Tally | None = None
        self.undecided = 0.0  # its share of the view, when last drawn
        self.share = label("", "share")
        self.share.setFixedSize(100, 14)  # so that new words need no new layout

    def follow(self, document: Document) -> None:
        self.trainer.close()
        self._by_hand = None
        try:
            document = edits.set_settings(document, {"scheme": self.scheme})
        except InputError:
            return
        if document.is_by_hand and document.by_hand:
            self._by_hand = Tally(document, document.by_hand)
        else:
            self.trainer.follow(document, in_passing=True, share=0.5 / len(COMPARED))

    @property
    def tally(self) -> Tally | None:
        store = self.store
        frame = self.trainer.shown_at(None if store.at_end else store.step) if store.frame else None
        return frame.tally if frame else self._by_hand

    @property
    def is_behind(self) -> bool:
        """Whether its run has yet to reach the step that is shown. In a drag, all is provisional."""
        store, training = self.store, self.trainer.training
        short = store.at_end or not training or training.steps < store.step
        return self.trainer.running and short and not store.dragging_points

    def draw(self, painter: QPainter, view: Viewport) -> None:
        store, theme, tally, scatter = self.store, self.store.theme, self.tally, self.scatter(view)
        regions = self.regions(tally.classifier, view) if tally else None
        self.draw_ground(painter, view, regions)
        if regions:
            regions.stroke_faint(painter, theme)
        self.draw_points(painter, view, regions)
        if not tally or not regions:
            name_axes(painter, theme, view, self.axis_names(view))
            self.share.setText("training …" * self.is_behind)
            return
        regions.stroke(painter, theme)
        if view.width >= 180:
            Names(painter, theme, store.document.data, regions).write(scatter, NOWHERE)
        if tally.document.data is store.document.data:  # it lags while points are dragged
            scatter.mark(painter, theme, tally.wrong)
        self.undecided = regions.shape.undecided_share()
        self.share.setText("training …" if self.is_behind else f"{self.undecided:.1%} undecided")
        name_axes(painter, theme, view, self.axis_names(view))


def _heading(picture: SchemePicture) -> QBoxLayout:
    name = label(picture.accessibleName().upper(), "heading")
    name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # or the tile could not become narrow
    name.setMaximumWidth(104)
    heading = stack(name, picture.share, "stretch", spacing=0)
    heading.setStretch(0, 1)
    return heading
