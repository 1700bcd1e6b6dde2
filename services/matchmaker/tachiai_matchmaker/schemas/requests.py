"""Bodies and query strings."""

from typing import Any, Final

from marshmallow import ValidationError, fields, validate

from tachiai_matchmaker.history import STATUSES
from tachiai_matchmaker.match import CLOCKS, Clock
from tachiai_shared.games.referee import MAX_ACTIONS
from tachiai_shared.games.registry import GAMES
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.http.fields import (
    Boolean,
    Choice,
    Integer,
    Items,
    Number,
    Object,
    Ruleset,
    Text,
)
from tachiai_shared.http.schemas import Body, PageQuery, WaitQuery, about

_WEEK: Final = 7 * 24 * 3600
MAX_SEQ: Final = 2**31 - 1
_MAX_EVENTS: Final = 5000


class _CustomClock(Body):
    initial = Number(1, _WEEK, required=True)
    increment = Number(0, _WEEK, load_default=0)


class AnyClock(fields.Field[Clock]):
    """A clock's name, or its times."""

    def __init__(self) -> None:
        times = {
            "type": "object",
            "properties": {
                "initial": {"type": "number", "minimum": 1, "maximum": _WEEK},
                "increment": {"type": "number", "minimum": 0, "maximum": _WEEK},
            },
            "required": ["initial"],
            "additionalProperties": False,
        }
        metadata = about("`blitz`, `rapid` (the default), or seconds at the start and a decision.")
        metadata["oneOf"] = [{"type": "string", "enum": list(CLOCKS)}, times]
        super().__init__(load_default=lambda: CLOCKS["rapid"], metadata=metadata)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Clock:
        if isinstance(value, dict):
            return Clock("custom", **_CustomClock().load(value))
        return CLOCKS[Choice(CLOCKS).deserialize(value)]


class RankedClock(Choice):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(value, dict):
            raise ValidationError("Queues have `blitz` and `rapid`. A challenge takes any clock.")
        return super()._deserialize(value, *args, **kwargs)


class NewPlayer(Body):
    name = Text(100, required=True, metadata=about("2 to 24 letters, digits, - and _.", "ada"))
    bot = Boolean(load_default=False, metadata=about("Whether a program plays this account."))


class NewToken(Body):
    label = Text(100, allow_none=True, metadata=about("Which device or bot it is for.", "laptop"))


class NewTicket(Body):
    game = Choice(GAMES, required=True)
    clock = RankedClock(CLOCKS, load_default="rapid")
    bot_after = Number(
        0,
        _WEEK,
        load_default=20,
        allow_none=True,
        metadata=about("Seconds until the nearest house bot takes the seat; null for never."),
    )
    humans_only = Boolean(
        load_default=False, metadata=about("No house bot, and no player's own bot either.")
    )


class NewMatch(Body):
    game = Choice(GAMES, required=True)
    bot = Choice(HOUSE_BOTS, required=True)
    ruleset = Ruleset(allow_none=True)
    clock = AnyClock()


class NewChallenge(Body):
    game = Choice(GAMES, required=True)
    opponent = Text(
        100, allow_none=True, metadata=about("A name. With none, whoever has the id may accept.")
    )
    ruleset = Ruleset(allow_none=True)
    clock = AnyClock()


class MatchActions(Body):
    version = Integer(required=True, metadata=about("The match's `version` that they answer."))
    actions = Items(
        Object("One of the match's `legal_actions`."),
        MAX_ACTIONS,
        1,
        required=True,
        metadata=about("Part or all of one decision."),
    )


class VersionQuery(WaitQuery):
    after = fields.Integer(
        validate=validate.Range(0, 2**53),
        metadata=about(
            "The `version` that you have; a later one is news. Without it, `wait` holds the "
            "request until something changes, unless something is waiting for you already."
        ),
    )


class EventsQuery(WaitQuery):
    after = fields.Integer(
        load_default=0,
        validate=validate.Range(0, MAX_SEQ),
        metadata=about("The `seq` of the last event that you have."),
    )
    cursor = fields.Integer(
        validate=validate.Range(0, MAX_SEQ), metadata=about("The `next` of the page before.")
    )
    limit = fields.Integer(load_default=_MAX_EVENTS, validate=validate.Range(1, _MAX_EVENTS))


class MatchesQuery(PageQuery):
    player = Text(100, metadata=about("A player's or a house bot's name."))
    game = Choice(GAMES)
    status = Choice(STATUSES)
