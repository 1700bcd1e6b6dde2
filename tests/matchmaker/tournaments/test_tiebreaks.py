"""Tie-breaks, against another program's answers and against published examples.

The examples are those of Mario Held's "Exercises in Tie-Breaking" (FIDE, revision 2403220900).
The cross-tables are its sections 2.1 and 2.2, and the answers its exercises 9, 12 and 14. They
were read in two public projects' tests that quote the paper, which agree on the Swiss.
"""

import json

import pytest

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
# Points, Buchholz and Sonneborn-Berger, under the regulations of 2023.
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
# Since 2026 the byes of 4 and 6 are worth 2.5, and 11's forfeit win is worth its opponent's 1.5.
CAPPED = {4: (3.5, 14, 9.25), 6: (3, 11.5, 6), 11: (2.5, 12.5, 4.75)}
ROUND_ROBIN = "1=5 2>6 3>4 1>2 6<3 5>4 3<1 2>5 4=6 4>1 2=3 5<6 6<1 4<2 3>5"


def from_table(system, size, table):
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
    return tournament


def standings(system, size, table):
    return [
        (int(score.player_id), (score.points, *score.tiebreaks.values()))
        for score in ranking(from_table(system, size, table))
    ]


def test_a_swiss_with_byes_forfeits_and_a_withdrawal_is_ranked_as_published_but_for_the_caps():
    due = sorted((SWISS_ANSWERS | CAPPED).items(), key=lambda row: row[1], reverse=True)
    assert standings("swiss", 16, SWISS) == due


def test_a_round_robin_is_ranked_as_published():
    published = zip([3.5] * 3 + [1.5] * 3, [9.25, 6.25, 6.25, 4.25, 3.25, 2.25], strict=True)
    assert standings("round-robin", 6, ROUND_ROBIN) == list(enumerate(published, 1))


def from_case(players, games):
    tournament = tournament_of("swiss", [str(it["player"]) for it in players], games)
    tournament.round = len(players[0]["rounds"])
    outcomes = {(it["player"], n): r for it in players for n, r in enumerate(it["rounds"], 1)}
    points = {"win": 1, "forfeit_win": 1, "draw": 0.5}
    for (id, round), (other, outcome) in outcomes.items():
        if outcome == "bye":
            tournament.fixtures.append(Fixture(0, round, str(id), None, "bye", first_points=games))
        elif other and id < other:
            progress = "forfeit" if "forfeit" in outcome else "played"
            scored = [points.get(it, 0) for it in (outcome, outcomes[other, round][1])]
            game = Fixture(0, round, str(id), str(other), progress, 1, None, *scored)
            tournament.fixtures += [game] * games
    return tournament


@pytest.mark.parametrize("games", [1, 4])
def test_every_player_has_the_tiebreaks_of_fides_rules_of_2026(cases, games):
    found, due = [], []
    for line in (cases / "tie-breaks.jsonl").read_text().splitlines():
        players = json.loads(line)["players"]
        scores = {int(it.player_id): it for it in ranking(from_case(players, games))}
        for it in players:
            score = scores[it["player"]]
            found.append((score.points, *score.tiebreaks.values()))
            due.append(
                (games * it["points"], games * it["buchholz"], games**2 * it["sonneborn_berger"])
            )
    assert len(found) == 576
    assert found == due


def test_those_who_are_level_on_everything_share_a_place_and_the_next_is_skipped():
    tournament = tournament_of("round-robin", "abcd")
    for first, second in ("ab", "bc", "ca", "ad", "bd", "cd"):
        tournament.fixtures.append(Fixture(0, 1, first, second, "played", first_points=1))
    assert [score.rank for score in ranking(tournament)] == [1, 1, 1, 4]
