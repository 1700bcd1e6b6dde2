"""A tournament's standings and cross-table, which no later change of the scoring may alter."""

from dataclasses import asdict

from tachiai_matchmaker.model.duels import duels_of
from tachiai_matchmaker.model.scores import Score, ranking
from tachiai_matchmaker.model.tournament import UNFINISHED, Tournament
from tachiai_shared.games import Json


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
