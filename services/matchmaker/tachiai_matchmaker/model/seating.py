"""Who sits where at a table. Each change returns a new seating, and changes nothing if repeated."""

from dataclasses import dataclass, replace

from tachiai_matchmaker.model.match import Player


@dataclass(frozen=True, slots=True)
class TableSeat:
    #: None while the seat is free.
    player: Player | None = None
    accepted: bool = False
    #: Whether the host named this player, who may then decline the whole table.
    invited: bool = False

    def holds(self, player: Player) -> bool:
        return self.player is not None and self.player.id == player.id


Seating = tuple[TableSeat, ...]


class SeatTaken(Exception):
    """The seat that was asked for is not free, or none is. The message says which."""


def named_by(host: Player, player: Player | None) -> TableSeat:
    """The seat of a player whom the host names. A bot that the server runs accepts at once."""
    if player is None:
        return TableSeat()
    is_host = player.id == host.id
    return TableSeat(player, is_host or player.is_run_here, not is_host)


def number_of(seats: Seating, player: Player) -> int | None:
    return next((number for number, seat in enumerate(seats) if seat.holds(player)), None)


def seated(seats: Seating, player: Player, wanted: int | None = None) -> Seating:
    """The player has accepted: in the wanted seat, or else in its own or the first free one."""
    own = number_of(seats, player)
    if own is None:
        return _with(seats, _free(seats, wanted), TableSeat(player, accepted=True))
    number = own if wanted in (None, own) else _free(seats, wanted)
    return _with(freed(seats, own), number, replace(seats[own], accepted=True))


def given(seats: Seating, player: Player, wanted: int | None = None) -> Seating:
    """The host gives away the wanted seat. With none, a house bot gets all that are free."""
    held = [number for number, seat in enumerate(seats) if seat.holds(player)]
    guest = TableSeat(player, accepted=player.is_run_here, invited=True)
    if player.house_bot and wanted is None and any(seat.player is None for seat in seats):
        return tuple(seat if seat.player else guest for seat in seats)
    if held and wanted in (None, *held):
        return seats
    if held and not player.house_bot:
        raise SeatTaken(f"That player has seat {held[0]} already.")
    return _with(seats, _free(seats, wanted), guest)


def freed(seats: Seating, number: int | None) -> Seating:
    return seats if number is None else _with(seats, number, TableSeat())


def _free(seats: Seating, wanted: int | None) -> int:
    free = [n for n, seat in enumerate(seats) if seat.player is None and wanted in (None, n)]
    if not free:
        raise SeatTaken("No seat is free." if wanted is None else f"Seat {wanted} is not free.")
    return free[0]


def _with(seats: Seating, number: int, seat: TableSeat) -> Seating:
    return (*seats[:number], seat, *seats[number + 1 :])
