"""A tournament as the API gives it, without what a deleted account wrote."""

from collections.abc import Sequence
from typing import Final

from tachiai_matchmaker.model import entries, results
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.scores import Score, Share, rounds_of
from tachiai_matchmaker.model.times import rfc3339
from tachiai_matchmaker.model.tournament import (
    ERASED_NAME,
    ERASED_RULESET,
    Fixture,
    Tournament,
    status_of,
)
from tachiai_shared.games import Json

#: Of one bot.
_LOSSES_SHOWN: Final = 10


def summary_json(tournament: Tournament, entrant_count: int) -> Json:
    conditions, clock = tournament.conditions, tournament.conditions.clock
    return {
        "id": tournament.id,
        "name": conditions.name if tournament.organiser.name else ERASED_NAME,
        "game": conditions.game,
        "system": conditions.system,
        "status": tournament.status,
        "version": tournament.version,
        "organiser": _player_json(tournament.organiser),
        "ruleset": conditions.ruleset if isinstance(conditions.ruleset, str) else "custom",
        "clock": {"name": clock.name, "initial": clock.initial, "increment": clock.increment},
        "open": conditions.open,
        "paused": tournament.is_paused,
        "break_seconds": conditions.break_seconds,
        "games": conditions.games,
        "round": tournament.round,
        "rounds": tournament.rounds or conditions.rounds,
        "entrant_count": entrant_count,
        "created_at": rfc3339(tournament.created_ms),
        "starts_at": time_json(tournament.starts_ms),
        "started_at": time_json(tournament.started_ms),
        "finished_at": time_json(tournament.finished_ms),
        "repeat": conditions.repeat,
        "time_zone": conditions.time_zone,
        "series": tournament.series,
        "previous": tournament.previous,
        "next": tournament.next,
        "stop_reason": tournament.stop_reason,
        "weaker": bool(tournament.regressions),
    }


def tournament_json(
    tournament: Tournament,
    earlier: Sequence[Tournament],
    round: int | None = None,
    player_id: str | None = None,
) -> Json:
    """With the pairings of that round, or else of the latest, and with that player's card."""
    games = [fixture for fixture in tournament.fixtures if fixture.progress != "bye"]
    scores, tested = results.standings(tournament), entries.tested(tournament)
    asked = next((score for score in scores if score.player_id == player_id), None)
    ruleset = tournament.conditions.ruleset
    is_erased = not (tournament.organiser.name or isinstance(ruleset, str))
    return summary_json(tournament, len(tournament.with_entry("joined", "absent"))) | {
        "ruleset": ERASED_RULESET if is_erased else ruleset,
        "max_entrants": tournament.conditions.most_entrants,
        "delay": _delay_json(tournament),
        "waits_for_room": tournament.waits_for_room,
        "progress": {
            "done": sum(game.is_decided for game in games),
            "total": len(games),
            "unscored": _unscored(games),
        },
        "scoring": tournament.scoring,
        "invited": [_player_json(entrant.player) for entrant in tournament.with_entry("invited")],
        "declined": [
            _player_json(it.player) | {"reason": it.decline_reason}
            for it in entries.declined(tournament)
        ],
        "removed": [_player_json(it.player) for it in tournament.entrants.values() if it.removed],
        "tested": tested and _player_json(tested.player),
        "standings": [_standing_json(tournament, it) for it in scores],
        "card": asked and card_json(tournament, asked, rounds_of(tournament)[asked.player_id]),
        "pairings": [
            pairing_json(tournament, pairing)
            for pairing in tournament.pairings(round or tournament.round)
        ],
        "losses": _losses_json(tournament),
        "regressions": regressions_json(tournament, tournament),
        "history": [_run_json(run, tournament) for run in earlier],
    }


def regressions_json(run: Tournament, latest: Tournament) -> list[Json]:
    """A run's, of the bots that are in the latest run."""
    names = {id: entrant.player.name for id, entrant in latest.entrants.items()}
    return [
        found | {"bot": names[found["bot"]], "opponent": names.get(found["opponent"])}
        for found in run.regressions
        if found["bot"] in names
    ]


def pairing_json(tournament: Tournament, fixtures: list[Fixture]) -> Json:
    ids = fixtures[0].players
    return {
        "round": fixtures[0].round,
        "players": [_player_json(tournament.entrants[id].player) for id in ids],
        "points": [plain(sum(fixture.points_of(id) for fixture in fixtures)) for id in ids],
        "status": status_of(fixtures),
        "unscored": _unscored(fixtures),
        "matches": _match_ids(fixtures),
        "live": [fixture.match for fixture in fixtures if fixture.progress == "live"],
    }


def _delay_json(tournament: Tournament) -> Json | None:
    if tournament.is_paused:
        return {"reason": "paused", "until": None}
    delay = tournament.delay
    return {"reason": delay.reason, "until": rfc3339(delay.until_ms)} if delay else None


def card_json(tournament: Tournament, score: Score, shares: list[Share]) -> Json:
    # Standings that were frozen under older rules may not be the sums of today's shares.
    adds_up = all(
        total == sum(getattr(it, name) for it in shares) for name, total in score.tiebreaks.items()
    )
    rounds = [
        {
            "round": it.round,
            "opponent": it.opponent and _player_json(tournament.entrants[it.opponent].player),
            "status": status_of(it.games),
            "points": plain(it.points),
            "matches": _match_ids(it.games),
            "basis": it.basis if adds_up else None,
            "tiebreaks": {name: plain(getattr(it, name)) for name in score.tiebreaks if adds_up},
        }
        for it in shares
    ]
    return {"player": _player_json(tournament.entrants[score.player_id].player), "rounds": rounds}


def _match_ids(fixtures: list[Fixture]) -> list[str]:
    return [it.match for it in fixtures if it.match and it.progress != "starting"]


def _losses_json(tournament: Tournament) -> list[Json]:
    """Returns a few lost matches of each player's bot, those lost by a fault first."""
    players = {id: entrant.player for id, entrant in tournament.entrants.items()}
    lost: dict[str, list[Fixture]] = {
        id: [] for id, it in players.items() if it.bot and not it.house_bot
    }
    for fixture in () if tournament.conditions.is_swiss else tournament.fixtures:
        for id in fixture.players:
            if id in lost and fixture.was_played and not fixture.points_of(id):
                lost[id].append(fixture)

    def shown(fixture: Fixture, loser: str) -> Json:
        (winner,) = (players[id] for id in fixture.players if id != loser)
        return {"id": fixture.match, "opponent": _player_json(winner), "fault": fixture.fault}

    return [
        {
            "player": _player_json(players[id]),
            "count": len(own),
            "faults": sum(it.fault is not None for it in own),
            "matches": [
                shown(it, id) for it in sorted(own, key=lambda it: not it.fault)[:_LOSSES_SHOWN]
            ],
        }
        for id, own in lost.items()
        if own
    ]


def _unscored(fixtures: list[Fixture]) -> int:
    return sum(fixture.progress == "void" for fixture in fixtures)


def _standing_json(tournament: Tournament, score: Score) -> Json:
    entrant = tournament.entrants[score.player_id]
    rating: Json = next((it for it in tournament.ratings if it["bot"] == score.player_id), {})
    has_a_next_round = not tournament.is_over and tournament.round != tournament.rounds
    return {
        "rank": score.rank,
        **_player_json(entrant.player),
        "bot_version": entrant.player.name and entrant.bot_version,
        "entry": entrant.entry if entrant.is_in else "left",
        "removed": entrant.removed,
        "sits_out": entrant.sits_out and has_a_next_round,
        "points": plain(score.points),
        "games": score.games,
        "byes": score.byes,
        "forfeits": score.forfeits,
        "timeouts": score.timeouts,
        "abandoned": score.abandoned,
        "unscored": score.unscored,
        "unreliable": score.unreliable,
        "tiebreaks": {name: plain(value) for name, value in score.tiebreaks.items()},
        "elo": rating.get("elo"),
        "elo_interval": rating.get("elo_interval"),
        "rated_games": rating.get("games", 0),
        "break_until": time_json(entrant.rested_ms),
    }


def _run_json(run: Tournament, latest: Tournament) -> Json:
    rated = [
        {"name": entrant.player.name, "bot_version": entrant.player.name and row["version"]}
        | {"elo": row["elo"], "elo_interval": row["elo_interval"]}
        for row in run.ratings
        if (entrant := latest.entrants.get(row["bot"]))
    ]
    return {
        "id": run.id,
        "started_at": time_json(run.started_ms),
        "scoring": run.scoring,
        "ratings": rated,
        "regressions": regressions_json(run, latest),
    }


def _player_json(player: Player) -> Json:
    return {"id": player.id, "name": player.name, "bot": player.bot}


def time_json(milliseconds: int | None) -> str | None:
    return rfc3339(milliseconds) if milliseconds else None


def plain(number: float) -> float:
    """2 rather than 2.0."""
    return number if number % 1 else int(number)
