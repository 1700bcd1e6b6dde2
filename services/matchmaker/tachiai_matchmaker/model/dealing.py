"""Sets a match up."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

import orjson

from tachiai_matchmaker.model.events import numbered
from tachiai_matchmaker.model.match import Clock, Seat, Terms, is_too_long
from tachiai_shared.games import Json, State
from tachiai_shared.games.chance import new_seed
from tachiai_shared.games.registry import GAMES


@dataclass(frozen=True, slots=True)
class Deal:
    """A match that is ready to start."""

    terms: Terms
    ruleset: str | Json
    state: State
    #: As they are stored.
    events: list[bytes]
    #: Requests that count as made already, in a match that is taken up from an earlier one.
    log: Sequence[bytes] = ()
    #: Seats whose players may not be there. The match is aborted, not lost, if one never comes.
    awaited: Sequence[int] = ()
    #: Seconds that such a seat has, from its first turn. None is all of its clock.
    show_within: float | None = None

    @property
    def size(self) -> int:
        return sum(map(len, (*self.log, *self.events)))


def drawn_by_lot(*seats: Seat) -> list[Seat]:
    return secrets.SystemRandom().sample(seats, len(seats))


def deal(
    id: str,
    game: str,
    ruleset: str | Json,
    clock: Clock,
    seats: list[Seat],
    *,
    rated: bool = False,
    tournament: str | None = None,
    seed: str | None = None,
) -> Deal:
    """`ruleset` is a reference that the game has checked."""
    name = ruleset if isinstance(ruleset, str) else None
    terms = Terms(id, game, name, rated, seed or new_seed(), clock, seats, tournament)
    state, events = GAMES[game].start(terms.seed, ruleset)
    return Deal(terms, ruleset, state, numbered(events, 0, 1, state.to_move))


def played_up_to(dealt: Deal, actions: list[Json]) -> Deal:
    """The same deal after these legal actions, each stored as a request of its own.

    It stops before the action with which the match would be drawn for its length.
    """
    state, events, log, size = dealt.state, list(dealt.events), [], dealt.size
    for version, action in enumerate(actions, 1):
        entry = orjson.dumps({"version": version, "seat": state.to_move, "actions": [action]})
        after = state.copy()
        happened = numbered(after.apply(action), len(events), version + 1, after.to_move)
        size += len(entry) + sum(map(len, happened))
        if is_too_long(version, size):
            break
        state = after
        log.append(entry)
        events += happened
    return replace(dealt, state=state, events=events, log=log)
