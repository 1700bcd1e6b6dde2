from random import Random

import pytest

from tachiai_lab.playtest.estimates import Sums, change, estimate, side

RUNS = 1000


def streaky_game(rng):
    """Half of all bouts are drawn, but a game draws nearly all of its bouts or nearly none."""
    chance, bouts = rng.choice((0.1, 0.9)), rng.randint(3, 9)
    return sum(rng.random() < chance for _ in range(bouts)), bouts


def test_a_rate_of_bouts_is_covered_95_times_in_100_though_bouts_go_together():
    rng = Random("clusters")
    runs = (Sums.of([streaky_game(rng) for _ in range(50)]) for _ in range(RUNS))
    covered = sum(side(estimate(sums, share=True)["interval"], 0.5) == "unclear" for sums in runs)
    assert 0.93 <= covered / RUNS <= 0.975


def test_a_change_that_does_nothing_looks_clear_one_time_in_twenty():
    rng, clear = Random("no change"), 0
    for _ in range(RUNS):
        before = [streaky_game(rng) for _ in range(40)]
        after = [game if rng.random() < 0.5 else streaky_game(rng) for game in before]
        clear += side(change(after, before)["change_interval"]) != "unclear"
    assert 0.025 <= clear / RUNS <= 0.07


def test_pairing_by_seed_finds_a_small_change_among_very_different_games():
    before = [(length, 1) for length in range(0, 1000, 10)]
    after = [(length + place % 2, 1) for place, (length, _) in enumerate(before)]
    found = change(after, before)
    assert found["change"] == 0.5
    assert found["change_interval"] == pytest.approx([0.4, 0.6], abs=0.001)


@pytest.mark.parametrize(("games", "student"), [(2, 12.706), (6, 2.571), (11, 2.228), (121, 1.98)])
def test_a_mean_has_students_interval(games, student):
    # One game of `games` and the rest 0: the mean is 1, and so is its standard error.
    found = estimate(Sums.of([(games, 1)] + [(0, 1)] * (games - 1)), share=False)
    assert found["interval"] == pytest.approx([1 - student, 1 + student], abs=0.005)


def test_what_was_never_seen_is_not_called_impossible():
    found = estimate(Sums.of([(0, 6)] * 100), share=True)
    assert found["value"] == 0
    assert found["interval"] == pytest.approx([0, 0.037], abs=0.001)


def test_games_that_say_nothing_of_a_metric_give_no_figure():
    silent = [(0, 0)] * 5
    assert estimate(Sums.of(silent), share=True) == {"value": None, "interval": None}
    assert change(silent, [(1, 2)] * 5) == {"change": None, "change_interval": None}
