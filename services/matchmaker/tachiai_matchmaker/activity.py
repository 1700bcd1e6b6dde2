"""All that a player has going on: its ticket, its challenges and its live matches."""

from tachiai_matchmaker import live
from tachiai_matchmaker.challenges import challenge_json
from tachiai_matchmaker.context import Context
from tachiai_matchmaker.match import Player
from tachiai_matchmaker.tickets import ticket_json
from tachiai_matchmaker.views import summary_json
from tachiai_shared.games import Json


def activity(context: Context, player: Player) -> Json:
    version, ticket, challenges, matches = context.run("player_activity", player.id)
    summaries = map(live.read_summary, matches)
    return {
        "version": version,
        "ticket": ticket and ticket_json(ticket),
        "challenges": [challenge_json(reply) for reply in challenges],
        "matches": [summary_json(match, match.terms.seat_of(player.id)) for match in summaries],
    }


def awaits(activity: Json, player: Player) -> bool:
    """Whether a match or a challenge is waiting for this player."""
    return any(match["to_move"] == match["seat"] for match in activity["matches"]) or any(
        challenge["challenger"]["id"] != player.id for challenge in activity["challenges"]
    )
