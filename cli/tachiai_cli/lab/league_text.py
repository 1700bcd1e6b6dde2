"""A league's report, as lines for a terminal or a job's log."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import Final

from tachiai_cli.lab.duel_text import forfeits
from tachiai_shared.games import Json
from tachiai_shared.strength.samples import sides
from tachiai_terminal.text import aligned, plain, regression

_NAMED_DUELS: Final = 4


def summary(report: Json) -> list[str]:
    rows = report["standings"]
    counted = [duel for duel in report["duels"] if duel["counted"]]
    title = "A {system} of {games} games: {game}, {ruleset}, seed {seed}".format_map(
        report | {"system": report["system"].replace("-", " ")}
    )
    lines = [
        plain(title),
        "",
        *_standings(report),
        "",
        *cross_table([row["bot"] for row in rows], counted),
    ]
    if failed := [forfeits(row["bot"], row["faults"]) for row in rows if row["faults"]]:
        lines += ["", f"Forfeits: {', '.join(failed)}"]
    if left_out := [" against ".join(it["bots"]) for it in report["duels"] if not it["counted"]]:
        many = f"{len(left_out)} duels of {', '.join(report['unreliable'])}"
        named = many if len(left_out) > _NAMED_DUELS else ", ".join(left_out)
        lines += [plain(f"Left out of the ratings, for its forfeits: {named}")]
    for _, errors in groupby(report["errors"], itemgetter("bot")):
        lines += _first_error(next(errors), report.get("records"))
    for absent in report["not_loaded"]:
        lines += ["", *not_loaded(absent["bot"], absent["error"])]
    if report["history"] and not report["void"]:
        weaker = [regression(found) for found in report["regressions"]]
        lines += ["", *(weaker or ["No bot is clearly weaker than in the earlier runs."])]
    return lines


def not_loaded(bot: str, error: str) -> list[str]:
    return [plain(f"{bot} does not load:"), *(f"  {plain(line)}" for line in error.splitlines())]


def _first_error(error: Json, folder: str | None) -> list[str]:
    lines = [f"  {error['bot']}: {error['detail']}"]
    lines += [f"    {folder}/{error['games'][0]['record']}"] if folder else []
    return [plain(line) for line in lines]


def _standings(report: Json) -> list[str]:
    table = [["", "Bot", "Version", "Games", "Score", "Elo", "95%"]]
    for place, row in enumerate(report["standings"], 1):
        elo = span = "-"
        if row["elo"] is not None:
            elo = f"{row['elo']:z.0f}"
            span = "{:z.0f} to {:z.0f}".format(*row["elo_interval"])
        span = "fixed" if row["bot"] in report["anchors"] else span
        figures = [str(row["games"]), f"{row['score']:.1%}", elo, span]
        table.append([str(place), plain(row["bot"]), row["version"] or "-", *figures])
    return aligned(table, left=(1, 2))


def cross_table(names: Sequence[str], duels: Sequence[Json]) -> list[str]:
    """Each row's score against each column."""
    scores = {(bot, other): f"{won.score:.0%}" for _, bot, other, won in sides(duels)}
    table = [["", "Against", *(str(place) for place in range(1, len(names) + 1))]]
    for place, name in enumerate(names, 1):
        table.append([str(place), plain(name), *(scores.get((name, one), "-") for one in names)])
    return aligned(table, left=(1,))
