"""The answer of `/v1/me`."""

from marshmallow import fields

from tachiai_matchmaker.schemas.answers import (
    Challenge,
    MatchSummary,
    Profile,
    Ticket,
    _always,
    _list_of,
)
from tachiai_matchmaker.schemas.tournaments import OwnTournament


class Me(Profile):
    version = _always(fields.Integer, say="Grows, by any amount, whenever there is news.")
    ticket = _always(fields.Nested, Ticket, null=True, say="The one that is waiting.")
    challenges = _list_of(Challenge, "Open ones for two, sent and received.")
    tables = _list_of(Challenge, "Open ones for more, at which you have a seat or are invited.")
    matches = _list_of(MatchSummary, "Live ones.")
    tournaments = _list_of(OwnTournament, "Up to 50 unfinished ones, with invitations last.")
