"""Colours, fonts, icons and markers."""

from dataclasses import asdict, dataclass
from functools import cache
from math import cos, pi, sin
from string import Template

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QGuiApplication,
    QIcon,
    QPainter,
    QPainterPath,
    QPalette,
    QPixmap,
    QPolygonF,
    QTransform,
)
from PySide6.QtSvg import QSvgRenderer

from ..core.examples import RESOURCES

# Okabe and Ito's colour-blind-safe colours, then some of Paul Tol's.
_CLASS_COLOURS = [
    "#0072b2",
    "#e08a00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#332288",
    "#999933",
    "#882255",
    "#44aa99",
    "#8c6d31",
    "#aa4499",
]
# Corners, their turn and reach, and how far in the notches between them lie. The first is a circle.
_SHAPES = [
    None,
    (3, 0, 1.3, 1),
    (4, 0.5, 1.25, 1),
    (4, 0, 1.3, 1),
    (3, 0.5, 1.3, 1),
    (5, 0, 1.45, 0.5),
    (4, 0.5, 1.55, 0.45),
    (3, 0.25, 1.3, 1),
    (4, 0, 1.6, 0.35),
    (3, 0.75, 1.3, 1),
    (6, 0, 1.45, 0.55),
    (3, 0.5, 1.7, 0.33),
]
_STEMS = (0, 180, 90, 270, 45, 225, 135, 315)  # degrees from upright, for each further dozen
STEM = 2.5  # its length, in radii


@dataclass(frozen=True, eq=False)
class Theme:
    dark: bool
    ground: str
    card: str
    line: str
    well: str
    plain: str
    quiet: str
    accent: str
    on_accent: str
    tint: str
    good: str
    good_ground: str
    bad: str
    bad_ground: str
    ambiguous: str

    @property
    def strong(self) -> str:
        return self.plain

    def colour(self, tone: str) -> str:
        """One of these by its name, or any other in hexadecimal."""
        return tone if tone[0] == "#" else getattr(self, tone)

    def of_class(self, style: int) -> QColor:
        if style < len(_CLASS_COLOURS):
            colour = QColor(_CLASS_COLOURS[style])
        else:
            colour = QColor.fromHsvF(style * 0.618034 % 1, 0.7, 0.55 + 0.1 * (style % 3))
        return mix(colour, "#ffffff", 0.35 if colour.lightness() < 95 else 0.12) if self.dark else colour

    def region(self, colour: QColor | str) -> QColor:
        return QColor(_region(self, QColor(colour).rgb()))

    def lettering(self, colour: QColor | str) -> QColor:
        """A colour strong enough to be read on its own tint."""
        return _lettering(self, QColor(colour).name())

    def palette(self) -> QPalette:
        palette, role = QPalette(QColor(self.card), QColor(self.ground)), QPalette.ColorRole
        for colour, roles in (
            (self.plain, [role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText]),
            (self.card, [role.Base, role.ToolTipBase]),
            (self.quiet, [role.PlaceholderText]),
            (self.tint, [role.Highlight]),
        ):
            for each in roles:
                palette.setColor(each, QColor(colour))
        return palette

    def style_sheet(self) -> str:
        _load_fonts()
        sheet = Template((RESOURCES / "window.qss").read_text(encoding="utf-8"))
        return sheet.substitute(asdict(self), icons=(RESOURCES / "icons").as_posix())


LIGHT = Theme(
    dark=False,
    ground="#f4f5f8",
    card="#ffffff",
    line="#dde1e8",
    well="#e9ecf1",
    plain="#1c2230",
    quiet="#555f73",
    accent="#2355d6",
    on_accent="#ffffff",
    tint="#e6ecfd",
    good="#13694a",
    good_ground="#e4f5ec",
    bad="#c2202b",
    bad_ground="#fdecec",
    ambiguous="#d9588f",
)
DARK = Theme(
    dark=True,
    ground="#14171d",
    card="#1d2129",
    line="#323946",
    well="#272c37",
    plain="#e7eaf0",
    quiet="#a6afc0",
    accent="#8aabff",
    on_accent="#10162a",
    tint="#2a3658",
    good="#6fd6a8",
    good_ground="#17332a",
    bad="#ff8a8f",
    bad_ground="#3d2226",
    ambiguous="#e57fab",
)


def system_theme() -> Theme:
    return DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT


def contrast(one: QColor | str, other: QColor | str) -> float:
    """As the Web Content Accessibility Guidelines define it; text needs 4.5."""

    def luminance(colour: QColor) -> float:
        channels = zip((0.2126, 0.7152, 0.0722), (colour.redF(), colour.greenF(), colour.blueF()), strict=True)
        return sum(share * (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4) for share, c in channels)

    darker, lighter = sorted(luminance(QColor(colour)) + 0.05 for colour in (one, other))
    return lighter / darker


def mix(ground: QColor | str, colour: QColor | str, share: float) -> QColor:
    a, b = QColor(ground), QColor(colour)
    channels = zip((a.red(), a.green(), a.blue()), (b.red(), b.green(), b.blue()), strict=True)
    return QColor(*(round(x + share * (y - x)) for x, y in channels))


@cache
def _region(theme: Theme, colour: int) -> int:
    return mix(theme.card, QColor(colour), 0.17 if theme.dark else 0.15).rgb()


@cache
def _lettering(theme: Theme, colour: str) -> QColor:
    shades = (mix(colour, theme.plain, tenths / 10) for tenths in range(4, 11))
    return next(shade for shade in shades if contrast(shade, theme.region(colour)) >= 4.5)


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


@cache
def _load_fonts() -> None:
    """TrueType outlines: Qt blends those of an OTF in linear light, which paints seven times slower."""
    for file in (RESOURCES / "fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(file))


@cache
def font(size: int = 13, bold: bool = False, italic: bool = False) -> QFont:
    _load_fonts()
    result = QFont(["Inter", "DejaVu Sans"], -1, QFont.Weight.DemiBold if bold else QFont.Weight.Normal, italic)
    result.setPixelSize(size)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


def blank(width: float, height: float, ratio: float) -> QPixmap:
    pixmap = QPixmap(round(width * ratio), round(height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@cache
def icon(name: str, colour: str = "#000000") -> QIcon:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_text(encoding="utf-8").replace("currentColor", colour)
    pixmap = blank(128, 128, 1)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing.encode()).render(painter)
    return QIcon(pixmap)


def has_stem(style: int) -> bool:
    return style >= len(_SHAPES)


@cache
def marker(style: int, radius: float) -> QPainterPath:
    """A class's shape about the origin: circle, triangle, square, diamond, and so on. Later dozens add a stem."""
    if has_stem(style):
        return QTransform.fromScale(radius / 100, radius / 100).map(_stemmed(style))
    path = QPainterPath()
    if (shape := _SHAPES[style]) is None:
        path.addEllipse(QPointF(), radius, radius)
        return path
    corners, turn, size, notch = shape
    points = []
    for half in range(0, 2 * corners, 2 if notch == 1 else 1):
        angle, reach = 2 * pi * (half / 2 + turn) / corners, radius * size * (notch if half % 2 else 1)
        points.append(QPointF(reach * sin(angle), -reach * cos(angle)))
    path.addPolygon(QPolygonF(points))
    path.closeSubpath()
    return path


@cache
def _stemmed(style: int) -> QPainterPath:
    """Unlike a cut-out, a stem shows on a thin star, and does not look hollow. Large, as a union flattens curves."""
    (dozens, first), stem = divmod(style, len(_SHAPES)), QPainterPath()
    stem.addRect(QRectF(-30, -100 * STEM, 60, 100 * STEM))
    return marker(first, 100).united(QTransform().rotate(_STEMS[(dozens - 1) % len(_STEMS)]).map(stem))


@cache
def class_icon(theme: Theme, style: int) -> QIcon:
    pixmap = blank(16, 16, 3)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        shape = marker(style, 3.8 if has_stem(style) else 5)
        painter.translate(QPointF(8, 8) - shape.boundingRect().center() * has_stem(style))
        painter.fillPath(shape, theme.of_class(style))
    return QIcon(pixmap)
