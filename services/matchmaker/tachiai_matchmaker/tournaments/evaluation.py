"""Finishes a tournament whose play has ended: its Elo ratings, and the test for weakened bots."""

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.duels import duels_of
from tachiai_matchmaker.model.match import HOUSE_PLAYERS
from tachiai_matchmaker.model.scores import Score, ranking
from tachiai_matchmaker.model.tournament import Tournament
from tachiai_matchmaker.stores.sql import tournament_lists
from tachiai_matchmaker.tournaments.transaction import changing
from tachiai_shared.games import Json
from tachiai_shared.games.registry import installed
from tachiai_shared.http.side_process import run_aside
from tachiai_shared.strength import scale
from tachiai_shared.strength.regressions import HISTORY, regressions
from tachiai_shared.strength.reliability import are_too_many


def finish(context: Context, played: Tournament) -> None:
    compared, ratings, weakened = [], [], []
    if not played.conditions.is_swiss:
        players = {id: entrant.player for id, entrant in played.entrants.items()}
        scores = ranking(played)
        # Wins against an unreliable bot say as little as its losses do.
        rated = _without(duels_of(played), {it.player_id for it in scores if it.unreliable})
        cut_short = {it.player_id for it in scores if _has_too_many_unscored(played, it)}
        compared, earlier = _without(rated, cut_short), _earlier_runs(context, played)
        house = installed(played.conditions.game).ratings
        anchors: dict[str, float] = {HOUSE_PLAYERS[name].id: elo for name, elo in house.items()}
        untested = {id for id, player in players.items() if player.house_bot or not player.bot}
        ratings = run_aside(scale.standings, rated, anchors)
        weakened = run_aside(regressions, compared, earlier, untested)
    with changing(context, waits=False) as change, change.of(played.id) as tournament:
        if tournament.status == "running":
            tournament.status = "finished"
            tournament.ratings, tournament.regressions = ratings, weakened
            tournament_lists.save_duels(change.connection, tournament.id, compared)


def _has_too_many_unscored(tournament: Tournament, score: Score) -> bool:
    """Aborted games are no fair sample, since a long game is likelier to be aborted."""
    is_house_bot = tournament.entrants[score.player_id].player.house_bot
    return not is_house_bot and are_too_many(score.unscored, score.games + score.unscored)


def _without(duels: list[Json], ids: set[str]) -> list[Json]:
    return [duel for duel in duels if ids.isdisjoint(duel["bots"])]


def _earlier_runs(context: Context, run: Tournament) -> list[Json]:
    with context.engine.connect() as connection:
        return [
            {"duels": tournament_lists.duels_of(connection, it.id), "regressions": it.regressions}
            for it in tournament_lists.earlier_runs(connection, run, HISTORY)
            if it.scoring == run.scoring
        ]
