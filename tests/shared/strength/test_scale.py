from itertools import combinations

import numpy as np
import pytest

from tachiai_lab.duel.statistics import elo, score_interval
from tachiai_shared.strength.scale import fit, house_anchors, standings
from tests.shared.strength.simulated import simulated_duels

FIELD = {"a": 220, "b": 90, "c": 10, "d": -40, "e": -280}
ROUND_ROBIN = list(combinations(FIELD, 2))
GAUNTLET = [("b", other) for other in "acde"]


def duel(first, second, wins, losses, **more):
    counts = {"wins": wins, "draws": 0, "losses": losses}
    return {"game": "sumo", "bots": [first, second], "bot_versions": {first: "7"}} | counts | more


@pytest.mark.parametrize(
    ("pairs", "games", "paired", "anchored"),
    [
        (ROUND_ROBIN, 200, True, ""),
        (ROUND_ROBIN, 20, True, ""),
        (ROUND_ROBIN, 10, False, "e"),
        (GAUNTLET, 100, True, ""),
        (GAUNTLET, 40, False, "acd"),
    ],
)
def test_intervals_cover_the_true_rating_about_95_times_in_100(pairs, games, paired, anchored):
    rng = np.random.default_rng(1)
    anchors = {bot: FIELD[bot] for bot in anchored}
    covered = [
        abs(rating.elo - FIELD[bot]) <= rating.margin
        for _ in range(400)
        for bot, rating in fit(simulated_duels(rng, FIELD, pairs, games, paired), anchors).items()
        if bot not in anchors
    ]
    print(f"covered {np.mean(covered):.3f}")
    assert 0.93 <= np.mean(covered) <= 0.97


def test_one_long_duel_gets_the_figures_that_eval_gives():
    pentanomial = [100, 20, 500, 30, 350]
    (own, other) = standings([duel("a", "b", 0, 0, pentanomial=pentanomial)], {"b": 0})
    assert own["elo"] == pytest.approx(elo(own["score"]), abs=0.2)
    assert own["elo_interval"] == pytest.approx(
        list(map(elo, score_interval(pentanomial))), abs=0.3
    )
    assert (own["version"], own["games"], other["elo_interval"]) == ("7", 2000, [0, 0])


def test_bots_that_never_met_are_ranked_through_their_opponents():
    rows = standings([duel("b", "c", 760, 240), duel("b", "a", 240, 760)])
    assert [row["bot"] for row in rows] == ["a", "b", "c"]
    assert [row["elo"] for row in rows] == pytest.approx([200, 0, -200], abs=1)


def test_an_unbeaten_bot_has_a_finite_rating_that_grows_with_its_wins():
    short, long = (fit([duel("a", "random", n, 0)], house_anchors("sumo"))["a"] for n in (1, 1000))
    assert short.elo == pytest.approx(1000 + elo(1.5 / 2), abs=0.1)
    assert long.elo == pytest.approx(1000 + elo(1000.5 / 1001), abs=0.1)
    assert short.elo - short.margin < 1000 < long.elo - long.margin


def test_bots_that_no_duel_links_to_the_scale_have_no_rating():
    apart = [duel("a", "b", 3, 1), duel("c", "d", 2, 2), duel("a", "c", 0, 0)]
    assert [row["elo"] for row in standings(apart)] == [None] * 4
    assert [row["elo"] for row in standings(apart, {"d": 9})] == [9, 9, None, None]
    assert standings([]) == []
    assert fit(apart[:1], {"a": 1, "b": 2}) == {
        "a": (pytest.approx(1), 0),
        "b": (pytest.approx(2), 0),
    }
