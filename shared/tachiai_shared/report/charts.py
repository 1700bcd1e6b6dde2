"""Charts as inline SVG. Each is as wide as a phone, and style.css gives its colours."""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import ceil, floor, log10
from typing import Final, NamedTuple

from markupsafe import Markup

from tachiai_shared.report.words import printable

_WIDTH: Final = 310
#: A letter is about this wide.
_LETTER: Final = 6.5
#: A circle, a square, a diamond and a triangle, for readers who do not see the colours apart.
_SHAPES: Final = (
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "m-3.5-3.5h7v7h-7z",
    "m0-5l5 5l-5 5l-5-5z",
    "m-4.5 4h9l-4.5-8z",
)
_FLAG: Final = "m-5-4h10l-5 9z"

#: Writes a number on an axis.
Tick = Callable[[float], str]


class Point(NamedTuple):
    value: float | None
    interval: Sequence[float] | None
    #: The value as a reader is told it.
    caption: str


class Run(NamedTuple):
    """One step of a history."""

    label: str
    point: Point
    version: str | None = None
    flagged: bool = False
    #: The time in full, for the dot's tooltip, where the label has only its day.
    time: str = ""


class _Axis:
    """Maps values to coordinates from `start` to `end`, with room for the points and the mark."""

    def __init__(
        self, points: Sequence[Point], start: float, end: float, mark: float | None = None
    ) -> None:
        ends = [each for point in points for each in (point.value, *(point.interval or ()))]
        values = [value for value in (*ends, mark) if value is not None] or [0]
        low, high = min(values), max(values)
        margin = (high - low or abs(high) or 1) / 20
        self._low, span = low - margin, high - low + 2 * margin
        self._start, self._scale = start, (end - start) / span
        power = 10.0 ** floor(log10(span / 5.5))
        step = next(first * power for first in (1, 2, 5, 10, 20) if span <= 5.5 * first * power)
        steps = range(ceil(self._low / step), floor((high + margin) / step) + 1)
        self.ticks = [count * step for count in steps]

    def __call__(self, value: float) -> float:
        return self._start + (value - self._low) * self._scale


def intervals(
    title: str, rows: Sequence[tuple[str, Sequence[Point]]], tick: Tick, mark: float | None
) -> Markup:
    """Draws a dot and its interval for each series under each label. `mark` is a dashed line."""
    step = 25 + 13 * len(rows[0][1])
    bottom = step * len(rows)
    x = _Axis([point for _, points in rows for point in points], 16, _WIDTH - 64, mark)
    parts = [_box("band", 0, top, _WIDTH, step - 3) for top in range(0, bottom, step)]
    for at in x.ticks:
        parts.append(_line("rule", x(at), 0, x(at), bottom))
        parts.append(_text("tick", x(at), bottom + 14, tick(at)))
    if mark is not None:
        parts.append(_line("mark", x(mark), 0, x(mark), bottom))
    for top, (label, points) in zip(range(0, bottom, step), rows, strict=True):
        parts.append(_text("label", 6, top + 13, _clipped(label), "start"))
        for series, (value, interval, caption) in enumerate(points):
            style, y = f"series-{series}", top + 24 + 13 * series
            if interval:
                parts.append(_line(f"interval {style}", x(interval[0]), y, x(interval[1]), y))
            if value is not None:
                parts.append(_dot(style, x(value), y, _SHAPES[series]))
            parts.append(_text(style, _WIDTH - 6, y + 4, caption, "end"))
    return _svg(title, rows, bottom + 22, parts)


def bars(title: str, columns: Sequence[tuple[str, Point]]) -> Markup:
    slot, bottom = _WIDTH / len(columns), 134
    most = max(point.value or 0 for _, point in columns) or 1
    parts = []
    for place, (label, point) in enumerate(columns):
        x, height = slot * (place + 0.5), 112 * (point.value or 0) / most
        parts.append(_box("series-0", x - 0.31 * slot, bottom - height, 0.62 * slot, height))
        parts.append(_text("label", x, bottom - height - 5, point.caption))
        parts.append(_text("tick", x, bottom + 15, label))
    return _svg(title, [(label, [point]) for label, point in columns], bottom + 22, parts)


def history(title: str, runs: Sequence[Run], tick: Tick) -> Markup:
    """Draws each run's value and interval from left to right. A flagged run is a red triangle."""
    left, right, top, bottom = 46, _WIDTH - 6, 22, 138
    y, slot = _Axis([run.point for run in runs], bottom, top), (right - left) / len(runs)
    xs = [left + slot * (place + 0.5) for place in range(len(runs))]
    parts = []
    for value in y.ticks:
        parts.append(_line("rule", left, y(value), right, y(value)))
        parts.append(_text("tick", left - 5, y(value) + 4, tick(value), "end"))
    if any(run.version for run in runs):
        parts += _versions(runs, left, slot, bottom)
    ys = [y(run.point.value or 0) for run in runs]
    parts.append(_line("series-0", *(each for pair in zip(xs, ys, strict=True) for each in pair)))
    for run, x, height in zip(runs, xs, ys, strict=True):
        style, shape = ("flagged", _FLAG) if run.flagged else ("series-0", _SHAPES[0])
        low, high = map(y, run.point.interval) if run.point.interval else (height, height)
        told = " · ".join(filter(None, (run.time or run.label, run.version, run.point.caption)))
        drawn = _line(f"interval {style}", x, low, x, high) + _dot(style, x, height, shape)
        parts.append(Markup("<g><title>{}</title>{}</g>").format(printable(told), drawn))
    # The latest run is always labelled. Its label may shift left, so each gets half more room.
    width = _LETTER * len(runs[-1].label)
    for place in range(len(runs) - 1, -1, -ceil(1.5 * width / slot)):
        x = min(xs[place], _WIDTH - width / 2)
        parts.append(_text("tick", x, bottom + 17, runs[place].label))
    return _svg(title, [(run.label, [run.point]) for run in runs], bottom + 22, parts)


def _versions(runs: Sequence[Run], x: float, slot: float, bottom: float) -> list[Markup]:
    """Gives each version's first run a dashed line, and as much of its name as fits."""
    parts = []
    for version, alike in groupby(run.version for run in runs):
        width = slot * len(list(alike))
        parts.append(_line("mark", x, 6, x, bottom))
        if version and (room := int((width - 4) / _LETTER)) >= min(len(version), 4):
            shown = version if len(version) <= room else f"{version[: room - 1]}…"
            parts.append(_text("tick", x + 3, 15, shown, "start"))
        x += width
    return parts


def _clipped(label: str) -> str:
    """Cuts the middle out of a long label, because its end tells variants apart."""
    return label if len(label) <= 42 else f"{label[:18]}…{label[-23:]}"


def _svg(
    title: str, rows: Sequence[tuple[str, Sequence[Point]]], height: float, parts: list[Markup]
) -> Markup:
    """Joins the parts. The text alternative reads out the title and each row's figures."""
    figures = (f"{label}: {' / '.join(it.caption for it in points)}" for label, points in rows)
    told = printable(f"{title}. {'; '.join(figures)}")
    svg = Markup('<svg viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>')
    return svg.format(_WIDTH, height, told, Markup().join(parts))


def _line(style: str, *coordinates: float) -> Markup:
    points = " ".join(f"{each:.1f}" for each in coordinates)
    return Markup('<polyline class="{}" points="{}"/>').format(style, points)


def _dot(style: str, x: float, y: float, shape: str) -> Markup:
    return Markup('<path class="{}" d="M{:.1f} {:.1f}{}"/>').format(style, x, y, shape)


def _box(style: str, x: float, y: float, width: float, height: float) -> Markup:
    return _dot(style, x, y, f"h{width:.1f}v{height:.1f}h{-width:.1f}z")


def _text(style: str, x: float, y: float, text: str, anchor: str = "middle") -> Markup:
    element = Markup('<text class="{}" x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>')
    return element.format(style, x, y, anchor, printable(text))
