"""A cross-table and a trend for an HTML report. They hold no words, so they fit any language."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil, floor
from typing import Final, NamedTuple

from markupsafe import Markup

from tachiai_shared.games import Json
from tachiai_shared.strength.samples import Samples, sides

STYLE: Final = Markup("""
.cross thead th, .cross td { padding: .4rem .5rem; text-align: center; white-space: nowrap; }
.cross thead td { border: 0; }
.cross td small { display: block; white-space: nowrap; }
.cross .ahead { background: #e3f1e8; }
.cross .behind { background: #f9e6e1; }
.cross .same { background: #efebe3; }
.trend { display: block; width: 100%; max-width: 28rem; font-size: 11px; }
.trend text { fill: #6b645a; stroke: none; }
""")

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 310, 160, 42, 300, 24, 138
_USUAL, _FLAGGED, _RULE = "#1f5f9e", "#a3301f", "#e7e1d6"
_LETTER_WIDTH: Final = 6.5
#: The most runs that a chart shows.
TREND_RUNS: Final = 60


class TrendPoint(NamedTuple):
    time: str
    version: str | None
    elo: float
    elo_interval: list[float]
    weakened: bool


def cross_table(
    duels: Sequence[Json], names: Sequence[str], caption: str, labels: Sequence[str] = ()
) -> Markup:
    """Returns each row's score against each column, with the points under it.

    A column has its row's label, which by default is the row's number.
    """
    labelled = list(zip(labels or range(1, len(names) + 1), names, strict=True))
    results = {(bot, opponent): samples for _, bot, opponent, samples in sides(duels)}
    head = Markup().join(
        Markup('<th scope="col" title="{}">{}</th>').format(name, label) for label, name in labelled
    )
    rows = Markup().join(
        Markup('<tr><th scope="row">{}.\u00a0<bdi>{}</bdi></th>{}</tr>').format(
            label,
            name,
            Markup().join(_cell(results.get((name, other)), name == other) for other in names),
        )
        for label, name in labelled
    )
    return Markup(
        '<table class="cross"><caption>{}</caption>'
        "<thead><tr><td></td>{}</tr></thead><tbody>{}</tbody></table>"
    ).format(caption, head, rows)


def trend(runs: Sequence[Json], bot: str) -> list[TrendPoint]:
    """The bot's rating in each run that gave it one."""
    return [
        TrendPoint(
            run["time"],
            row["version"],
            row["elo"],
            row["elo_interval"],
            any(found["bot"] == bot for found in run["regressions"]),
        )
        for run in runs
        for row in run["standings"]
        if row["bot"] == bot and row["elo"] is not None
    ]


def trend_chart(runs: Sequence[Json], bot: str) -> Markup:
    """The bot's latest ratings with their intervals, or nothing if it has none.

    A dashed line starts each version, and a flagged run is a red triangle.
    """
    points = trend(runs, bot)[-TREND_RUNS:]
    if not points:
        return Markup()
    ticks = _ticks([end for point in points for end in point.elo_interval])
    slot = (_RIGHT - _LEFT) / len(points)

    def y(elo: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (elo - ticks[0]) / (ticks[-1] - ticks[0])

    xs = [_LEFT + slot * (place + 0.5) for place in range(len(points))]
    parts = []
    for tick in ticks:
        parts.append(_line(_LEFT, y(tick), _RIGHT, y(tick), _RULE))
        parts.append(_text(_LEFT - 5, y(tick) + 4, "end", str(tick).replace("-", "−")))
    parts += _versions(points, slot)
    path = " ".join(f"{x:.1f},{y(point.elo):.1f}" for x, point in zip(xs, points, strict=True))
    parts.append(Markup('<polyline points="{}" fill="none" stroke="{}"/>').format(path, _USUAL))
    for x, point in zip(xs, points, strict=True):
        parts.append(_dot(point, x, y(point.elo), *map(y, point.elo_interval)))
    parts.append(_text(_LEFT, _HEIGHT - 5, "start", points[0].time[:10]))
    if len(points) > 1:
        parts.append(_text(_RIGHT, _HEIGHT - 5, "end", points[-1].time[:10]))
    label = f"{bot}, Elo: {', '.join(f'{point.elo:.0f}' for point in points)}"
    svg = Markup('<svg class="trend" viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>')
    return svg.format(_WIDTH, _HEIGHT, label, Markup().join(parts))


def _cell(samples: Samples | None, same: bool) -> Markup:
    if samples is None:
        return Markup('<td class="same"></td>' if same else "<td></td>")
    tone = "ahead" if samples.score > 0.5 else "behind" if samples.score < 0.5 else "level"
    own, other = _points(samples.points), _points(samples.games - samples.points)
    cell = Markup('<td class="{}">{:.0%}<small>{}–{}</small></td>')
    return cell.format(tone, samples.score, own, other)


def _points(points: float) -> str:
    return f"{int(points) or ''}½" if points % 1 else str(int(points))


def _ticks(values: list[float]) -> range:
    """Round numbers that enclose the values, in a few steps."""
    low, high = min(values) - 1, max(values) + 1
    steps = (first * 10**power for power in range(1, 9) for first in (1, 2, 5))
    step = next(step for step in steps if 4 * step >= high - low)
    return range(floor(low / step) * step, ceil(high / step) * step + 1, step)


def _versions(points: list[TrendPoint], slot: float) -> list[Markup]:
    """Each version's first run gets a line, and as much of its name as there is room for."""
    parts, x = [], float(_LEFT)
    for version, runs in groupby(point.version for point in points):
        width = slot * len(list(runs))
        parts.append(_line(x, _TOP - 16, x, _BOTTOM, "#b5ad9f", dashes="3 3"))
        if version and (room := int((width - 4) / _LETTER_WIDTH)) >= min(len(version), 4):
            shown = version if len(version) <= room else f"{version[: room - 1]}…"
            parts.append(_text(x + 3, _TOP - 7, "start", shown))
        x += width
    return parts


def _dot(point: TrendPoint, x: float, y: float, low: float, high: float) -> Markup:
    shape = "m-5-4h10l-5 9z" if point.weakened else "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0"
    title = " · ".join(filter(None, (point.time, point.version, f"{point.elo:.0f}")))
    return Markup(
        '<g><title>{title}</title><path d="M{x:.1f} {low:.1f}V{high:.1f}" stroke="{colour}" '
        'stroke-width="4" opacity=".3"/><path d="M{x:.1f} {y:.1f}{shape}" fill="{colour}"/></g>'
    ).format(
        title=title,
        x=x,
        y=y,
        low=low,
        high=high,
        shape=shape,
        colour=_FLAGGED if point.weakened else _USUAL,
    )


def _line(x1: float, y1: float, x2: float, y2: float, colour: str, dashes: str = "none") -> Markup:
    line = Markup('<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-dasharray="{}"/>')
    return line.format(x1, y1, x2, y2, colour, dashes)


def _text(x: float, y: float, anchor: str, text: str) -> Markup:
    return Markup('<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>').format(
        x, y, anchor, text
    )
