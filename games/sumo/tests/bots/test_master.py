from random import Random

import pytest

from games.sumo.tests.positions import SUMO, attack, player, position
from tachiai import Context
from tachiai_shared.games.registry import GAMES
from tachiai_sumo.bots import master
from tachiai_sumo.bots.search import Search
from tachiai_sumo.rules.actions import action_of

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
    """Neither move can be parried, and the wild one would be missed in the next bout."""
    state = position("blue-oshi wild-hatakikomi", "red-yori", ring=1, revealed=("", "red-yori"))
    context = Context(Random(0), 1)
    assert master.choose(state.view(0), state.legal_actions(), context) == attack("blue-oshi")


def test_master_draws_out_the_opponents_last_move_before_it_wins_a_sure_bout():
    """Played on by the rule of thumb, that wins 76% of games, and winning at once 67%."""
    hand = "red-nage blue-oshi wild-hatakikomi"
    state = position(hand, "red-yori", ring=1, revealed=("", "red-yori"))
    context = Context(Random(0), 1)
    assert master.choose(state.view(0), state.legal_actions(), context) == attack("red-nage")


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

    monkeypatch.setattr(master, "learned_search", lambda view, seed: Watched())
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


def test_in_tag_sumo_it_weighs_exactly_the_legal_actions():
    """Whether a side may tag or offer a draw depends on the corners, whose moves are hidden."""
    state, rng, weighed = GAMES["sumo-tag"].new("corners"), Random(0), set()
    while state.result is None:
        search = Search(state.view(state.to_move), "any")
        assert [action_of(search.known, code) for code in search.codes] == state.legal_actions()
        weighed |= {action["type"] for action in state.legal_actions()}
        state.apply(rng.choice(state.legal_actions()))
    assert "tag" in weighed
