"""An offer of an unrated match. The API calls one with more than two seats a table."""

from dataclasses import dataclass

from tachiai_matchmaker.model.match import Clock, Player, Via
from tachiai_matchmaker.model.seating import Seating


@dataclass(slots=True)
class Challenge:
    id: str
    game: str
    #: JSON, left unparsed until needed.
    ruleset: bytes
    clock: Clock
    rematch_of: str | None
    challenger: Player
    #: Of two seats the challenger has the first, and those of the match are drawn later.
    seats: Seating
    #: The ids of the players that it was opened with, to recognise a repeated request.
    first_seats: list[str | None]
    created_at: str
    #: `open`, `accepted`, `declined`, `cancelled` or `expired`.
    status: str = "open"
    match: str | None = None
    decline_reason: str | None = None
    version: int = 1
    link: Via | None = None

    @property
    def is_for_visitors(self) -> bool:
        """Whether a play link's visitors meet in it. Its challenger is then only the first."""
        return self.link is not None and self.rematch_of is None

    @property
    def is_table(self) -> bool:
        return len(self.seats) > 2

    @property
    def opponent(self) -> Player | None:
        """The player who is named, or has accepted. A table has none."""
        return None if self.is_table else self.seats[1].player

    @property
    def by_link(self) -> bool:
        if self.is_table:
            return any(seat.player is None for seat in self.seats)
        return not self.seats[1].invited

    def is_for(self, player: Player) -> bool:
        guests = [seat for seat in self.seats if seat.invited] if self.is_table else self.seats[1:]
        return any(seat.holds(player) for seat in guests)
