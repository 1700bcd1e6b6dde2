"""Points, tie-breaks and ranks, worked out from the fixtures alone.

Buchholz adds up the opponents' points, and Sonneborn-Berger weighs each by the points won against
that opponent. Unplayed Swiss rounds follow FIDE's tie-break regulations of 2023 (C.07): such a
round counts as one against somebody with the player's own points, and for the opponents of a
player who has dropped out, each round missed since counts as drawn.
"""

from dataclasses import dataclass, field

from tachiai_matchmaker.model.tournament import Entrant, Tournament


@dataclass(slots=True)
class Score:
    entrant: Entrant
    points: float = 0
    #: Played, so neither byes nor forfeits.
    games: int = 0
    byes: int = 0
    #: Games that it lost unplayed, and games that it lost on time.
    forfeits: int = 0
    timeouts: int = 0
    #: In the order in which they apply.
    tiebreaks: dict[str, float] = field(default_factory=dict)


def ranking(tournament: Tournament) -> list[Score]:
    """Best first. Those who are level on every tie-break stay in their order of entry."""
    scores = {entrant.player.id: Score(entrant) for entrant in tournament.contenders()}
    for fixture in tournament.fixtures:
        for id in fixture.players if fixture.is_decided else ():
            score, points = scores[id], fixture.points_of(id)
            score.points += points
            score.games += fixture.was_played
            score.byes += fixture.progress == "bye"
            score.forfeits += fixture.progress == "forfeit" and not points
            score.timeouts += fixture.progress == "timeout" and not points
    (_break_swiss_ties if tournament.conditions.is_swiss else _break_ties)(tournament, scores)
    return sorted(scores.values(), key=lambda it: (it.points, *it.tiebreaks.values()), reverse=True)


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
    # By player, and then by round: the points that it won, and the opponent if they really played.
    won: dict[str, dict[int, float]] = {id: {} for id in scores}
    met: dict[str, dict[int, str]] = {id: {} for id in scores}
    paired: dict[str, set[int]] = {id: set() for id in scores}
    for fixture in tournament.fixtures:
        round, first, second = fixture.round, fixture.first, fixture.second
        for id, points in ((first, fixture.first_points), (second, fixture.second_points)):
            if id is not None:
                paired[id].add(round)
                if fixture.is_decided:
                    won[id][round] = won[id].get(round, 0) + points
        if second is not None and fixture.was_played:
            met[first][round], met[second][round] = second, first
    drawn_round = tournament.conditions.games / 2
    worth = {
        id: score.points + drawn_round * (tournament.round - max(paired[id], default=0))
        for id, score in scores.items()
    }
    for id, score in scores.items():
        buchholz, sonneborn_berger = (tournament.round - len(paired[id])) * score.points, 0.0
        for round, points in won[id].items():
            theirs = worth[met[id][round]] if round in met[id] else score.points
            buchholz += theirs
            sonneborn_berger += theirs * points
        score.tiebreaks = {"buchholz": buchholz, "sonneborn_berger": sonneborn_berger}
