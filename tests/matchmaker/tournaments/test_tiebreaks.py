"""The worked examples of Mario Held's "Exercises in Tie-Breaking" (FIDE, revision 2403220900).

The cross-tables are its sections 2.1 and 2.2, and the answers its exercises 9, 12 and 14. They
were read in two public projects' tests that quote the paper, which agree on the Swiss.
"""

from tachiai_matchmaker.model.scores import ranking
from tachiai_matchmaker.model.tournament import Fixture
from tests.matchmaker.tournaments.on_paper import tournament_of

# A round's games, White first. F marks a forfeit, and a lone number a bye with its points.
SWISS = """
    1>9   10<2  3=11  12<4  5<13  14>6  7>15  16=8
    13=1  2>7   6<3   4:0.5 15>5  8>14  9<10  11<16 12:1
    1=2   3>8   4>13  5>11  6:1   16>7  9:0.5 10<15 12F14
    15<1  2>16  4=3   7=5   6>10  8>13  11F9
    1=4   3=2   5>10  8<6   11>7  9:1   13<14 16>15
"""
# Points, Buchholz and Sonneborn-Berger.
SWISS_ANSWERS = {
    2: (4, 13, 9.5),
    3: (3.5, 15.5, 10.5),
    4: (3.5, 15, 9.75),
    1: (3.5, 12.5, 8),
    16: (3.5, 12.5, 7.25),
    6: (3, 12, 6.5),
    11: (2.5, 13.5, 5.75),
    8: (2.5, 13.5, 5.25),
    5: (2.5, 8.5, 4.25),
    15: (2, 12, 3.5),
    12: (2, 11.5, 4),
    14: (2, 11, 4.5),
    7: (1.5, 14.5, 3.25),
    13: (1.5, 14, 4.25),
    9: (1.5, 9, 2.25),
    10: (1, 13, 1.5),
}
ROUND_ROBIN = "1=5 2>6 3>4 1>2 6<3 5>4 3<1 2>5 4=6 4>1 2=3 5<6 6<1 4<2 3>5"


def standings(system, size, table):
    tournament = tournament_of(system, [str(number) for number in range(1, size + 1)])
    for tournament.round, line in enumerate(table.strip().splitlines(), 1):
        for game in line.split():
            sign = next(character for character in game if character in "<=>F:")
            first, second = game.split(sign)
            fixture = Fixture(len(tournament.fixtures), tournament.round, first, second)
            if sign == ":":
                fixture.second, fixture.progress, fixture.first_points = None, "bye", float(second)
            else:
                fixture.progress = "forfeit" if sign == "F" else "played"
                fixture.first_points = {"<": 0, "=": 0.5}.get(sign, 1)
                fixture.second_points = 1 - fixture.first_points
            tournament.fixtures.append(fixture)
    return [
        (int(score.entrant.player.id), (score.points, *score.tiebreaks.values()))
        for score in ranking(tournament)
    ]


def test_a_swiss_with_byes_forfeits_and_a_withdrawal_is_ranked_as_published():
    assert standings("swiss", 16, SWISS) == list(SWISS_ANSWERS.items())


def test_a_round_robin_is_ranked_as_published():
    published = zip([3.5] * 3 + [1.5] * 3, [9.25, 6.25, 6.25, 4.25, 3.25, 2.25], strict=True)
    assert standings("round-robin", 6, ROUND_ROBIN) == list(enumerate(published, 1))
