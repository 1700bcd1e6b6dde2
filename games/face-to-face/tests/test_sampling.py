from collections import Counter
from random import Random

import pytest

from tachiai_shared.games import InvalidInput

from .positions import GAME, player, position


def sampled_hands(state, seeds):
    views = [state.view(seat) for seat in (0, 1, None)]
    for view in views:
        assert GAME.sample(view, "any").view(view["seat"]) == view
    samples = [GAME.sample(views[2], str(seed)).to_json() for seed in range(seeds)]
    return [tuple(sample["players"][0]["hand"]) for sample in samples]


def test_every_view_of_a_written_state_can_be_sampled():
    rng, finished = Random(2), Counter()
    for _ in range(150):
        cards = rng.sample(range(2, 60), rng.randint(0, 14))
        played = rng.choice([0, 0, 1, 2])
        held = rng.randint(0, 6 - played)
        mover = player(cards[:held], rng.randint(40, 59), rng.randint(2, 20), cards[held:])
        opponent = player([30, 31], rng.randint(1, 30), rng.randint(30, 60))
        state = position(mover, opponent, played, helped=bool(played) and rng.random() < 0.5)
        sampled_hands(state, 0)
        finished[state.result is not None] += 1
    assert min(finished.values()) > 30


def test_a_loser_is_dealt_a_blocked_hand_however_rare():
    hand = [3, 4, 5, 6, 7, 40]
    deck = [card for card in range(21, 60) if card != 40]
    hands = sampled_hands(position(player(hand, up=20, down=2, deck=deck)), 4)
    assert {hand[:5] for hand in hands} == {(3, 4, 5, 6, 7)}
    assert len(set(hands)) > 1


def test_a_mover_is_dealt_a_hand_that_can_play_however_rare():
    deck = [card for card in range(2, 49) if card not in (12, 39)]
    state = position(player([39, 49], up=59, down=2, deck=deck))
    assert set(sampled_hands(state, 4)) == {(39, 49)}


def test_a_view_whose_mover_can_hold_nothing_playable_is_refused():
    view = position(player([5, 6], up=30, down=3, deck=[7])).view(None)
    with pytest.raises(InvalidInput, match=r"view\.to_move"):
        GAME.sample(view | {"to_move": 0, "result": None})


def test_each_unplayed_card_is_as_likely_as_the_next():
    hands = sampled_hands(position(player([5, 6], deck=[7, 8])), 600)
    assert len(Counter(hands)) == 6
    assert all(70 < times < 130 for times in Counter(hands).values())
