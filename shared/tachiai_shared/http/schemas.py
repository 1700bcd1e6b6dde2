"""The bases of all schemas, and the shapes that more than one service uses."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cache, cached_property
from itertools import islice
from typing import Any

from marshmallow import EXCLUDE, INCLUDE, Schema, ValidationError, fields, validate

from tachiai_shared.games import Json
from tachiai_shared.games.reading import path_to, shown, suggestion
from tachiai_shared.http.cursors import read_cursor
from tachiai_shared.http.fields import Text
from tachiai_shared.http.problems import MAX_ERRORS, STATUS_OF

MAX_WAIT = 30


def about(description: str, example: object = None) -> Json:
    """A field's `metadata`, for the OpenAPI document."""
    return {"description": description} | ({} if example is None else {"examples": [example]})


class Body(Schema):
    """A request's body. An unknown field is refused by name, with the nearest known one."""

    @cached_property
    def _sent_names(self) -> dict[str, None]:
        return {field.data_key or name: None for name, field in self.load_fields.items()}

    def load(self, data: Any, **options: Any) -> Any:
        if not isinstance(data, dict):
            raise ValidationError(f"Must be an object, not {shown(data)}.")
        known = self._sent_names
        if not data.keys() <= known.keys():
            unknown = islice((key for key in data if key not in known), MAX_ERRORS)
            raise ValidationError(
                {path_to("", key): [f"Unknown field. {suggestion(key, known)}"] for key in unknown}
            )
        return super().load(data, **options)


class Query(Schema):
    """A query string; use marshmallow's own fields, since every value is text.

    Proxies and browsers add parameters of their own, so only a likely typo is refused.
    """

    class Meta:
        unknown = EXCLUDE

    def load(self, data: Any, **options: Any) -> Any:
        for key in islice(data.keys() - self.load_fields.keys(), MAX_ERRORS):
            if near := get_close_matches(key[:60].lower(), self.load_fields, n=1, cutoff=0.75):
                message = f'Unknown parameter. Did you mean "{near[0]}"?'
                raise ValidationError({path_to("", key): [message]})
        return super().load(data, **options)


class Answer(Schema):
    """An answer's shape, for OpenAPI and for tests. Routes write plain dicts, which is faster.

    Later releases add fields, so generated clients must let unknown ones through.
    """

    class Meta:
        unknown = INCLUDE


class WaitQuery(Query):
    wait = fields.Float(
        load_default=0.0,
        validate=validate.Range(0, MAX_WAIT, error="Must be from {min} to {max} seconds."),
        metadata=about("Hold the request for up to this many seconds, until there is news."),
    )


class PageQuery(Query):
    limit = fields.Integer(
        load_default=50,
        validate=validate.Range(1, 200, error="Must be from {min} to {max}."),
        metadata=about("The most items to give."),
    )
    cursor = Text(200, metadata=about("The `next` of the page before."))


@cache
def page_of(item: type[Schema]) -> type[Schema]:
    """The schema of a list of these."""
    shape: dict[str, fields.Field[Any]] = {
        "items": fields.List(fields.Nested(item), required=True),
        "next": fields.String(
            required=True, allow_none=True, metadata=about("The next page's `cursor`, if any.")
        ),
    }
    return Answer.from_dict(shape, name=f"{item.__name__.removesuffix('Schema')}Page")


def paged(items: Sequence[Json], query: Mapping[str, Any]) -> Json:
    """One page of a list that is whole in memory, for a `PageQuery`."""
    (start,) = read_cursor(query.get("cursor", "0"), int)
    end = start + query["limit"]
    return {"items": list(items[start:end]), "next": str(end) if end < len(items) else None}


class Result(Answer):
    winners = fields.List(fields.Integer(), required=True, metadata=about("Seats; may be empty."))
    reason = fields.String(required=True, metadata=about("How it ended.", "blocked"))


class Event(Answer):
    """In the document, the games' own schemas take its place."""

    type = fields.String(required=True)
    seat = fields.Integer(required=True, allow_none=True)
    text = fields.String(required=True, metadata=about("An English sentence."))


class ProblemSchema(Answer):
    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    code = fields.String(
        required=True,
        validate=validate.OneOf(list(STATUS_OF)),
        metadata=about("Stable: act on this. A new route may bring a new one.", "not_found"),
    )
    detail = fields.String(required=True, metadata=about("What to do, in English."))
    errors = fields.Dict(
        values=fields.List(fields.String()),
        metadata=about("With `invalid_request`: up to 20 fields, by dotted path."),
    )
    rule = fields.String(metadata=about("With `illegal_action`: the rule's code."))
    index = fields.Integer(metadata=about("With `illegal_action`: which action, from 0."))
    match = fields.Dict(metadata=about("With a 409 or `game_failed`: the match as it is now."))
    ticket = fields.Dict(metadata=about("With a 409 from a ticket: the ticket as it is now."))
    challenge = fields.Dict(metadata=about("With a 409 from a challenge: it as it is now."))
    game = fields.String(metadata=about("With `game_failed`: the game's id."))
    limit = fields.String(metadata=about("With `rate_limited`: `budget`, or the quota's name."))
    banned = fields.Boolean(metadata=about("With `unauthorized`: the account is shut out."))
    scope = fields.String(metadata=about("With `insufficient_scope`: the one that is missing."))
    reason = fields.String(
        metadata=about(
            "Stable, and narrows the `code` of a refusal about a tournament. With `bot_declines`: "
            "`offline`, `game`, `not_accepted` or `busy`."
        )
    )
    player = fields.String(metadata=about("The name that the refusal is about."))
    most = fields.Integer(metadata=about("The limit that was passed."))
    least = fields.Integer(metadata=about("The lowest value that would do."))
    unplayed = fields.List(
        fields.String(), metadata=about("Of an upload: cards with effects in words.")
    )


def flatten(messages: object, field: str = "") -> dict[str, list[str]]:
    """marshmallow's nested messages, by dotted path."""
    if isinstance(messages, list):
        return {field: [str(message) for message in messages]}
    if not isinstance(messages, dict):
        return {field: [str(messages)]}
    flat: dict[str, list[str]] = {}
    for key, nested in messages.items():
        flat |= flatten(nested, field if key == "_schema" else path_to(field, key))
    return flat
