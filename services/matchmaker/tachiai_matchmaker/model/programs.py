"""A program that was uploaded, and whom its bot plays."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from tachiai_matchmaker.model.match import Hosted, Player
from tachiai_matchmaker.model.names import name_key

STATUSES: Final = ("checking", "accepted", "rejected")
#: Of one seat's output in one match. An error is kept besides.
LOG_BYTES: Final = 128 * 1024


@dataclass(frozen=True, slots=True)
class Upload:
    """All of a program but its source."""

    id: str
    owner_id: str
    #: The hash of the address that it came from, whose allowances it uses.
    address: str
    name: str
    version: str
    language: str
    games: list[str]
    accept: list[str]
    created_ms: int
    status: str = "checking"
    error: str | None = None
    #: The bot's account, once this program is accepted.
    bot_id: str | None = None

    @property
    def hosted(self) -> Hosted:
        return Hosted(self.id, self.owner_id, self.address)

    def welcomes(self, players: Iterable[Player]) -> bool:
        """Returns whether any of them may have a match with its bot."""
        accepted = set(map(name_key, self.accept))
        return any(
            player.id == self.owner_id
            or "anyone" in accepted
            or (player.bot and "bots" in accepted)
            or name_key(player.name or "") in accepted - {"bots"}
            for player in players
        )
