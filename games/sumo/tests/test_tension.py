from itertools import product

import pytest

from tachiai_lab.playtest.estimates import Sums, change, estimate, side
from tachiai_lab.playtest.measure import SCALE
from tachiai_lab.playtest.self_play import SelfPlay
from tachiai_lab.seats.players import house_only
from tachiai_sumo.measures.measure import PLAIN_RACE, SumoMeasure
from tachiai_sumo.measures.race import Race
from tachiai_sumo.measures.tension import tension_counts


def race(target, reward=1, max_bouts=50):
    return Race({"target": target, "bout_reward": reward, "max_bouts": max_bouts})


def counts_of(target, winners_of_bouts):
    score, odds = [0, 0], []
    for winner in winners_of_bouts:
        odds.append(race(target).odds(score, len(odds) + 1))
        score[winner] += 1
        if score[winner] == target:
            counts = tension_counts(odds, [True] * len(odds), [winner])
            return {name: top / SCALE for name, (top, _) in counts.items()}
    raise AssertionError


def test_the_odds_are_those_of_tossing_coins():
    assert race(3).odds([0, 0], 1) == (11 / 16, 5 / 16)
    assert race(3).odds([2, 2], 5) == (1, 0)
    assert race(9, max_bouts=2).odds([1, 0], 2) == (1, 0.5)
    assert race(10, [1, 10]).odds([0, 0], 1) == (0.5, 0.5)


def test_a_comeback_has_drama_and_doubt_and_a_sweep_has_not():
    assert counts_of(2, [0, 0]) == {"stakes_growth": 0, "late_doubt": 0.5, "drama": 0}
    assert counts_of(2, [1, 0, 0]) == {"stakes_growth": 0.5, "late_doubt": 0.75, "drama": 0.5}


def test_no_race_of_equal_bouts_passes_the_mark():
    means = []
    for target in range(1, 7):
        games = [counts_of(target, bouts) for bouts in product((0, 1), repeat=2 * target - 1)]
        means.append(sum(game["stakes_growth"] for game in games) / len(games))
    assert max(means) == pytest.approx(PLAIN_RACE)


def stakes(ruleset):
    play = SelfPlay("sumo", ruleset, "steady", house_only, "tension")
    return [play.measured(number)[0]["stakes_growth"] for number in range(200)]


@pytest.mark.parametrize(
    ("setting", "rises"),
    [("deal=1,4", False), ("bout_reward=2,4,6", True), ("bout_reward=3,4,5,6", True)],
)
def test_a_growing_reward_is_rising_tension_and_a_crippled_first_bout_is_not(setting, rises):
    changed = stakes(f"standard+{setting}")
    level = side(estimate(Sums.of(changed), share=False)["interval"], PLAIN_RACE)
    moved = change(changed, stakes("standard"))["change_interval"]
    way = SumoMeasure.direction("stakes_growth", moved)
    assert (level == "above", way == "above") == (rises, rises)
