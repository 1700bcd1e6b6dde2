"""Builds Sumo positions through the documented state format."""

from collections import Counter

import pytest

from tachiai_shared.games import IllegalAction, InvalidInput
from tachiai_sumo.game import SUMO
from tachiai_sumo.training.random_rulesets import clause as clause
from tachiai_sumo.training.random_rulesets import extra as extra
from tachiai_sumo.training.random_rulesets import move as move

SEED = "test"
PASS = {"type": "pass"}
OFFER = {"type": "offer_draw"}
ACCEPT = {"type": "accept_draw"}
DECLINE = {"type": "decline_draw"}


def attack(card):
    return {"type": "attack", "card": card}


def parry(card):
    return {"type": "parry", "card": card}


def stratagem(card):
    return {"type": "stratagem", "card": card}


def exchange(*cards):
    return {"type": "exchange", "cards": list(cards)}


def custom(**fields):
    return {"extends": "standard", **fields}


def with_clauses(card, *clauses):
    return card | {"clauses": list(clauses)}


def decks(ruleset=None):
    """Every card of the ruleset, by the deck that it belongs to."""
    full = SUMO.ruleset(ruleset)
    cards = {"moves": [], "extras": [], "judge_deck": []}
    for entry in full["moves"]:
        name = entry.get("id", entry["name"])
        cards["moves"] += [f"{colour}-{name}" for colour in entry["colours"]] * entry["copies"]
    for entry in full["extras"]:
        apart = entry["kind"] == "judge" and full["external_judge"]
        cards["judge_deck" if apart else "extras"] += [entry["name"]] * entry["copies"]
    return cards


def position(
    first="",
    second="",
    *,
    ruleset=None,
    stratagems=("", ""),
    reputation=(0, 0),
    revealed=("", ""),
    top="",
    rest="deck",
    **fields,
):
    """Seat 0 is to attack, unless `fields` say otherwise. Cards are ids with spaces between.

    `top` are the next cards of their decks. The other moves are under them, or with
    `rest="discard"` in the discards.
    """
    state = SUMO.new(SEED, ruleset).to_json()
    state |= {"phase": "attack", "initiative": 0, "judges": [], "exchange_limit": None, "picks": 0}
    state |= {"bout": 1, "passes": 0, "overtimes": 0, **fields}
    attacking = state["phase"] == "attack"
    state["to_move"] = state["initiative"] if attacking else 1 - state["initiative"]
    placed = Counter([*state["judges"], state["attack"], *top.split()])
    for seat, hand in enumerate((first.split(), second.split())):
        held = stratagems[seat].split()
        placed.update(hand + held)
        state["players"][seat] = {
            "reputation": reputation[seat],
            "hand": hand,
            "hand_count": len(hand),
            "revealed": revealed[seat].split(),
            "stratagems": held,
            "stratagem_count": len(held),
        }
    for name, cards in decks(ruleset).items():
        if state[name] is not None:
            others = sorted((Counter(cards) - placed).elements())
            discard = others if name == "moves" and rest == "discard" else []
            deck = [card for card in top.split() if card in cards] + ([] if discard else others)
            state[name] = {"deck": deck, "deck_count": len(deck), "discard": discard, "shuffles": 1}
    return SUMO.load(state)


def play(state, *actions):
    return [event for action in actions for event in state.apply(action)]


def of_type(events, kind, *keys):
    """Those fields of each event of that type."""
    return [tuple(event[key] for key in keys) for event in events if event["type"] == kind]


def seen(state, *keys):
    view = state.view(None)
    return tuple(view[key] for key in keys)


def player(state, seat):
    return state.view(seat)["players"][seat]


def reputations(state):
    return [player(state, seat)["reputation"] for seat in (0, 1)]


def refusal(state, action):
    before = state.to_json()
    with pytest.raises(IllegalAction) as raised:
        state.apply(action)
    assert state.to_json() == before
    return raised.value


def fault(read, *arguments):
    with pytest.raises(InvalidInput) as raised:
        read(*arguments)
    return raised.value
