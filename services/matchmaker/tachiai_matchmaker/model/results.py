"""A tournament's standings and cross-table, which no later change of the scoring may alter."""

from dataclasses import asdict
from typing import NamedTuple

from tachiai_matchmaker.model.duels import duels_of
from tachiai_matchmaker.model.scores import Score, ranking
from tachiai_matchmaker.model.tournament import UNFINISHED, Fixture, Tournament, status_of
from tachiai_shared.games import Json


class Place(NamedTuple):
    rank: int | None = None
    points: float = 0
    #: How its games of this round stand.
    pairing: str | None = None


class Places(NamedTuple):
    """Where the entrants stood at one version."""

    version: int
    #: When they were worked out, in seconds of `time.monotonic`.
    made: float
    fixture_count: int
    by_id: dict[str, Place]


def places(tournament: Tournament) -> dict[str, Place]:
    games: dict[str, list[Fixture]] = {id: [] for id in tournament.entrants}
    for fixture in tournament.fixtures:
        for id in fixture.players if fixture.round == tournament.round else ():
            games[id].append(fixture)
    return {
        it.player_id: Place(it.rank, it.points, status_of(games[it.player_id]))
        for it in standings(tournament)
    }


def freeze_if_ended(tournament: Tournament) -> None:
    """A cancelled tournament first waits for its last matches, of which some may have a result."""
    is_settled = all(fixture.is_decided for fixture in tournament.fixtures)
    if tournament.results is None and tournament.status not in UNFINISHED and is_settled:
        tournament.results = {
            "standings": list(map(asdict, standings(tournament))),
            "cross_table": cross_table(tournament),
        }


def standings(tournament: Tournament) -> list[Score]:
    if tournament.results:
        return [Score(**row) for row in tournament.results["standings"]]
    return ranking(tournament)


def cross_table(tournament: Tournament) -> list[Json]:
    """Returns each pairing's wins, draws and losses. A Swiss has no cross-table."""
    if tournament.results:
        return list(tournament.results["cross_table"])
    duels = [] if tournament.conditions.is_swiss else duels_of(tournament)
    return [{name: duel[name] for name in ("bots", "wins", "draws", "losses")} for duel in duels]
