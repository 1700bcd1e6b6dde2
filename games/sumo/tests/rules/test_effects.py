import pytest

from games.sumo.tests.positions import (
    ACCEPT,
    OFFER,
    PASS,
    SEED,
    SUMO,
    attack,
    custom,
    exchange,
    extra,
    move,
    of_type,
    parry,
    play,
    player,
    position,
    refusal,
    reputations,
    seen,
    stratagem,
)
from tachiai_shared.games.chance import shuffle

HAND = "blue-nage blue-oshi green-nage green-yori"


def hit_with(card, state):
    return play(state, attack(card), PASS)


def test_draw_takes_from_the_top_of_the_deck():
    state = position("red-yori", HAND, top="wild-utchari red-nage red-oshi")
    events = hit_with("red-yori", state)
    assert of_type(events, "drew", "seat", "count", "cards") == [
        (0, 2, ["red-nage", "wild-utchari"])
    ]


def test_no_draw_takes_a_hand_past_its_limit():
    state = position(f"red-yori {HAND}", "blue-henka")
    assert of_type(hit_with("red-yori", state), "drew", "count") == [(1,)]


def test_an_empty_deck_is_made_again_from_discards_that_include_the_hit():
    state = position("red-yori", HAND, rest="discard")
    expected = shuffle([*state.view(0)["moves"]["discard"], "red-yori"], SEED, "moves:1")
    hit_with("red-yori", state)
    assert player(state, 0)["hand"] == sorted(expected[:2])
    moves = state.to_json()["moves"]
    assert (moves["deck"], moves["discard"], moves["shuffles"]) == (expected[2:], [], 2)


def test_with_no_discards_nothing_is_drawn():
    ruleset = custom(moves=[move("pull", draw=3), move("wait", ("blue",))], extras=[])
    state = position("red-pull", "blue-wait", ruleset=ruleset)
    assert of_type(hit_with("red-pull", state), "drew", "cards") == [(["red-pull"],)]


def test_discard_takes_the_first_of_the_shuffled_hand():
    state = position("red-harite", HAND, picks=7)
    lost = shuffle(HAND.split(), SEED, "pick:7")[:1]
    assert of_type(hit_with("red-harite", state), "discarded", "seat", "cards") == [(1, lost)]
    assert player(state, 1)["hand"] == sorted(set(HAND.split()) - set(lost))


def test_peek_shows_the_first_of_the_shuffled_hand_to_everyone():
    state = position("red-nodowa", HAND)
    shown = sorted(shuffle(HAND.split(), SEED, "pick:0")[:2])
    assert of_type(hit_with("red-nodowa", state), "revealed", "seat", "cards") == [(1, shown)]
    assert state.view(None)["players"][1]["revealed"] == shown


def test_a_pick_from_an_empty_hand_counts_too():
    state = position("red-harite red-oshi")
    state.apply(attack("red-harite"))
    assert state.to_json()["picks"] == 1


@pytest.mark.parametrize("before", ["", "blue-nage", "blue-nage blue-nage"])
def test_a_peek_raises_a_cards_count_to_the_number_shown(before):
    state = position("red-nodowa", "blue-nage blue-nage", revealed=("", before))
    hit_with("red-nodowa", state)
    assert player(state, 1)["revealed"] == ["blue-nage", "blue-nage"]


def test_a_card_that_leaves_the_hand_takes_one_revealed_copy_with_it():
    state = position("blue-nage blue-nage", "red-oshi", revealed=("blue-nage", ""))
    state.apply(attack("blue-nage"))
    assert player(state, 0)["revealed"] == []


def test_the_parts_of_an_effect_apply_in_the_rules_order():
    everything = move("all", again=True, reputation=2, peek=1, discard=1, draw=1)
    ruleset = custom(moves=[everything, move("x", ("blue",), copies=9)], extras=[])
    state = position("red-all", "blue-x blue-x", ruleset=ruleset)
    assert [event["type"] for event in hit_with("red-all", state)] == [
        "attacked", "passed", "hit", "drew", "discarded", "revealed", "reputation_changed",
    ]  # fmt: skip
    assert (state.to_json()["picks"], state.to_move) == (2, 0)


@pytest.mark.parametrize(("before", "changes"), [(0, [(4, 4)]), (2, [(-1, 1), (4, 5)])])
def test_a_winning_hit_has_its_effect_first_and_reputation_stops_at_zero(before, changes):
    events = hit_with("red-henka", position("red-henka", HAND, reputation=(before, 0)))
    assert of_type(events, "reputation_changed", "by", "total") == changes


def test_again_keeps_the_initiative_only_on_a_hit():
    for answer, initiative in ((PASS, 0), (parry("blue-nage"), 1)):
        state = position("blue-tsuppari red-oshi", HAND)
        play(state, attack("blue-tsuppari"), answer)
        assert seen(state, "initiative") == (initiative,)


def test_steal_takes_the_initiative_and_can_be_answered_by_a_steal():
    state = position("red-oshi", HAND, stratagems=("steal", "steal"), phase="interrupt")
    state.apply(stratagem("steal"))
    assert seen(state, "initiative", "phase", "to_move") == (1, "interrupt", 0)
    state.apply(stratagem("steal"))
    assert seen(state, "initiative", "phase", "to_move") == (0, "attack", 0)


def test_after_a_stratagem_in_parry_the_same_seat_decides_again():
    state = position("red-oshi", stratagems=("", "second-wind"), top="red-nage")
    play(state, attack("red-oshi"), stratagem("second-wind"))
    assert state.legal_actions() == [parry("red-nage"), PASS]
    assert state.view(None)["extras"]["discard"] == ["second-wind"]


@pytest.mark.parametrize(("ruleset", "gain"), [("standard", 1), ("first-to-four", 0)])
def test_withdraw_ends_the_bout_with_no_winner_and_no_bonus(ruleset, gain):
    state = position(
        "red-henka", HAND, ruleset=ruleset, stratagems=("", "withdraw"), judges=["generous-judge"]
    )
    events = play(state, attack("red-henka"), stratagem("withdraw"))
    assert of_type(events, "bout_ended", "winner", "outcome") == [(None, "withdrawn")]
    assert reputations(state) == [gain, 0]
    assert "red-henka" in state.view(None)["moves"]["discard"]


def test_a_banned_move_neither_attacks_nor_parries():
    state = position("red-henka red-oshi", "red-harite red-nage", judges=["strict-judge"])
    assert state.legal_actions() == [attack("red-oshi")]
    state.apply(attack("red-oshi"))
    assert state.legal_actions() == [parry("red-nage"), PASS]


def test_the_rules_of_two_judges_both_hold():
    judges = ["honest-judge", "strict-judge"]
    state = position("red-henka red-oshi", HAND, stratagems=("feint", ""), judges=judges)
    assert state.legal_actions() == [attack("red-oshi")]
    state = position("red-buchikamashi", HAND, judges=["generous-judge"] * 2)
    hit_with("red-buchikamashi", state)
    assert reputations(state) == [6, 0]


def exchanging():
    """Seat 0 starts bout 2 with two red oshi and a blue nage and yori, and draws the onsen."""
    top = "red-oshi blue-nage blue-yori green-oshi green-nage green-nage wild-utchari red-nage"
    fields = {"ruleset": custom(deal=[3]), "reputation": (0, 1), "top": f"onsen steal {top}"}
    state = position("red-oshi", "green-oshi", **fields)
    play(state, OFFER, ACCEPT)
    return state


def test_an_exchange_lists_each_set_of_moves_once():
    state = exchanging()
    assert seen(state, "phase", "to_move", "exchange_limit") == ("exchange", 0, 2)
    assert [action["cards"] for action in state.legal_actions()] == [
        [], ["blue-nage"], ["blue-yori"], ["red-oshi"], ["blue-nage", "blue-yori"],
        ["blue-nage", "red-oshi"], ["blue-yori", "red-oshi"], ["red-oshi", "red-oshi"],
    ]  # fmt: skip


def test_an_exchange_draws_as_many_before_the_other_seat_draws_its_extra():
    state = exchanging()
    events = state.apply(exchange("red-oshi", "blue-nage"))
    assert [event["type"] for event in events] == ["discarded", "drew", "extra_drawn"]
    assert player(state, 0)["hand"] == ["blue-yori", "red-nage", "red-oshi", "wild-utchari"]
    assert seen(state, "phase", "exchange_limit") == ("interrupt", None)


def test_an_exchange_is_refused_for_cards_not_held_before_it_is_for_their_number():
    state = exchanging()
    assert refusal(state, exchange(*["red-oshi"] * 3)).rule == "not_in_hand"
    assert refusal(state, PASS).rule == "wrong_phase"
    too_many = refusal(state, exchange("red-oshi", "red-oshi", "blue-nage"))
    assert too_many.rule == "too_many_cards"
    assert "up to 2 of blue-nage, blue-yori, red-oshi, red-oshi" in too_many.detail


def test_a_seat_with_no_moves_is_not_asked_to_exchange():
    ruleset = custom(moves=[move("only")], extras=[extra("bath", "preparation", 2, exchange=1)])
    state = SUMO.new(SEED, ruleset)
    state.apply(exchange())
    assert seen(state, "phase") == ("attack",)
