"""Answers, for the OpenAPI document. The tests hold every real answer to them."""

from typing import Any

from marshmallow import fields, validate

from tachiai_matchmaker.model.events import ABORTS
from tachiai_matchmaker.model.search import STATUSES
from tachiai_shared.http.fields import Object, Ruleset
from tachiai_shared.http.schemas import Answer, Event, Result, about
from tachiai_shared.programs import FAULT_KINDS


def _always(kind: Any, *args: Any, say: str = "", null: bool = False, **options: Any) -> Any:
    metadata = about(say) if say else {}
    return kind(*args, required=True, allow_none=null, metadata=metadata, **options)


def _status(*choices: str) -> Any:
    return _always(fields.String, validate=validate.OneOf(choices))


def _list_of(item: type[Answer], say: str = "") -> Any:
    return _always(fields.List, fields.Nested(item), say=say)


class PlayerCard(Answer):
    id = _always(fields.String)
    name = _always(fields.String, null=True, say="Null once the account is deleted.")
    bot = _always(fields.Boolean)


class SignedUp(PlayerCard):
    token = _always(fields.String, say="Shown only this once.")


class Rating(Answer):
    rating = _always(fields.Integer)
    deviation = _always(fields.Float)
    games = _always(fields.Integer, say="Rated matches played.")
    provisional = _always(fields.Boolean, say="Whether the deviation is above 110.")


class Profile(PlayerCard):
    bot_version = _always(fields.String, null=True, say="What its owner last said that it is.")
    owner = _always(fields.Nested, PlayerCard, null=True, say="Of a bot that the server hosts.")
    ratings = _always(fields.Dict, values=fields.Nested(Rating), say="By ranked game.")


class ListedPlayer(Profile):
    online = _always(fields.Boolean, say="Whether it had a request or a stream within 30 s.")


class VersionResults(Answer):
    bot_version = _always(fields.String)
    game = _always(fields.String)
    games = _always(fields.Integer, say="Finished matches, rated or not, but for those taken up.")
    wins = _always(fields.Integer)
    draws = _always(fields.Integer)
    losses = _always(fields.Integer)
    last_played_at = _always(fields.DateTime)


class PublicProfile(ListedPlayer):
    versions = _list_of(VersionResults, "The 20 that played last, the latest first.")


class DeletedPlayers(Answer):
    deleted = _always(fields.List, fields.String())


class Leader(PlayerCard, Rating):
    rank = _always(fields.Integer)


class Ticket(Answer):
    id = _always(fields.String)
    status = _status("waiting", "matched", "cancelled", "expired")
    match = _always(fields.String, null=True, say="Once matched, fetch this match within 30 s.")
    game = _always(fields.String)
    clock = _always(fields.String)
    bot_after = _always(fields.Float, null=True)
    humans_only = _always(fields.Boolean)
    created_at = _always(fields.DateTime)


class Queue(Answer):
    game = _always(fields.String)
    clock = _always(fields.String)
    waiting = _always(fields.Integer)
    typical_wait = _always(fields.Float, null=True, say="The median of the last 50, in seconds.")


class ClockTerms(Answer):
    name = _always(fields.String, say="`blitz`, `rapid` or `custom`.")
    initial = _always(fields.Float)
    increment = _always(fields.Float, say="Added at the end of each decision.")


class MatchClock(ClockTerms):
    remaining = _always(fields.List, fields.Float(), say="By seat; `to_move`'s is running.")
    stopped = fields.Boolean(metadata=about("True in an outage and for 10 s after; else absent."))


class TableSeat(Answer):
    player = _always(fields.Nested, PlayerCard, null=True, say="Null while the seat is free.")
    accepted = _always(fields.Boolean)
    invited = _always(fields.Boolean, say="Whether the host named this player.")


class MatchLink(Answer):
    id = _always(fields.String)
    owner = _always(fields.Nested, PlayerCard, say="Who gets the record once the match is over.")


class Feedback(Answer):
    fun = _always(fields.Integer, say="From 1 to 5.")
    comment = _always(fields.String, null=True)


_NAME = "The ruleset's name, even if it is a custom one."
_LINK = "The play link by which it came."


class Challenge(Answer):
    id = _always(fields.String)
    status = _status("open", "accepted", "declined", "cancelled", "expired")
    match = _always(fields.String, null=True, say="Its match's id, once accepted.")
    game = _always(fields.String)
    ruleset = Ruleset("Ruleset", required=True)
    ruleset_name = _always(fields.String, say=_NAME)
    link = _always(fields.Nested, MatchLink, null=True, say=_LINK)
    clock = _always(fields.Nested, ClockTerms)
    challenger = _always(fields.Nested, PlayerCard)
    opponent = _always(fields.Nested, PlayerCard, null=True, say="Who is named, or has accepted.")
    seats = _always(
        fields.List,
        fields.Nested(TableSeat),
        null=True,
        say="At a table, whose `challenger` is its host and whose `opponent` is null.",
    )
    version = _always(fields.Integer, say="Grows with each change.")
    by_link = _always(fields.Boolean, say="Whether whoever has its id may accept.")
    rematch_of = _always(fields.String, null=True)
    decline_reason = _always(fields.String, null=True, say="In the words of whoever declined.")
    created_at = _always(fields.DateTime)


class MatchPlayer(PlayerCard):
    rating = _always(fields.Integer, say="Before the match. 1500 where there is no rating.")
    rating_change = _always(fields.Integer, null=True, say="Once a rated match is settled.")
    unrated_reason = _always(
        fields.String,
        null=True,
        say="Why a queued match left this rating alone: `provisional_opponents`, `walkovers` or "
        "`restored`.",
    )
    bot_version = _always(fields.String, null=True, say="The version that played.")


class RecordPlayer(MatchPlayer):
    seconds = _always(
        fields.List, fields.Float(allow_none=True), say="How long each of its decisions took."
    )


class Origin(Answer):
    match = _always(fields.String, say="The earlier match's id.")
    index = _always(fields.Integer, say="How many of its actions were kept.")


class Fault(Answer):
    seat = _always(fields.Integer)
    kind = _status(*FAULT_KINDS)


_FAULT = "If a hosted bot resigned by failing."
_TAKEN_UP = "Where it was taken up. Others made its first actions, so it counts in no results."


class MatchSummary(Answer):
    id = _always(fields.String)
    game = _always(fields.String)
    ruleset = _always(fields.String, say="Its name, or `custom`.")
    ruleset_name = _always(fields.String, say=_NAME)
    link = _always(fields.Nested, MatchLink, null=True, say=_LINK)
    rated = _always(fields.Boolean)
    tournament = _always(fields.String, null=True, say="Its tournament's id.")
    origin = _always(fields.Nested, Origin, null=True, data_key="from", say=_TAKEN_UP)
    status = _status(*STATUSES)
    version = _always(fields.Integer, say="From 1; grows by one with each request or ending.")
    created_at = _always(fields.DateTime)
    finished_at = _always(fields.DateTime, null=True)
    players = _list_of(MatchPlayer, "By seat.")
    seat = _always(fields.Integer, null=True, say="The caller's; null for a spectator.")
    to_move = _always(fields.Integer, null=True)
    commitment = _always(fields.String, say="The SHA-256 of the seed, which the record shows.")
    clock = _always(fields.Nested, MatchClock)
    result = _always(fields.Nested, Result, null=True, say="Null while live, and if aborted.")
    left_by = _always(
        fields.Integer,
        null=True,
        say="The seat that resigned, ran out of time, or alone missed a tournament's match.",
    )
    fault = _always(fields.Nested, Fault, null=True, say=_FAULT)
    abort_reason = _always(fields.String, null=True, say=f"One of: {', '.join(ABORTS)}.")


class Match(MatchSummary):
    ruleset = Ruleset("Ruleset", required=True)
    feedback = _always(fields.Nested, Feedback, null=True, say="Your own, after a link's match.")
    view = Object("What the caller may know of the game.", "View", required=True)
    legal_actions = _always(
        fields.List, Object("An action.", "Action"), say="Empty unless you are to move."
    )


class MatchEvent(Event):
    seq = _always(fields.Integer, say="From 1, with no gaps.")
    version = _always(fields.Integer, say="The match's version that it led to.")
    to_move = _always(fields.Integer, null=True, say="Who is to move at that version.")
    seconds = fields.Float(metadata=about("On a request's first event: how long the seat took."))


class MatchRecord(Answer):
    format = _always(fields.Integer)
    game = _always(fields.String)
    ruleset = Ruleset("Ruleset", required=True)
    seed = _always(fields.String)
    commitment = _always(fields.String)
    players = _list_of(RecordPlayer, "By seat.")
    actions = _always(fields.List, Object("An action.", "Action"))
    result = _always(fields.Nested, Result, null=True, say="Null if the match was aborted.")
    origin = fields.Nested(Origin, data_key="from", metadata=about(_TAKEN_UP))
    fault = fields.Nested(Fault, metadata=about(_FAULT))


class ExportedRecord(MatchRecord):
    id = _always(fields.String, say="Its match's.")
