"""Enters and withdraws hosted bots, which cannot join or leave for themselves."""

from collections.abc import Iterable
from typing import Final

from sqlalchemy import Connection

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.programs import Upload
from tachiai_matchmaker.model.tournament import Entrant, Entry, Tournament
from tachiai_matchmaker.players import hosted
from tachiai_matchmaker.stores.sql import programs, tournament_lists

#: The unfinished tournaments that others than its owner may have a hosted bot in.
MOST_AS_A_GUEST: Final = 10


def require_willing(
    context: Context, connection: Connection, tournament: Tournament, named: Iterable[Player]
) -> None:
    """Raises unless every hosted bot among the named players takes the invitation."""
    bots = [it for it in named if it.is_hosted]
    organiser, game = tournament.organiser, tournament.conditions.game
    playing = hosted.willing(context, connection, bots, game, [organiser])
    for bot in bots if context.settings.rate_limits else ():
        owner = playing[bot.id].owner_id
        if owner != organiser.id and (
            tournament_lists.count_as_a_guest(connection, bot.id, owner, tournament.series)
            >= MOST_AS_A_GUEST
        ):
            words = f"is in {MOST_AS_A_GUEST} unfinished tournaments already."
            raise hosted.refusal(bot, "busy", words)


def bring_up_to_date(context: Context, connection: Connection, tournament: Tournament) -> None:
    """Until the tournament starts each has its newest program, and from then on it keeps that."""
    entrants = [it for it in tournament.entrants.values() if it.player.is_hosted and not it.removed]
    playable = programs.playable(connection, [it.player.id for it in entrants])
    for entrant in entrants:
        own = playable[entrant.player.id]
        if tournament.status == "open" or entrant.program is None:
            newest = next(iter(own.values()), None)
            entrant.entry = _entry_with(context, tournament, entrant, newest)
            entrant.program = newest.id if newest and entrant.entry == "joined" else None
            entrant.decline_reason = "not_accepted" if entrant.entry == "left" else None
        elif entrant.program not in own:
            entrant.entry, entrant.decline_reason = "left", "offline"
        else:
            entrant.entry = "joined" if context.settings.hosting else "absent"


def _entry_with(
    context: Context, tournament: Tournament, entrant: Entrant, newest: Upload | None
) -> Entry:
    if newest is None:
        return "left" if entrant.entry == "left" else "absent"
    if not newest.welcomes([tournament.organiser]):
        return "left"
    can_play = context.settings.hosting and tournament.conditions.game in newest.games
    return "joined" if can_play else "absent"
