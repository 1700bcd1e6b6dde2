"""A tournament's results in the form that `tachiai_shared.strength` reads, with ids for names."""

from tachiai_matchmaker.model.tournament import Tournament
from tachiai_shared.games import Json


def duels_of(tournament: Tournament) -> list[Json]:
    """Losses on time and by leaving count, or a bot could choose which of its games are rated."""
    duels = []
    for fixtures in tournament.pairings():
        ids = fixtures[0].players
        if scored := [it.points_of(ids[0]) for it in fixtures if it.was_played]:
            duels.append(
                {
                    "game": tournament.conditions.game,
                    "bots": list(ids),
                    "bot_versions": {id: tournament.entrants[id].bot_version for id in ids},
                    "wins": scored.count(1),
                    "draws": scored.count(0.5),
                    "losses": scored.count(0),
                }
            )
    return duels
