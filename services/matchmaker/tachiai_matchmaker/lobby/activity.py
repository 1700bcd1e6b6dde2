"""All that a player has going on: its ticket, its challenges, its tables and its live matches."""

from tachiai_matchmaker.lobby.challenges import challenge_json
from tachiai_matchmaker.lobby.tickets import ticket_json
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.play.views import summary_json
from tachiai_matchmaker.stores.redis.players import Activity
from tachiai_shared.games import Json


def activity_json(activity: Activity, player: Player) -> Json:
    version, ticket, challenges, matches = activity
    return {
        "version": version,
        "ticket": ticket and ticket_json(ticket),
        "challenges": [challenge_json(it) for it in challenges if not it.is_table],
        "tables": [challenge_json(it) for it in challenges if it.is_table],
        "matches": [summary_json(match, match.terms.seat_of(player.id)) for match in matches],
    }


def awaits(activity: Activity, player: Player) -> bool:
    """Whether a match or a challenge is waiting for this player.

    A table does not count: a client that knows none would never answer it, and never wait.
    """
    return any(it.to_move == it.terms.seat_of(player.id) for it in activity.matches) or any(
        it.challenger.id != player.id and not it.is_table for it in activity.challenges
    )
