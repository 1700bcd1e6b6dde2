"""Requests and answers about play links, feedback and real matches."""

from marshmallow import fields, validate

from tachiai_matchmaker.schemas.answers import (
    ClockTerms,
    ExportedRecord,
    Feedback,
    PlayerCard,
    RecordPlayer,
)
from tachiai_shared.games.registry import GAMES
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.http.fields import Boolean, Choice, Integer, Ruleset, Text
from tachiai_shared.http.schemas import Answer, Body, about


class GameRules(Body):
    game = Choice(GAMES, required=True)
    ruleset = Ruleset(allow_none=True)


class RealRecordsRequest(GameRules):
    limit = Integer(1, load_default=None, metadata=about("At most so many of the newest."))
    bare = Boolean(load_default=False, metadata=about("Whether to leave each `ruleset` out."))


class Visit(Body):
    bot = Choice(HOUSE_BOTS, allow_none=True, metadata=about("With none, you play other visitors."))
    challenge = Text(
        64, allow_none=True, metadata=about("The one that you wait in, if you now ask for a `bot`.")
    )


class NewFeedback(Body):
    fun = Integer(1, 5, required=True, metadata=about("How much fun the match was."))
    comment = Text(200, allow_none=True)


class Link(Answer):
    id = fields.String(required=True)
    game = fields.String(required=True)
    ruleset = Ruleset("Ruleset", required=True, allow_none=True)
    ruleset_name = fields.String(required=True)
    owner = fields.Nested(PlayerCard, required=True)
    status = fields.String(required=True, validate=validate.OneOf(("open", "closed")))
    clock = fields.Nested(ClockTerms, required=True)
    created_at = fields.DateTime(required=True)


class RealMatches(Answer):
    people = fields.Integer(required=True, metadata=about("With a person in every seat."))
    against_bots = fields.Integer(required=True, metadata=about("With people and bots."))
    link = fields.Nested(
        Link, required=True, allow_none=True, metadata=about("Your open link on these rules.")
    )


class RealPlayer(RecordPlayer):
    feedback = fields.Nested(Feedback, metadata=about("If it gave any, at a link of yours."))


class RealRecord(ExportedRecord):
    ruleset = Ruleset("Ruleset")
    players = fields.List(fields.Nested(RealPlayer), required=True, metadata=about("By seat."))
