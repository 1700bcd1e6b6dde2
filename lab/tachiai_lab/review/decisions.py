"""A record's decisions, each with what its seat could see."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tachiai_shared.games import Game, Json, State


class Decision(NamedTuple):
    #: How many of the record's actions came before it.
    place: int
    view: Json
    actions: list[Json]
    is_forced: bool


def spans_of(game: Game, actions: Sequence[Json]) -> list[tuple[int, int]]:
    """Where each decision starts and stops. One that a resignation cut short is left out."""
    stops = [place + 1 for place, action in enumerate(actions) if game.ends_decision(action)]
    return list(zip([0, *stops], stops, strict=False))


def decisions_in(
    state: State, actions: Sequence[Json], spans: Sequence[tuple[int, int]]
) -> Iterator[Decision]:
    """The decisions of those spans, from playing the actions on the opening state."""
    applied = 0
    for start, stop in spans:
        for action in actions[applied:start]:
            state.apply(action)
        view, is_forced = state.view(state.to_move), True
        for action in actions[start:stop]:
            is_forced = is_forced and len(state.legal_actions()) == 1
            state.apply(action)
        applied = stop
        yield Decision(start, view, list(actions[start:stop]), is_forced)
