"""Who is in a tournament, and in the next run of one that repeats."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Final

from tachiai_matchmaker.model import schedule
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.tournament import (
    MOST_SWISS_ENTRANTS,
    PERIODS_MS,
    DeclineReason,
    Entrant,
    Entry,
    Tournament,
)

#: A repeat stops after so many runs in a row for which no entrant turned up.
EMPTY_RUNS: Final = 3
#: The most entrants that a tournament remembers, with those who were removed or are gone.
_MOST_REMEMBERED: Final = 2 * MOST_SWISS_ENTRANTS
#: Matches at once, unless the entrant asks for another number.
_PERSON_AT_ONCE, _BOT_AT_ONCE = 1, 8


def name_entrants(tournament: Tournament, players: Iterable[Player]) -> None:
    for player in players:
        invite(tournament, player)


def invite(tournament: Tournament, player: Player, may_return: bool = True) -> None:
    """Bots that the server runs, the organiser and the absent are in at once.

    So is one who was in when it was removed, if it `may_return`. The others are only invited.
    """
    entrant = _entrant(tournament, player)
    needs_no_asking = player.is_run_here or player.id == tournament.organiser.id
    if needs_no_asking or entrant.is_in or (entrant.was_in and may_return):
        entrant.entry = "joined"
    elif entrant.entry == "left":
        entrant.entry, entrant.invitations = "invited", entrant.invitations + 1
    entrant.named, entrant.removed, entrant.was_in = True, False, False
    entrant.decline_reason = None


def join(
    tournament: Tournament,
    player: Player,
    concurrency: int | None = None,
    address: str | None = None,
) -> None:
    entrant = _entrant(tournament, player)
    entrant.entry, entrant.concurrency = "joined", concurrency or entrant.concurrency
    entrant.address, entrant.invitations = entrant.address or address, 0
    entrant.removed = entrant.was_in = entrant.sits_out = False
    entrant.decline_reason = None


def sit_out(entrant: Entrant) -> None:
    """One who was absent is back too, from the round after."""
    entrant.entry, entrant.sits_out = "joined", True


def leave(tournament: Tournament, player_id: str, reason: DeclineReason | None = None) -> None:
    """One who was neither named nor paired gives its place back."""
    if entrant := tournament.entrants.get(player_id):
        entrant.entry, entrant.was_in, entrant.sits_out = "left", False, False
        entrant.decline_reason = reason or entrant.decline_reason
        if not (entrant.named or entrant.removed or player_id in tournament.paired_ids()):
            del tournament.entrants[player_id]


def remove(tournament: Tournament, player_id: str) -> None:
    """Its place is free unless it has been paired, but it still counts in its address's share."""
    if entrant := tournament.entrants.get(player_id):
        entrant.was_in |= entrant.is_in
        entrant.entry, entrant.named, entrant.removed = "left", False, True
        entrant.sits_out = False


def declined(tournament: Tournament) -> list[Entrant]:
    """Returns those who were named, and have left before any game or have said why."""
    paired = tournament.paired_ids()
    named = (it for it in tournament.with_entry("left") if it.named and it.player.name)
    return [it for it in named if it.decline_reason or it.player.id not in paired]


def tested(tournament: Tournament) -> Entrant | None:
    """Returns the entrant that meets all the others in a gauntlet."""
    if tournament.conditions.system != "gauntlet":
        return None
    return next(iter(tournament.place_holders()), None)


def has_room_for(tournament: Tournament, player_id: str) -> bool:
    holders = {entrant.player.id for entrant in tournament.place_holders()}
    is_full = len(holders) >= tournament.conditions.most_entrants
    return player_id in holders or not (is_full or len(tournament.entrants) >= _MOST_REMEMBERED)


def has_its_share(tournament: Tournament, address: str) -> bool:
    """Returns whether the uninvited entrants from that address have four fifths of the places."""
    taken = sum(entrant.address == address for entrant in tournament.entrants.values())
    return taken >= tournament.conditions.most_entrants * 4 // 5


def next_run(run: Tournament, id: str, now_ms: int) -> Tournament:
    """The run after this one, whose hour has come. Hours that have passed since are skipped."""
    assert run.conditions.repeat is not None
    period = PERIODS_MS[run.conditions.repeat]
    hour = run.starts_ms or now_ms
    moment = datetime.fromtimestamp(hour / 1000, UTC)
    first = run.first_start or schedule.local_time(moment, run.conditions)
    if hour - now_ms < period // 2:  # Otherwise this was an extra run, and the hour still stands.
        hour = schedule.next_start(first, run.conditions, max(hour, now_ms))
    made = max(now_ms, run.created_ms + 1)  # Lists go by this.
    following = Tournament(id, run.series, run.run + 1, run.organiser, run.conditions, made, hour)
    following.previous, following.follows_a_running_one = run.id, True
    following.first_start = first
    for player_id, old in run.entrants.items():
        entry: Entry = "joined" if old.entry == "absent" else old.entry
        if entry != "left" or old.named or old.removed:
            following.entrants[player_id] = Entrant(
                *(old.player, old.place, entry, old.concurrency, old.named),
                address=old.address,
                removed=old.removed,
                decline_reason=old.decline_reason,
            )
    return following


def empty_runs(run: Tournament) -> int:
    """How many runs in a row, up to this one, nobody turned up for.

    House bots are always there, so their games count only where all the entrants are house bots.
    """
    accounts = {id for id, entrant in run.entrants.items() if not entrant.player.house_bot}
    attended = any(
        fixture.was_played and not (accounts and accounts.isdisjoint(fixture.players))
        for fixture in run.fixtures
    )
    return 0 if attended else run.empty_runs + 1


def _entrant(tournament: Tournament, player: Player) -> Entrant:
    """Returns the player's entrant. A new one is last in the order, and not yet in."""
    last = next(reversed(tournament.entrants.values()), None)
    place = last.place + 1 if last else 0
    entrant = tournament.entrants.get(player.id)
    if entrant is None:
        entrant = Entrant(player, place, "left", _BOT_AT_ONCE if player.bot else _PERSON_AT_ONCE)
    elif (
        tournament.status == "running"
        and entrant.removed
        and entrant not in tournament.contenders()
    ):
        # With its old place it could take over a gauntlet that has begun without it.
        tournament.entrants.pop(player.id).place = place
    tournament.entrants[player.id] = entrant
    return entrant
