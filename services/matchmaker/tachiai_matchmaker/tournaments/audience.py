"""Which players are told of a change to a tournament."""

from typing import Final, NamedTuple

from tachiai_matchmaker.model.tournament import Tournament

#: With more entrants, one player's result or entry does not wake all the others.
_FEW: Final = 64


class Sight(NamedTuple):
    """What `/v1/me` shows of a tournament, apart from what follows from its fixtures."""

    status: str
    head: tuple[object, ...]
    entries: dict[str, str]
    own: dict[str, object]


def sight_of(tournament: Tournament) -> Sight:
    it, entrants = tournament, tournament.entrants.items()
    count = len(it.with_entry("joined", "absent")) if len(entrants) <= _FEW else None
    return Sight(
        it.status,
        (it.conditions, it.is_paused, it.round, it.rounds, it.starts_ms, it.delay, count),
        {id: entrant.entry for id, entrant in entrants},
        {id: (entrant.sits_out, entrant.rested_ms) for id, entrant in entrants},
    )


def with_an_event(before: Sight, tournament: Tournament) -> set[str]:
    """Returns those for whom its status or their own entry has changed."""
    after = sight_of(tournament)
    told = {id for id, _ in before.entries.items() ^ after.entries.items()}
    if after.status != before.status:
        told |= {tournament.organiser.id, *after.entries}
    return told


def with_news(before: Sight, tournament: Tournament) -> set[str]:
    """Returns those whose `/v1/me` reads differently. A bot is not woken for its rank alone."""
    after, is_small = sight_of(tournament), len(tournament.entrants) <= _FEW
    return {
        id
        for id, entrant in tournament.entrants.items()
        if entrant.entry != "left" and not entrant.player.is_run_here
        if after.head != before.head
        or after.own[id] != before.own.get(id)
        or (is_small and entrant.is_in and not entrant.player.bot)
    }
