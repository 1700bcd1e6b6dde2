"""The sharing rules, on a clock of their own and with the loop's real figures.

Clients have their own parts only where a test gives `OWN`.
"""

from collections import Counter

import pytest

from tachiai_shared.http.allowance import MemoryAllowance, Payer, TimeAllowance
from tachiai_shared.http.budget import LOOP, OWN

BURST, RATE = LOOP
STEP = 0.25


def served(asking, seconds=200, own=(0, 0)):
    """Returns each payer's seconds a second, after the start. `asking` is what it would like."""
    now, got = 0.0, Counter()
    allowance = TimeAllowance(BURST, RATE, lambda: now, own)
    for step in range(round(2 * seconds / STEP)):
        now = step * STEP
        for payer, wanted in asking.items():
            if not allowance.wait(payer):
                allowance.add(payer, wanted * STEP)
                got[payer] += wanted * STEP / seconds * (now >= seconds)
    return got


def accounts(count, routes="a", address="school"):
    return [Payer(address, f"{address}{n}", route) for n in range(count) for route in routes]


def test_a_payer_alone_gets_all_of_its_address_s_rate_and_no_more():
    (payer,) = accounts(1)
    assert served({payer: RATE})[payer] == pytest.approx(RATE)
    assert served({payer: 1})[payer] == pytest.approx(RATE, rel=0.02)


@pytest.mark.parametrize(("count", "routes"), [(2, "a"), (5, "abcd"), (20, "a")])
def test_no_number_of_accounts_gets_more_of_the_common_rate_or_holds_up_a_neighbour(count, routes):
    neighbour = Payer("school", "pupil", "a")
    got = served(dict.fromkeys(accounts(count, routes), 1) | {neighbour: 0.01})
    assert got.total() == pytest.approx(RATE, rel=0.1)
    assert got[neighbour] == pytest.approx(0.01)


def test_a_class_of_forty_that_each_make_a_move_a_second_gets_all_that_it_asks_for():
    asking = dict.fromkeys(accounts(40), 0.01)
    assert served(asking, own=OWN) == pytest.approx(asking)


@pytest.mark.parametrize(("count", "most"), [(5, 0.27), (50, 0.45), (70, 0.45)])
def test_accounts_add_their_own_rates_to_an_address_s_until_there_are_fifty(count, most):
    got = served(dict.fromkeys(accounts(count), 0.2), 100, OWN)
    assert got.total() == pytest.approx(most, rel=0.05)


@pytest.mark.parametrize(("count", "routes"), [(2, "a"), (5, "abcd"), (20, "a")])
def test_accounts_with_their_own_parts_hold_up_no_neighbour_either(count, routes):
    neighbour = Payer("school", "pupil", "a")
    got = served(dict.fromkeys(accounts(count, routes), 1) | {neighbour: 0.01}, own=OWN)
    assert got[neighbour] == pytest.approx(0.01)


def test_a_client_has_its_own_burst_whatever_its_neighbours_owe_but_a_crowd_shares_fifty():
    own, (quick, *others) = OWN[0], accounts(500)
    allowance = TimeAllowance(BURST, RATE, lambda: 0, OWN)
    allowance.add(quick, own)
    for payer in others[:49]:
        allowance.add(payer, 1000)
    assert allowance.load(quick) == 0 < allowance.wait(others[0])
    for payer in others[49:]:
        allowance.add(payer, own)
    assert allowance.load(quick) == pytest.approx((500 - 50) * own / BURST)


def test_thousands_of_debtors_are_seldom_walked_through_and_still_repay_the_rate():
    now, crowd = 0.0, accounts(5000)
    allowance = TimeAllowance(BURST, RATE, lambda: now)
    for number, payer in enumerate(crowd):
        allowance.add(payer, 0.001 + 0.002 * number / len(crowd))
    whole = allowance.load(crowd[-1])
    assert whole == pytest.approx(10 / BURST, rel=0.02)
    now = 1
    assert allowance.load(crowd[-1]) == whole
    now = 4
    assert allowance.load(crowd[-1]) == pytest.approx((10 - 4 * RATE) / BURST, rel=0.02)


def test_a_sample_of_the_debtors_hides_no_greedy_one():
    allowance, crowd = TimeAllowance(*LOOP), accounts(5000)
    for payer in crowd:
        allowance.add(payer, 1e-4)
    allowance.add(crowd[1], 2 * BURST)
    assert allowance.wait(crowd[2]) == 0 < allowance.wait(crowd[1])


def test_a_flood_of_one_route_leaves_the_same_client_its_others():
    flood, check = accounts(1, "ab")
    assert served({flood: 1, check: 0.1})[check] == pytest.approx(0.1)


def test_one_address_takes_nothing_from_another():
    (stranger,) = accounts(1, address="elsewhere")
    assert served(dict.fromkeys(accounts(5), 1) | {stranger: RATE})[stranger] == pytest.approx(RATE)


def test_no_debt_is_large_enough_to_stop_a_modest_neighbour():
    allowance, (*greedy, pupil) = TimeAllowance(*LOOP), accounts(6)
    for payer in greedy:
        allowance.add(payer, 1000)
    allowance.add(pupil, BURST / 7)
    assert allowance.wait(pupil) == 0 < allowance.wait(greedy[0])


def test_a_crowd_of_small_debtors_leaves_the_burst_to_one_who_needs_it():
    allowance, (*pupils, page) = TimeAllowance(*LOOP), accounts(41)
    for payer in pupils:
        allowance.add(payer, 0.005)
    allowance.add(page, 0.9 * BURST)
    assert allowance.wait(page) == 0


def test_a_debt_follows_its_account_to_another_address_until_it_is_repaid_and_forgotten():
    now = 0
    allowance = TimeAllowance(1, 0.5, lambda: now)
    allowance.add(Payer("home", "ada", "a"), 3)
    assert allowance.wait(Payer("work", "ada", "a")) == 4
    assert allowance.wait(Payer("work", "bob", "a")) == 0
    now = 100
    allowance.add(Payer("work", "bob", "a"), 1)
    assert (list(allowance._ledgers), list(allowance._homes)) == (["work"], ["bob"])


def test_an_address_s_memory_is_bounded_and_its_last_part_is_kept_for_modest_payers():
    allowance, held = MemoryAllowance(1000), Counter()
    for payer in accounts(300):
        while not allowance.is_spent(payer):
            allowance.add(payer, 1)
            held[payer] += 1
    sizes = list(held.values())
    assert sizes[0] == 667
    assert min(sizes[:100]) > 0
    assert held.total() <= 2001
    for payer, size in held.items():
        allowance.add(payer, -size)
    assert not allowance._held
