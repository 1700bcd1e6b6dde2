"""Who a token stands for."""

from dataclasses import dataclass

from tachiai_matchmaker.model.match import Player, Terms


@dataclass(frozen=True, slots=True)
class Account:
    player: Player
    token_hash: str


@dataclass(frozen=True, slots=True)
class SeatPass:
    """Acts for one seat of one match, and is no player."""

    match: str
    seat: int


Caller = Account | SeatPass


def player_id_of(caller: Caller | None) -> str | None:
    return caller.player.id if isinstance(caller, Account) else None


def seat_of(terms: Terms, caller: Caller | None) -> int | None:
    if isinstance(caller, SeatPass):
        return caller.seat if caller.match == terms.id else None
    return terms.seat_of(player_id_of(caller))
