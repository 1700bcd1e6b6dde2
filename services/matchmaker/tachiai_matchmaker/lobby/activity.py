"""All that a player has going on: its ticket, its challenges, its tables and its live matches."""

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.lobby.challenges import challenge_json
from tachiai_matchmaker.lobby.tickets import ticket_json
from tachiai_matchmaker.model.callers import Account
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.play.views import summary_json
from tachiai_shared.games import Json


def activity(context: Context, account: Account) -> Json:
    player = account.player
    version, ticket, challenges, matches = context.players.activity(player.id, account.plays)
    return {
        "version": version,
        "ticket": ticket and ticket_json(ticket),
        "challenges": [challenge_json(it) for it in challenges if not it.is_table],
        "tables": [challenge_json(it) for it in challenges if it.is_table],
        "matches": [summary_json(match, match.terms.seat_of(player.id)) for match in matches],
    }


def awaits(activity: Json, player: Player) -> bool:
    """Whether a match or a challenge is waiting for this player.

    A table does not count: a client that knows none would never answer it, and never wait.
    """
    return any(match["to_move"] == match["seat"] for match in activity["matches"]) or any(
        challenge["challenger"]["id"] != player.id for challenge in activity["challenges"]
    )
