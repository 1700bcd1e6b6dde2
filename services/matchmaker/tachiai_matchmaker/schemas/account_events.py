"""The events of an account's stream."""

from marshmallow import fields

from tachiai_matchmaker.schemas.answers import Challenge, Match, Ticket
from tachiai_matchmaker.schemas.tournaments import TournamentNotice
from tachiai_shared.http.schemas import Answer


class AccountEvent(Answer):
    """It has one of these fields, which `unions.py` says for each `type`."""

    match = fields.Nested(Match)
    challenge = fields.Nested(Challenge)
    ticket = fields.Nested(Ticket)
    tournament = fields.Nested(TournamentNotice)
