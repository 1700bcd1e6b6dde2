"""The shapes of reviews and their reports."""

from typing import Any

from marshmallow import ValidationError, fields, validate, validates_schema

from tachiai_bots.runs.lifecycle import STATUSES
from tachiai_lab.review.seats import MOMENT_KINDS
from tachiai_lab.review.verdicts import VERDICTS
from tachiai_shared.games import Json
from tachiai_shared.games.interface import MAX_ACTIONS
from tachiai_shared.http.fields import Boolean, Integer, Items, Object, Text
from tachiai_shared.http.schemas import Answer, Body, Result, about


class TriedChoice(Body):
    index = Integer(0, MAX_ACTIONS, required=True, metadata=about("Of a reviewed decision."))
    actions = Items(
        Object("An action.", "Action"),
        MAX_ACTIONS,
        required=True,
        metadata=about("One whole decision, in place of the one that was made there."),
    )


class NewReview(Body):
    match = Text(100, metadata=about("The id of a match that is over."))
    record = Object("In place of `match`: a record that verifies.")
    tried = fields.Nested(
        TriedChoice, metadata=about("Weighs only this choice, on the deals of the whole review.")
    )
    start = Boolean(metadata=about("If false, a review that nobody has started gets 204."))

    @validates_schema
    def _one_source(self, body: Json, **_options: Any) -> None:
        if ("match" in body) == ("record" in body):
            raise ValidationError("Give either `match` or `record`.", "match")


def _number(description: str, **options: Any) -> fields.Float:
    return fields.Float(required=True, metadata=about(description), **options)


def _choice(description: str) -> fields.List[Json]:
    return fields.List(Object("An action.", "Action"), required=True, metadata=about(description))


class ReviewedReason(Answer):
    kind = fields.String(
        required=True,
        metadata=about("What follows a choice: one of the game's own kinds, or `wins`."),
    )
    played = _number("How often it follows the choice that was made, from 0 to 1.")
    best = _number("How often it follows the best one. The two differ when rounded to tenths.")


class ReviewedDecision(Answer):
    index = fields.Integer(required=True, metadata=about("How many actions came before it."))
    seat = fields.Integer(required=True)
    chance = _number("That seat's chance of winning before it decided, from 0 to 1.")
    played = _choice("The choice that was made.")
    best = _choice("The best choice that was found.")
    loss = _number("The chance given away; 0 if that is within the search's noise.")
    verdict = fields.String(required=True, validate=validate.OneOf(VERDICTS))
    reason = fields.Nested(
        ReviewedReason,
        allow_none=True,
        metadata=about("Why a fault is one, if that is clear. Reports of method 1 lack it."),
    )


class ReviewedMoment(Answer):
    kind = fields.String(
        required=True,
        validate=validate.OneOf(MOMENT_KINDS),
        metadata=about("The seat's own fault, an opponent's, its partner's, or luck."),
    )
    index = fields.Integer(required=True, metadata=about("Of the seat's decision that began it."))
    until = fields.Integer(
        metadata=about("How many actions had been taken by its end. Reports of method 1 lack it.")
    )
    before = _number("The seat's chance.")
    after = _number("The seat's chance.")


class ReviewedSeat(Answer):
    seat = fields.Integer(required=True)
    score = _number("1, 0.5 or 0; null if the match was aborted.", allow_none=True)
    decisions = fields.Integer(required=True)
    loss = _number("The sum over its decisions.")
    mean_loss = _number("For each decision.")
    faults = fields.Dict(values=fields.Integer(), required=True, metadata=about("By verdict."))
    play = _number("The opponents' losses, less those of its own side.")
    luck = _number("What else moved its chance, from 0.5 to the last position.")
    leaving = _number("From there to its score, after a resignation, a timeout or the like.")
    moments = fields.List(fields.Nested(ReviewedMoment), required=True)


class ReviewReport(Answer):
    format = fields.Integer(required=True)
    kind = fields.String(required=True)
    method = fields.Integer(required=True, metadata=about("Rises when the judging changes."))
    game = fields.String(required=True)
    ruleset_name = fields.String(required=True)
    result = fields.Nested(Result, required=True, allow_none=True)
    decisions = fields.List(fields.Nested(ReviewedDecision), required=True)
    seats = fields.List(fields.Nested(ReviewedSeat), required=True)


class ReviewProgress(Answer):
    done = fields.Integer(required=True, metadata=about("Decisions judged."))
    total = fields.Integer(required=True)


class Review(Answer):
    id = fields.String(required=True)
    status = fields.String(required=True, validate=validate.OneOf(STATUSES))
    game = fields.String(required=True)
    progress = fields.Nested(ReviewProgress, required=True)
    created_at = fields.DateTime(required=True)
    finished_at = fields.DateTime(required=True, allow_none=True)
    error = fields.String(required=True, allow_none=True, metadata=about("Why it failed."))
    report = fields.Nested(ReviewReport, required=True, allow_none=True)
