import json
from math import log
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tachiai_lab.duel import statistics

EQUAL = (0.2, 0.05, 0.5, 0.05, 0.2)


def test_the_llr_the_verdict_and_the_elo_match_fishtest(cases):
    rows = json.loads((cases / "sprt.json").read_text())
    assert rows
    for row in rows:
        found = statistics.sprt(row["counts"], row["elo0"], row["elo1"])
        assert found["llr"] == pytest.approx(row["llr"], abs=2e-4)
        assert found["verdict"] == row["verdict"].replace("continue", "undecided")
        assert found["bounds"] == pytest.approx([-2.944, 2.944], abs=1e-3)
        score, _ = statistics.pair_moments(row["counts"])
        assert statistics.elo(score) == pytest.approx(row["elo"], abs=2e-4)
        interval = [statistics.elo(end) for end in statistics.score_interval(row["counts"])]
        assert interval == pytest.approx(row["elo_ci95"], abs=2e-3)


def test_a_clean_sweep_gains_only_what_each_won_pair_is_worth():
    worth = log(statistics.expected_score(20) / 0.5)
    llr = statistics.log_likelihood_ratio([0, 0, 0, 0, 30], 0, 20)
    assert llr == pytest.approx(30 * worth, abs=0.01)


@given(
    st.lists(st.integers(0, 3) | st.integers(0, 500_000), min_size=5, max_size=5),
    st.integers(-1000, 999),
    st.integers(1, 1000),
)
def test_swapping_the_bots_negates_the_llr(counts, elo0, width):
    elo1 = min(elo0 + width, 1000)
    llr = statistics.log_likelihood_ratio(counts, elo0, elo1)
    mirrored = statistics.log_likelihood_ratio(counts[::-1], -elo1, -elo0)
    assert llr == pytest.approx(-mirrored, rel=1e-5, abs=1e-4)


def test_a_few_pairs_that_all_ended_alike_prove_nothing():
    low, high = statistics.score_interval([0, 0, 0, 0, 3])
    assert low < 0.5 < high == 1
    assert statistics.elo(high) is None
    assert statistics.score_interval([0, 0, 0, 0, 100])[0] > 0.95


def verdict(rng, chances, elo1):
    counts = [0] * 5
    while True:
        counts[rng.choices(range(5), chances)[0]] += 1
        if (found := statistics.sprt(counts, 0, elo1)["verdict"]) != "undecided":
            return found


def test_between_equal_bots_the_sprt_accepts_h1_about_as_rarely_as_alpha_says():
    rng = Random("alpha")
    accepted = sum(verdict(rng, EQUAL, 80) == "H1" for _ in range(500))
    assert 12 <= accepted <= 38


def test_a_bot_that_is_better_by_elo1_fails_about_as_rarely_as_beta_says():
    rng, gain = Random("beta"), statistics.expected_score(80) - 0.5
    better = (0.2 - gain, 0.05, 0.5, 0.05, 0.2 + gain)
    rejected = sum(verdict(rng, better, 80) == "H0" for _ in range(500))
    assert 12 <= rejected <= 38


def test_between_equal_bots_the_interval_covers_an_even_score_95_times_in_100():
    rng, covered = Random("coverage"), 0
    for _ in range(2000):
        pairs = rng.choices(range(5), EQUAL, k=200)
        low, high = statistics.score_interval([pairs.count(score) for score in range(5)])
        covered += low <= 0.5 <= high
    assert 0.935 <= covered / 2000 <= 0.965
