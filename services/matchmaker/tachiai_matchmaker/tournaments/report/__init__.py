"""A tournament's results as one page of HTML, which needs no network."""

from collections.abc import Sequence

from tachiai_matchmaker.model import results
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.times import rfc3339
from tachiai_matchmaker.model.tournament import Tournament
from tachiai_matchmaker.tournaments import views
from tachiai_shared.games import Json
from tachiai_shared.report import render
from tachiai_shared.report.words import MarkupWords
from tachiai_shared.strength import figures
from tachiai_shared.strength.reliability import are_too_many
from tachiai_shared.words import LANGUAGES

__all__ = ["LANGUAGES", "page"]


def page(
    tournament: Tournament, earlier: Sequence[Tournament], lang: str, time_zone: str | None = None
) -> bytes:
    words, answer = MarkupWords(lang, __name__), views.tournament_json(tournament, [])
    # The shared figures go by name, so each deleted account needs one of its own.
    names = {
        row["id"]: row["name"] or f"{words.plain('anonymous')} {place}"
        for place, row in enumerate(answer["standings"], 1)
    }
    is_swiss = tournament.conditions.is_swiss
    duels = results.cross_table(tournament)
    named = [duel | {"bots": [names[id] for id in duel["bots"]]} for duel in duels]
    alike = [run for run in earlier if run.scoring == tournament.scoring]
    runs = [_run(run, names) for run in (*alike, tournament) if run.status == "finished"]
    trends = {
        name: figures.trend_chart(runs, name)
        for id, name in names.items()
        if tournament.conditions.repeat and _has_an_account(tournament.entrants[id].player)
    }

    # Numbers would read as places, which players may share. After Z come AA, BB and so on.
    letters = [chr(ord("A") + row % 26) * (row // 26 + 1) for row in range(len(names))]
    pairings = tournament.pairings() if is_swiss else []
    html = render(
        f"{__name__}/page.html",
        words,
        **answer,
        names=names,
        cross_table=named
        and figures.cross_table(named, list(names.values()), words("cross_about"), letters),
        trends=trends,
        all_pairings=[views.pairing_json(tournament, pairing) for pairing in pairings],
        is_anchored=any(_is_fixed(tournament, row) for row in tournament.ratings),
        was_compared=bool(alike and tournament.ratings)
        and not any(_is_untested(tournament, row) for row in answer["standings"]),
        omits_runs=len(alike) < len(earlier),
    )
    return html.encode()


def _has_an_account(player: Player) -> bool:
    return player.name is not None and not player.house_bot


def _is_fixed(tournament: Tournament, row: Json) -> bool:
    """A house bot's rating is fixed only in a game that gives it one."""
    is_house_bot = bool(tournament.entrants[row["bot"]].player.house_bot)
    return is_house_bot and row["elo_interval"] == [row["elo"]] * 2


def _is_untested(tournament: Tournament, row: Json) -> bool:
    if not row["bot"] or tournament.entrants[row["id"]].player.house_bot:
        return False
    return not row["rated_games"] or are_too_many(row["unscored"], row["games"] + row["unscored"])


def _run(run: Tournament, names: dict[str, str]) -> Json:
    def named(rows: list[Json]) -> list[Json]:
        return [row | {"bot": names.get(row["bot"])} for row in rows]

    time = rfc3339(run.started_ms or run.created_ms)
    return {"time": time, "standings": named(run.ratings), "regressions": named(run.regressions)}
