"""Against Glickman's worked example, and the values in lichess-org/scalachess's tests."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tachiai_matchmaker.model.glicko import Glicko, rate
from tachiai_matchmaker.model.ratings import Rating, after_match, unrated_reasons
from tachiai_matchmaker.model.times import DAY

NOW = 20_000 * DAY


def test_glickmans_worked_example():
    games = [(Glicko(1400, 30), 1), (Glicko(1550, 100), 0), (Glicko(1700, 300), 0)]
    after = rate(Glicko(1500, 200, 0.06), games, tau=0.5, periods=1)
    assert after.rating == pytest.approx(1464.06, abs=0.02)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=1e-5)


@pytest.mark.parametrize(
    ("a", "b", "a_wins", "b_wins", "deviations"),
    [
        (
            (1500, 350, 0.06),
            (1500, 350, 0.06),
            (1662.21, 1337.79),
            (1337.79, 1662.21),
            (290.2305,) * 2,
        ),
        (
            (1400, 79, 0.06),
            (1550, 110, 0.065),
            (1422.63, 1506.32),
            (1389.99, 1568.90),
            (77.4956, 105.8706),
        ),
        (
            (1200, 60, 0.053),
            (1850, 200, 0.062),
            (1216.73, 1635.99),
            (1199.29, 1855.42),
            (59.9006, 196.9873),
        ),
    ],
)
def test_a_match_is_rated_as_lichess_rates_it(a, b, a_wins, b_wins, deviations):
    before = [Rating(*a, rated_ms=NOW), Rating(*b, rated_ms=NOW)]
    for winner, expected in enumerate((a_wins, b_wins)):
        after = after_match(before, [winner], NOW)
        assert [one.rating for one in after] == pytest.approx(expected, abs=0.01)
        assert [one.deviation for one in after] == pytest.approx(deviations, abs=0.0001)


def test_a_year_of_idling_takes_a_deviation_from_60_to_110():
    standing = Rating(deviation=60, rated_ms=NOW)
    assert standing.at(NOW + 365 * DAY).deviation == pytest.approx(110, abs=0.1)
    assert not standing.is_provisional(standing.provisional_from_ms - 1000)
    assert standing.is_provisional(standing.provisional_from_ms + 1000)
    assert standing.at(NOW + 10_000 * DAY).deviation == 350


def test_a_draw_brings_two_ratings_closer():
    low, high = after_match([Rating(1400), Rating(1600)], [], NOW)
    assert 1400 < low.rating < 1600
    assert low.rating + high.rating == pytest.approx(3000)


def test_only_six_matches_a_day_against_provisional_accounts_count():
    farmer, history = Rating(), []
    for moment in [NOW] * 8 + [NOW + DAY]:
        reasons = unrated_reasons([farmer, Rating()], [0], moment, walkover=False)
        before, (farmer, victim) = farmer, after_match([farmer, Rating()], [0], moment)
        assert victim.rating < 1500
        history.append(
            (farmer.rating > before.rating, farmer.deviation < before.deviation, reasons)
        )
    counted, passed_over = (
        (True, True, [None, None]),
        (False, False, ["provisional_opponents", None]),
    )
    assert history == [counted] * 6 + [passed_over] * 2 + [counted]
    assert (farmer.games, farmer.proven_games) == (9, 0)


def test_that_limit_holds_whatever_the_result_and_spares_real_contests():
    farmer = Rating(rated_ms=NOW, unproven_day=NOW // DAY, unproven_games=6)
    established = replace(farmer, deviation=60)
    for winners in ([0], [1], []):
        assert after_match([farmer, Rating(1700)], winners, NOW)[0].rating == 1500
    assert after_match([farmer, established], [0], NOW)[0].rating > 1500
    winner, loser = after_match([established, established], [0], NOW, walkover=True)
    assert loser.rating < winner.rating == 1500
    assert winner.proven_games == loser.proven_games == 0
    assert unrated_reasons([established] * 2, [0], NOW, walkover=True) == ["walkovers", None]


@given(st.permutations([0, 1] * 7), st.booleans())
def test_an_even_score_leaves_two_newcomers_at_1500_on_average(winners, walkover):
    both = [Rating(), Rating()]
    for winner in winners:
        both = after_match(both, [winner], NOW, walkover)
    assert (both[0].rating + both[1].rating) / 2 == pytest.approx(1500, abs=1)


def test_accounts_that_only_resign_to_one_another_are_never_listed():
    ring, rng = [Rating() for _ in range(6)], Random(0)
    for number in range(1000):
        seats = sorted(rng.sample(range(6), 2))
        after = after_match([ring[seat] for seat in seats], [0], NOW + number * DAY // 20, True)
        ring[seats[0]], ring[seats[1]] = after
    assert not ring[2].is_provisional(NOW + 50 * DAY)
    assert not any(rating.is_listed for rating in ring)


def test_a_house_bot_anchors_the_scale():
    house = Rating().fixed_at(1420)
    player, after = after_match([Rating(), house], [0], NOW)
    assert after == replace(house, games=1)
    assert player.proven_games == 1


standings = st.builds(
    Rating, st.floats(0, 4000), st.floats(45, 350), st.floats(0.01, 0.1), st.just(NOW)
)


@given(standings, standings)
def test_a_win_never_lowers_a_rating_and_a_loss_never_raises_one(winner, loser):
    won, lost = after_match([winner, loser], [0], NOW)
    assert won.rating >= winner.rating
    assert lost.rating <= loser.rating
    assert all(45 <= one.deviation <= 350 and 0 < one.volatility <= 0.1 for one in (won, lost))
