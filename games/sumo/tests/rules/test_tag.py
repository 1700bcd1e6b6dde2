"""Where Tag Sumo differs from Sumo."""

from random import Random

import pytest

from games.sumo.tests.positions import (
    OFFER,
    PASS,
    SUMO,
    attack,
    custom,
    extra,
    fault,
    move,
    of_type,
    parry,
    play,
    position,
    refusal,
    seen,
    stratagem,
)
from tachiai_shared.games.chance import shuffle_order
from tachiai_shared.games.registry import GAMES
from tachiai_sumo.training.random_rulesets import random_ruleset_with_clauses
from tests.shared.games.kits import KITS, random_game, twin_of

TAG_SUMO = GAMES["sumo-tag"]
TAG = {"type": "tag"}


def table(*hands, tagged=(False, False), **fields):
    """As `position`, with four hands by seat. `initiative` is given as a side."""
    partners = " ".join(hands[2:])
    state = position(*hands[:2], top=partners, **fields).to_json()
    del state["moves"]["deck"][: len(partners.split())]
    state["moves"]["deck_count"] = len(state["moves"]["deck"])
    for side, hand in enumerate(hands[2:]):
        cards = {"hand": hand.split(), "hand_count": len(hand.split()), "revealed": []}
        state["players"].append(state["players"][side] | cards)
    in_ring = [side + 2 * (state["bout"] % 2 == tagged[side]) for side in (0, 1)]
    seats = {key: in_ring[state[key]] for key in ("initiative", "to_move")}
    corners = {"game": "sumo-tag", "in_ring": in_ring, "tagged": list(tagged)}
    return TAG_SUMO.load(state | seats | corners)


@pytest.mark.parametrize("seed", ["a", "b", "c", "d"])
def test_the_deal_goes_round_the_ring_and_then_the_corners(seed):
    state, events = TAG_SUMO.start(seed, "standard+no-judges")
    starter = shuffle_order(2, seed, "first:1")[0]
    order = [starter, 1 - starter, starter + 2, 3 - starter]
    assert of_type(events, "drew", "seat")[:4] == [(seat,) for seat in order]
    assert of_type(events, "extra_drawn", "seat")[:1] == [(starter,)]
    assert seen(state, "in_ring", "tagged") == ([0, 1], [False, False])
    # The seats in the ring get the cards that they would in Sumo.
    for_two = SUMO.start(seed, "standard+no-judges")[1]
    assert of_type(events, "drew", "cards")[:2] == of_type(for_two, "drew", "cards")[:2]


def test_the_newcomer_makes_the_same_decision():
    state = table("red-oshi", "blue-tsuppari", "green-oshi", "red-tsuppari", ring=1)
    play(state, attack("red-oshi"))
    assert state.legal_actions() == [PASS, TAG]
    events = play(state, TAG)
    assert of_type(events, "tagged", "seat", "partner", "text") == [
        (1, 3, "Seat 1 tags seat 3 in.")
    ]
    assert seen(state, "to_move", "phase", "attack", "ring") == (3, "parry", "red-oshi", 1)
    assert seen(state, "in_ring", "tagged") == ([0, 3], [False, True])
    assert state.legal_actions() == [parry("red-tsuppari"), PASS]
    assert of_type(play(state, parry("red-tsuppari")), "parried", "seat") == [(3,)]


def test_a_side_that_can_tag_is_asked_and_may_not_pass_in_attack():
    state = table("red-nage", "blue-nage", "green-oshi", "")
    play(state, attack("red-nage"), PASS, attack("blue-nage"))
    assert (state.to_move, state.legal_actions()) == (0, [PASS, TAG])
    play(state, PASS)
    assert (state.to_move, state.legal_actions()) == (0, [TAG])
    assert refusal(state, PASS).rule == "must_attack"


def test_the_count_of_passes_stays():
    state = table("red-oshi", "", "green-oshi", "", passes=1)
    play(state, TAG)
    assert seen(state, "passes", "to_move", "initiative") == (1, 2, 2)


def test_a_side_tags_once_a_bout_and_only_to_a_partner_with_a_move():
    spent = table("red-oshi", "blue-tsuppari", "green-oshi", "", tagged=(True, False))
    alone = table("red-oshi", "blue-tsuppari", "", "green-oshi")
    for state, why in ((spent, "has tagged"), (alone, "holds no move")):
        assert TAG not in state.legal_actions()
        assert (refusal(state, TAG).rule, why in refusal(state, TAG).detail) == ("cannot_tag", True)


def test_a_tag_belongs_to_attack_and_parry_and_is_no_action_of_sumo():
    fields = {"stratagems": ("", "sale"), "phase": "interrupt"}
    ruleset = custom(extras=[extra("sale", "stratagem", steal=True)])
    state = table("red-oshi", "blue-tsuppari", "", "green-oshi", ruleset=ruleset, **fields)
    assert refusal(state, TAG).rule == "wrong_phase"
    assert refusal(position("red-oshi", "blue-oshi"), TAG).rule == "malformed_action"


def test_no_draw_is_offered_while_either_side_can_tag():
    for corners in (("green-oshi", ""), ("", "green-oshi")):
        state = table("red-oshi", "blue-tsuppari", *corners)
        assert refusal(state, OFFER).rule == "draw_not_allowed"
    assert OFFER in table("red-oshi", "blue-tsuppari", "", "").legal_actions()
    spent = table("red-oshi", "blue-tsuppari", "green-oshi", "red-tsuppari", tagged=(True, True))
    assert OFFER in spent.legal_actions()


def test_effects_reach_only_the_seats_in_the_ring():
    ruleset = custom(moves=[move("a", copies=20, draw=2, discard=1, reputation=1)], extras=[])
    state = table("red-a", "red-a red-a", "red-a", "red-a red-a", ruleset=ruleset, bout=2)
    play(state, attack("red-a"), PASS)
    players = state.view(None)["players"]
    assert [player["hand_count"] for player in players] == [1, 2, 2, 1]
    assert [player["reputation"] for player in players] == [1, 0, 1, 0]


def test_the_partners_take_turns_to_begin_and_every_hand_carries_over():
    state = table("red-oshi", "blue-tsuppari", "green-oshi", "red-tsuppari", ring=1)
    events = play(state, TAG, attack("green-oshi"), PASS)
    assert of_type(events, "bout_ended", "winner") == [(2,)]
    assert of_type(events, "bout_started", "seat") == [(3,)]
    assert seen(state, "in_ring", "tagged") == ([2, 3], [False, False])
    for seat, card in ((0, "red-oshi"), (1, "blue-tsuppari"), (3, "red-tsuppari")):
        assert card in state.view(seat)["players"][seat]["hand"]


def test_both_seats_of_a_side_win():
    state = table("red-oshi", "blue-tsuppari", "", "", ring=-1, reputation=(0, 8), initiative=1)
    events = play(state, attack("blue-tsuppari"), PASS)
    assert state.result == {"winners": [1, 3], "reason": "reputation"}
    assert of_type(events, "hit", "text")[0][0].endswith("side 0 is out of the ring.")
    assert events[-1]["text"] == "Seats 1 and 3 win the game on reputation."


def test_partners_share_their_stratagems_and_not_their_hands():
    ruleset = custom(extras=[extra("sale", "stratagem", copies=2, draw=1)])
    state, events = TAG_SUMO.start("share", ruleset)
    for seat in range(4):
        players = state.view(seat)["players"]
        assert [player["hand"] is not None for player in players] == [s == seat for s in range(4)]
        ours = [["sale"] if other % 2 == seat % 2 else None for other in range(4)]
        assert [player["stratagems"] for player in players] == ours
        shown = [TAG_SUMO.event_for(event, seat) for event in events]
        assert [s for s, cards in of_type(shown, "drew", "seat", "cards") if cards] == [seat]
        laid = of_type(shown, "extra_drawn", "seat", "card")
        assert [s for s, card in laid if card] == [seat % 2]


def test_the_newcomer_plays_a_stratagem_that_its_partner_drew():
    ruleset = custom(extras=[extra("sale", "stratagem", draw=1)])
    state = table("red-oshi", "", "green-oshi", "", ruleset=ruleset, stratagems=("sale", ""))
    assert of_type(play(state, TAG, stratagem("sale")), "drew", "seat") == [(2,)]


def test_twins_differ_in_the_partners_hand():
    state, rng = TAG_SUMO.new("twin"), Random(0)
    for seat in range(4):
        twin = TAG_SUMO.load(twin_of(KITS["sumo-tag"], state, seat, rng))
        assert twin.view(seat) == state.view(seat)
        assert twin.view(seat ^ 2)["players"][seat ^ 2] != state.view(seat ^ 2)["players"][seat ^ 2]


@pytest.mark.parametrize(
    ("field", "change"),
    [
        ("state.in_ring.0", {"in_ring": [2, 1]}),
        ("state.in_ring.1", {"tagged": [False, True]}),
        ("state.initiative", {"initiative": 2}),
        ("state.to_move", {"to_move": 2}),
        ("state.game", {"game": "sumo"}),
    ],
)
def test_a_state_that_contradicts_itself_is_refused(field, change):
    state = table("red-oshi", "blue-tsuppari", "green-oshi", "red-tsuppari").to_json()
    assert fault(TAG_SUMO.load, state | change).field == field


def test_partners_with_different_reputations_are_refused():
    state = TAG_SUMO.new("partners").to_json()
    state["players"][3]["reputation"] += 1
    assert fault(TAG_SUMO.load, state).field == "state.players.3.reputation"


def test_each_game_names_the_cause_when_given_the_others_position():
    assert fault(SUMO.load, TAG_SUMO.new(1).to_json()).field == "state.game"
    assert fault(TAG_SUMO.sample, SUMO.new(1).view(0)).field == "view.game"


@pytest.mark.parametrize("seed", range(40))
def test_every_game_on_a_random_ruleset_ends_and_loads_all_the_way(seed):
    for state, _ in random_game(TAG_SUMO, random_ruleset_with_clauses(seed), seed):
        assert TAG_SUMO.load(state.to_json()).to_move == state.to_move
        if state.to_move is not None:
            assert TAG_SUMO.sample(state.view(state.to_move ^ 2), "x").to_move == state.to_move
