"""JSON Schemas of Sumo's actions, events, views and states, for the API's reference."""

from tachiai_shared.games.chance import MAX_SEED_LENGTH
from tachiai_shared.games.interface import Json
from tachiai_shared.games.sumo.actions import CARD_TYPES, PLAIN_TYPES
from tachiai_shared.games.sumo.cards import KINDS
from tachiai_shared.games.sumo.limits import MAX_CARD_ID, MAX_DECK
from tachiai_shared.games.sumo.table import PHASES
from tachiai_shared.games.sumo.views import STATE_FORMAT

_SEAT: Json = {"type": "integer", "minimum": 0, "maximum": 1}
_COUNT: Json = {"type": "integer", "minimum": 0}
_CARD: Json = {"type": "string", "minLength": 1, "maxLength": MAX_CARD_ID}
_CARDS: Json = {"type": "array", "items": _CARD, "maxItems": MAX_DECK}


def schemas() -> dict[str, Json]:
    hidden_deck = {"deck": _CARDS, "shuffles": _COUNT}
    return {
        "Action": _action(),
        "Event": _event(),
        "View": _record(seat=_or_null(_SEAT), **_position(_or_null(_CARDS), {})),
        "State": _record(
            format={"type": "integer", "enum": [STATE_FORMAT]},
            seed={"type": "string", "minLength": 1, "maxLength": MAX_SEED_LENGTH},
            picks=_COUNT,
            **_position(_CARDS, hidden_deck),
        ),
    }


def _record(**fields: Json) -> Json:
    return {"type": "object", "properties": fields, "required": list(fields)}


def _or_null(schema: Json) -> Json:
    return schema | {"type": [schema["type"], "null"]}


def _word(*words: str) -> Json:
    return {"type": "string", "enum": list(words)}


def _result() -> Json:
    winners = {"type": "array", "items": _SEAT}
    return _record(winners=winners, reason=_word("reputation", "bout_limit"))


def _action() -> Json:
    shapes = (
        _record(type=_word(*CARD_TYPES), card=_CARD),
        _record(type=_word("exchange"), cards=_CARDS),
        _record(type=_word(*PLAIN_TYPES)),
    )
    return {"oneOf": [shape | {"additionalProperties": False} for shape in shapes]}


def _event() -> Json:
    event = _record(type={"type": "string"}, seat=_or_null(_SEAT), text={"type": "string"})
    event["description"] = "The other fields depend on `type`. Ignore a type that you do not know."
    event["properties"] |= {
        "bout": _COUNT,
        "count": _COUNT,
        "cards": _or_null(_CARDS),
        "card": _or_null(_CARD),
        "kind": _word(*KINDS[1:]),
        "ring": {"type": "integer"},
        "phase": _word(*PHASES),
        "by": {"type": "integer"},
        "total": _COUNT,
        "winner": _or_null(_SEAT),
        "outcome": _word("ring_out", "edge", "drawn", "withdrawn"),
        "result": _result(),
    }
    return event


def _position(own_cards: Json, hidden_deck: Json) -> Json:
    player = _record(
        reputation=_COUNT,
        hand=own_cards,
        hand_count=_COUNT,
        revealed=_CARDS,
        stratagems=own_cards,
        stratagem_count=_COUNT,
    )
    deck = _record(deck_count=_COUNT, discard=_CARDS, **hidden_deck)
    return {
        "game": _word("sumo"),
        "ruleset": {"oneOf": [{"type": "string"}, {"type": "object"}]},
        "to_move": _or_null(_SEAT),
        "bout": _COUNT,
        "phase": _word(*PHASES),
        "initiative": _SEAT,
        "ring": {"type": "integer", "description": "-1: seat 0 is on the edge; 1: seat 1 is."},
        "attack": _or_null(_CARD),
        "judges": _CARDS,
        "draw_offered": {"type": "boolean"},
        "passes": _COUNT,
        "overtimes": _COUNT,
        "attacks": _COUNT,
        "exchange_limit": _or_null(_COUNT),
        "players": {"type": "array", "items": player, "minItems": 2, "maxItems": 2},
        "moves": deck,
        "extras": deck,
        "judge_deck": _or_null(deck),
        "result": _or_null(_result()),
    }
