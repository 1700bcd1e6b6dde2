"""Tokens, passwords and signing in: requests and answers."""

from typing import Any, Final

from marshmallow import ValidationError, fields, validate, validates_schema

from tachiai_matchmaker.model import passwords
from tachiai_matchmaker.schemas.answers import PlayerCard, _always
from tachiai_shared.games import Json
from tachiai_shared.http.fields import Boolean, Choice, Integer, Items, Text
from tachiai_shared.http.schemas import Answer, Body, about
from tachiai_shared.scopes import SCOPES

_TEN_YEARS: Final = 3650 * 24 * 3600


class Password(fields.String):
    """Takes any characters. Its errors never quote the value."""

    def __init__(self, description: str, shortest: int = 1, **options: Any) -> None:
        length = validate.Length(
            shortest, passwords.LONGEST, error="Must have {min} to {max} characters."
        )
        metadata = about(description) | {"format": "password"}
        super().__init__(validate=length, metadata=metadata, **options)


def _label() -> Text:
    return Text(100, allow_none=True, metadata=about("Which device or bot it is for.", "laptop"))


class Confirmation(Body):
    password = Password("Needed once the account has one.")


class NewToken(Body):
    label = _label()
    scopes = Items(Choice(SCOPES), 20, metadata=about("By default, all. `read` is always added."))
    expires_in = Integer(
        1,
        _TEN_YEARS,
        allow_none=True,
        metadata=about("Seconds; by default, never. It ends no later than the token that asks."),
    )
    password = Password("Needed for the scope `account`, once the account has a password.")


class NewPassword(Body):
    password = Password("Any characters.", passwords.SHORTEST, required=True)
    current = Password("Needed once the account has a password.", allow_none=True)
    sign_out_others = Boolean(metadata=about("Revokes every other token, applications' too."))


class NewSession(Body):
    name = Text(100, required=True)
    password = Password("Send this or `code`.")
    code = Text(100, metadata=about("The last part of a sign-in link."))
    label = _label()

    @validates_schema
    def _has_one_secret(self, data: Json, **_: Any) -> None:
        if ("password" in data) == ("code" in data):
            raise ValidationError("Send either this or a sign-in link's `code`.", "password")


class Application(Answer):
    name = _always(fields.String, say="Its `client_id`, which nobody has verified.")
    origin = _always(fields.String, null=True, say="Where its code goes; null for a device.")


class Token(Answer):
    id = _always(fields.String)
    label = _always(fields.String, null=True)
    created_at = _always(fields.DateTime)
    current = _always(fields.Boolean, say="Whether this request came with it.")
    scopes = _always(fields.List, fields.String())
    expires_at = _always(fields.DateTime, null=True)
    last_used_at = _always(fields.DateTime, null=True, say="To about a minute.")
    session = _always(fields.Boolean, say="Whether it came from signing in, or has a cookie.")
    application = _always(fields.Nested, Application, null=True, say="If OAuth granted it.")


class IssuedToken(Token):
    token = _always(fields.String, say="Shown only this once.")


class Session(IssuedToken):
    player = _always(fields.Nested, PlayerCard)


class Access(Answer):
    token = _always(fields.Nested, Token)
    has_password = _always(fields.Boolean)


class SignInLink(Answer):
    url = _always(fields.String)
    expires_at = _always(fields.DateTime)
    qr = _always(fields.List, fields.String(), say="Its QR code's rows, in which 1 is dark.")
