"""The cross-table and the trend of a league's or a tournament's page. They hold no words."""

from collections.abc import Sequence
from typing import Final

from markupsafe import Markup

from tachiai_shared.games import Json
from tachiai_shared.report import charts
from tachiai_shared.strength.samples import Samples, sides

#: The most runs that a chart shows.
TREND_RUNS: Final = 60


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


def trend_chart(runs: Sequence[Json], bot: str, least: int = 1) -> Markup:
    """Draws the bot's latest ratings, or nothing if fewer than `least` runs gave it one."""
    rated = [
        charts.Run(
            run["time"][:10],
            charts.Point(row["elo"], row["elo_interval"], _elo(round(row["elo"]))),
            row["version"],
            any(found["bot"] == bot for found in run["regressions"]),
            run["time"],
        )
        for run in runs
        for row in run["standings"]
        if row["bot"] == bot and row["elo"] is not None
    ]
    if len(rated) < least:
        return Markup()
    return charts.history(f"{bot}, Elo", rated[-TREND_RUNS:], _elo)


def _elo(value: float) -> str:
    return f"{value:zg}".replace("-", "−")


def _cell(samples: Samples | None, same: bool) -> Markup:
    if samples is None:
        return Markup('<td class="same"></td>' if same else "<td></td>")
    tone = "ahead" if samples.score > 0.5 else "behind" if samples.score < 0.5 else "level"
    own, other = _points(samples.points), _points(samples.games - samples.points)
    cell = Markup('<td class="{}">{:.0%}<small>{}–{}</small></td>')
    return cell.format(tone, samples.score, own, other)


def _points(points: float) -> str:
    return f"{int(points) or ''}½" if points % 1 else str(int(points))
