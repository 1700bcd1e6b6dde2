"""JSON Schemas of what clients send and get."""

from tachiai_shared.games.face_to_face import rules
from tachiai_shared.games.face_to_face.cards import CARD_COUNT, HIGHEST, LOWEST
from tachiai_shared.games.interface import Json


def schemas() -> dict[str, Json]:
    state_player = _object(**_tops(), hand=_cards(rules.HAND_SIZE), deck=_cards(CARD_COUNT))
    view_player = _object(
        **_tops(),
        hand=_or_null(_cards(rules.HAND_SIZE)),
        hand_count=_integer(0, rules.HAND_SIZE),
        deck_count=_integer(0, CARD_COUNT),
        played=_cards(CARD_COUNT),
    )
    play = _object(type=_choice("play"), card=_card(), pile=_choice(*rules.PILES))
    return {
        "Action": {"oneOf": [play, _object(type=_choice("end_turn"))]},
        "Event": _event(),
        "View": _object(**_table(view_player), seat=_or_null(_seat())),
        "State": _object(**_table(state_player)),
    }


def _table(player: Json) -> dict[str, Json]:
    return {
        "game": _choice(rules.GAME_ID),
        "ruleset": _choice(rules.RULESET),
        "to_move": _or_null(_seat()),
        "turn": _object(played=_integer(0, rules.HAND_SIZE), helped={"type": "boolean"}),
        "players": {"type": "array", "items": player, "minItems": 2, "maxItems": 2},
        "result": _or_null(_result()),
    }


def _event() -> Json:
    """Open, since a match adds fields to an event and a later release may add types."""
    return {
        "type": "object",
        "required": ["type", "seat", "text"],
        "properties": {
            "type": {"type": "string", "examples": ["game_started", "played", "drew", "game_over"]},
            "seat": _or_null(_seat()),
            "text": {"type": "string"},
            "card": _card(),
            "pile": _choice(*rules.PILES),
            "ten_back": {"type": "boolean"},
            "count": _integer(0, rules.HAND_SIZE),
            "cards": _or_null(_cards(rules.HAND_SIZE)),
            "result": _result(),
        },
    }


def _result() -> Json:
    return _object(
        winners={"type": "array", "items": _seat(), "minItems": 1, "maxItems": 1},
        reason=_choice(rules.ALL_CARDS_PLAYED, rules.BLOCKED),
    )


def _tops() -> dict[str, Json]:
    return {"up": _integer(rules.UP_START, HIGHEST), "down": _integer(LOWEST, rules.DOWN_START)}


def _cards(most: int) -> Json:
    return {"type": "array", "items": _card(), "maxItems": most, "uniqueItems": True}


def _card() -> Json:
    return _integer(LOWEST, HIGHEST)


def _seat() -> Json:
    return _integer(0, 1)


def _integer(low: int, high: int) -> Json:
    return {"type": "integer", "minimum": low, "maximum": high}


def _choice(*words: str) -> Json:
    return {"type": "string", "enum": list(words)}


def _or_null(schema: Json) -> Json:
    return {"oneOf": [schema, {"type": "null"}]}


def _object(**properties: Json) -> Json:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
