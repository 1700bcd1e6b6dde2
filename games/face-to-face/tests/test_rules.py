import copy
import pickle
from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

from tachiai_shared.games.chance import Rng

from .positions import END, GAME, after, play, player, position

PILES = ("own_up", "own_down", "opponent_up", "opponent_down")


def test_the_seed_demo_deals_the_published_hand():
    state, events = GAME.start("demo")
    assert state.view(0)["players"][0]["hand"] == sorted([34, 11, 3, 44, 30, 40])
    assert [(event["type"], event["seat"]) for event in events] == [
        ("game_started", state.to_move),
        ("drew", 0),
        ("drew", 1),
    ]


def test_ten_back_plays_may_follow_each_other_and_are_marked():
    state = position(player([18, 28, 40, 50], up=38, down=30))
    plays = [play(28, "own_up"), play(18, "own_up"), play(40, "own_down"), play(50, "own_up")]
    events = [state.apply(action)[0] for action in plays]
    assert [event["ten_back"] for event in events] == [True, True, True, False]
    assert events[0]["text"] == "Seat 0 plays 28 on its ascending pile, ten back."


def test_a_help_of_ten_is_no_ten_back():
    state = position(player([10, 20]), player([30, 31], up=20))
    assert state.apply(play(10, "opponent_up"))[0]["ten_back"] is False
    assert state.to_json()["players"][1]["up"] == 10


@pytest.mark.parametrize(
    ("last", "deck", "drawn"),
    [
        ("own_up", [20, 9, 22, 23, 24], [20, 9]),
        ("opponent_up", [20, 9, 22, 23, 24], [20, 9, 22, 23]),
        ("opponent_up", [20, 9, 22], [20, 9, 22]),
        ("own_up", [20], [20]),
        ("own_up", [], []),
    ],
)
def test_a_turn_draws_two_or_after_a_help_up_to_six_as_the_deck_allows(last, deck, drawn):
    state = position(player([2, 3, 4, 5, 6, 7], deck=deck), player([30, 31], up=10))
    after(state, play(2, "own_up"), play(3, "own_up"), play(4, "own_up"), play(5, last))
    [event] = state.apply(END)
    assert (event["count"], event["cards"]) == (len(drawn), drawn)
    assert state.to_json()["players"][0]["hand"] == sorted([6, 7, *drawn])
    assert [GAME.event_for(event, seat)["cards"] for seat in (1, None, 0)] == [None, None, drawn]


def test_the_last_card_wins_at_the_end_of_the_turn_even_if_the_opponent_is_blocked():
    state = after(position(player([5, 6]), player([9])), play(5, "own_up"), play(6, "own_up"))
    assert state.legal_actions() == [END]
    assert state.apply(END)[-1]["result"] == {"winners": [0], "reason": "all_cards_played"}
    assert (state.to_move, state.legal_actions()) == (None, [])


def test_one_last_card_is_too_few():
    state = after(position(player([5, 6, 7]), player([9])), play(5, "own_up"), play(6, "own_up"))
    assert state.apply(END)[-1]["text"] == "Seat 1 cannot play two cards, so seat 0 wins."
    assert state.result == {"winners": [0], "reason": "blocked"}


def test_a_forward_play_that_opens_a_ten_back_is_not_blocked():
    state = position(player([31, 41], up=39, down=7))
    assert state.legal_actions() == [play(41, "own_up")]


def fits_as_the_rules_say(card, pile, top):
    return {
        "own_up": card > top or card == top - 10,
        "own_down": card < top or card == top + 10,
        "opponent_up": card < top,
        "opponent_down": card > top,
    }[pile]


def openers_by_trying_every_pair(hand, tops):
    return {
        (first, pile)
        for (first, second), pile, then in product(permutations(hand, 2), PILES, PILES)
        if fits_as_the_rules_say(first, pile, tops[pile])
        and fits_as_the_rules_say(second, then, first if pile == then else tops[then])
        and not (pile.startswith("opponent") and then.startswith("opponent"))
    }


def test_first_plays_and_blocks_agree_with_trying_every_pair():
    rng, outcomes = Random(1), Counter()
    for _ in range(1500):
        hand = rng.sample(range(2, 60), rng.randint(0, 4))
        up, down = rng.randint(30, 59), rng.randint(2, 30)
        their_up, their_down = rng.randint(1, 40), rng.randint(20, 60)
        tops = dict(zip(PILES, (up, down, their_up, their_down), strict=True))
        state = position(player(hand, up, down), player([30, 31], their_up, their_down))
        expected = openers_by_trying_every_pair(hand, tops)
        assert {(action["card"], action["pile"]) for action in state.legal_actions()} == expected
        assert (state.result is None) == bool(expected)
        outcomes[bool(expected)] += 1
    assert min(outcomes.values()) > 300


def perft(state, depth):
    actions = state.legal_actions()
    if depth == 1:
        return len(actions)
    return sum(perft(after(state.copy(), action), depth - 1) for action in actions)


@pytest.mark.parametrize(
    ("seed", "actions", "counts"),
    [
        ("demo", 0, [12, 94, 562, 3553]),
        ("demo", 9, [2, 4, 44, 498]),
        ("a", 20, [1, 20, 231, 1755]),
        ("b", 12, [23, 312, 2768, 15216]),
    ],
)
def test_action_counts_from_fixed_deals_stay_the_same(seed, actions, counts):
    state, rng = GAME.new(seed), Rng(seed)
    for _ in range(actions):
        legal = state.legal_actions()
        state.apply(legal[rng.below(len(legal))])
    assert [perft(state, depth) for depth in (1, 2, 3, 4)] == counts


@pytest.mark.parametrize("seed", "abcde")
def test_a_playout_is_the_game_that_checked_actions_would_give(seed):
    checked, unchecked, rng, actions = GAME.new(seed), GAME.new(seed), Rng(seed), 0
    while legal := checked.legal_actions():
        checked.apply(legal[rng.below(len(legal))])
        actions += 1
    assert unchecked.playout(Rng(seed)) == actions
    assert unchecked.to_json() == checked.to_json()


def test_copies_of_every_kind_go_their_own_way():
    state = GAME.new("demo")
    before = state.to_json()
    for twin in (state.copy(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert twin.to_json() == before
        twin.playout(Rng("twin"))
        assert state.to_json() == before


def test_changing_a_listed_action_or_an_event_changes_no_later_one():
    state = GAME.new("demo")
    state.legal_actions()[0].clear()
    state.copy().apply(play(3, "own_up"))[0].clear()
    assert state.legal_actions()[0] == play(3, "own_up")
    assert state.apply(play(3, "own_up"))[0]["card"] == 3
