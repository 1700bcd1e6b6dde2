"""Challenges, tables and rematches."""

import math

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.lobby import challenges
from tachiai_matchmaker.model import challenge as model
from tachiai_matchmaker.model.callers import attending_id_of
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.play import lookup
from tachiai_matchmaker.routes.calls import Call, Routes, account, made
from tachiai_matchmaker.schemas.answers import Challenge
from tachiai_matchmaker.schemas.challenges import (
    MOST_SEATS,
    Acceptance,
    ChallengeQuery,
    Decline,
    Guest,
    NewChallenge,
)
from tachiai_matchmaker.stores.redis.news import READ_AGAIN_AFTER
from tachiai_shared.http.billing import has_hung_up
from tachiai_shared.http.problems import Problem
from tachiai_shared.http.routes import Reply, RouteOptions

routes = Routes("Challenges")

#: Seconds between two looks at whether a visitor who waits has hung up.
_LOOK_EVERY = 0.5
_BY_A_PARTY: RouteOptions = {"token": "required", "scope": "play", "problems": (403, 409)}


@routes.add(
    "POST /v1/challenges",
    body=NewChallenge,
    answers={201: Challenge, 200: Challenge},
    token="required",
    scope="play",
    idempotent=True,
    problems=(404,),
)
def create_challenge(call: Call) -> Reply:
    """Offer an unrated match. For a game of more than two, this opens a table with `seats`.

    The offer stands for a day. A house bot accepts at once.
    """
    player, key = account(call).player, call.idempotency_key
    found = challenges.create(call.context, player, call.address, key, **call.body)
    return made("challenges", *found)


@routes.add(
    "GET /v1/challenges/{id}",
    query=ChallengeQuery,
    answers={200: Challenge},
    token="optional",
    scope="read",
)
def get_challenge(call: Call, id: str) -> Reply:
    """A challenge, for whoever has its id.

    `wait` holds while it is `open` and, with `after`, unchanged. A play link's visitor keeps its
    place in it by asking, and is not paired once it has hung up.
    """
    known, reader_id = call.query.get("after", math.inf), attending_id_of(call.visitor)
    is_gone = False

    def read() -> model.Challenge:
        nonlocal is_gone
        is_gone = has_hung_up()
        challenge = challenges.read(call.context, id, reader_id, is_gone)
        is_gone &= challenge.is_for_visitors
        return challenge

    found = call.context.news.wait(
        id,
        call.query["wait"],
        read,
        lambda challenge: is_gone or challenge.status != "open" or challenge.version > known,
        pause=lambda challenge: _LOOK_EVERY if challenge.is_for_visitors else READ_AGAIN_AFTER,
    )
    return challenges.challenge_json(found)


@routes.add("DELETE /v1/challenges/{id}", answers={200: Challenge}, **_BY_A_PARTY)
def cancel_challenge(call: Call, id: str) -> Reply:
    """Withdraw your challenge."""
    return challenges.cancel(*_request(call, id))


@routes.add(
    "POST /v1/challenges/{id}/accept",
    body=Acceptance,
    body_is_optional=True,
    answers={200: Challenge},
    token="required",
    scope="play",
    problems=(403, 409),
)
def accept_challenge(call: Call, id: str) -> Reply:
    """Accept a challenge. Once all its players have, its match and its clock start.

    They then leave any queue. A challenge that is cancelled, declined or expired gives 409
    `challenge_closed`. At a table you get the seat that is kept for you, or the first free one;
    `seat` takes another, or moves you there, unless that gives 409 `seat_taken`.
    """
    return challenges.accept(*_request(call, id), **call.body)


@routes.add(
    "POST /v1/challenges/{id}/decline",
    body=Decline,
    body_is_optional=True,
    answers={200: Challenge},
    token="required",
    scope="play",
    problems=(403, 409),
)
def decline_challenge(call: Call, id: str) -> Reply:
    """Decline a challenge that names you. This closes it, even if it is a table."""
    return challenges.decline(*_request(call, id), **call.body)


@routes.add("POST /v1/challenges/{id}/leave", answers={200: Challenge}, **_BY_A_PARTY)
def leave_table(call: Call, id: str) -> Reply:
    """Give up your seat at a table, which stays open."""
    return challenges.leave(*_request(call, id))


@routes.add(
    "POST /v1/challenges/{id}/seats",
    body=Guest,
    answers={200: Challenge},
    token="required",
    scope="play",
    problems=(403, 409),
)
def give_seat(call: Call, id: str) -> Reply:
    """Give a free seat of your table to a house bot, or keep it for a player."""
    return challenges.give_seat(*_request(call, id), **call.body)


@routes.add(
    "DELETE /v1/challenges/{id}/seats/{seat}",
    answers={200: Challenge},
    token="required",
    scope="play",
    problems=(403, 409),
    parts={"seat": {"type": "integer", "minimum": 0, "maximum": MOST_SEATS - 1}},
)
def free_seat(call: Call, id: str, seat: str) -> Reply:
    """Free a seat of your table, whoever has it."""
    if seat not in map(str, range(MOST_SEATS)):
        raise Problem("not_found", f"There is no such seat. They are from 0 to {MOST_SEATS - 1}.")
    return challenges.free_seat(*_request(call, id), int(seat))


@routes.add(
    "POST /v1/matches/{id}/rematch", answers={201: Challenge, 200: Challenge}, **_BY_A_PARTY
)
def ask_for_rematch(call: Call, id: str) -> Reply:
    """Challenge your opponent again: the same game, ruleset and clock, with the seats swapped.

    If your opponent has asked too, or is a house bot, it is accepted. It stands for five minutes
    and, like every challenge, is unrated. Once its match is over, this makes a new offer.
    After a match of more than two, it is a table at which each has moved one seat on.
    A play link's match keeps its link, and gives 409 `link_closed` once that is closed.
    """
    context, caller = call.context, account(call)
    match = lookup.match(context, id, caller)
    lookup.own_seat(match.summary.terms, caller)
    if not match.summary.is_over:
        raise Problem("match_not_over", "The match is still live. Ask again once it is over.")
    return made("challenges", *challenges.rematch(context, match, caller.player, call.address))


def _request(call: Call, id: str) -> tuple[Context, model.Challenge, Player]:
    player = account(call).player
    return call.context, challenges.read(call.context, id), player
