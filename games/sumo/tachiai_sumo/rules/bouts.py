# mypyc: compile
"""How a bout begins and ends, and how each exchange in it begins."""

from mypy_extensions import i64

from tachiai_sumo.rules.cards import JUDGE, STRATAGEM, Card
from tachiai_sumo.rules.effects import (
    apply_effect,
    discard_moves,
    draw,
    draw_moves,
    gain,
    situation_for,
)
from tachiai_sumo.rules.piles import Player
from tachiai_sumo.rules.table import (
    ATTACK,
    BETWEEN_BOUTS,
    EXCHANGE,
    INTERRUPT,
    MAX_ATTACKS,
    MAX_OVERTIMES,
    OVER,
    Table,
)


def begin_bout(table: Table) -> None:
    table.bout += 1
    table.ring = table.passes = table.overtimes = table.attacks = 0
    table.draw_offered = False
    if table.seats > 2:
        take_places(table, table.attacker, False)
        take_places(table, table.defender, False)
    leader = table.leader()
    table.give_initiative(
        table.dealer.first_seat(table.bout) if leader is None else 1 - leader.side
    )
    table.listener.bout_started(table.attacker, table.bout)
    judge = draw(table, table.judge_deck)
    if judge is not None:
        table.judges.append(judge)
        table.listener.extra_drawn(None, judge)
    deal = table.size_this_bout(table.rules.deal)
    draw_moves(table, table.attacker, deal)
    draw_moves(table, table.defender, deal)
    if table.seats > 2:
        _deal_to_corner(table, table.attacker, deal)
        _deal_to_corner(table, table.defender, deal)
    _draw_extra(table, table.attacker)


def take_places(table: Table, player: Player, tagged: bool) -> None:
    """Seats 0 and 1 begin the odd bouts in the ring, and their partners the even ones."""
    player.tagged = tagged
    first_seat_is_in = (table.bout & 1 == 1) != tagged
    if (player.seat == player.side) != first_seat_is_in:
        player.change_places()


def _deal_to_corner(table: Table, player: Player, count: i64) -> None:
    player.change_places()
    draw_moves(table, player, count)
    player.change_places()


def _draw_extra(table: Table, player: Player) -> None:
    extra = draw(table, table.extras)
    if extra is not None:
        table.listener.extra_drawn(player, extra)
        if extra.kind == STRATAGEM:
            player.stratagems.append(extra)
        elif extra.kind == JUDGE:
            table.judges.append(extra)
        else:
            table.extras.discard.append(extra)
            apply_effect(table, player, extra, situation_for(table, player, extra))
            if extra.exchange and player.hand:
                table.phase = EXCHANGE
                table.exchanger = player.seat
                table.exchange_limit = extra.exchange
                return
    _after_extra(table, player)


def exchange_moves(table: Table, player: Player, moves: list[Card]) -> None:
    if moves:
        discard_moves(table, player, moves)
        draw_moves(table, player, len(moves))
    else:
        table.listener.passed(player, "exchange")
    _after_extra(table, player)


def _after_extra(table: Table, player: Player) -> None:
    if player is table.attacker:
        _draw_extra(table, table.defender)
    else:
        begin_exchange(table)


def begin_exchange(table: Table) -> None:
    if table.attacks >= MAX_ATTACKS:
        end_bout(table, None, "drawn")
    else:
        table.phase = INTERRUPT if table.may_use_stratagems(table.defender) else ATTACK


def run_out_of_moves(table: Table) -> None:
    rules = table.rules
    if rules.edge_loses and table.ring != 0:
        end_bout(table, table.pusher(), "edge")
    elif rules.overtime and table.overtimes < MAX_OVERTIMES:
        table.overtimes += 1
        table.passes = 0
        table.listener.announced("overtime", None)
        draw_moves(table, table.attacker, rules.overtime)
        draw_moves(table, table.defender, rules.overtime)
        begin_exchange(table)
    else:
        end_bout(table, None, "drawn")


def end_bout(table: Table, winner: Player | None, outcome: str) -> None:
    if winner is not None:
        gain(table, winner, table.reward())
    _clear_away(table)
    table.listener.bout_ended(table.bout, winner, outcome)
    table.phase = OVER if table.is_decided() else BETWEEN_BOUTS


def _clear_away(table: Table) -> None:
    judges_home = table.judge_deck if table.rules.external_judge else table.extras
    while table.judges:
        judges_home.discard.append(table.judges.pop())
    if table.attack is not None:
        table.moves.discard.append(table.attack)
        table.attack = None
    if not table.rules.keep_stratagems:
        _discard_stratagems(table, table.player(0))
        _discard_stratagems(table, table.player(1))


def _discard_stratagems(table: Table, player: Player) -> None:
    table.listener.showed("discarded", player, player.stratagems)
    while player.stratagems:
        table.extras.discard.append(player.stratagems.pop())
