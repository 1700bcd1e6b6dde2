"""Requests about challenges and tables."""

from typing import Final

from marshmallow import fields, validate

from tachiai_matchmaker.schemas.requests import AnyClock
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.fields import Choice, Integer, Items, Ruleset, Text
from tachiai_shared.http.schemas import Body, WaitQuery, about

MOST_SEATS: Final = max(game.seats for game in GAMES.values())


class NewChallenge(Body):
    game = Choice(GAMES, required=True)
    opponent = Text(
        100, allow_none=True, metadata=about("A name. With none, whoever has the id may accept.")
    )
    seats = Items(
        Text(100, allow_none=True),
        MOST_SEATS,
        allow_none=True,
        metadata=about(
            "For a game of more than two, in place of `opponent`. By seat: your own name, another "
            "player's, a house bot's, or null for whoever has the id. By default you have seat 0, "
            "and the rest are free."
        ),
    )
    ruleset = Ruleset(allow_none=True)
    clock = AnyClock()


class ChallengeQuery(WaitQuery):
    after = fields.Integer(
        validate=validate.Range(0, 2**53),
        metadata=about("The `version` that you have. With it, `wait` ends at any change."),
    )


class Acceptance(Body):
    seat = Integer(
        0, MOST_SEATS - 1, allow_none=True, metadata=about("At a table: a free seat to take.")
    )


class Decline(Body):
    reason = Text(200, allow_none=True, metadata=about("For the challenger.", "Blitz only."))


class Guest(Body):
    player = Text(100, required=True, metadata=about("A player's or a house bot's name.", "steady"))
    seat = Integer(
        0,
        MOST_SEATS - 1,
        allow_none=True,
        metadata=about("By default a player gets the first free seat, and a house bot all."),
    )
