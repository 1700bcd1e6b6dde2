"""A tournament's results as one page of HTML, which needs no network."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from tachiai_matchmaker.model import results
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.scores import rounds_of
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
    """Its times are in that zone, or else in the tournament's, or else in UTC."""
    zone = ZoneInfo(time_zone or tournament.conditions.time_zone or "UTC")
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
    runs = [_run(run, names, zone) for run in (*alike, tournament) if run.status == "finished"]
    trends = {
        name: figures.trend_chart(runs, name)
        for id, name in names.items()
        if tournament.conditions.repeat and _has_an_account(tournament.entrants[id].player)
    }

    # Numbers would read as places, which players may share. After Z come AA, BB and so on.
    letters = [chr(ord("A") + row % 26) * (row // 26 + 1) for row in range(len(names))]
    # Only a player's bot is tested, and only where there is Elo.
    players = (tournament.entrants[id].player for id in names)
    tested = {it.id for it in players if it.bot and not (it.house_bot or is_swiss)}
    pairings = tournament.pairings() if is_swiss else []
    html = render(
        f"{__name__}/page.html",
        words,
        **answer,
        names=names,
        bots_tested=tested,
        zone=zone.key,
        began=tournament.started_ms and _local(tournament.started_ms, zone),
        runs=runs[::-1] if len(runs) > 1 else [],
        cards=_cards(tournament) if is_swiss else {},
        cross_table=named
        and figures.cross_table(named, list(names.values()), words("cross_about"), letters),
        trends=trends,
        all_pairings=[views.pairing_json(tournament, pairing) for pairing in pairings],
        is_anchored=any(_is_fixed(tournament, row) for row in tournament.ratings),
        was_compared=bool(alike and tested and tournament.ratings)
        and not any(_is_untested(tournament, row) for row in answer["standings"]),
        omits_runs=len(alike) < len(earlier),
    )
    return html.encode()


def _cards(tournament: Tournament) -> dict[str, list[Json]]:
    """Returns each player's decided rounds, if they add up to the standings."""
    shares = rounds_of(tournament)
    cards = {
        it.player_id: views.card_json(tournament, it, shares[it.player_id])["rounds"]
        for it in results.standings(tournament)
    }
    if not all(row["tiebreaks"] for rows in cards.values() for row in rows):
        return {}
    decided = {id: [row for row in rows if row["basis"]] for id, rows in cards.items()}
    return {id: rows for id, rows in decided.items() if rows}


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


def _run(run: Tournament, names: dict[str, str], zone: ZoneInfo) -> Json:
    def named(rows: list[Json]) -> list[Json]:
        return [row | {"bot": names.get(row["bot"])} for row in rows]

    time = _local(run.started_ms or run.created_ms, zone)
    return {"time": time, "standings": named(run.ratings), "regressions": named(run.regressions)}


def _local(milliseconds: int, zone: ZoneInfo) -> str:
    return f"{datetime.fromtimestamp(milliseconds / 1000, zone):%Y-%m-%d %H:%M}"
