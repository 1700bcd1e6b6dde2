"""Who waits for whose work, on a clock that moves only while a request sleeps."""

from types import SimpleNamespace

import pytest

from tachiai_shared.http import budget, line
from tachiai_shared.http.allowance import Payer
from tachiai_shared.http.budget import REQUEST_BYTES, STEP
from tachiai_shared.http.problems import Problem

GREEDY, PLAYER = (Payer("school", name, "move") for name in ("greedy", "player"))


class School:
    def __init__(self):
        self.now = 100.0
        self.budget = budget.Budget(enforced=True)
        self.budget.loop.add(GREEDY, 3)

    def sleep(self, seconds):
        self.now += max(seconds, 1e-9)

    def ask(self, payer, costing=0):
        """Returns how long the request waited."""
        asked_at = self.now
        with self.budget.turn(self.budget.loop, payer, lambda: False):
            waited = self.now - asked_at
        self.now += costing
        self.budget.charge(payer, costing, 0, in_turn=costing)
        return waited


@pytest.fixture
def school(monkeypatch):
    school = School()
    clock = SimpleNamespace(monotonic=lambda: school.now, sleep=lambda it: school.sleep(it))
    for module in (budget, line):
        monkeypatch.setattr(module, "time", clock)
    monkeypatch.setattr(budget, "ALONE_AFTER", float("inf"))
    return school


def test_the_greedy_rest_twice_as_long_as_they_work_and_a_player_does_not_wait_for_it(school):
    school.ask(GREEDY, costing=0.1)
    assert school.ask(PLAYER) == 0
    assert school.ask(GREEDY) == pytest.approx(0.2)


def test_the_greedy_rest_for_a_player_s_work_and_the_player_does_not(school):
    school.ask(GREEDY)
    assert [school.ask(PLAYER, costing=0.01) for _ in range(3)] == [0, 0, 0]
    assert school.ask(GREEDY) == pytest.approx(0.03)


def test_many_modest_accounts_work_for_half_of_the_time_once_their_lead_is_used(school):
    waits = [school.ask(Payer("school", str(it), "move"), costing=0.1) for it in range(20)]
    assert waits == pytest.approx([0] * 11 + [0.1] * 9, abs=1e-6)


def test_a_client_with_many_requests_open_waits_with_the_greedy(school):
    school.ask(GREEDY, costing=0.1)
    school.budget.held.add(PLAYER, 10 * REQUEST_BYTES)
    assert school.ask(PLAYER) == 0
    school.budget.held.add(PLAYER, REQUEST_BYTES)
    assert school.ask(PLAYER) == pytest.approx(0.2)


@pytest.mark.parametrize("payer", [GREEDY, PLAYER])
def test_cheap_requests_go_at_once_unless_the_one_before_has_not_been_charged(school, payer):
    assert [school.ask(payer, costing=0.8 * STEP) for _ in range(3)] == [0, 0, 0]
    assert [school.ask(payer) for _ in range(3)] == pytest.approx([0, STEP, STEP])


def test_work_that_had_no_turn_causes_no_rest_and_none_causes_a_long_one(school):
    school.ask(GREEDY, costing=STEP)
    school.budget.charge(GREEDY, 0.1, 0)
    assert school.ask(GREEDY, costing=1) == pytest.approx(0, abs=1e-6)
    assert school.ask(GREEDY) == pytest.approx(0.4)


def test_the_first_in_line_leaves_it_and_is_refused_if_the_rest_never_ends(school):
    def sleep_while_others_work(seconds):
        in_line.append(len(school.budget._line(school.budget.loop, "school")._places))
        school.now += seconds
        school.budget.charge(PLAYER, 0.01, 0, in_turn=0.01)

    school.ask(GREEDY, costing=0.1)
    in_line, school.sleep, school.budget._is_modest = [], sleep_while_others_work, PLAYER.__eq__
    with pytest.raises(Problem):
        school.ask(GREEDY)
    assert school.now == pytest.approx(100 + budget.LONGEST_WAIT, abs=0.2)
    assert in_line[-2:] == [1, 0]
