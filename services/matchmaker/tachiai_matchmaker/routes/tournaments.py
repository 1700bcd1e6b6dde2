"""Tournaments."""

from flask import Response

from tachiai_matchmaker.model.callers import Account
from tachiai_matchmaker.model.tournament import UNFINISHED, Conditions
from tachiai_matchmaker.players import accounts, quotas
from tachiai_matchmaker.routes.calls import Call, Routes, account, qr_code, version_news
from tachiai_matchmaker.schemas import tournament_requests as requests
from tachiai_matchmaker.schemas import tournaments as schemas
from tachiai_matchmaker.tournaments import (
    edits,
    invitations,
    lookup,
    membership,
    organiser_actions,
    renderings,
)
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.downloads import INERT_PAGE
from tachiai_shared.http.routes import Reply
from tachiai_shared.http.schemas import page_of

routes = Routes("Tournaments")


@routes.add(
    "POST /v1/tournaments",
    body=requests.NewTournament,
    answers={201: schemas.Tournament, 200: schemas.Tournament},
    token="required",
    scope="organise",
    idempotent=True,
    problems=(404,),
)
def create_tournament(call: Call) -> Reply:
    """Make a tournament.

    It is `open` until you start it, or until `starts_at`. Its matches are unrated.
    """
    asked = dict(call.body)
    names, starts_at = asked.pop("entrants"), asked.pop("starts_at")
    asked["ruleset"] = GAMES[asked["game"]].ruleset_reference(asked["ruleset"])
    asked["address_hash"] = quotas.hashed(call.context, call.address)
    id, created = organiser_actions.create(
        call.context,
        account(call).player,
        call.idempotency_key,
        Conditions(**asked),
        names,
        starts_at,
    )
    answer = _tournament(call, id)
    answer.status_code, answer.location = 201 if created else 200, f"/v1/tournaments/{id}"
    return answer


@routes.add(
    "GET /v1/tournaments",
    query=requests.TournamentsQuery,
    answers={200: page_of(schemas.TournamentSummary)},
    token="optional",
    scope="read",
    problems=(404,),
)
def list_tournaments(call: Call) -> Reply:
    """Tournaments, the latest to be made first.

    One with a custom ruleset is listed only by `series`, or in the caller's own list.
    """
    context, query = call.context, dict(call.query)
    reader = call.visitor.player if isinstance(call.visitor, Account) else None
    player = accounts.named(context, query.pop("player")) if "player" in query else None
    return lookup.page(context, reader, player, **query)


@routes.add(
    "GET /v1/tournaments/{id}",
    query=requests.TournamentQuery,
    answers={200: schemas.Tournament},
    token="optional",
    scope="read",
)
def get_tournament(call: Call, id: str) -> Reply:
    """A tournament with its standings and one round's pairings, for whoever has its id."""
    context, is_news = call.context, version_news(call)
    if wait := call.query["wait"]:
        is_over = "after" not in call.query and lookup.find(context, id).status not in UNFINISHED
        context.news.wait(
            id, wait, lambda: lookup.version_of(context, id), lambda it: is_news(it, is_over)
        )
    return _tournament(call, id)


@routes.add(
    "POST /v1/tournaments/{id}/join",
    body=requests.Joining,
    answers={200: schemas.Tournament},
    token="required",
    scope="play",
    problems=(403, 409),
)
def join_tournament(call: Call, id: str) -> Reply:
    """Join, also late, or come back after being absent.

    Fetch each of your matches within 30 s of your first turn in it. Otherwise you forfeit it, and
    are `absent` until you join again.
    """
    membership.join(call.context, id, account(call).player, call.address, **call.body)
    return _tournament(call, id)


@routes.add(
    "POST /v1/tournaments/{id}/leave",
    body=requests.Leaving,
    body_is_optional=True,
    answers={200: schemas.Tournament},
    token="required",
    scope="play",
    problems=(409,),
)
def leave_tournament(call: Call, id: str) -> Reply:
    """Withdraw or decline an invitation, for this run and the later ones; or sit out a round.

    Withdrawing resigns your live matches in the tournament. Your points stay, and you may join
    again. With `rounds` you only miss the next round, unless you join again before it is paired.
    """
    if "rounds" in call.body:
        membership.sit_out(call.context, id, account(call).player)
    else:
        membership.leave(call.context, id, account(call).player, call.body.get("reason"))
    return _tournament(call, id)


@routes.add(
    "POST /v1/tournaments/{id}/start",
    answers={200: schemas.Tournament},
    token="required",
    scope="organise",
    problems=(403, 409),
)
def start_tournament(call: Call, id: str) -> Reply:
    """Start your tournament now."""
    organiser_actions.start(call.context, id, account(call).player)
    return _tournament(call, id)


@routes.add(
    "PATCH /v1/tournaments/{id}",
    body=requests.TournamentChanges,
    answers={200: schemas.Tournament},
    token="required",
    scope="organise",
    problems=(403, 409),
)
def edit_tournament(call: Call, id: str) -> Reply:
    """Change what has not happened yet in your tournament, or pause it.

    Later runs get every change that is made before the start, and `name`, `open` and
    `break_seconds` at any time. Live matches go on during a pause, and a day of it ends the run.
    """
    edits.edit(call.context, id, account(call).player, call.body)
    return _tournament(call, id)


@routes.add(
    "POST /v1/tournaments/{id}/entrants",
    body=requests.Invitation,
    answers={200: schemas.Tournament},
    token="required",
    scope="organise",
    problems=(403, 409),
)
def invite_tournament_entrant(call: Call, id: str) -> Reply:
    """Invite a player to your tournament and its repeats, or bring one back.

    One who is absent, or was in when you removed it, is back at once. Anybody else must join.
    """
    invitations.invite(call.context, id, account(call).player, call.body["name"])
    return _tournament(call, id)


@routes.add(
    "DELETE /v1/tournaments/{id}/entrants/{name}",
    answers={200: schemas.Tournament},
    token="required",
    scope="organise",
    problems=(403, 409),
)
def remove_tournament_entrant(call: Call, id: str, name: str) -> Reply:
    """Remove a player from your tournament and its repeats.

    The player cannot join again unless you invite it. Its live matches in the tournament are
    resigned, and its points stay.
    """
    invitations.remove(call.context, id, account(call).player, accounts.named(call.context, name))
    return _tournament(call, id)


@routes.add(
    "DELETE /v1/tournaments/{id}",
    answers={200: schemas.Tournament},
    token="required",
    scope="organise",
    problems=(403,),
)
def cancel_tournament(call: Call, id: str) -> Reply:
    """Cancel your tournament and its repeats.

    Live matches are aborted. A run that has finished stays as it is.
    """
    organiser_actions.cancel(call.context, id, account(call).player)
    return _tournament(call, id)


@routes.add(
    "GET /v1/tournaments/{id}/report.html",
    query=requests.TournamentReportQuery,
    answers={200: None},
    media=("text/html",),
    token="optional",
    scope="read",
)
def get_tournament_report(call: Call, id: str) -> Reply:
    """The results so far as one page, which needs no network."""
    page = renderings.as_html(call.context, id, **call.query)
    return Response(page, headers=INERT_PAGE, mimetype="text/html")


@routes.add(
    "GET /v1/tournaments/{id}/standings.csv",
    answers={200: None},
    media=("text/csv",),
    token="optional",
    scope="read",
)
def get_tournament_standings(call: Call, id: str) -> Reply:
    """The standings for a spreadsheet.

    A name that one would run, or take for a number or a date, gets an apostrophe before it.
    """
    table = renderings.as_csv(call.context, id)
    saved_as = {"Content-Disposition": f'attachment; filename="standings-{id}.csv"'}
    return Response(table, headers=saved_as, mimetype="text/csv")


@routes.add(
    "GET /v1/tournaments/{id}/qr.svg",
    query=requests.QrQuery,
    answers={200: None},
    media=("image/svg+xml",),
    token="optional",
    scope="read",
)
def get_tournament_qr_code(call: Call, id: str) -> Reply:
    """A QR code of the link to the tournament on the web page."""
    lookup.version_of(call.context, id)
    return qr_code(call, f"tournaments/{id}")


def _tournament(call: Call, id: str) -> Response:
    name = call.query.get("player")
    player_id = None if name is None else accounts.named(call.context, name).id
    answer = renderings.as_json(call.context, id, call.query.get("round"), player_id)
    return Response(answer, content_type="application/json")
