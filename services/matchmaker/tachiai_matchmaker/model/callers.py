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
    #: It only listens, on a socket that a frozen tab may hold.
    is_passive: bool = False

    @property
    def plays(self) -> bool:
        """Without `play` it sees no hand."""
        return "play" in self.rights.scopes

    @property
    def attends(self) -> bool:
        """Whether it keeps the player online and its ticket alive, and shows up for matches."""
        return self.plays and not self.is_passive


@dataclass(frozen=True, slots=True)
class SeatPass:
    """Acts for one seat of one match, and is no player."""

    match: str
    seat: int


@dataclass(frozen=True, slots=True)
class ProgramPass:
    """Reads one program's source and gives its verdict, and is no player."""

    program: str


Caller = Account | SeatPass | ProgramPass


def player_id_of(caller: Caller | None) -> str | None:
    return caller.player.id if isinstance(caller, Account) else None


def attending_id_of(caller: Caller | None) -> str | None:
    return caller.player.id if isinstance(caller, Account) and caller.attends else None


def seat_of(terms: Terms, caller: Caller | None) -> int | None:
    if isinstance(caller, SeatPass):
        return caller.seat if caller.match == terms.id else None
    return terms.seat_of(caller.player.id) if isinstance(caller, Account) and caller.plays else None
