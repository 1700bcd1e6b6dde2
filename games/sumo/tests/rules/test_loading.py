import copy
import pickle

import pytest

from games.sumo.tests.positions import (
    ACCEPT,
    OFFER,
    PASS,
    SUMO,
    attack,
    custom,
    decks,
    fault,
    parry,
    play,
    player,
    position,
)


def midgame():
    return position(
        "red-oshi blue-nage",
        "green-yori red-nage wild-tsuridashi",
        stratagems=("", "feint"),
        revealed=("", "wild-tsuridashi"),
    )


def edited(document, changes):
    for path, value in changes.items():
        *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
        inner = document
        for key in parents:
            inner = inner[key]
        inner[last] = value
    return document


IMPOSSIBLE_IN_BOTH = [
    ({"game": "face-to-face"}, "game"),
    ({"ruleset": custom(target=0)}, "ruleset.target"),
    ({"bout": 51}, "bout"),
    ({"ring": 2}, "ring"),
    ({"passes": 2}, "passes"),
    ({"overtimes": 1}, "overtimes"),
    ({"to_move": 1}, "to_move"),
    ({"to_move": False}, "to_move"),
    ({"attacks": 200}, "phase"),
    ({"phase": "parry", "to_move": 1}, "attack"),
    ({"phase": "exchange"}, "exchange_limit"),
    ({"phase": "exchange", "exchange_limit": 2}, "phase"),
    ({"phase": "interrupt", "initiative": 1}, "phase"),
    ({"phase": "draw_offer", "to_move": 1, "draw_offered": True}, "phase"),
    ({"result": {"winners": [0], "reason": "reputation"}}, "result"),
    ({"judge_deck": {"deck_count": 0, "discard": []}}, "judge_deck"),
    ({"judges": ["feast"]}, "judges.0"),
    ({"players.0.reputation": -1}, "players.0.reputation"),
    ({"players.0.hand_count": 3}, "players.0.hand"),
    ({"players.0.hand.0": "red-osh"}, "players.0.hand.0"),
    ({"players.0.hand.0": "steal"}, "players.0.hand.0"),
    ({"players.0.revealed": ["red-oshi", "red-oshi"]}, "players.0.revealed.1"),
    ({"players.1.hand_count": 6}, "players.1.hand_count"),
    ({"players.1.stratagem_count": 2}, "players.1.stratagem_count"),
    ({"moves.discard": ["wild-tsuridashi"]}, "moves.discard.0"),
    ({"moves.deck_count": 3}, "moves.deck_count"),
]


@pytest.mark.parametrize(
    ("changes", "field"),
    [*IMPOSSIBLE_IN_BOTH, ({"format": 2}, "format"), ({"extras.deck": []}, "extras")],
)
def test_an_impossible_state_is_refused_by_its_field(changes, field):
    assert fault(SUMO.load, edited(midgame().to_json(), changes)).field == f"state.{field}"


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        *IMPOSSIBLE_IN_BOTH,
        ({"players.1.hand": ["red-nage"]}, "players.1.hand"),
        ({"extras.discard": decks()["extras"][:13]}, "players.1.stratagem_count"),
    ],
)
def test_an_impossible_view_is_refused_by_its_field(changes, field):
    assert fault(SUMO.sample, edited(midgame().view(0), changes)).field == f"view.{field}"


def test_a_game_cannot_be_over_before_it_is_decided():
    state = position("red-oshi").to_json() | {"phase": "over", "to_move": None}
    assert fault(SUMO.load, state).field == "state.phase"


def test_samples_keep_revealed_cards_and_kinds_and_vary_the_rest():
    view = midgame().view(0)
    others = [player(SUMO.sample(view, str(seed)), 1) for seed in range(60)]
    assert all("wild-tsuridashi" in other["hand"] for other in others)
    stratagems = {card for other in others for card in other["stratagems"]}
    assert stratagems == {"feint", "second-wind", "steal", "withdraw"}
    assert len({tuple(other["hand"]) for other in others}) > 40


@pytest.mark.parametrize("seat", [1, None])
def test_a_seat_that_has_just_passed_is_sampled_with_banned_moves_only(seat):
    state = position("red-henka blue-harite", "red-oshi", judges=["strict-judge"])
    state.apply(PASS)
    hands = [player(SUMO.sample(state.view(seat), str(seed)), 0)["hand"] for seed in range(20)]
    assert {card.split("-")[1] for hand in hands for card in hand} == {"harite", "henka"}


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda state: pickle.loads(pickle.dumps(state))])
def test_a_state_can_be_pickled_and_deep_copied(clone):
    state = midgame()
    twin = clone(state)
    actions = (attack("red-oshi"), parry("red-nage"))
    assert play(twin, *actions) == play(state, *actions)
    assert twin.to_json() == state.to_json()


def test_a_stratagem_and_drawn_moves_are_hidden_from_all_but_their_seat():
    state = position("red-oshi", "blue-nage", top="steal withdraw")
    events = [e for e in play(state, OFFER, ACCEPT) if e["type"] in ("drew", "extra_drawn")]
    assert len(events) == 4
    for event in events:
        key = "cards" if event["type"] == "drew" else "card"
        assert SUMO.event_for(event, event["seat"])[key]
        for other in (1 - event["seat"], None):
            assert SUMO.event_for(event, other) == event | {key: None}
