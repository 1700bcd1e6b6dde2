"""Play links, their visitors' feedback, and the real matches that they bring."""

from tachiai_matchmaker.lobby import challenges, links
from tachiai_matchmaker.play import real_matches
from tachiai_matchmaker.play.rules_keys import Rules, read_rules
from tachiai_matchmaker.routes.calls import (
    EXPORTS,
    JSON_LINES,
    Call,
    Routes,
    account,
    exported,
    made,
    qr_code,
)
from tachiai_matchmaker.schemas.answers import Challenge, Feedback
from tachiai_matchmaker.schemas.links import (
    GameRules,
    Link,
    NewFeedback,
    RealMatches,
    RealRecord,
    RealRecordsRequest,
    Visit,
)
from tachiai_matchmaker.schemas.tournament_requests import QrQuery
from tachiai_shared.http.routes import Reply
from tachiai_shared.http.schemas import PageQuery, page_of, paged

routes = Routes("Play links")


def _read_rules(call: Call) -> Rules:
    return read_rules(call.body["game"], call.body.get("ruleset"))


@routes.add(
    "POST /v1/links",
    body=GameRules,
    answers={201: Link, 200: Link},
    token="required",
    scope="lab",
    prepare=_read_rules,
)
def create_link(call: Call) -> Reply:
    """Open a link by which anybody can play a ruleset, and read all its cards, until you close it.

    If you have an open link on the same rules, you get that one, and it takes this ruleset's name.
    """
    owner = account(call).player
    return made("links", *links.create(call.context, owner, call.address, call.prepared))


@routes.add(
    "GET /v1/links", query=PageQuery, answers={200: page_of(Link)}, token="required", scope="lab"
)
def list_links(call: Call) -> Reply:
    """Your open links, the newest first."""
    own = links.open_of(call.context, account(call).player)
    return paged([links.link_json(link) for link in own], call.query)


@routes.add("GET /v1/links/{id}", answers={200: Link}, token="optional", scope="read")
def get_link(call: Call, id: str) -> Reply:
    """A link, for whoever has its id. Once it is closed, its `ruleset` is null."""
    return links.link_json(links.read(call.context, id))


@routes.add(
    "GET /v1/links/{id}/qr.svg",
    query=QrQuery,
    answers={200: None},
    media=("image/svg+xml",),
    token="optional",
    scope="read",
)
def get_link_qr_code(call: Call, id: str) -> Reply:
    """A QR code of the link's address on the web page."""
    return qr_code(call, f"links/{links.read(call.context, id).id}")


@routes.add(
    "DELETE /v1/links/{id}", answers={200: Link}, token="required", scope="lab", problems=(403,)
)
def close_link(call: Call, id: str) -> Reply:
    """Close your link for good. Waiting visitors are sent away, and live matches go on."""
    return links.close(call.context, links.read(call.context, id), account(call).player)


@routes.add(
    "POST /v1/links/{id}/play",
    body=Visit,
    body_is_optional=True,
    answers={201: Challenge, 200: Challenge},
    token="required",
    scope="play",
    idempotent=True,
    problems=(409,),
)
def play_by_link(call: Call, id: str) -> Reply:
    """Play a house bot, or other visitors. The link's owner gets the match's record afterwards.

    Without `bot` you join those who wait, or wait in an `open` challenge. To keep your place,
    follow it with your token, with `wait` or at least every 15 s. If it closes with no match, or
    you lose your seat, ask again. With `bot`, a visitor who waits gives it all the free seats.
    Name your `challenge` then: if others have just filled it, you get that match and no second.
    """
    link, asker = links.read(call.context, id), (account(call).player, call.address)
    found = challenges.visit(call.context, link, *asker, call.idempotency_key, **call.body)
    return made("challenges", *found)


@routes.add(
    "PUT /v1/matches/{id}/feedback",
    body=NewFeedback,
    answers={200: Feedback},
    token="required",
    scope="play",
    problems=(403, 409),
)
def give_feedback(call: Call, id: str) -> Reply:
    """Tell a link's owner how much fun your match was, once it is over. Nobody else reads it.

    Send it again to change it.
    """
    return real_matches.give_feedback(call.context, id, account(call), **call.body)


@routes.add(
    "POST /v1/real-matches",
    body=GameRules,
    answers={200: RealMatches},
    token="required",
    scope="lab",
    prepare=_read_rules,
)
def count_real_matches(call: Call) -> Reply:
    """Count your real matches on some rules, whatever their ruleset was called.

    They are the finished matches that came by your links or in which you had a seat, with at
    least one person, and not taken up from another.
    """
    asked = call.context, account(call).player, call.prepared
    link = links.on_rules(*asked)
    return real_matches.count(*asked) | {"link": link and links.link_json(link)}


@routes.add(
    "POST /v1/real-matches/records",
    body=RealRecordsRequest,
    answers={200: None},
    media=EXPORTS,
    streams={JSON_LINES: RealRecord},
    token="required",
    scope="lab",
    prepare=_read_rules,
)
def export_real_matches(call: Call) -> Reply:
    """The records of your real matches on some rules, as `GET /v1/records` gives them.

    A visitor of your links has its `feedback` among the `players`.
    """
    asked = call.context, account(call).player, call.prepared
    return exported(real_matches.record_lines(*asked, call.body["limit"], call.body["bare"]))
