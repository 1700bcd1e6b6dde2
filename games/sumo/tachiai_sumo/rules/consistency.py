# mypyc: compile
"""Refuses a position whose phase, turn or result cannot go with the rest of it."""

from tachiai_shared.games.errors import InvalidInput
from tachiai_shared.games.interface import Json
from tachiai_shared.games.reading import read_int, read_list, read_object, shown
from tachiai_sumo.rules.table import (
    ATTACK,
    DRAW_OFFER,
    EXCHANGE,
    INTERRUPT,
    MAX_ATTACKS,
    OVER,
    PARRY,
    PHASES,
    Table,
)


def require_consistent(table: Table, fields: Json, root: str) -> None:
    phase = PHASES[table.phase]
    for key, needed in (("attack", "parry"), ("exchange_limit", "exchange")):
        if (fields[key] is not None) != (phase == needed):
            message = f"Must be set in the phase {needed}, and null in any other; this is {phase}."
            raise InvalidInput(f"{root}.{key}", message)
    if fields["to_move"] != table.to_move():
        message = f"Must be {shown(table.to_move())} with this phase and initiative."
        raise InvalidInput(f"{root}.to_move", message)
    fault = _phase_fault(table)
    if fault:
        raise InvalidInput(f"{root}.phase", f"Cannot be {phase}: {fault}.")
    if table.attack is not None and table.bans(table.attack):
        raise InvalidInput(f"{root}.attack", "A judge bans this move, so it cannot have attacked.")
    _require_result(table, fields["result"], f"{root}.result")


def require_partners_agree(table: Table, fields: Json, root: str) -> None:
    """Tag Sumo says some things twice: what a side owns, and who is in the ring."""
    in_ring = read_list(fields["in_ring"], f"{root}.in_ring", 2, 2)
    for side in (0, 1):
        seat, field = table.player(side).seat, f"{root}.in_ring.{side}"
        if read_int(in_ring[side], field, 0, 3) != seat:
            raise InvalidInput(field, f"Must be {seat} with this bout and these tags.")
        first, second = fields["players"][side], fields["players"][side + 2]
        for key in ("reputation", "stratagem_count", "stratagems"):
            if second[key] != first[key] or type(second[key]) is not type(first[key]):
                message = f"Must be the same as that of seat {side}, its partner."
                raise InvalidInput(f"{root}.players.{side + 2}.{key}", message)
    if fields["initiative"] != table.attacker.seat:
        raise InvalidInput(f"{root}.initiative", "Must be a seat that is in the ring.")


def _phase_fault(table: Table) -> str:
    phase, mover = table.phase, table.mover()
    if phase == OVER:
        return "" if table.is_decided() else "nobody has won, and there are bouts left"
    if phase != PARRY and table.attacks == MAX_ATTACKS:
        return f"a bout ends after {MAX_ATTACKS} attacks"
    if phase == INTERRUPT and not table.may_use_stratagems(mover):
        return "the seat without the initiative has no stratagem that it may play"
    if phase in (ATTACK, PARRY) and not table.is_asked(mover):
        return "a seat with no move and no usable stratagem passes by itself"
    if phase in (DRAW_OFFER, EXCHANGE) and not mover.hand:
        return "a seat with no moves is not asked"
    if phase == DRAW_OFFER and not (table.draw_offered and table.draws_are_open()):
        return "no draw has been offered, or none may be"
    if phase == DRAW_OFFER and len(table.attacker.hand) != 1:
        return "only a seat with exactly one move offers a draw"
    if phase == PARRY and table.passes:
        return "an attack sets passes back to 0"
    if phase == EXCHANGE:
        return _exchange_fault(table)
    return ""


def _exchange_fault(table: Table) -> str:
    begun = table.attacks or table.ring or table.passes or table.overtimes or table.draw_offered
    if begun or table.attacker.tagged or table.defender.tagged:
        return "moves are exchanged before the bout's first attack"
    if not any(extra.exchange == table.exchange_limit for extra in table.extras.discard):
        return "no discarded preparation has this exchange_limit"
    # The second seat's extra is still to come, and must find room.
    if table.mover() is table.attacker and not table.rules.external_judge and table.judges:
        return "no judge is drawn before the starter's exchange"
    drawn = table.bout - 1 if table.rules.keep_stratagems else 0
    waiting = table.defender if table.mover() is table.attacker else table.mover()
    if max(len(table.mover().stratagems), len(waiting.stratagems)) > drawn:
        return "a seat holds a stratagem that it cannot have drawn yet"
    return ""


def _require_result(table: Table, claimed: object, field: str) -> None:
    if claimed is not None:
        winners = read_object(claimed, field, ("winners", "reason"))["winners"]
        for index, seat in enumerate(read_list(winners, f"{field}.winners", table.seats // 2)):
            read_int(seat, f"{field}.winners.{index}", 0, table.seats - 1)
    result = table.result()
    if claimed != result:
        wanted = "null" if result is None else f"{result['winners']} by {result['reason']}"
        raise InvalidInput(field, f"Must be {wanted} with this phase and these reputations.")
