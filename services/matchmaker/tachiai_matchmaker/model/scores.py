"""Points, tie-breaks and ranks, worked out from the fixtures alone.

Buchholz adds up the opponents' points, and Sonneborn-Berger weighs each by the points won against
that opponent. Unplayed Swiss rounds follow FIDE's tie-break regulations of March 2026 (C.07).
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from tachiai_matchmaker.model.tournament import Fixture, Tournament
from tachiai_shared.strength.reliability import are_too_many

#: What a round counts for: the opponent's points; those with draws for the rounds that it has
#: missed since it dropped out; or, if no game was played, the player's own points, capped.
Basis = Literal["opponent", "dropped", "unplayed"]


class Share(NamedTuple):
    """One of a player's rounds, with what it adds to each tie-break."""

    round: int
    games: list[Fixture]
    opponent: str | None
    points: float
    #: None while no game of a Swiss round is decided.
    basis: Basis | None
    buchholz: float

    @property
    def sonneborn_berger(self) -> float:
        return self.buchholz * self.points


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
    for id, shares in rounds_of(tournament).items():
        for name in _tiebreak_names(tournament):
            scores[id].tiebreaks[name] = sum((getattr(it, name) for it in shares), 0.0)
    ranked: list[Score] = []
    for _, level in groupby(sorted(scores.values(), key=_merit, reverse=True), _merit):
        rank = len(ranked) + 1
        for score in level:
            score.rank = rank
            ranked.append(score)
    return ranked


def _merit(score: Score) -> tuple[float, ...]:
    return score.points, *score.tiebreaks.values()


def rounds_of(tournament: Tournament) -> dict[str, list[Share]]:
    """Returns each contender's rounds, or outside a Swiss its pairings, in their order."""
    pairings: dict[str, list[list[Fixture]]] = {it.player.id: [] for it in tournament.contenders()}
    points = dict.fromkeys(pairings, 0.0)
    for games in tournament.pairings():
        for id in games[0].players:
            pairings[id].append(games)
            points[id] += _points(id, games)
    if tournament.conditions.is_swiss:
        return _swiss_shares(tournament, pairings, points)
    return {id: [_share(id, games, points) for games in own] for id, own in pairings.items()}


def _tiebreak_names(tournament: Tournament) -> list[str]:
    """Where all meet the same opponents, equal points mean an equal Buchholz."""
    return ["buchholz"] * tournament.conditions.is_swiss + ["sonneborn_berger"]


def _share(id: str, games: list[Fixture], points: Mapping[str, float]) -> Share:
    opponent, won = _opponent(id, games), _points(id, games)
    assert opponent is not None
    return Share(games[0].round, games, opponent, won, "opponent", points[opponent])


def _swiss_shares(
    tournament: Tournament, pairings: Mapping[str, list[list[Fixture]]], points: Mapping[str, float]
) -> dict[str, list[Share]]:
    """An unplayed round counts as one against somebody with the player's own points.

    Those are capped: at the opponent's if there was one, and otherwise at a draw in every round.
    """
    paired = {id: {games[0].round: games for games in own} for id, own in pairings.items()}
    rounds, drawn_round = range(1, tournament.round + 1), tournament.conditions.games / 2
    dropped = {id: _rounds_dropped(id, own, tournament.round) for id, own in paired.items()}

    def share(id: str, round: int) -> Share:
        games = paired[id].get(round, [])
        opponent, won = _opponent(id, games), _points(id, games)
        if games and not any(game.is_decided for game in games):
            return Share(round, games, opponent, won, None, 0)
        if opponent is None:
            most = drawn_round * len(rounds)
            return Share(round, games, None, won, "unplayed", min(most, points[id]))
        theirs = points[opponent] + drawn_round * dropped[opponent]
        if not any(game.was_played for game in games):
            return Share(round, games, opponent, won, "unplayed", min(theirs, points[id]))
        basis: Basis = "dropped" if dropped[opponent] else "opponent"
        return Share(round, games, opponent, won, basis, theirs)

    return {id: [share(id, round) for round in rounds] for id in paired}


def _opponent(id: str, games: list[Fixture]) -> str | None:
    return next((it for game in games for it in game.players if it != id), None)


def _points(id: str, games: list[Fixture]) -> float:
    return sum(game.points_of(id) for game in games)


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
