"""A match, as both Redis and SQL give it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Final

import orjson

from tachiai_matchmaker.model.games import are_opposed
from tachiai_shared.games import Json
from tachiai_shared.games.interface import MAX_ACTIONS
from tachiai_shared.games.registry import GAMES
from tachiai_shared.house import HOUSE_BOTS

HOUSE_PREFIX: Final = "p_house_"
#: The kind of id that a hosted bot's account has. No token can name such an id.
HOSTED_KIND: Final = "p_hosted"
#: An owner's hosted bots have their turns in two lines: of its own matches, and of its guests'.
LINES: Final = ("own", "guests")
#: The games that have ratings, queues and tournaments.
RANKED_GAMES: Final = tuple(game.id for game in GAMES.values() if game.ranked)
#: What a seat shows as its rating in any other game, and so does a house bot that has none.
NO_RATING: Final = 1500
#: A match is drawn once its log and its events have so many bytes. A usual one has 30,000.
MATCH_BYTES: Final = 2**20


@dataclass(frozen=True, slots=True)
class Clock:
    name: str
    #: Seconds.
    initial: float
    increment: float

    @property
    def increment_ms(self) -> int:
        return round(self.increment * 1000)


CLOCKS: Final = {clock.name: clock for clock in (Clock("blitz", 120, 3), Clock("rapid", 600, 5))}
#: Each queue's game and clock.
QUEUES: Final = [(game, clock) for game in RANKED_GAMES for clock in CLOCKS]


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    #: None once the account is deleted.
    name: str | None
    bot: bool

    @property
    def house_bot(self) -> str | None:
        return house_bot_of(self.id)

    @property
    def is_hosted(self) -> bool:
        return self.id.startswith(HOSTED_KIND)

    @property
    def is_run_here(self) -> bool:
        """Whether the server plays for it. It then always shows up, and its clock never runs."""
        return self.id.startswith((HOUSE_PREFIX, HOSTED_KIND))


def house_bot_of(player_id: str) -> str | None:
    return player_id.removeprefix(HOUSE_PREFIX) if player_id.startswith(HOUSE_PREFIX) else None


HOUSE_PLAYERS: Final = {name: Player(HOUSE_PREFIX + name, name, True) for name in HOUSE_BOTS}


@dataclass(frozen=True, slots=True)
class Via:
    """The play link by which a match or a challenge came."""

    id: str
    owner: Player

    @classmethod
    def from_json(cls, link: Json | None) -> "Via | None":
        return cls(link["id"], Player(**link["owner"])) if link else None


def name_of(ruleset: bytes | str | Json) -> str:
    """Returns the name of a ruleset, given its reference or that reference's JSON."""
    reference = orjson.loads(ruleset) if isinstance(ruleset, bytes) else ruleset
    name = reference if isinstance(reference, str) else str(reference.get("name") or "custom")
    return name.replace("\0", "")[:256]  # PostgreSQL cannot store a NUL.


@dataclass(frozen=True, slots=True)
class Hosted:
    """The program that plays a hosted bot's seat, and who pays for it."""

    program: str
    owner: str
    #: The hash of the address that the program came from.
    address: str


@dataclass(slots=True)
class Seat:
    player: Player
    #: Before this match. Once a rated match is settled, `rating + rating_change` is after it.
    rating: int
    rating_change: int | None = None
    bot_version: str | None = None
    #: Why a match from a queue leaves this seat's rating as it was.
    unrated_reason: str | None = None
    #: Only until the match is settled. A hosted bot lacks it if its program went before the deal.
    hosted: Hosted | None = None

    @classmethod
    def from_json(cls, seat: Json) -> "Seat":
        later = (seat.get("bot_version"), seat.get("unrated_reason"))
        hosted = Hosted(**seat["hosted"]) if seat.get("hosted") else None
        return cls(Player(**seat["player"]), seat["rating"], None, *later, hosted)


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
    tournament: str | None = None
    #: The `match` and `index` from which it was taken up. It then counts in nobody's results.
    taken_from: Json | None = None
    #: In a live match between two bots of a tournament, the id of its organiser.
    organiser: str | None = None
    #: What a custom ruleset calls itself.
    custom_name: str | None = None
    link: Via | None = None

    @classmethod
    def from_json(cls, terms: Json) -> "Terms":
        return cls(
            terms["id"],
            terms["game"],
            terms["ruleset_name"],
            terms["rated"],
            terms["seed"],
            Clock(**terms["clock"]),
            [Seat.from_json(seat) for seat in terms["seats"]],
            terms.get("tournament"),
            terms.get("taken_from"),
            terms.get("organiser"),
            terms.get("custom_name"),
            Via.from_json(terms.get("link")),
        )

    @property
    def is_public(self) -> bool:
        return self.ruleset_name is not None

    @property
    def sponsor(self) -> str:
        """Returns the id of the account for which the house bots play."""
        players = (seat.player for seat in self.seats)
        return self.organiser or min(players, key=lambda it: it.is_run_here).id

    @property
    def owners(self) -> set[str]:
        """Returns the ids of the hosted bots' owners."""
        return {seat.hosted.owner for seat in self.seats if seat.hosted}

    def line_for(self, owner: str) -> str:
        """Returns which of `LINES` has the turns of that owner's bots."""
        is_own = owner == self.organiser or self.seat_of(owner) is not None
        return "own" if is_own else "guests"

    @property
    def is_listed(self) -> bool:
        """Whether others than its players find it in lists and exports.

        A link's match is not listed, since it would give everybody the link.
        """
        return self.is_public and self.taken_from is None and self.link is None

    def are_opponents(self, player_id: str, other_id: str) -> bool:
        """A house bot can have several seats, and so be both a partner and an opponent."""
        return any(
            are_opposed(self.game, number, other)
            for (number, own), (other, seat) in permutations(enumerate(self.seats), 2)
            if (own.player.id, seat.player.id) == (player_id, other_id)
        )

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
    #: During an outage, and for a while after.
    clocks_stopped: bool = False
    #: Queued seats that have not shown up yet. After a `no_show`, all that had not. In a finished
    #: match of more than two, the seat that left it.
    absent: Sequence[int] = ()
    #: The seats, queued or not, that could still get out of the match by not showing up.
    unseen: Sequence[int] = ()
    #: The `seat` and the `kind`, if a hosted bot's failure resigned the match.
    fault: Json | None = None
    #: Once it is settled, the seats whose hosted bots printed or failed.
    logged: Sequence[int] = ()
    #: By seat, the `fun` and the `comment` that it gave after a link's match.
    feedback: Mapping[int, Json] = field(default_factory=dict)

    @property
    def is_over(self) -> bool:
        return self.status != "live"

    @property
    def is_rated(self) -> bool:
        return self.terms.rated and self.status != "aborted"

    @property
    def left_by(self) -> int | None:
        """The seat that resigned or ran out of time, or alone missed a tournament's match."""
        if self.terms.tournament and self.abort_reason == "no_show" and len(self.absent) == 1:
            return self.absent[0]
        if self.result is None or self.result["reason"] not in ("resigned", "timeout"):
            return None
        losers = [n for n in range(len(self.terms.seats)) if n not in self.result["winners"]]
        return min(losers, key=lambda seat: seat not in self.absent, default=None)

    def hides_players_from(self, seat: int | None) -> bool:
        """Whoever could see a queued opponent before showing up could pick its opponents."""
        is_starting = self.terms.rated and bool(self.absent) and not self.is_over
        return is_starting and (seat is None or seat in self.absent)


@dataclass(slots=True)
class Match:
    summary: Summary
    #: JSON, left unparsed until needed. The state lacks a custom ruleset.
    ruleset: bytes
    state: bytes
    event_count: int
    #: The bytes of its log and its events, while it is in Redis.
    size: int = 0
    #: Whether it was read from SQL.
    is_settled: bool = False


@dataclass(slots=True)
class Course:
    """A match with its whole log and all its events, each item as unparsed JSON."""

    match: Match
    log: list[bytes]
    events: list[bytes]


@dataclass(slots=True)
class Transcript:
    """A match with what its record needs."""

    match: Match
    #: Each accepted request: `{"version", "seat", "actions"}`. The first answers version 1.
    log: list[Json]
    #: How long each request took, by the version that it answered. A copied one has no time.
    took_ms: dict[int, int]


def is_too_long(requests: int, size: int) -> bool:
    """A game that can last so long takes one action a request, so the requests count them."""
    return requests >= MAX_ACTIONS or size >= MATCH_BYTES


def actions_in(log: list[Json]) -> list[Json]:
    """Returns the actions of a log's requests, in the order of play."""
    return [action for entry in log for action in entry["actions"]]
