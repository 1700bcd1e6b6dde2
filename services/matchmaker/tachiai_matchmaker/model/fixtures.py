"""Adds a tournament's fixtures: a Swiss round's, or those of a round robin or a gauntlet."""

from collections.abc import Sequence
from itertools import combinations

from tachiai_matchmaker.model.swiss import Contender, pair_round
from tachiai_matchmaker.model.tournament import Fixture, Tournament


def add_swiss_round(tournament: Tournament) -> None:
    tournament.round += 1
    later = (tournament.rounds or 0) - tournament.round
    contenders = _contenders(tournament)
    for entrant in tournament.entrants.values():
        entrant.sits_out = False
    if not contenders:
        return
    paired = pair_round(contenders, f"{tournament.id} {tournament.round}", later)
    _add_games(tournament, paired.pairs)
    if paired.bye:
        bye = Fixture(len(tournament.fixtures), tournament.round, paired.bye, None, "bye")
        bye.first_points = tournament.conditions.games
        tournament.fixtures.append(bye)


def add_missing_pairings(tournament: Tournament) -> None:
    """For a round robin or a gauntlet, at its start and whenever somebody joins late."""
    paired = tournament.paired_ids()
    ids = [entrant.player.id for entrant in tournament.contenders()]
    if paired.issuperset(ids):
        return
    count = len(ids)
    if tournament.conditions.system == "gauntlet":
        places = [(0, other) for other in range(1, count)]
    else:
        places = sorted(combinations(range(count), 2), key=lambda pair: _circle_round(pair, count))
    # Seats go by parity, so that each player has each seat against half of the others.
    pairs = [(ids[a], ids[b]) if (a + b) % 2 else (ids[b], ids[a]) for a, b in places]
    _add_games(tournament, [pair for pair in pairs if not paired.issuperset(pair)])


def _circle_round(pair: tuple[int, int], count: int) -> int:
    """The circle method's round for this pair. Nobody is in two pairs of one round."""
    low, high = pair
    circle = count if count % 2 else count - 1
    return (2 * low if high == circle else low + high) % circle


def _add_games(tournament: Tournament, pairs: Sequence[tuple[str, str]]) -> None:
    """Every pairing's first game comes before any second, and the seats alternate."""
    for game in range(tournament.conditions.games):
        for pair in pairs:
            first, second = pair[::-1] if game % 2 else pair
            number = len(tournament.fixtures)
            tournament.fixtures.append(Fixture(number, tournament.round, first, second))


def _contenders(tournament: Tournament) -> list[Contender]:
    everyone = {id: Contender(id) for id in tournament.entrants}
    for fixture in tournament.fixtures:
        first = everyone[fixture.first]
        first.points += fixture.first_points
        if fixture.second is None:
            continue
        second = everyone[fixture.second]
        second.points += fixture.second_points
        first.met[second.id] += 1
        second.met[first.id] += 1
        if fixture.was_played:
            first.seat_balance += 1
            second.seat_balance -= 1
            first.last_seat, second.last_seat = 0, 1
    for games in tournament.pairings():
        if not any(game.was_played for game in games):
            for id in games[0].players:
                everyone[id].free_rounds += any(game.points_of(id) for game in games)
    return [everyone[it.player.id] for it in tournament.with_entry("joined") if not it.sits_out]
