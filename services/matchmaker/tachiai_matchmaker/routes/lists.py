"""History, leaderboards and queues."""

from tachiai_matchmaker import accounts, history, queues, standings
from tachiai_matchmaker.routes.calls import Call, Routes
from tachiai_matchmaker.schemas.answers import Leader, MatchSummary, Queue
from tachiai_matchmaker.schemas.requests import MatchesQuery
from tachiai_matchmaker.tokens import Account
from tachiai_shared.games.reading import shown, suggestion
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.problems import Problem
from tachiai_shared.http.routes import Reply
from tachiai_shared.http.schemas import PageQuery, page_of, paged

routes = Routes("Lists")


@routes.add(
    "GET /v1/matches",
    query=MatchesQuery,
    answers={200: page_of(MatchSummary)},
    token="optional",
    problems=(404,),
)
def list_matches(call: Call) -> Reply:
    """Matches, live and over, the latest to start first.

    One with a custom ruleset is listed only when its player asks for its own.
    """
    query = call.query
    search = history.Search(
        games=(query["game"],) if "game" in query else tuple(GAMES),
        statuses=(query["status"],) if "status" in query else history.STATUSES,
        player_id=accounts.named(call.context, query["player"]).id if "player" in query else None,
        reader_id=call.visitor.player.id if isinstance(call.visitor, Account) else None,
    )
    return history.page(call.context, search, query["limit"], query.get("cursor"))


@routes.add(
    "GET /v1/leaderboards/{game}",
    query=PageQuery,
    answers={200: page_of(Leader)},
    token="optional",
    parts={"game": {"type": "string", "enum": list(GAMES)}},
)
def get_leaderboard(call: Call, game: str) -> Reply:
    """The established players, best first.

    A player is listed when it is not provisional, and has ten matches against such players or
    house bots.
    """
    if game not in GAMES:
        raise Problem("not_found", f"There is no game {shown(game)}. {suggestion(game, GAMES)}")
    return standings.leaderboard(call.context, game, **call.query)


@routes.add("GET /v1/queues", query=PageQuery, answers={200: page_of(Queue)}, token="optional")
def list_queues(call: Call) -> Reply:
    """How many wait in each queue, and how long that usually takes."""
    return paged(queues.queues_json(call.context), call.query)
