import pytest

from games.sumo.tests.positions import (
    ACCEPT,
    OFFER,
    PASS,
    SEED,
    SUMO,
    attack,
    exchange,
    fault,
    parry,
    position,
    refusal,
    stratagem,
)
from tachiai_shared.games.chance import Rng

HANDS = ("red-henka red-oshi", "blue-nage red-harite red-yori")
PARRYING = {"phase": "parry", "attack": "red-nodowa", "attacks": 1}
STRICT = {"judges": ["strict-judge"]}
HONEST = {"judges": ["honest-judge"]}


@pytest.mark.parametrize(
    ("fields", "action", "rule", "advice"),
    [
        ({}, parry("red-oshi"), "wrong_phase", "attack with red-henka or red-oshi"),
        ({}, ACCEPT, "wrong_phase", "attack with"),
        ({}, exchange(), "wrong_phase", "attack with"),
        (PARRYING, OFFER, "wrong_phase", "parry with red-harite or red-yori, or pass"),
        ({"stratagems": ("steal", "")}, stratagem("steal"), "wrong_phase", "phase interrupt"),
        ({"stratagems": ("steal", ""), **HONEST}, stratagem("steal"), "wrong_phase", "interrupt"),
        ({}, stratagem("steal"), "not_in_hand", "attack with"),
        ({}, attack("blue-nage"), "not_in_hand", "attack with"),
        ({}, attack("no such card"), "not_in_hand", "attack with"),
        ({}, stratagem("red-oshi"), "not_in_hand", "no stratagem"),
        ({"stratagems": ("feint", "")}, attack("feint"), "not_in_hand", "the stratagem feint"),
        (STRICT, attack("blue-henka"), "not_in_hand", "attack with red-oshi."),
        (STRICT, attack("red-henka"), "banned", "attack with red-oshi."),
        ({"stratagems": ("feint", ""), **HONEST}, stratagem("feint"), "banned", "attack with"),
        (PARRYING | STRICT | {"attack": "blue-oshi"}, parry("red-harite"), "banned", "blue-nage"),
        (PARRYING, parry("blue-nage"), "does_not_parry", "parry with red-harite or red-yori"),
        (PARRYING | {"attack": "wild-utchari"}, parry("red-yori"), "does_not_parry", "can pass."),
        ({}, PASS, "must_attack", "attack with"),
        ({}, OFFER, "draw_not_allowed", "exactly 1 move, not 2"),
    ],
)
def test_a_refusal_has_the_first_rule_broken_and_says_what_works(fields, action, rule, advice):
    refused = refusal(position(*HANDS, **fields), action)
    assert refused.rule == rule
    assert advice in refused.detail


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"draw_offered": True}, "already"),
        ({"ruleset": "overtime"}, "overtime"),
        ({"ruleset": "edge-loses", "ring": 1}, "only at the centre"),
    ],
)
def test_a_refused_offer_says_why(fields, reason):
    refused = refusal(position("red-oshi", "blue-nage", **fields), OFFER)
    assert refused.rule == "draw_not_allowed"
    assert reason in refused.detail


def test_edge_loses_allows_an_offer_at_the_centre():
    assert OFFER in position("red-oshi", "blue-nage", ruleset="edge-loses").legal_actions()


def test_nothing_can_be_played_once_the_game_is_over():
    state = SUMO.new(SEED)
    state.playout(Rng(SEED))
    assert (refusal(state, PASS).rule, state.legal_actions()) == ("game_over", [])


@pytest.mark.parametrize(
    ("action", "field"),
    [
        ("pass", "action"),
        ({}, "action.type"),
        ({"type": "atack"}, "action.type"),
        ({"type": "attack"}, "action.card"),
        ({"type": "attack", "card": 4}, "action.card"),
        ({"type": "pass", "card": "red-oshi"}, "action.card"),
        ({"type": "exchange", "cards": ["red-oshi", None]}, "action.cards.1"),
    ],
)
def test_what_is_no_action_is_malformed(action, field):
    assert fault(SUMO.read_action, action, "action").field == field
    assert refusal(position(*HANDS), action).rule == "malformed_action"


def test_changing_a_listed_action_changes_no_later_list():
    state = position(*HANDS, **PARRYING)
    for action in state.legal_actions():
        action.clear()
    assert state.legal_actions() == [parry("red-harite"), parry("red-yori"), PASS]
