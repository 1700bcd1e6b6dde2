"""Against Glickman's worked example, and the values in lichess-org/scalachess's tests."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tachiai_matchmaker.glicko import Glicko, rate
from tachiai_matchmaker.ratings import Standing, after_match
from tachiai_matchmaker.times import DAY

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
    before = [Standing(*a, rated_ms=NOW), Standing(*b, rated_ms=NOW)]
    for winner, expected in enumerate((a_wins, b_wins)):
        after = after_match(before, [winner], NOW)
        assert [one.rating for one in after] == pytest.approx(expected, abs=0.01)
        assert [one.deviation for one in after] == pytest.approx(deviations, abs=0.0001)


def test_a_year_of_idling_takes_a_deviation_from_60_to_110():
    standing = Standing(deviation=60, rated_ms=NOW)
    assert standing.at(NOW + 365 * DAY).deviation == pytest.approx(110, abs=0.1)
    assert not standing.is_provisional(standing.provisional_from_ms - 1000)
    assert standing.is_provisional(standing.provisional_from_ms + 1000)
    assert standing.at(NOW + 10_000 * DAY).deviation == 350


def test_a_draw_brings_two_ratings_closer():
    low, high = after_match([Standing(1400), Standing(1600)], [], NOW)
    assert 1400 < low.rating < 1600
    assert low.rating + high.rating == pytest.approx(3000)


def test_only_three_wins_a_day_over_provisional_accounts_count():
    farmer, history = Standing(), []
    for moment in [NOW] * 5 + [NOW + DAY]:
        farmer, victim = after_match([farmer, Standing()], [0], moment)
        assert victim.rating < 1500
        history.append((farmer.rating, farmer.deviation))
    assert history[0] < history[1] < history[2] == history[3] == history[4] < history[5]
    assert (farmer.games, farmer.proven_games) == (6, 0)


def test_the_limit_on_easy_wins_spares_real_wins_and_shields_from_no_loss():
    farmer = Standing(rated_ms=NOW, easy_wins_day=NOW // DAY, easy_wins=3)
    established = replace(farmer, deviation=60)
    assert after_match([farmer, established], [0], NOW)[0].rating > 1500
    assert after_match([farmer, Standing()], [1], NOW)[0].rating < 1500


def test_a_house_bot_anchors_the_scale():
    house = Standing().of_house_bot("steady", "sumo")
    player, after = after_match([Standing(), house], [0], NOW)
    assert after == replace(house, games=1)
    assert player.proven_games == 1


standings = st.builds(
    Standing, st.floats(0, 4000), st.floats(45, 350), st.floats(0.01, 0.1), st.just(NOW)
)


@given(standings, standings)
def test_a_win_never_lowers_a_rating_and_a_loss_never_raises_one(winner, loser):
    won, lost = after_match([winner, loser], [0], NOW)
    assert won.rating >= winner.rating
    assert lost.rating <= loser.rating
    assert all(45 <= one.deviation <= 350 and 0 < one.volatility <= 0.1 for one in (won, lost))
