"""The list of house bots."""

from typing import Any

from marshmallow import fields

from tachiai_shared.games.registry import GAMES
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.http.routes import Call, Reply, Routes
from tachiai_shared.http.schemas import Answer, PageQuery, about, page_of, paged

routes = Routes[Any, Any]("House bots")


class HouseBot(Answer):
    name = fields.String(required=True, metadata=about("What a request calls it.", "steady"))
    version = fields.String(required=True, metadata=about("Changes whenever its play does."))
    games = fields.List(fields.String(), required=True)
    description = fields.String(required=True)
    ratings = fields.Dict(values=fields.Integer(), required=True, metadata=about("Fixed, by game."))


@routes.add(
    "GET /v1/bots",
    query=PageQuery,
    answers={200: page_of(HouseBot)},
    token="optional",
    scope="read",
)
def list_bots(call: Call[Any, Any]) -> Reply:
    """List the house bots, weakest first."""
    bots = [
        {
            "name": bot.name,
            "version": bot.version,
            "games": list(GAMES),
            "description": bot.description,
            "ratings": {
                id: it.ratings[bot.name] for id, it in GAMES.items() if bot.name in it.ratings
            },
        }
        for bot in HOUSE_BOTS.values()
    ]
    return paged(bots, call.query)
