"""A PDF that is drawn on in millimetres from the top left, and pages of cards to cut out."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Final

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from tachiai_lab.printing.lettering import REGULAR, Block, Line, height_of, printable, width_of

CARD_WIDTH: Final = 63.0
CARD_HEIGHT: Final = 88.0
MARGIN: Final = 18.0
BLACK: Final = "#000000"
GREY: Final = "#555555"
#: Cards in a row, and rows on a page.
_ACROSS: Final = 3
#: How far a cut mark starts and ends outside the cards.
_MARK: Final = (1.0, 6.0)
_CROSS: Final = 1.5

# Writing its streams as ASCII takes longer than drawing them, and makes the file larger.
rl_config.useA85 = 0

Point = tuple[float, float]


class Paper:
    def __init__(self, size: Point, title: str, lang: str) -> None:
        self.width, self.height = size
        self._file = BytesIO()
        self._canvas = Canvas(
            self._file,
            pagesize=(self.width * mm, self.height * mm),
            invariant=True,
            initialFontName=REGULAR,  # type: ignore[arg-type]  # The stubs take it for a number.
            lang=lang,
        )
        self._canvas.setTitle(title)
        self._canvas.setCreator("tachiai")
        # A viewer would otherwise shrink the page to the printer's margins, and the cards with it.
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._faces = 0

    def end_page(self) -> None:
        self._canvas.showPage()

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def _at(self, x: float, y: float) -> Point:
        return x * mm, (self.height - y) * mm

    def text(
        self, at: Point, text: str, font: str, size: float, ink: str = BLACK, centred: bool = False
    ) -> None:
        """`at` is the top of the line: its left end, or its middle."""
        x = at[0] - width_of(text, font, size) / 2 if centred else at[0]
        self.block((x, at[1]), Block([Line(printable(text), font, 0)], size), ink)

    def block(self, at: Point, block: Block, ink: str = BLACK) -> None:
        self._canvas.setFillColor(ink)
        writer, font = self._canvas.beginText(), ""
        for line in block.lines:
            if line.font != font:
                writer.setFont(font := line.font, block.size)
            writer.setTextOrigin(*self._at(at[0], at[1] + line.top + 0.78 * height_of(block.size)))
            writer.textLine(line.text)
        self._canvas.drawText(writer)

    def _pen(self, weight: float, ink: str) -> None:
        self._canvas.setLineWidth(weight * mm)
        self._canvas.setStrokeColor(ink)
        self._canvas.setFillColor(ink)

    def line(self, points: Sequence[Point], weight: float = 0.2, ink: str = BLACK) -> None:
        self._pen(weight, ink)
        path = self._canvas.beginPath()
        path.moveTo(*self._at(*points[0]))
        for point in points[1:]:
            path.lineTo(*self._at(*point))
        self._canvas.drawPath(path)

    def circle(self, centre: Point, radius: float, weight: float, ink: str = BLACK) -> None:
        self._pen(weight, ink)
        self._canvas.circle(*self._at(*centre), radius * mm)

    def frame(self, at: Point, size: Point, weight: float, ink: str = BLACK) -> None:
        self._pen(weight, ink)
        corner = self._at(at[0], at[1] + size[1])
        self._canvas.roundRect(*corner, size[0] * mm, size[1] * mm, 2 * mm)

    def face(self, draw: Callable[[], None]) -> str:
        """Keep a card that `draw` puts in the top left corner, for `deal` to copy by its name."""
        self._faces += 1
        name = f"face{self._faces}"
        self._canvas.beginForm(name)
        draw()
        self._canvas.endForm()
        return name

    def deal(self, faces: Sequence[str]) -> None:
        """Lay these cards edge to edge on pages of their own, so that one cut parts two."""
        left = (self.width - _ACROSS * CARD_WIDTH) / 2
        top = (self.height - _ACROSS * CARD_HEIGHT) / 2
        xs = [left + CARD_WIDTH * column for column in range(_ACROSS + 1)]
        ys = [top + CARD_HEIGHT * row for row in range(_ACROSS + 1)]
        places = [(x, y) for y in ys[:-1] for x in xs[:-1]]
        for first in range(0, len(faces), len(places)):
            for (x, y), name in zip(places, faces[first : first + len(places)], strict=False):
                self._canvas.saveState()
                self._canvas.translate(x * mm, -y * mm)
                self._canvas.doForm(name)
                self._canvas.restoreState()
            self._cut_marks(xs, ys)
            self.end_page()

    def _cut_marks(self, xs: list[float], ys: list[float]) -> None:
        """Marks in the margins, and a cross at each corner for when the margins are cut off."""
        for x in xs:
            self.line([(x, ys[0] - out) for out in _MARK], 0.1)
            self.line([(x, ys[-1] + out) for out in _MARK], 0.1)
        for y in ys:
            self.line([(xs[0] - out, y) for out in _MARK], 0.1)
            self.line([(xs[-1] + out, y) for out in _MARK], 0.1)
            for x in xs:
                self.line([(x - _CROSS, y), (x + _CROSS, y)], 0.1)
                self.line([(x, y - _CROSS), (x, y + _CROSS)], 0.1)
