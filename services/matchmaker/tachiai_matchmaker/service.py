"""The matchmaker, wired together."""

from functools import partial

from tachiai_matchmaker.context import OUTAGES, Context
from tachiai_matchmaker.metrics import LiveGauges
from tachiai_matchmaker.routes import challenges, events, lists, matches, players, tickets
from tachiai_matchmaker.routes.calls import identify
from tachiai_matchmaker.upkeep import Upkeep, check_database
from tachiai_shared.http.routes import Api, Service
from tachiai_shared.settings import Settings

API = Api(
    "matchmaker",
    "The matchmaker keeps players, queues, matches and ratings. Sign up, take a ticket, and play "
    "the match that it becomes.",
    [module.routes for module in (players, tickets, challenges, matches, events, lists)],
)


def build(settings: Settings) -> Service:
    settings.require_secret()
    context = Context(settings)
    upkeep = Upkeep(context)
    return Service(
        API,
        context,
        authenticate=partial(identify, context),
        checks={"redis": context.redis.ping, "database": partial(check_database, context)},
        outages=OUTAGES,
        collectors=[LiveGauges(context)],
        start=upkeep.start,
        stop=upkeep.stop,
    )
