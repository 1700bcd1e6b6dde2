"""Charts as inline SVG. Each is as wide as a phone, and the browser sets its words."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from threading import Lock
from typing import Any, Final
from xml.etree import ElementTree

import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import blended_transform_factory

from tachiai_lab.report.wording import printable

#: In points, like every length here.
WIDTH: Final = 310
INK, FAINT, RULE, BAND = "#23201c", "#6b645a", "#e7e1d6", "#f7f4ed"
#: By bot. Shapes differ too, for readers who do not see these colours apart. As in style.css.
COLOURS: Final = ("#1f5f9e", "#b4530a", "#1b7a58", "#8a4a9e")
MARKERS: Final = "osD^"
STYLE: Final[dict[Any, Any]] = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 11.5,
    "text.color": INK,
    "axes.edgecolor": RULE,
    "axes.axisbelow": True,
    "grid.color": RULE,
    **{f"axes.spines.{edge}": False for edge in ("left", "right", "top", "bottom")},
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
    **{f"{axis}tick.labelcolor": FAINT for axis in "xy"},
}
# matplotlib's settings belong to the whole process.
_drawing = Lock()


@dataclass
class Point:
    value: float | None
    interval: Sequence[float] | None
    caption: str = ""


class Charts:
    """Draws the charts of one page. `tick` functions write an axis's numbers."""

    def __init__(self) -> None:
        self._count = 0

    def intervals(
        self,
        title: str,
        rows: Sequence[tuple[str, Sequence[Point]]],
        tick: Callable[[float], str],
        mark: float | None,
    ) -> Markup:
        """Under each row's label, a dot and its interval for each bot; `mark` is a dashed line."""
        label_height, line, gap = 16, 13, 7
        step = label_height + line * len(rows[0][1]) + gap
        height = step * len(rows)
        with self._axes(height, left=16, right=64) as axes:
            for place, (label, points) in enumerate(rows):
                top = place * step
                self._row(axes, label, top, step - 3)
                for series, point in enumerate(points):
                    self._interval(axes, point, series, top + label_height + line * (series + 0.5))
            if mark is not None:
                axes.axvline(mark, color=FAINT, linewidth=1, linestyle=(0, (3, 3)), zorder=1)
            axes.set_ylim(height, 0)
            axes.set_yticks([])
            axes.grid(axis="x")
            axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
            axes.xaxis.set_major_formatter(lambda value, _: tick(value))
            return self._svg(axes, title)

    def bars(self, title: str, bars: Sequence[tuple[str, Point]]) -> Markup:
        with self._axes(130, left=4, right=4) as axes:
            places = range(len(bars))
            drawn = axes.bar(
                places, [point.value or 0 for _, point in bars], 0.62, color=COLOURS[0]
            )
            axes.bar_label(drawn, [point.caption for _, point in bars], padding=3)
            axes.set_xticks(places, [label for label, _ in bars])
            axes.set_yticks([])
            axes.margins(y=0.18)
            return self._svg(axes, title)

    def history(
        self, title: str, nights: Sequence[tuple[str, Point]], tick: Callable[[float], str]
    ) -> Markup:
        with self._axes(120, left=48, right=22) as axes:
            values = [point.value or 0.0 for _, point in nights]
            lows, highs = zip(*(point.interval or (0, 0) for _, point in nights), strict=True)
            places = range(len(nights))
            axes.vlines(places, lows, highs, color=COLOURS[0], alpha=0.3, linewidth=4)
            axes.plot(places, values, "o-", color=COLOURS[0], markersize=4, linewidth=1.2)
            shown = places[:: -(len(nights) // 5 + 1)]
            axes.set_xticks(shown, [nights[place][0] for place in shown])
            axes.grid(axis="y")
            axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
            axes.yaxis.set_major_formatter(lambda value, _: tick(value))
            return self._svg(axes, title)

    @contextmanager
    def _axes(self, height: float, left: float, right: float) -> Iterator[Axes]:
        self._count += 1
        with _drawing, matplotlib.rc_context(), warnings.catch_warnings():
            # A user's matplotlibrc might ask for LaTeX, which would run a card's name.
            matplotlib.rcdefaults()
            matplotlib.rcParams.update(STYLE)
            matplotlib.rcParams["svg.hashsalt"] = str(self._count)
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            foot, whole = 22, height + 28
            figure = Figure(figsize=(WIDTH / 72, whole / 72), dpi=72)
            yield figure.add_axes(
                (left / WIDTH, foot / whole, 1 - (left + right) / WIDTH, height / whole)
            )

    @staticmethod
    def _row(axes: Axes, label: str, top: float, height: float) -> None:
        """A band across the whole chart ties the label to its dots."""
        across = blended_transform_factory(axes.figure.transFigure, axes.transData)
        band = Rectangle(
            (0, top), 1, height, facecolor=BAND, zorder=0, clip_on=False, transform=across
        )
        axes.add_artist(band)
        axes.text(0.02, top + 13, _clipped(label), transform=across)

    @staticmethod
    def _interval(axes: Axes, point: Point, series: int, y: float) -> None:
        colour = COLOURS[series]
        if point.interval:
            axes.plot(
                point.interval, (y, y), color=colour, alpha=0.4, linewidth=5, solid_capstyle="round"
            )
        if point.value is not None:
            axes.plot(point.value, y, MARKERS[series], color=colour, markersize=6)
        at_right = axes.get_yaxis_transform()
        axes.text(1.25, y, point.caption, color=colour, ha="right", va="center", transform=at_right)

    @staticmethod
    def _svg(axes: Axes, title: str) -> Markup:
        """The drawing as an element of a page: scalable, and with no id of another chart."""
        drawing = BytesIO()
        assert isinstance(axes.figure, Figure)
        axes.figure.savefig(drawing, format="svg", transparent=True)
        svg = ElementTree.fromstring(drawing.getvalue())
        for element in svg.iter():
            element.tag = element.tag.rpartition("}")[2]
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
            element[:] = [part for part in element if not part.tag.endswith(("metadata", "style"))]
            element.tail = None
            if element.tag == "g":
                element.attrib.pop("id", None)
                element.text = None
        svg.attrib = {"viewBox": svg.attrib["viewBox"], "role": "img", "aria-label": title}
        return Markup(ElementTree.tostring(svg, encoding="unicode"))


def _clipped(label: str) -> str:
    """Variants come last in a name and tell rulesets apart, so a long one loses its middle."""
    text = printable(label)
    return text if len(text) <= 42 else f"{text[:18]}…{text[-23:]}"
