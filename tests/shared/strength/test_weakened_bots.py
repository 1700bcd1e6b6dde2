from itertools import combinations

import numpy as np
import pytest

from tachiai_shared.strength import regressions as module
from tachiai_shared.strength.regressions import Comparison, chance_of_so_low, regressions
from tachiai_shared.strength.samples import Samples
from tests.shared.strength.simulated import simulated_duels

USUAL, POOR = [5, 0, 30, 0, 65], [30, 0, 40, 0, 30]


def duel(pentanomial, versions=("1", "1")):
    return {
        "game": "sumo",
        "bots": ["master", "steady"],
        "bot_versions": dict(zip(["master", "steady"], versions, strict=True)),
        "games": 2 * sum(pentanomial),
        "pentanomial": list(pentanomial),
    }


def flagged_on_last(*duels):
    nights = []
    for one in duels:
        nights.append({"duels": [one], "regressions": regressions([one], nights)})
    return [found["bot"] for found in nights[-1]["regressions"]]


def test_the_bot_whose_score_fell_is_flagged_but_not_on_the_first_night():
    assert flagged_on_last(duel(POOR)) == []
    assert flagged_on_last(duel(USUAL), duel(POOR)) == ["master"]
    assert flagged_on_last(duel(POOR), duel(USUAL)) == ["steady"]


def test_a_new_version_is_flagged_if_it_is_worse_and_flags_no_other_if_it_is_better():
    assert flagged_on_last(duel(USUAL), duel(POOR, ("2", "1"))) == ["master"]
    assert flagged_on_last(duel(USUAL), duel(POOR, ("1", "2"))) == []


def test_a_lasting_weakness_does_not_become_the_baseline():
    assert flagged_on_last(duel(USUAL), *[duel(POOR)] * 5) == ["master"]


def test_the_first_game_that_a_bot_ever_loses_is_no_alarm():
    assert chance_of_so_low(
        [Comparison(Samples([0, 0, 1, 0, 49]), Samples([0, 0, 0, 0, 700]))], 100_000
    ) == pytest.approx(50 / 750, rel=0.05)


@pytest.mark.parametrize("odds", [[0.05, 0, 0.3, 0, 0.65], [0, 0, 0.01, 0, 0.99]])
def test_unchanged_bots_are_flagged_as_rarely_as_promised(odds, monkeypatch):
    monkeypatch.setattr(module, "_SHUFFLES", 1000)
    rng = np.random.default_rng(1)
    nights = [[duel(rng.multinomial(n, odds).tolist()) for n in (400, 40)] for _ in range(500)]
    assert sum(bool(flagged_on_last(*pair)) for pair in nights) <= 500 * module.FALSE_ALARMS


def test_repairing_a_flagged_bot_does_not_flag_its_opponent():
    assert flagged_on_last(duel(USUAL), *[duel(POOR)] * 5, duel(USUAL)) == []


def test_a_bot_can_be_left_untested():
    assert (
        regressions([duel(POOR)], [{"duels": [duel(USUAL)], "regressions": []}], ["master"]) == []
    )


def test_duels_on_another_ruleset_are_no_baseline():
    assert flagged_on_last(duel(USUAL), duel(POOR) | {"ruleset": "tuned"}) == []


def flagged_in_a_league(rng, fall, paired):
    elos = {f"bot {place}": 30 * place for place in range(6)}
    pairs = list(combinations(elos, 2))
    earlier = [{"duels": simulated_duels(rng, elos, pairs, 1000, paired), "regressions": []}]
    elos["bot 3"] -= fall
    found = regressions(simulated_duels(rng, elos, pairs, 200, paired), earlier)
    return {one["bot"] for one in found}


@pytest.mark.parametrize("paired", [True, False])
def test_a_small_fall_against_every_opponent_is_flagged_and_none_is_not(paired, monkeypatch):
    monkeypatch.setattr(module, "_SHUFFLES", 5000)
    rng = np.random.default_rng(2)
    assert sum(flagged_in_a_league(rng, 60, paired) == {"bot 3"} for _ in range(10)) >= 9
    assert sum(bool(flagged_in_a_league(rng, 0, paired)) for _ in range(60)) <= 2
