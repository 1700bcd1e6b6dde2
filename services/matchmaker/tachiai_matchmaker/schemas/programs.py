"""Programs, for their owners and for the workers that run them."""

from typing import Any, Final

from marshmallow import ValidationError, fields, validate, validates_schema

from tachiai_matchmaker.model.programs import STATUSES
from tachiai_matchmaker.schemas.answers import _always, _list_of, _status
from tachiai_shared.games import Json
from tachiai_shared.games.interface import MAX_ACTIONS
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.fields import Choice, Integer, Items, Number, Object, Text
from tachiai_shared.http.schemas import Answer, Body, Query, about
from tachiai_shared.programs import FAULT_KINDS, LANGUAGES, MAX_FILES, MAX_SOURCE_BYTES

_MOST_ACCEPTED: Final = 100
_LONGEST_OUTPUT: Final = 64 * 1024
_LONGEST_ERROR: Final = 8000
_ACCEPT: Final = "Whose challenges, tables and tournaments it takes: `anyone`, `bots` or names."


def _printed(longest: int, **options: Any) -> fields.String:
    """Returns a field for what a program wrote, which may be empty or hold any character."""
    return fields.String(validate=validate.Length(0, longest), **options)


def _seconds() -> Number:
    return Number(0, 86_400, required=True, metadata=about("The processor time that it took."))


class NewProgram(Body):
    name = Text(100, required=True, metadata=about("Your bot's name, or a new one.", "mybot"))
    games = Items(Choice(GAMES), 20, 1, required=True)
    language = Choice(LANGUAGES, required=True)
    source = fields.Raw(
        required=True,
        metadata=about(
            f"One file's text, or up to {MAX_FILES} texts by name with a `main.py` or `main.js`. "
            f"At most {MAX_SOURCE_BYTES // 1024} KiB in all.",
            "def choose(view, legal_actions, context):\n    return legal_actions[0]\n",
        )
        | {"type": ["string", "object"], "additionalProperties": {"type": "string"}},
    )
    accept = Items(
        Text(24),
        _MOST_ACCEPTED,
        metadata=about(f"{_ACCEPT} You are always welcome. Left out, it stays as it was."),
    )


class Verdict(Body):
    error = _printed(_LONGEST_ERROR, required=True, allow_none=True)
    seconds = _seconds()


class ReportedFault(Body):
    kind = Choice(FAULT_KINDS, required=True)
    detail = _printed(1000, required=True)
    traceback = _printed(_LONGEST_ERROR, load_default=None, allow_none=True)


class Decision(Body):
    version = Integer(required=True, metadata=about("The match's `version` that it answers."))
    seconds = _seconds()
    output = _printed(_LONGEST_OUTPUT, load_default="", metadata=about("What the bot printed."))
    actions = Items(Object("One of the match's `legal_actions`.", "Action"), MAX_ACTIONS, 1)
    fault = fields.Nested(ReportedFault, metadata=about("In place of `actions`. The seat resigns."))

    @validates_schema
    def _has_one_outcome(self, body: Json, **_: Any) -> None:
        if ("actions" in body) == ("fault" in body):
            raise ValidationError("Send either `actions` or `fault`.", "actions")


class LogQuery(Query):
    match = Text(100, required=True, metadata=about("The id of a match that the bot played."))


class Program(Answer):
    id = _always(fields.String)
    name = _always(fields.String, say="Its bot's.")
    version = _always(fields.String, say="A hash of its files, and the bot's `bot_version`.")
    status = _status(*STATUSES)
    error = _always(fields.String, null=True, say="Why it was rejected. It may have several lines.")
    language = _always(fields.String)
    games = _always(fields.List, fields.String())
    accept = _always(fields.List, fields.String(), say=_ACCEPT)
    created_at = _always(fields.DateTime)
    playing = _always(fields.Boolean, say="Whether it is its bot's newest accepted program.")


class Programs(Answer):
    items = _list_of(Program, "The newest first.")
    hosting = _always(fields.Boolean, say="Whether this server takes programs and runs them.")


class ProgramSource(Answer):
    language = _always(fields.String)
    files = _always(fields.Dict, values=fields.String(), say="Each file's text, by its name.")
    games = _always(fields.List, fields.String())
    status = _status(*STATUSES)


class ProgramError(Answer):
    kind = _status(*FAULT_KINDS)
    detail = _always(fields.String)
    traceback = _always(fields.String, null=True)


class LoggedDecision(Answer):
    version = _always(fields.Integer, say="The match's version that it answered.")
    index = _always(fields.Integer, say="How many of the record's actions came before it.")
    output = _always(fields.String)
    error = _always(fields.Nested, ProgramError, null=True)


class ProgramLog(Answer):
    match = _always(fields.String)
    version = _always(fields.String, null=True, say="The `bot_version` that played.")
    seat = _always(fields.Integer)
    items = _list_of(LoggedDecision, "The decisions that printed or failed.")
    cut = _always(fields.Boolean, say="Whether some of the log was not kept.")
