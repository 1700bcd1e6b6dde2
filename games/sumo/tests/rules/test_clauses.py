"""Clauses, pushes, bans on colours and stakes by bout."""

import pytest

from games.sumo.tests.positions import (
    PASS,
    SUMO,
    attack,
    clause,
    custom,
    extra,
    fault,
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
    with_clauses,
)

PLAIN = move("plain", ("red", "blue", "wild"), copies=9)


def ruleset(*cards, **fields):
    moves = [card for card in cards if "kind" not in card]
    extras = [card for card in cards if "kind" in card]
    return custom(moves=[PLAIN, *moves], extras=extras, **fields)


def hit_with(card, **fields):
    """Seat 0's `red-x` goes unparried, in the last bout."""
    state = position("red-x red-plain", "blue-plain", ruleset=ruleset(card, max_bouts=1), **fields)
    return state, play(state, attack("red-x"), PASS)


def outcome(events):
    return of_type(events, "bout_ended", "winner", "outcome")


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    ("ground", "lead", "holds"),
    [
        (-1, -1, {"own_edge", "behind"}),
        (0, 0, {"centre"}),
        (1, 1, {"opponent_edge", "ahead"}),
    ],
)
def test_a_condition_is_judged_from_its_owners_side(seat, ground, lead, holds):
    for condition in ("own_edge", "opponent_edge", "centre", "behind", "ahead"):
        card = with_clauses(extra("x", "stratagem"), clause(when=condition, draw=1))
        state = position(
            "red-plain",
            "red-plain",
            ruleset=ruleset(card),
            stratagems=("", "x") if seat else ("x", ""),
            reputation=(3, 3 + lead) if seat else (3 + lead, 3),
            ring=-ground if seat else ground,
            initiative=seat,
        )
        state.apply(stratagem("x"))
        assert player(state, seat)["hand_count"] == 1 + (condition in holds)


def test_impetus_3_on_the_edge_is_impetus_1_with_a_push():
    card = with_clauses(move("x"), clause(when="own_edge", push=2))
    _, events = hit_with(card, ring=-1)
    assert of_type(events, "hit", "ring") == [(0,)]
    assert of_type(events, "pushed", "seat", "card", "by", "ring") == [(0, "red-x", 2, 2)]
    assert outcome(events) == [(0, "ring_out")]
    assert seen(hit_with(card)[0], "ring", "phase") == (1, "attack")


def test_conditions_are_judged_once_before_the_action():
    card = with_clauses(
        move("x", reputation=5),
        clause(when="behind", reputation=1),
        clause(when="ahead", reputation=100),
        clause(when="opponent_edge", reputation=100),
    )
    assert reputations(hit_with(card, reputation=(0, 2))[0]) == [6, 2]


def test_a_hit_has_its_effect_then_its_clauses_in_order_then_those_of_a_ring_out():
    card = with_clauses(
        move("x", reputation=1, push=1),
        clause("ring_out", reputation=4),
        clause("hit", reputation=2),
        clause("parried", reputation=50),
        clause(reputation=3),
    )
    _, events = hit_with(card)
    told = [(event["type"], event.get("by")) for event in events[2:8]]
    gains = [("reputation_changed", by) for by in (1, 2, 3, 4)]
    assert told == [("hit", None), gains[0], ("pushed", 1), *gains[1:]]


def test_a_ring_out_clause_waits_for_the_last_push():
    card = with_clauses(move("x", impetus=2), clause("ring_out", reputation=2), clause(push=-1))
    state, events = hit_with(card)
    assert (outcome(events), seen(state, "ring"), reputations(state)) == ([], (1,), [0, 0])


def test_a_wrestler_loses_by_its_own_card_and_has_no_ring_out_clause():
    card = with_clauses(move("x", push=-3), clause("ring_out", reputation=2))
    state, events = hit_with(card)
    assert (outcome(events), reputations(state)) == ([(1, "ring_out")], [0, 4])


def test_the_marker_stops_at_4():
    card = with_clauses(move("x", impetus=2, push=3), clause(push=1), clause(push=-3))
    state, events = hit_with(card, ring=1)
    assert of_type(events, "pushed", "by", "ring") == [(1, 4), (-3, 1)]
    assert state.result is None


def test_a_parry_has_its_own_clauses_and_then_the_attacks():
    thrust = with_clauses(move("x", draw=3), clause("parried", "centre", push=1), clause(draw=1))
    guard = with_clauses(move("y", draw=3), clause("parry", push=2), clause("parried", draw=1))
    state = position("red-x red-plain", "red-y red-plain", ruleset=ruleset(thrust, guard))
    events = play(state, attack("red-x"), parry("red-y"))
    assert of_type(events, "pushed", "seat", "by", "ring") == [(1, 2, -2), (0, 1, -1)]
    assert (outcome(events), of_type(events, "drew")) == ([], [])
    assert seen(state, "initiative", "phase") == (1, "attack")


@pytest.mark.parametrize(("push", "winner"), [(1, 1), (-3, 0)])
def test_a_parry_can_end_the_bout_either_way(push, winner):
    guard = with_clauses(move("y"), clause("parry", push=push))
    state = position("red-plain", "red-y", ruleset=ruleset(guard), ring=-1)
    assert outcome(play(state, attack("red-plain"), parry("red-y"))) == [(winner, "ring_out")]


def defending_with(card):
    fields = {"phase": "parry", "attack": "red-plain", "attacks": 1, "ring": -1}
    rules = ruleset(card, max_bouts=1)
    state = position("red-plain", "red-plain", ruleset=rules, stratagems=("", "x"), **fields)
    return state, state.apply(stratagem("x"))


def test_a_stratagem_can_push_the_attacker_out_and_its_attack_is_discarded():
    state, events = defending_with(extra("x", "stratagem", push=1))
    assert outcome(events) == [(1, "ring_out")]
    assert (state.view(0)["attack"], state.view(0)["moves"]["discard"]) == (None, ["red-plain"])


def test_a_stratagem_that_withdraws_puts_nobody_out():
    state, events = defending_with(extra("x", "stratagem", push=3, withdraw=1))
    assert (outcome(events), reputations(state)) == ([(None, "withdrawn")], [1, 0])
    assert SUMO.load(state.to_json()).view(0)["ring"] == -4


def test_a_preparations_clauses_come_before_its_exchange():
    card = with_clauses(
        extra("x", "preparation", 2, reputation=9, exchange=1), clause(when="behind", draw=2)
    )
    rules = ruleset(card, move("y", impetus=2), deal=[1], bout_reward=1)
    state = position("red-y", "blue-plain", ruleset=rules)
    play(state, attack("red-y"), PASS)
    assert (seen(state, "phase", "to_move"), player(state, 1)["hand_count"]) == (("exchange", 1), 4)


def test_a_banned_colour_neither_attacks_nor_parries():
    rules = ruleset(extra("x", "judge", ban_colours=["red", "wild"]))
    state = position("red-plain blue-plain", "wild-plain red-plain", ruleset=rules, judges=["x"])
    assert state.legal_actions() == [attack("blue-plain")]
    state.apply(attack("blue-plain"))
    assert state.legal_actions() == [PASS]
    assert refusal(state, parry("wild-plain")).rule == "banned"


@pytest.mark.parametrize(("bout", "gain"), [(1, 1), (2, 12), (3, 23), (9, 23)])
def test_the_reward_and_a_bonus_go_by_bout_and_their_last_entries_repeat(bout, gain):
    rules = ruleset(extra("x", "judge", bonus=[0, 10, 20]), bout_reward=[1, 2, 3])
    state = position("red-plain", "blue-plain", ruleset=rules, judges=["x"], ring=1, bout=bout)
    assert of_type(play(state, attack("red-plain"), PASS), "reputation_changed", "by") == [(gain,)]


def test_first_to_four_zeroes_a_clauses_reputation_and_no_impetus_leaves_its_push():
    card = with_clauses(move("x", impetus=3, push=1), clause(push=2, reputation=3))
    judge = extra("y", "judge", bonus=[1, 2])
    varied = SUMO.ruleset(ruleset(card, judge, variants=["first-to-four", "no-impetus"]))
    assert varied["moves"][1]["clauses"] == [clause(push=2, reputation=0)]
    assert (varied["moves"][1]["impetus"], varied["moves"][1]["effect"]) == (1, {"push": 1})
    assert varied["extras"][0]["effect"] == {"bonus": 0}


@pytest.mark.parametrize(
    "rules",
    [
        ruleset(with_clauses(move("x"), clause(draw=1))),
        ruleset(extra("x", "stratagem", push=1)),
        ruleset(extra("x", "judge", ban_colours=["red"])),
        ruleset(extra("x", "judge", bonus=[1, 2])),
        ruleset(bout_reward=[1, 2]),
    ],
)
def test_a_ruleset_with_any_new_part_is_format_2(rules):
    whole = SUMO.ruleset(rules)
    assert whole["format"] == SUMO.new("x", rules).view(0)["ruleset"]["format"] == 2
    assert SUMO.ruleset(whole) == whole
    assert fault(SUMO.ruleset, whole | {"format": 1}).field == "ruleset.format"


def test_a_ruleset_with_none_stays_as_it_was():
    assert "format" not in SUMO.ruleset(ruleset(with_clauses(move("x")), format=2))
    assert "format" not in SUMO.ruleset({"extends": "bout_reward=1,2", "bout_reward": 3})


@pytest.mark.parametrize(
    ("card", "field", "words"),
    [
        (move("x", push=4), "effect.push", "-3 to 3"),
        (extra("x", "preparation", push=1), "effect.push", "a stratagem can"),
        (extra("x", "judge", ban_colours=["pink"]), "effect.ban_colours.0", "pink"),
        (extra("x", "judge", bonus=[]), "effect.bonus", "1 to 100"),
        (with_clauses(move("x"), *[clause(draw=1)] * 5), "clauses", "0 to 4"),
        (with_clauses(extra("x", "judge"), clause(draw=1)), "clauses", "judge cannot"),
        (with_clauses(extra("x", "stratagem"), clause("hit")), "clauses.0.on", "a move can"),
        (with_clauses(move("x"), clause("parries")), "clauses.0.on", "parried"),
        (with_clauses(move("x"), clause(when="center")), "clauses.0.if", '"centre"'),
        (with_clauses(move("x"), clause(again=True)), "clauses.0.effect.again", "takes: draw"),
        (with_clauses(move("x"), clause("ring_out", push=1)), "clauses.0.effect.push", "won"),
        (with_clauses(extra("x", "preparation"), clause(push=1)), "clauses.0.effect.push", "can"),
        (with_clauses(move("x"), {"if": "ahead"}), "clauses.0.effect", "required"),
    ],
)
def test_a_bad_clause_is_refused_by_its_field(card, field, words):
    refused = fault(SUMO.ruleset, ruleset(card))
    assert refused.field.split(".", 3)[3] == field
    assert words in refused.message
