from hypothesis import given
from hypothesis import strategies as st

from benchmarks.pairing import first_come, simulate
from tachiai_matchmaker.model.pairing import Seeker, pair, window


def paired(*seekers):
    return {"".join(sorted(one.player for one in both)) for both in pair(seekers)}


def test_the_nearest_ratings_are_paired():
    assert paired(Seeker(1500, 9, "a"), Seeker(1590, 0, "b"), Seeker(1600, 0, "c")) == {"bc"}


def test_among_equals_the_longest_wait_goes_first():
    assert paired(Seeker(1500, 0, "a"), Seeker(1500, 1, "b"), Seeker(1500, 2, "c")) == {"bc"}


def test_the_window_widens_only_as_both_wait():
    assert paired(Seeker(1500, 0, "a"), Seeker(1600, 0, "b"))
    assert not paired(Seeker(1500, 60, "a"), Seeker(1601, 0, "b"))
    assert paired(Seeker(400, 60, "a"), Seeker(3400, 60, "b"))


def test_ones_last_opponent_is_the_last_resort():
    a, b = Seeker(1500, 5, "a", last_opponent="b"), Seeker(1500, 5, "b", last_opponent="a")
    assert "ab" not in paired(a, b, Seeker(1590, 0, "c"))
    assert not paired(a, b._replace(waited=0))
    assert paired(a, b) == {"ab"}


@given(st.lists(st.tuples(st.integers(500, 2500), st.floats(0, 60), st.booleans(), st.booleans())))
def test_nobody_is_paired_twice_or_against_its_wishes(rows):
    seekers = [Seeker(r, w, str(n), bot, only) for n, (r, w, bot, only) in enumerate(rows)]
    pairs = pair(seekers)
    assert len({one.player for both in pairs for one in both}) == 2 * len(pairs)
    for a, b in pairs:
        assert abs(a.rating - b.rating) <= window(min(a.waited, b.waited))
        assert not (a.humans_only and b.bot)
        assert not (b.humans_only and a.bot)


def test_gaps_are_small_and_waits_short_at_one_arrival_a_second():
    ours, baseline = simulate(pair, 4000), simulate(first_come, 4000)
    assert ours.median_gap <= 0.3 * baseline.median_gap
    assert ours.p95_wait < 15
