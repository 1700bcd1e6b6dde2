"""Accounts and their tokens."""

from flask import Response

from tachiai_matchmaker.lobby.activity import activity, awaits
from tachiai_matchmaker.play import settlement
from tachiai_matchmaker.players import accounts, profiles, tokens
from tachiai_matchmaker.routes.calls import Call, Routes, account, version_news
from tachiai_matchmaker.schemas.answers import (
    DeletedPlayers,
    IssuedToken,
    ListedPlayer,
    Me,
    Profile,
    PublicProfile,
    SignedUp,
    Token,
)
from tachiai_matchmaker.schemas.requests import (
    NewPlayer,
    NewToken,
    PlayerChanges,
    PlayerIds,
    PlayersQuery,
    VersionQuery,
)
from tachiai_shared.http.routes import Reply
from tachiai_shared.http.schemas import PageQuery, page_of, paged

routes = Routes("Players")


@routes.add(
    "POST /v1/players",
    body=NewPlayer,
    answers={201: SignedUp},
    token="optional",
    idempotent=True,
    problems=(409,),
)
def create_player(call: Call) -> Reply:
    """Sign up.

    Keep the token: it is the only key to the account. With a secret, random `Idempotency-Key` of
    32 characters or more, a repeat within an hour gets the same answer.
    """
    return accounts.sign_up(call.context, call.address, call.idempotency_key, **call.body), 201


@routes.add(
    "GET /v1/players", query=PlayersQuery, answers={200: page_of(ListedPlayer)}, token="optional"
)
def list_players(call: Call) -> Reply:
    """Accounts, in order of name."""
    return profiles.listing(call.context, **call.query)


@routes.add("GET /v1/players/{name}", answers={200: PublicProfile}, token="optional")
def get_player(call: Call, name: str) -> Reply:
    """A player's or a house bot's ratings, and a bot's results by version."""
    return profiles.public_profile(call.context, accounts.named(call.context, name))


@routes.add(
    "POST /v1/players/by-id/deleted",
    body=PlayerIds,
    answers={200: DeletedPlayers},
    token="optional",
)
def find_deleted_players(call: Call) -> Reply:
    """Which of these accounts have been deleted, for a service that keeps data of theirs."""
    return {"deleted": accounts.deleted_among(call.context, call.body["ids"])}


@routes.add("GET /v1/me/profile", answers={200: Profile}, token="required")
def get_own_profile(call: Call) -> Reply:
    """Whose token this is. Unlike `/v1/me`, it keeps no ticket alive."""
    return profiles.profile(call.context, account(call).player)


@routes.add("PATCH /v1/me", body=PlayerChanges, answers={200: Profile}, token="required")
def change_me(call: Call) -> Reply:
    """Say which version of your bot plays from now on."""
    player = account(call).player
    if "bot_version" in call.body:
        profiles.set_bot_version(call.context, player, call.body["bot_version"])
    return profiles.profile(call.context, player)


@routes.add("GET /v1/me", query=VersionQuery, answers={200: Me}, token="required")
def get_me(call: Call) -> Reply:
    """Your ratings, ticket, challenges and live matches.

    One waiting request here follows them all, and keeps your ticket alive.
    """
    context, player, is_news = call.context, account(call).player, version_news(call)
    found = context.news.wait(
        player.id,
        0 if context.database_is_down else call.query["wait"],  # A 503 is not worth waiting for.
        lambda: activity(context, player),
        lambda found: is_news(found["version"], awaits(found, player)),
    )
    return profiles.profile(context, player) | found


@routes.add("DELETE /v1/me", answers={204: None}, token="required")
def delete_me(call: Call) -> Reply:
    """Delete your account.

    Its live matches are resigned, and its tournaments cancelled. Its name is free again. Its
    tournaments' titles, its `bot_version` texts and its custom cards are erased, but matches that
    others played stay whole, under no name.
    """
    ended = accounts.set_status(call.context, account(call).player, "deleted")
    settlement.settle_if_possible(call.context, *ended)
    return Response(status=204)


@routes.add("GET /v1/me/tokens", query=PageQuery, answers={200: page_of(Token)}, token="required")
def list_tokens(call: Call) -> Reply:
    """Your tokens, without their secrets."""
    return paged(tokens.tokens_of(call.context, account(call)), call.query)


@routes.add("POST /v1/me/tokens", body=NewToken, answers={201: IssuedToken}, token="required")
def create_token(call: Call) -> Reply:
    """Make a token for another device or bot."""
    return tokens.add(call.context, account(call).player, **call.body), 201


@routes.add("DELETE /v1/me/tokens/{id}", answers={204: None}, token="required")
def delete_token(call: Call, id: str) -> Reply:
    """Revoke a token, at once.

    If it is your last, only the server's operator can give you another.
    """
    tokens.remove(call.context, account(call).player, id)
    return Response(status=204)
