"""Who is in a tournament, and in the next run of one that repeats."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Final

from tachiai_matchmaker.model import schedule
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.tournament import PERIODS_MS, Entrant, Entry, Tournament

#: A repeat stops after so many runs in a row for which no entrant turned up.
EMPTY_RUNS: Final = 3
#: Matches at once, unless the entrant asks for another number.
_PERSON_AT_ONCE, _BOT_AT_ONCE = 1, 8


def name_entrants(tournament: Tournament, players: Iterable[Player]) -> None:
    """House bots and the organiser are in at once, and the others are invited."""
    for player in players:
        is_in = player.house_bot or player.id == tournament.organiser.id
        _add(tournament, player, "joined" if is_in else "invited").named = True


def join(tournament: Tournament, player: Player, concurrency: int | None = None) -> None:
    entrant = tournament.entrants.get(player.id) or _add(tournament, player, "joined")
    entrant.entry, entrant.concurrency = "joined", concurrency or entrant.concurrency


def leave(tournament: Tournament, player_id: str) -> None:
    """One who was neither named nor paired gives its place back."""
    if entrant := tournament.entrants.get(player_id):
        entrant.entry = "left"
        if not entrant.named and player_id not in tournament.paired_ids():
            del tournament.entrants[player_id]


def has_room_for(tournament: Tournament, player_id: str) -> bool:
    entrants = tournament.entrants
    return player_id in entrants or len(entrants) < tournament.conditions.most_entrants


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
        if entry != "left" or old.named:
            following.entrants[player_id] = Entrant(
                old.player, old.place, entry, old.concurrency, old.named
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


def _add(tournament: Tournament, player: Player, entry: Entry) -> Entrant:
    last = next(reversed(tournament.entrants.values()), None)
    at_once = _BOT_AT_ONCE if player.bot else _PERSON_AT_ONCE
    entrant = Entrant(player, last.place + 1 if last else 0, entry, at_once)
    tournament.entrants[player.id] = entrant
    return entrant
