"""The shapes of actions, events, views and states, for two seats and for four.

Views take their fields from here.
"""

from tachiai_shared.games.chance import MAX_SEED_LENGTH
from tachiai_shared.games.interface import Json
from tachiai_shared.games.shapes import (
    COUNT,
    NULL,
    Flag,
    Integer,
    ListOf,
    OneOf,
    Plain,
    Record,
    Shape,
    Text,
    Word,
    by_type,
    events,
    or_null,
)
from tachiai_sumo.rules.actions import CARD_TYPES, types_for
from tachiai_sumo.rules.cards import KINDS
from tachiai_sumo.rules.limits import MAX_CARD_ID, MAX_DECK
from tachiai_sumo.rules.ruleset_schemas import RULESET_NAME, custom_ruleset, whole_ruleset
from tachiai_sumo.rules.table import MAX_RING, PHASES

STATE_FORMAT = 1
#: By the number of seats.
GAME_IDS = {2: "sumo", 4: "sumo-tag"}

_CARD = Text(MAX_CARD_ID)
_CARDS = ListOf(_CARD, 0, MAX_DECK)
_CHANGE = Plain(type="integer")


def _ring(seats: int) -> Shape:
    who = "side" if seats > 2 else "seat"
    description = f"-1: {who} 0 is on the edge; 1: {who} 1 is."
    return Plain(**Integer(-MAX_RING, MAX_RING).schema(), description=description)


def _result(seats: int) -> Shape:
    winners = ListOf(Integer(0, seats - 1), 0, seats // 2)
    return Record({"winners": winners, "reason": Word("reputation", "bout_limit")})


def _actions(seats: int) -> Shape:
    fields: dict[str, dict[str, Shape]] = {type: {"card": _CARD} for type in CARD_TYPES}
    fields["exchange"] = {"cards": _CARDS}
    return by_type({type: fields.get(type, {}) for type in types_for(seats)}, closed=True)


def _events(seats: int) -> Shape:
    seat, ring = Integer(0, seats - 1), _ring(seats)
    types: dict[str, dict[str, Shape]] = {
        "bout_started": {"seat": seat, "bout": COUNT},
        "drew": {"seat": seat, "count": COUNT, "cards": or_null(_CARDS)},
        "extra_drawn": {"seat": or_null(seat), "kind": Word(*KINDS[1:]), "card": or_null(_CARD)},
        "attacked": {"seat": seat, "card": _CARD},
        "parried": {"seat": seat, "card": _CARD},
        "stratagem_played": {"seat": seat, "card": _CARD},
        "hit": {"seat": seat, "card": _CARD, "ring": ring},
        "pushed": {"seat": seat, "card": _CARD, "by": _CHANGE, "ring": ring},
        "passed": {"seat": seat, "phase": Word("interrupt", "attack", "parry", "exchange")},
        "discarded": {"seat": seat, "cards": _CARDS},
        "revealed": {"seat": seat, "cards": _CARDS},
        "reputation_changed": {"seat": seat, "by": _CHANGE, "total": COUNT},
        "draw_offered": {"seat": seat},
        "draw_declined": {"seat": seat},
        "overtime": {"seat": NULL},
        "bout_ended": {
            "seat": or_null(seat),
            "winner": or_null(seat),
            "outcome": Word("ring_out", "edge", "drawn", "withdrawn"),
        },
        "game_over": {"seat": NULL, "result": _result(seats)},
    }
    if seats > 2:
        types["tagged"] = {"seat": seat, "partner": seat}
    return events(types)


def _player(own_cards: Shape) -> Record:
    return Record(
        {
            "reputation": COUNT,
            "hand": own_cards,
            "hand_count": COUNT,
            "revealed": _CARDS,
            "stratagems": own_cards,
            "stratagem_count": COUNT,
        }
    )


def _position(seats: int, own: dict[str, Shape], player: Record, deck: Record) -> Record:
    seat = Integer(0, seats - 1)
    corners: dict[str, Shape] = {"in_ring": ListOf(seat, 2, 2), "tagged": ListOf(Flag(), 2, 2)}
    return Record(
        {
            "game": Word(GAME_IDS[seats]),
            "ruleset": OneOf(RULESET_NAME, whole_ruleset()),
            **own,
            "to_move": or_null(seat),
            "bout": COUNT,
            "phase": Word(*PHASES),
            "initiative": seat,
            **(corners if seats > 2 else {}),
            "ring": _ring(seats),
            "attack": or_null(_CARD),
            "judges": _CARDS,
            "draw_offered": Flag(),
            "passes": COUNT,
            "overtimes": COUNT,
            "attacks": COUNT,
            "exchange_limit": or_null(COUNT),
            "players": ListOf(player, seats, seats),
            "moves": deck,
            "extras": deck,
            "judge_deck": or_null(deck),
            "result": or_null(_result(seats)),
        }
    )


PLAYER = _player(or_null(_CARDS))
VIEW_DECK = Record({"deck_count": COUNT, "discard": _CARDS})
STATE_DECK = Record(VIEW_DECK.fields | {"deck": _CARDS, "shuffles": COUNT})
_STATES_OWN: dict[str, Shape] = {
    "format": Plain(type="integer", enum=[STATE_FORMAT]),
    "seed": Text(MAX_SEED_LENGTH),
    "picks": COUNT,
}
#: By the number of seats.
VIEWS = {
    seats: _position(seats, {"seat": or_null(Integer(0, seats - 1))}, PLAYER, VIEW_DECK)
    for seats in GAME_IDS
}
STATES = {seats: _position(seats, _STATES_OWN, _player(_CARDS), STATE_DECK) for seats in GAME_IDS}


def schemas(seats: int = 2) -> dict[str, Json]:
    shapes = {
        "Action": _actions(seats),
        "Event": _events(seats),
        "View": VIEWS[seats],
        "State": STATES[seats],
        "Ruleset": whole_ruleset(),
        "CustomRuleset": custom_ruleset(),
    }
    return {name: shape.schema() for name, shape in shapes.items()}
