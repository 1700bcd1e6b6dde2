"""Finishes a tournament whose play has ended: its Elo ratings, and the test for weakened bots."""

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.duels import duels_of
from tachiai_matchmaker.model.match import HOUSE_PLAYERS
from tachiai_matchmaker.model.tournament import Tournament
from tachiai_matchmaker.stores.sql import tournament_lists
from tachiai_matchmaker.tournaments.changing import changing
from tachiai_shared.games import Json
from tachiai_shared.http.side_thread import run_aside
from tachiai_shared.strength import scale
from tachiai_shared.strength.regressions import HISTORY, regressions


def finish(context: Context, played: Tournament) -> None:
    duels, ratings, weakened = [], [], []
    if not played.conditions.is_swiss:
        duels, earlier = duels_of(played), _earlier_runs(context, played)
        house = scale.house_anchors(played.conditions.game)
        anchors = {HOUSE_PLAYERS[name].id: elo for name, elo in house.items()}
        players = [entrant.player for entrant in played.entrants.values()]
        untested = {player.id for player in players if player.house_bot or not player.bot}
        ratings = run_aside(lambda: scale.standings(duels, anchors))
        weakened = run_aside(lambda: regressions(duels, earlier, untested))
    with changing(context) as change, change.of(played.id) as tournament:
        if tournament.status == "running":
            tournament.status = "finished"
            tournament.ratings, tournament.regressions = ratings, weakened
            tournament_lists.save_duels(change.connection, tournament.id, duels)


def _earlier_runs(context: Context, run: Tournament) -> list[Json]:
    with context.engine.connect() as connection:
        return [
            {"duels": tournament_lists.duels_of(connection, it.id), "regressions": it.regressions}
            for it in tournament_lists.earlier_runs(connection, run, HISTORY)
        ]
