"""Accounts."""

from flask import Response

from tachiai_matchmaker.lobby.activity import activity_json, awaits
from tachiai_matchmaker.play import settlement
from tachiai_matchmaker.players import access, accounts, profiles
from tachiai_matchmaker.routes.calls import Call, Routes, account, version_news
from tachiai_matchmaker.schemas.access import Confirmation
from tachiai_matchmaker.schemas.answers import (
    DeletedPlayers,
    ListedPlayer,
    Profile,
    PublicProfile,
    SignedUp,
)
from tachiai_matchmaker.schemas.me import Me
from tachiai_matchmaker.schemas.requests import (
    NewPlayer,
    PlayerChanges,
    PlayerIds,
    PlayersQuery,
    VersionQuery,
)
from tachiai_matchmaker.tournaments.own_entries import own_entries_json
from tachiai_shared.http.routes import Reply
from tachiai_shared.http.schemas import page_of

routes = Routes("Players")


@routes.add(
    "POST /v1/players",
    body=NewPlayer,
    answers={201: SignedUp},
    token="optional",
    scope="read",
    idempotent=True,
    problems=(409,),
)
def create_player(call: Call) -> Reply:
    """Sign up.

    Keep the token: until you set a password, it is the only key to the account. With a secret,
    random `Idempotency-Key` of 32 characters or more, a repeat within an hour gets the same answer.
    """
    return accounts.sign_up(call.context, call.address, call.idempotency_key, **call.body), 201


@routes.add(
    "GET /v1/players",
    query=PlayersQuery,
    answers={200: page_of(ListedPlayer)},
    token="optional",
    scope="read",
)
def list_players(call: Call) -> Reply:
    """Accounts, in order of name."""
    return profiles.listing(call.context, **call.query)


@routes.add("GET /v1/players/{name}", answers={200: PublicProfile}, token="optional", scope="read")
def get_player(call: Call, name: str) -> Reply:
    """A player's or a house bot's ratings, and a bot's results by version."""
    return profiles.public_profile(call.context, accounts.named(call.context, name))


@routes.add(
    "POST /v1/players/by-id/deleted",
    body=PlayerIds,
    answers={200: DeletedPlayers},
    token="optional",
    scope="read",
)
def find_deleted_players(call: Call) -> Reply:
    """Which of these accounts have been deleted, for a service that keeps data of theirs."""
    return {"deleted": accounts.deleted_among(call.context, call.body["ids"])}


@routes.add("GET /v1/me/profile", answers={200: Profile}, token="required", scope="read")
def get_own_profile(call: Call) -> Reply:
    """Whose token this is. Unlike `/v1/me`, it keeps no ticket alive."""
    return profiles.profile(call.context, account(call).player)


@routes.add(
    "PATCH /v1/me", body=PlayerChanges, answers={200: Profile}, token="required", scope="play"
)
def change_me(call: Call) -> Reply:
    """Say which version of your bot plays from now on."""
    player = account(call).player
    if "bot_version" in call.body:
        profiles.set_bot_version(call.context, player, call.body["bot_version"])
    return profiles.profile(call.context, player)


@routes.add("GET /v1/me", query=VersionQuery, answers={200: Me}, token="required", scope="read")
def get_me(call: Call) -> Reply:
    """Your ratings, ticket, challenges, live matches and tournaments.

    One waiting request here follows them all. With the scope `play`, it keeps your ticket alive.
    """
    context, player, is_news = call.context, account(call).player, version_news(call)
    found = context.news.wait(
        player.id,
        0 if context.database_is_down else call.query["wait"],  # A 503 is not worth waiting for.
        lambda: context.players.activity(player.id, account(call).plays),
        lambda found: is_news(found.version, awaits(found, player)),
    )
    own = {"tournaments": own_entries_json(context, player.id, found.matches)}
    return profiles.profile(context, player) | activity_json(found, player) | own


@routes.add(
    "DELETE /v1/me",
    body=Confirmation,
    body_is_optional=True,
    answers={204: None},
    token="required",
    scope="account",
)
def delete_me(call: Call) -> Reply:
    """Delete your account.

    Its live matches are resigned, and its tournaments cancelled. Its name is free again. Its
    tournaments' titles, its `bot_version` texts, its play links, its feedback and its custom cards
    are erased, but matches that others played stay whole, under no name.
    """
    access.prove(call.context, account(call), call.body.get("password"))
    ended = accounts.set_status(call.context, account(call).player, "deleted")
    settlement.settle_if_possible(call.context, *ended)
    return Response(status=204)
