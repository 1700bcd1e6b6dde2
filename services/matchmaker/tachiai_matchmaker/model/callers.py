"""Who a token stands for."""

from dataclasses import dataclass

from tachiai_matchmaker.model.match import Player, Terms
from tachiai_shared.scopes import Rights


@dataclass(frozen=True, slots=True)
class Account:
    player: Player
    token_hash: str
    #: What the token was made with. Only SQL knows whether it still has `account`.
    rights: Rights

    @property
    def plays(self) -> bool:
        """Without `play` it sees no hand, and its requests do not count as the player's own."""
        return "play" in self.rights.scopes


@dataclass(frozen=True, slots=True)
class SeatPass:
    """Acts for one seat of one match, and is no player."""

    match: str
    seat: int


Caller = Account | SeatPass


def player_id_of(caller: Caller | None) -> str | None:
    return caller.player.id if isinstance(caller, Account) else None


def playing_id_of(caller: Caller | None) -> str | None:
    return caller.player.id if isinstance(caller, Account) and caller.plays else None


def seat_of(terms: Terms, caller: Caller | None) -> int | None:
    if isinstance(caller, SeatPass):
        return caller.seat if caller.match == terms.id else None
    return terms.seat_of(playing_id_of(caller))
