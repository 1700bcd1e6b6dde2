"""A match, as both Redis and SQL give it."""

from dataclasses import dataclass
from typing import Final

from tachiai_shared.games import Json
from tachiai_shared.house import HOUSE_BOTS

HOUSE_PREFIX: Final = "p_house_"


@dataclass(frozen=True, slots=True)
class Clock:
    name: str
    #: Seconds.
    initial: float
    increment: float


CLOCKS: Final = {clock.name: clock for clock in (Clock("blitz", 120, 3), Clock("rapid", 600, 5))}


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    #: None once the account is deleted.
    name: str | None
    bot: bool

    @property
    def house_bot(self) -> str | None:
        return house_bot_of(self.id)


def house_bot_of(player_id: str) -> str | None:
    return player_id.removeprefix(HOUSE_PREFIX) if player_id.startswith(HOUSE_PREFIX) else None


HOUSE_PLAYERS: Final = {name: Player(HOUSE_PREFIX + name, name, True) for name in HOUSE_BOTS}


@dataclass(slots=True)
class Seat:
    player: Player
    #: Before this match. Once a rated match is settled, `rating + rating_change` is after it.
    rating: int
    rating_change: int | None = None


@dataclass(slots=True)
class Terms:
    """What is fixed when a match starts."""

    id: str
    game: str
    #: None for a custom ruleset, which makes the match private.
    ruleset_name: str | None
    rated: bool
    seed: str
    clock: Clock
    seats: list[Seat]

    @classmethod
    def from_json(cls, terms: Json) -> "Terms":
        seats = [Seat(Player(**seat["player"]), seat["rating"]) for seat in terms["seats"]]
        return cls(
            terms["id"],
            terms["game"],
            terms["ruleset_name"],
            terms["rated"],
            terms["seed"],
            Clock(**terms["clock"]),
            seats,
        )

    @property
    def is_public(self) -> bool:
        return self.ruleset_name is not None

    def seat_of(self, player_id: str | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.player.id == player_id:
                return number
        return None


@dataclass(slots=True)
class Summary:
    """All of a match but its cards."""

    terms: Terms
    status: str
    version: int
    to_move: int | None
    remaining_ms: list[int]
    #: Microseconds, and unique: lists are ordered by it.
    created_us: int
    finished_ms: int | None
    result: Json | None
    abort_reason: str | None

    @property
    def is_over(self) -> bool:
        return self.status != "live"


@dataclass(slots=True)
class Match:
    summary: Summary
    #: JSON, left unparsed until needed.
    ruleset: bytes
    state: bytes
    event_count: int


@dataclass(slots=True)
class Transcript:
    """A match with its whole course."""

    match: Match
    #: Each accepted request: `{"version", "seat", "actions"}`. The first answers version 1.
    log: list[Json]
    #: With their hidden fields.
    events: list[Json]
