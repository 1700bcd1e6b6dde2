"""The sharing rule, on a clock of its own and with the loop's real figures."""

from collections import Counter

import pytest

from tachiai_shared.http.allowance import RESERVE, Allowance, Payer
from tachiai_shared.http.budget import FADE_SECONDS, LOOP_SECONDS

RATE = LOOP_SECONDS / FADE_SECONDS
STEP = 0.05


def served(asking, seconds=300):
    """Returns each payer's seconds a second. `asking` says how many it would like."""
    now, got = 0.0, Counter()
    allowance = Allowance(LOOP_SECONDS, FADE_SECONDS, lambda: now)
    for step in range(round(seconds / STEP)):
        now = step * STEP
        for payer, wanted in asking.items():
            if not allowance.wait(payer):
                allowance.add(payer, wanted * STEP)
                got[payer] += wanted * STEP / seconds
    return got


def accounts(count, routes="a", address="school"):
    return [Payer(address, f"{address}{n}", route) for n in range(count) for route in routes]


def test_a_payer_alone_gets_two_thirds_of_its_address_s_rate():
    (payer,) = accounts(1)
    assert served({payer: 0.66 * RATE})[payer] == pytest.approx(0.66 * RATE)
    assert served({payer: 1})[payer] == pytest.approx(2 / 3 * RATE, rel=0.1)


@pytest.mark.parametrize(("count", "routes"), [(2, "a"), (5, "abc"), (20, "a"), (20, "abcde")])
def test_no_number_of_accounts_gets_more_than_the_address_or_holds_up_a_neighbour(count, routes):
    neighbour = Payer("school", "pupil", "a")
    got = served({neighbour: 0.001} | dict.fromkeys(accounts(count, routes), 0.1), seconds=100)
    assert got.total() < (RATE + LOOP_SECONDS / 100) * (1 + RESERVE)
    assert got[neighbour] == pytest.approx(0.001, rel=0.05)


def test_a_flood_of_one_route_leaves_the_same_client_its_others():
    flood, check = accounts(1, "ab")
    assert served({flood: 1, check: 0.02}, seconds=100)[check] == pytest.approx(0.02)


def test_a_request_that_cost_far_more_than_was_left_stops_no_modest_neighbour():
    allowance, (ada, bob) = Allowance(8), accounts(2)
    allowance.add(ada, 9)
    allowance.add(bob, 0.1)
    assert allowance.load(bob) < 1 < allowance.load(ada)


def test_one_address_takes_nothing_from_another():
    (stranger,) = accounts(1, address="elsewhere")
    got = served(dict.fromkeys(accounts(5), 1) | {stranger: 0.25}, seconds=100)
    assert got[stranger] == pytest.approx(0.25)


def test_an_account_s_use_follows_it_to_another_address():
    allowance = Allowance(1)
    allowance.add(Payer("home", "ada", "a"), 3)
    assert allowance.load(Payer("work", "ada", "a")) > 1
    assert allowance.load(Payer("work", "bob", "a")) == 0


def test_the_wait_is_just_long_enough_and_old_use_is_forgotten():
    now, (ada, bob) = 0, accounts(2)
    allowance = Allowance(1, 10, lambda: now)
    allowance.add(ada, 2)
    now = allowance.wait(ada)
    assert allowance.load(ada) == pytest.approx(1)
    now = 1000
    allowance.add(bob, 1)
    assert set(allowance._used) == set(bob.tallies)
