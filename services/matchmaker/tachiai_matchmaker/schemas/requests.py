"""Bodies and query strings."""

import re
from datetime import UTC
from typing import Any, Final

from marshmallow import ValidationError, fields, validate

from tachiai_matchmaker.model.match import CLOCKS, RANKED_GAMES, Clock
from tachiai_matchmaker.model.search import STATUSES
from tachiai_shared.games.interface import MAX_ACTIONS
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
from tachiai_shared.http.schemas import Body, PageQuery, Query, WaitQuery, about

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


class RankedGame(Choice):
    def __init__(self) -> None:
        super().__init__(RANKED_GAMES, required=True)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(value, str) and value in GAMES and value not in RANKED_GAMES:
            raise ValidationError(
                f"{value} is unrated, and has no queue or tournaments. Play it against house "
                "bots, or at a table: a challenge with `seats`."
            )
        return super()._deserialize(value, *args, **kwargs)


class NewPlayer(Body):
    name = Text(100, required=True, metadata=about("2 to 24 letters, digits, - and _.", "ada"))
    bot = Boolean(load_default=False, metadata=about("Whether a program plays this account."))
    label = Text(100, allow_none=True, metadata=about("Which device its first token is for."))


class PlayerChanges(Body):
    bot_version = Text(
        64, allow_none=True, metadata=about("Matches that start from now on remember it.", "1.4")
    )


class PlayerIds(Body):
    ids = Items(Text(100), 200, required=True)


class PlayersQuery(PageQuery):
    bot = fields.Boolean()
    online = fields.Boolean(metadata=about("With a request or an open stream within 30 s."))


class NewTicket(Body):
    game = RankedGame()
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


class Moment(Body):
    match = Text(100, required=True, metadata=about("The id of a match that is over."))
    index = Integer(0, MAX_ACTIONS, required=True, metadata=about("How many actions to keep."))


class NewMatch(Body):
    game = Choice(GAMES, required=True)
    bot = Choice(HOUSE_BOTS, required=True)
    ruleset = Ruleset(allow_none=True)
    clock = AnyClock()
    moment = fields.Nested(
        Moment,
        data_key="from",
        metadata=about("Take up an earlier match's deal at this moment, in the seat to move."),
    )


class MatchActions(Body):
    version = Integer(required=True, metadata=about("The match's `version` that they answer."))
    actions = Items(
        Object("One of the match's `legal_actions`.", "Action"),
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


class _Since(fields.AwareDateTime):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        # A `+` that was not escaped has become a space.
        return super()._deserialize(re.sub(r"(:\d\d(?:\.\d+)?) ", r"\1+", value), *args, **kwargs)


class MatchFilters(Query):
    player = Text(100, metadata=about("A player's or a house bot's name."))
    opponent = Text(100, metadata=about("An opponent, not a partner, of `player` or else of you."))
    game = Choice(GAMES)
    status = Choice(STATUSES)
    rated = fields.Boolean()
    since = _Since(default_timezone=UTC, metadata=about("Only those that started then or later."))
    finished_since = _Since(
        default_timezone=UTC, metadata=about("Only those that ended then or later, aborted or not.")
    )
    tournament = Text(100, metadata=about("A tournament's id."))


class MatchesQuery(MatchFilters, PageQuery):
    pass
