"""An offer of an unrated match. One for a game of more than two is a table, and has `seats`."""

from dataclasses import dataclass

from tachiai_matchmaker.model.match import Clock, Player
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
    #: Who is named, or has accepted. None at a table.
    opponent: Player | None
    by_link: bool
    created_at: str
    #: `open`, `accepted`, `declined`, `cancelled` or `expired`.
    status: str = "open"
    match: str | None = None
    decline_reason: str | None = None
    version: int = 1
    seats: Seating | None = None
    #: The ids of the players that a table was opened with, to recognise a repeated request.
    first_seats: list[str | None] | None = None

    def is_for(self, player: Player) -> bool:
        if self.seats:
            return any(seat.invited and seat.holds(player) for seat in self.seats)
        return self.opponent is not None and self.opponent.id == player.id
