"""The matchmaker, wired together."""

from functools import partial

from tachiai_matchmaker.context import OUTAGES, Context
from tachiai_matchmaker.metrics import LiveGauges
from tachiai_matchmaker.model.callers import player_id_of
from tachiai_matchmaker.players import tokens
from tachiai_matchmaker.routes import (
    access,
    account_events,
    challenges,
    events,
    links,
    lists,
    matches,
    oauth,
    players,
    programs,
    socket,
    tickets,
    tournaments,
)
from tachiai_matchmaker.upkeep import Upkeep
from tachiai_shared.http.routes import Api, Service
from tachiai_shared.settings import Settings

API = Api(
    "matchmaker",
    "The matchmaker keeps players, queues, matches and ratings. Sign up, take a ticket, and play "
    "the match that it becomes.",
    [
        module.routes
        for module in (
            players,
            access,
            oauth,
            account_events,
            socket,
            tickets,
            challenges,
            links,
            matches,
            events,
            lists,
            tournaments,
            programs,
        )
    ],
)


def build(settings: Settings) -> Service:
    settings.require_secret()
    context = Context(settings)
    upkeep = Upkeep(context)
    return Service(
        API,
        context,
        authenticate=partial(tokens.authenticate, context),
        recall=partial(tokens.recall, context),
        account_of=player_id_of,
        note_visit=partial(tokens.note_presence, context),
        count_moves=lambda: context.moves,
        use_budget=partial(setattr, context, "budget"),
        checks={"redis": context.check_redis, "database": context.check_database},
        outages=OUTAGES,
        collectors=[LiveGauges(context)],
        start=upkeep.start,
        stop=upkeep.stop,
    )
