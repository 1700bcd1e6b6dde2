"""A player's place in a queue."""

from dataclasses import dataclass

from tachiai_matchmaker.model.match import Player


@dataclass(frozen=True, slots=True)
class Wish:
    """The terms that a ticket asks for."""

    game: str
    clock: str
    bot_after: float | None
    humans_only: bool


@dataclass(slots=True)
class Ticket:
    id: str
    wish: Wish
    player: Player
    rating: int
    last_opponent: str | None
    created_ms: int
    #: `waiting`, `matched`, `cancelled` or `expired`.
    status: str = "waiting"
    match: str | None = None
    bot_version: str | None = None
    #: Seconds. Known only when it is read with its queue.
    waited: float = 0.0
