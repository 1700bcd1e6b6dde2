from random import Random

import pytest

from tachiai import Context
from tachiai_bots.strategies.sumo import master
from tachiai_bots.strategies.sumo.search import Search
from tests.shared.games.sumo.positions import SUMO, attack, player, position

PHASES = ["exchange", "interrupt", "attack", "draw_offer", "parry"]


@pytest.fixture(scope="module")
def choices():
    """For each phase, a state in which there is a choice and the opponent has a hidden move."""
    found, rng = {}, Random(0)
    for seed in range(100):
        state = SUMO.new(str(seed))
        while state.result is None:
            other = player(state, 1 - state.to_move)
            if len(state.legal_actions()) > 1 and len(other["revealed"]) < other["hand_count"]:
                found.setdefault(state.view(None)["phase"], state.copy())
            state.apply(rng.choice(state.legal_actions()))
        if len(found) == len(PHASES):
            return found
    pytest.fail(f"Only these phases came up: {list(found)}")


@pytest.mark.parametrize("phase", PHASES)
def test_states_with_one_view_get_one_action(choices, phase):
    state = choices[phase]
    seat = state.to_move
    twins = [state, *(SUMO.sample(state.view(seat), seed) for seed in "abc")]
    assert len({tuple(player(twin, 1 - seat)["hand"]) for twin in twins}) > 1
    actions = [
        master.choose(twin.view(seat), twin.legal_actions(), Context(Random(1), 0.3))
        for twin in twins
    ]
    assert actions == actions[:1] * len(twins)


@pytest.mark.parametrize("phase", PHASES)
def test_a_search_is_not_tied_to_one_hidden_hand(choices, phase):
    """It starts from the revealed moves alone, and each simulation takes others from the deck."""
    state = choices[phase]
    search, seen = Search(state.view(state.to_move), "vary"), set()
    assert len(search.known.player(1 - state.to_move).hand) == len(
        player(state, 1 - state.to_move)["revealed"]
    )
    for _ in range(20):
        search.best_action(search.simulated + 1)
        seen.add(tuple(sorted(move.id for move in search.simulator.table.moves.cards)))
    assert len(seen) > 8


def test_master_wins_a_sure_bout_with_the_move_that_it_will_miss_least():
    """Only the red nage can be parried, and only the wild move would be missed in the next bout."""
    hand = "red-nage blue-oshi wild-hatakikomi"
    state = position(hand, "red-yori", ring=1, revealed=("", "red-yori"))
    context = Context(Random(0), 1)
    assert master.choose(state.view(0), state.legal_actions(), context) == attack("blue-oshi")


@pytest.mark.parametrize(
    ("hand", "seconds_left", "budgets"),
    [
        ("red-oshi blue-nage", None, [master.WORK]),
        ("red-oshi blue-nage", 600, [master.WORK]),
        ("red-oshi blue-nage", 0.5, [master.WORK_PER_SECOND // 2]),
        ("red-oshi blue-nage", 0, []),
        ("red-oshi red-oshi", None, []),
    ],
)
def test_master_works_less_on_a_short_clock_and_not_at_all_when_forced(
    monkeypatch, hand, seconds_left, budgets
):
    asked = []

    class Watched:
        def best_action(self, work):
            asked.append(work)

    monkeypatch.setattr(master, "Search", lambda view, seed: Watched())
    state = position(hand, "green-yori")
    master.choose(state.view(0), state.legal_actions(), Context(Random(0), seconds_left))
    assert asked == budgets


def test_a_search_stops_at_its_budget_and_sooner_when_the_choice_is_plain():
    close = Search(position("red-oshi blue-oshi green-oshi", "red-nage blue-nage").view(0), "a")
    close.best_action(1000)
    assert 1000 <= close.simulated < 1200
    state = position("red-oshi blue-buchikamashi", "red-nage", revealed=("", "red-nage"))
    plain = Search(state.view(0), "a")
    plain.best_action(master.WORK)
    assert plain.simulated < 1000
