"""Points, tie-breaks and ranks, worked out from the fixtures alone.

Buchholz adds up the opponents' points, and Sonneborn-Berger weighs each by the points won against
that opponent. Unplayed Swiss rounds follow FIDE's tie-break regulations of March 2026 (C.07).
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby

from tachiai_matchmaker.model.tournament import Fixture, Tournament
from tachiai_shared.strength.reliability import are_too_many


@dataclass(slots=True)
class Score:
    """A row of the standings. An ended tournament stores these fields."""

    player_id: str
    rank: int = 0
    points: float = 0
    #: Played, so neither byes nor forfeits.
    games: int = 0
    byes: int = 0
    #: Games that it lost unplayed.
    forfeits: int = 0
    #: Played games that it lost on time, and by leaving the tournament.
    timeouts: int = 0
    abandoned: int = 0
    #: Games that got no result.
    unscored: int = 0
    #: Once play has ended: whether it is a bot with too many `timeouts` and `abandoned` games.
    unreliable: bool = False
    #: In the order in which they apply.
    tiebreaks: dict[str, float] = field(default_factory=dict)


def ranking(tournament: Tournament) -> list[Score]:
    """Returns the best first. Those who are level on every tie-break share a rank."""
    scores = {it.player.id: Score(it.player.id) for it in tournament.contenders()}
    for fixture in tournament.fixtures:
        for id in fixture.players if fixture.is_decided else ():
            score, points = scores[id], fixture.points_of(id)
            score.points += points
            score.games += fixture.was_played
            score.byes += fixture.progress == "bye"
            score.forfeits += fixture.progress == "forfeit" and not points
            score.timeouts += fixture.progress == "timeout" and not points
            score.abandoned += fixture.progress == "abandoned" and not points
            score.unscored += fixture.progress == "void"
    for id, score in scores.items():
        if tournament.is_over and tournament.entrants[id].player.bot:
            score.unreliable = are_too_many(score.timeouts + score.abandoned, score.games)
    (_break_swiss_ties if tournament.conditions.is_swiss else _break_ties)(tournament, scores)
    ranked: list[Score] = []
    for _, level in groupby(sorted(scores.values(), key=_merit, reverse=True), _merit):
        rank = len(ranked) + 1
        for score in level:
            score.rank = rank
            ranked.append(score)
    return ranked


def _merit(score: Score) -> tuple[float, ...]:
    return score.points, *score.tiebreaks.values()


def _break_ties(tournament: Tournament, scores: dict[str, Score]) -> None:
    """Where all meet the same opponents, equal points mean an equal Buchholz."""
    totals = dict.fromkeys(scores, 0.0)
    for fixture in tournament.fixtures:
        first, second = fixture.players
        totals[first] += fixture.first_points * scores[second].points
        totals[second] += fixture.second_points * scores[first].points
    for id, total in totals.items():
        scores[id].tiebreaks = {"sonneborn_berger": total}


def _break_swiss_ties(tournament: Tournament, scores: dict[str, Score]) -> None:
    """An unplayed round counts as one against somebody with the player's own points.

    Those are capped: at the opponent's if there was one, and otherwise at a draw in every round.
    """
    paired: dict[str, dict[int, list[Fixture]]] = {id: {} for id in scores}
    for games in tournament.pairings():
        for id in games[0].players:
            paired[id][games[0].round] = games
    rounds, drawn_round = range(1, tournament.round + 1), tournament.conditions.games / 2
    worth = {
        id: score.points + drawn_round * _rounds_dropped(id, paired[id], tournament.round)
        for id, score in scores.items()
    }
    for id, score in scores.items():
        buchholz = sonneborn_berger = 0.0
        for games in (paired[id].get(round, []) for round in rounds):
            if games and not any(game.is_decided for game in games):
                continue
            opponent = next((it for game in games for it in game.players if it != id), None)
            theirs = worth[opponent] if opponent else drawn_round * len(rounds)
            if not any(game.was_played for game in games):
                theirs = min(theirs, score.points)
            buchholz += theirs
            sonneborn_berger += theirs * sum(game.points_of(id) for game in games)
        score.tiebreaks = {"buchholz": buchholz, "sonneborn_berger": sonneborn_berger}


def _rounds_dropped(id: str, paired: Mapping[int, list[Fixture]], latest: int) -> int:
    """Counts the unpaired rounds since a player last turned up. Its opponents get them as drawn."""
    last_present = max(
        (
            round
            for round, games in paired.items()
            if any(game.progress != "forfeit" or game.points_of(id) for game in games)
        ),
        default=0,
    )
    return sum(round not in paired for round in range(last_present + 1, latest + 1))
