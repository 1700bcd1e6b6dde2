"""JSON Schemas of what clients send and get."""

from tachiai_face_to_face.rules import rules
from tachiai_face_to_face.rules.cards import CARD_COUNT, HIGHEST, LOWEST
from tachiai_face_to_face.rules.loading import read_ruleset
from tachiai_shared.games.interface import Json
from tachiai_shared.games.shapes import (
    NULL,
    Flag,
    Integer,
    ListOf,
    Plain,
    Record,
    Shape,
    Word,
    by_type,
    events,
    or_null,
)

_SEAT = Integer(0, 1)
_CARD = Integer(LOWEST, HIGHEST)
_HAND = ListOf(_CARD, 0, rules.HAND_SIZE)
_CARDS = ListOf(_CARD, 0, CARD_COUNT)
_HELD = Integer(0, rules.HAND_SIZE)
_PLAY: dict[str, Shape] = {"card": _CARD, "pile": Word(*rules.PILES)}
_TOPS: dict[str, Shape] = {
    "up": Integer(rules.UP_START, HIGHEST),
    "down": Integer(LOWEST, rules.DOWN_START),
}
_RESULT = Record(
    {"winners": ListOf(_SEAT, 1, 1), "reason": Word(rules.ALL_CARDS_PLAYED, rules.BLOCKED)}
)
_EVENTS: dict[str, dict[str, Shape]] = {
    "game_started": {"seat": _SEAT},
    "played": {"seat": _SEAT, **_PLAY, "ten_back": Flag()},
    "drew": {"seat": _SEAT, "count": _HELD, "cards": or_null(_HAND)},
    "game_over": {"seat": NULL, "result": _RESULT},
}


def schemas() -> dict[str, Json]:
    seen: dict[str, Shape] = {
        "hand": or_null(_HAND),
        "hand_count": _HELD,
        "deck_count": Integer(0, CARD_COUNT),
        "played": _CARDS,
    }
    ruleset: dict[str, Shape] = {
        key: Word(value) if isinstance(value, str) else Plain(type="integer", enum=[value])
        for key, value in read_ruleset(None, "ruleset").items()
    }
    shapes = {
        "Action": by_type({"play": _PLAY, "end_turn": {}}, closed=True),
        "Event": events(_EVENTS),
        "View": Record(_table(seen) | {"seat": or_null(_SEAT)}),
        "State": Record(_table({"hand": _HAND, "deck": _CARDS})),
        "Ruleset": Record(ruleset),
        "CustomRuleset": Record({"name": ruleset["name"]}, ruleset, closed=True),
    }
    return {name: shape.schema() for name, shape in shapes.items()}


def _table(cards: dict[str, Shape]) -> dict[str, Shape]:
    return {
        "game": Word(rules.GAME_ID),
        "ruleset": Word(rules.RULESET),
        "to_move": or_null(_SEAT),
        "turn": Record({"played": _HELD, "helped": Flag()}),
        "players": ListOf(Record(_TOPS | cards), 2, 2),
        "result": or_null(_RESULT),
    }
