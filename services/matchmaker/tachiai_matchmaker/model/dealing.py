"""Sets a match up."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tachiai_matchmaker.model.events import numbered
from tachiai_matchmaker.model.match import Clock, Seat, Terms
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
    log: Sequence[Json] = ()
    #: Seats whose players may not be there. The match is aborted, not lost, if one never comes.
    awaited: Sequence[int] = ()
    #: Seconds that such a seat has, from its first turn. None is all of its clock.
    show_within: float | None = None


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
    """The same deal after these legal actions, each stored as a request of its own."""
    state, events, log = dealt.state.copy(), list(dealt.events), []
    for version, action in enumerate(actions, 1):
        log.append({"version": version, "seat": state.to_move, "actions": [action]})
        happened = state.apply(action)
        events += numbered(happened, len(events), version + 1, state.to_move)
    return replace(dealt, state=state, events=events, log=log)
