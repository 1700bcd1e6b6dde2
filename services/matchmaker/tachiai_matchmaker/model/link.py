"""A play link: a standing offer to anybody of matches on one ruleset."""

from dataclasses import dataclass
from typing import Final

from tachiai_matchmaker.model.match import Clock, Player, Via

#: New cards take reading, and yet a visitor whose opponent has left waits only for minutes.
CLOCK: Final = Clock("custom", 600, 15)
#: A visitor who waits must read its challenge this often, or it counts as gone.
PRESENT_FOR_MS: Final = 15_000
#: Seconds in which a visitor who has waited must fetch its match, once it is to move.
SHOW_WITHIN: Final = 60


@dataclass(frozen=True, slots=True)
class Link:
    id: str
    game: str
    #: JSON, left unparsed until needed. None once the link is closed.
    ruleset: bytes | None
    ruleset_name: str
    owner: Player
    created_ms: int

    @property
    def via(self) -> Via:
        return Via(self.id, self.owner)
