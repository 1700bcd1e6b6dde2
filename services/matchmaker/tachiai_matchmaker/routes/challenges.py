"""Challenges and rematches."""

from tachiai_matchmaker import challenges
from tachiai_matchmaker.routes.calls import Call, Routes, account, made
from tachiai_matchmaker.schemas.answers import Challenge
from tachiai_matchmaker.schemas.requests import NewChallenge
from tachiai_shared.http.routes import Reply, RouteOptions
from tachiai_shared.http.schemas import WaitQuery

routes = Routes("Challenges")

_BY_A_PARTY: RouteOptions = {"token": "required", "problems": (403, 409)}


@routes.add(
    "POST /v1/challenges",
    body=NewChallenge,
    answers={201: Challenge, 200: Challenge},
    token="required",
    idempotent=True,
    problems=(404,),
)
def create_challenge(call: Call) -> Reply:
    """Offer an unrated match.

    The offer stands for a day. A house bot accepts at once.
    """
    player, key = account(call).player, call.idempotency_key
    return made("challenges", *challenges.create(call.context, player, key, **call.body))


@routes.add("GET /v1/challenges/{id}", query=WaitQuery, answers={200: Challenge}, token="optional")
def get_challenge(call: Call, id: str) -> Reply:
    """A challenge, for whoever has its id.

    `wait` holds while it is `open`.
    """
    return call.context.news.wait(
        id,
        call.query["wait"],
        lambda: challenges.read(call.context, id),
        lambda challenge: challenge["status"] != "open",
    )


@routes.add("DELETE /v1/challenges/{id}", answers={200: Challenge}, **_BY_A_PARTY)
def cancel_challenge(call: Call, id: str) -> Reply:
    """Withdraw your challenge."""
    return challenges.cancel(call.context, id, account(call).player)


@routes.add("POST /v1/challenges/{id}/accept", answers={200: Challenge}, **_BY_A_PARTY)
def accept_challenge(call: Call, id: str) -> Reply:
    """Accept a challenge, which starts its match and its clock.

    One that is cancelled, declined or expired gives 409 `challenge_closed`.
    """
    return challenges.accept(call.context, id, account(call).player)


@routes.add("POST /v1/challenges/{id}/decline", answers={200: Challenge}, **_BY_A_PARTY)
def decline_challenge(call: Call, id: str) -> Reply:
    """Decline a challenge that names you."""
    return challenges.decline(call.context, id, account(call).player)


@routes.add(
    "POST /v1/matches/{id}/rematch", answers={201: Challenge, 200: Challenge}, **_BY_A_PARTY
)
def ask_for_rematch(call: Call, id: str) -> Reply:
    """Challenge your opponent again: the same game, ruleset and clock, with the seats swapped.

    If your opponent has asked too, or is a house bot, it is accepted. It stands for five minutes
    and, like every challenge, is unrated.
    """
    return made("challenges", *challenges.rematch(call.context, id, account(call)))
