import pytest

from games.sumo.tests.positions import (
    ACCEPT,
    DECLINE,
    OFFER,
    PASS,
    attack,
    custom,
    move,
    of_type,
    parry,
    play,
    player,
    position,
    seen,
    stratagem,
)


@pytest.mark.parametrize(
    ("attacking", "defending", "parries"),
    [
        ("red-oshi", "red-nage", True),
        ("red-oshi", "blue-oshi", True),
        ("red-oshi", "wild-utchari", True),
        ("red-oshi", "blue-nage", False),
        ("wild-utchari", "wild-hatakikomi", True),
        ("wild-utchari", "red-oshi", False),
    ],
)
def test_a_move_parries_by_colour_by_name_or_by_being_wild(attacking, defending, parries):
    state = position(attacking, defending)
    state.apply(attack(attacking))
    assert state.legal_actions() == [parry(defending)] * parries + [PASS]


def test_a_coloured_move_does_not_parry_a_wild_one_of_its_own_name():
    ruleset = custom(moves=[move("oshi", ("red", "wild"), copies=9)], extras=[])
    state = position("wild-oshi", "red-oshi", ruleset=ruleset)
    state.apply(attack("wild-oshi"))
    assert state.legal_actions() == [PASS]


def test_a_parry_discards_both_moves_without_effect_and_takes_the_initiative():
    state = position("red-nage blue-oshi", "red-yori green-oshi")
    events = play(state, attack("red-nage"), parry("red-yori"))
    assert [event["type"] for event in events] == ["attacked", "parried"]
    assert seen(state, "initiative", "ring", "attack", "attacks") == (1, 0, None, 1)
    assert state.view(0)["moves"]["discard"] == ["red-nage", "red-yori"]


@pytest.mark.parametrize(("seat", "ring", "after"), [(0, 0, 1), (0, -1, 0), (1, 0, -1), (1, 1, 0)])
def test_a_hit_pushes_the_defender_who_then_has_the_initiative(seat, ring, after):
    state = position("red-nage blue-oshi", "red-nage blue-oshi", initiative=seat, ring=ring)
    events = play(state, attack("red-nage"), PASS)
    assert of_type(events, "hit", "seat", "card", "ring") == [(seat, "red-nage", after)]
    assert seen(state, "ring", "initiative") == (after, 1 - seat)


@pytest.mark.parametrize(
    ("card", "ring", "out"),
    [
        ("red-buchikamashi", 0, True),
        ("red-buchikamashi", -1, False),
        ("red-oshi", 1, True),
        ("wild-tsuridashi", -1, True),
    ],
)
def test_a_push_past_the_edge_wins_the_bout(card, ring, out):
    events = play(position(card, "blue-nage", ring=ring), attack(card), PASS)
    assert of_type(events, "bout_ended", "winner", "outcome") == [(0, "ring_out")] * out


def test_a_defender_is_asked_even_when_it_cannot_parry():
    state = position("red-oshi", "blue-nage")
    state.apply(attack("red-oshi"))
    assert seen(state, "phase", "to_move", "attack") == ("parry", 1, "red-oshi")


@pytest.mark.parametrize(
    ("held", "judges", "asked"),
    [("", [], False), ("steal", [], True), ("steal", ["honest-judge"], False)],
)
def test_a_seat_with_no_moves_is_asked_only_for_a_usable_stratagem(held, judges, asked):
    state = position("red-nage blue-oshi", stratagems=("", held), judges=judges)
    events = state.apply(attack("red-nage"))
    assert of_type(events, "passed", "seat", "phase") == (
        [] if asked else [(1, "parry"), (1, "attack")]
    )
    assert state.to_move == (1 if asked else 0)


def test_each_exchange_begins_with_an_interrupt_for_a_seat_with_a_stratagem():
    state = position("red-oshi blue-oshi", "red-nage blue-nage", stratagems=("steal", ""))
    play(state, attack("red-oshi"), parry("red-nage"))
    assert seen(state, "phase", "to_move") == ("interrupt", 0)
    assert state.legal_actions() == [stratagem("steal"), PASS]
    state.apply(PASS)
    assert seen(state, "phase", "to_move", "passes") == ("attack", 1, 0)


def test_two_passes_in_a_row_draw_the_bout_and_banned_moves_carry_over():
    state = position("red-henka", "blue-harite", judges=["strict-judge"])
    assert state.legal_actions() == [PASS, OFFER]
    state.apply(PASS)
    assert seen(state, "initiative", "passes") == (1, 1)
    events = state.apply(PASS)
    assert of_type(events, "bout_ended", "winner", "outcome") == [(None, "drawn")]
    assert "red-henka" in player(state, 0)["hand"]


def test_an_attack_starts_the_count_of_passes_again():
    state = position("red-henka", "blue-nage", judges=["strict-judge"])
    play(state, PASS, attack("blue-nage"))
    assert seen(state, "passes") == (0,)


def test_a_stratagem_starts_the_count_of_passes_again():
    state = position("red-henka", "red-harite", stratagems=("", "feint"), judges=["strict-judge"])
    play(state, PASS, stratagem("feint"))
    assert seen(state, "passes", "phase", "to_move") == (0, "attack", 1)


def test_an_accepted_offer_draws_the_bout_and_the_hands_carry_over():
    state = position("wild-tsuridashi", "blue-nage red-nage")
    state.apply(OFFER)
    assert (state.to_move, state.legal_actions()) == (1, [ACCEPT, DECLINE])
    events = state.apply(ACCEPT)
    assert of_type(events, "bout_ended", "winner", "outcome") == [(None, "drawn")]
    assert sorted(of_type(events, "drew", "seat", "count")) == [(0, 4), (1, 3)]
    assert "wild-tsuridashi" in player(state, 0)["hand"]
    assert seen(state, "bout", "draw_offered") == (2, False)


def test_a_declined_offer_returns_to_the_attack_and_is_the_bouts_only_one():
    state = position("red-oshi", "red-nage blue-nage", stratagems=("", "steal"))
    events = play(state, OFFER, DECLINE)
    assert [(e["type"], e["seat"]) for e in events] == [("draw_offered", 0), ("draw_declined", 1)]
    assert state.legal_actions() == [attack("red-oshi")]
    play(state, attack("red-oshi"), parry("red-nage"))
    assert OFFER not in state.legal_actions()


def test_a_defender_with_no_moves_accepts_by_itself():
    events = position("red-oshi", stratagems=("", "second-wind")).apply(OFFER)
    assert of_type(events, "bout_ended", "outcome") == [("drawn",)]


@pytest.mark.parametrize(("ring", "ending"), [(0, (None, "drawn")), (1, (0, "ring_out"))])
def test_a_bout_is_drawn_after_its_200th_attack_unless_that_wins_it(ring, ending):
    ruleset = "edge-loses+overtime"
    state = position("red-oshi", "blue-nage", ruleset=ruleset, attacks=199, ring=ring)
    events = play(state, attack("red-oshi"), PASS)
    assert of_type(events, "bout_ended", "winner", "outcome") == [ending]
