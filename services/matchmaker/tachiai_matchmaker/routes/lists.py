"""History, records, leaderboards and queues."""

from datetime import datetime

from tachiai_matchmaker.lobby import queues
from tachiai_matchmaker.model.callers import player_id_of
from tachiai_matchmaker.model.match import RANKED_GAMES
from tachiai_matchmaker.model.search import STATUSES, Search
from tachiai_matchmaker.play import history
from tachiai_matchmaker.players import accounts, profiles
from tachiai_matchmaker.routes.calls import EXPORTS, JSON_LINES, Call, Routes, exported
from tachiai_matchmaker.schemas.answers import ExportedRecord, Leader, MatchSummary, Queue
from tachiai_matchmaker.schemas.requests import MatchesQuery, MatchFilters
from tachiai_shared.games import InvalidInput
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
    scope="read",
    problems=(404,),
)
def list_matches(call: Call) -> Reply:
    """Matches, live and over, the latest to start first.

    One with a custom ruleset or a play link is listed only for its player, or by `tournament`.
    One that was taken up is listed only for its player, and never by `opponent`. With `opponent`,
    `rated`, `tournament` or `finished_since`, a page can be short or empty and yet have a `next`.
    """
    return history.page(call.context, _search(call), call.query["limit"], call.query.get("cursor"))


@routes.add(
    "GET /v1/records",
    query=MatchFilters,
    answers={200: None},
    media=EXPORTS,
    streams={JSON_LINES: ExportedRecord},
    token="optional",
    scope="read",
    problems=(404,),
)
def export_records(call: Call) -> Reply:
    """Finished matches' records, the latest to start first: one a line, with its match's `id`.

    If the export fails on its way, the connection is cut without a proper end.
    """
    return exported(history.record_lines(call.context, _search(call)))


@routes.add(
    "GET /v1/leaderboards/{game}",
    query=PageQuery,
    answers={200: page_of(Leader)},
    token="optional",
    scope="read",
    parts={"game": {"type": "string", "enum": list(RANKED_GAMES)}},
)
def get_leaderboard(call: Call, game: str) -> Reply:
    """The established players, best first.

    A player is listed when it is not provisional, and has ten matches against such players or
    house bots that were not given up at their start.
    """
    if game not in GAMES:
        advice = suggestion(game, RANKED_GAMES)
        raise Problem("not_found", f"There is no game {shown(game)}. {advice}")
    if game not in RANKED_GAMES:
        raise Problem("not_found", f"{game} is unrated, so it has no leaderboard.")
    return profiles.leaderboard(call.context, game, **call.query)


@routes.add(
    "GET /v1/queues", query=PageQuery, answers={200: page_of(Queue)}, token="optional", scope="read"
)
def list_queues(call: Call) -> Reply:
    """How many wait in each queue, and how long that usually takes."""
    return paged(queues.queues_json(call.context), call.query)


def _search(call: Call) -> Search:
    query, reader_id = call.query, player_id_of(call.visitor)
    player_id, opponent_id = (
        accounts.named(call.context, query[role]).id if role in query else None
        for role in ("player", "opponent")
    )
    if opponent_id and not player_id:
        player_id, opponent_id = (reader_id, opponent_id) if reader_id else (opponent_id, None)
    if opponent_id and opponent_id == player_id:
        raise InvalidInput("opponent", "Nobody is their own opponent. Name another player.")
    return Search(
        games=(query["game"],) if "game" in query else tuple(GAMES),
        statuses=(query["status"],) if "status" in query else STATUSES,
        player_id=player_id,
        reader_id=reader_id,
        opponent_id=opponent_id,
        rated=query.get("rated"),
        since_us=_stamp(query["since"]) if "since" in query else 0,
        tournament=query.get("tournament"),
        # An ending is timed to the millisecond, so all of that millisecond counts.
        finished_since_ms=_stamp(ended) // 1000 if (ended := query.get("finished_since")) else None,
    )


def _stamp(time: datetime) -> int:
    return max(0, round(time.timestamp() * 1_000_000))
