"""An organiser invites players, brings them back, and removes them."""

from typing import Final

from sqlalchemy import Connection

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model import entries
from tachiai_matchmaker.model.match import HOUSE_PLAYERS, Player
from tachiai_matchmaker.model.names import name_key
from tachiai_matchmaker.model.tournament import Tournament
from tachiai_matchmaker.players import hosted
from tachiai_matchmaker.stores.sql import accounts, tournament_lists
from tachiai_matchmaker.tournaments import hosted_entrants, matches, membership, sizes
from tachiai_matchmaker.tournaments.lookup import require_organiser, too_late
from tachiai_matchmaker.tournaments.transaction import changing
from tachiai_shared.games.reading import shown
from tachiai_shared.http.problems import Problem

#: For one player to one run, unless it joins in between.
MOST_INVITATIONS: Final = 5


def invite(context: Context, id: str, organiser: Player, name: str) -> None:
    """A player who was not in this run is invited to the next one too, if that has room."""
    require_organiser(context, id, organiser)
    with changing(context) as change, change.of(id) as tournament:
        connection = change.connection
        if tournament.is_over:
            raise too_late(tournament)
        (player,) = players_called(connection, [name])
        entrant = tournament.entrants.get(player.id)
        if entrant and entrant.entry in ("invited", "joined"):
            return
        was_absent = entrant is not None and entrant.is_in
        _require_invitable(context, connection, tournament, player)
        entered = tournament_lists.count_entered(connection, player.id, tournament.series)
        may_return = not 0 < membership.ENTRIES.allowed(context) <= entered
        entries.invite(tournament, player, may_return)
        hosted_entrants.bring_up_to_date(context, connection, tournament)
        if tournament.entrants[player.id].entry == "left":
            raise hosted.refusal(player, "offline", "has lost the program that began this run.")
        if tournament.next and not was_absent:
            with change.of(tournament.next) as following:
                if not following.is_over and entries.has_room_for(following, player.id):
                    entries.invite(following, player, may_return)


def remove(context: Context, id: str, organiser: Player, player: Player) -> None:
    """Removes the player from this run and the next. Its live matches are resigned."""
    require_organiser(context, id, organiser)
    with changing(context) as change, change.of(id) as tournament:
        if tournament.is_over:
            raise too_late(tournament)
        if player.id not in tournament.entrants:
            detail = f"{player.name} is not in this tournament."
            raise Problem("not_found", detail, reason="not_entrant", player=player.name)
        entries.remove(tournament, player.id)
        if tournament.next:
            with change.of(tournament.next) as following:
                if not following.is_over:
                    entries.remove(following, player.id)
    matches.end_unwanted(context, tournament)


def players_called(connection: Connection, names: list[str]) -> list[Player]:
    known = accounts.active_by_name(connection, names) | HOUSE_PLAYERS
    found: dict[str, Player] = {}
    for index, name in enumerate(names):
        if (player := known.get(name_key(name))) is None:
            detail = f"No player is called {shown(name)}. Check the spelling."
            raise Problem("not_found", detail, reason="no_player", player=name)
        if player.id in found:
            message = f"{shown(name)} is named twice."
            raise sizes.invalid(f"entrants.{index}", message, "named_twice", player=name)
        found[player.id] = player
    return list(found.values())


def _require_invitable(
    context: Context, connection: Connection, tournament: Tournament, player: Player
) -> None:
    if not entries.has_room_for(tournament, player.id):
        raise membership.no_room(tournament)
    entrant, most = tournament.entrants.get(player.id), MOST_INVITATIONS
    if entrant and entrant.invitations >= most:
        detail = f"{player.name} has been invited to this run {most} times, which is the most."
        raise Problem("forbidden", detail, reason="invited_enough", player=player.name, most=most)
    hosted_entrants.require_willing(context, connection, tournament, [player])
