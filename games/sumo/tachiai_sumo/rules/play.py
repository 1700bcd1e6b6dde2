# mypyc: compile
"""What each action does. This is the unchecked entry: a code must come from `legal_codes`."""

from mypy_extensions import i64

from tachiai_sumo.rules.bouts import (
    begin_bout,
    begin_exchange,
    end_bout,
    exchange_moves,
    run_out_of_moves,
)
from tachiai_sumo.rules.cards import FIRST_CARD, STRATAGEM, Card
from tachiai_sumo.rules.choices import ACCEPT_DRAW, OFFER_DRAW, PASS, TAG, exchanged_moves
from tachiai_sumo.rules.clauses import PARRIED, PARRYING, RING_OUT
from tachiai_sumo.rules.effects import apply_clauses, apply_effect, gain, situation_for
from tachiai_sumo.rules.piles import Player, place_of, take_at
from tachiai_sumo.rules.table import (
    ATTACK,
    BETWEEN_BOUTS,
    DRAW_OFFER,
    EXCHANGE,
    INTERRUPT,
    PARRY,
    Table,
)


def set_up(table: Table) -> None:
    rules = table.rules
    table.moves.discard.extend(rules.moves)
    table.extras.discard.extend(rules.extras)
    table.judge_deck.discard.extend(rules.judges)
    for deck in (table.moves, table.extras, table.judge_deck):
        table.dealer.restock(deck)
    deal_on(table)


def play(table: Table, code: i64) -> None:
    """Take the action, and go on to the next decision or the end of the game."""
    play_in_bout(table, code)
    deal_on(table)


def deal_on(table: Table) -> None:
    while table.phase == BETWEEN_BOUTS:
        begin_bout(table)
        _pass_for_the_unasked(table)


def play_in_bout(table: Table, code: i64) -> None:
    """As `play`, but stop where a bout ends."""
    if table.phase == EXCHANGE:
        exchange_moves(table, table.mover(), exchanged_moves(table, code))
    elif code >= FIRST_CARD:
        card = table.rules.card(code)
        if card.kind == STRATAGEM:
            _play_stratagem(table, table.mover(), card)
        elif table.phase == ATTACK:
            _attack(table, card)
        else:
            _parry(table, card)
    elif code == PASS:
        _pass(table)
    elif code == TAG:
        _tag(table, table.mover())
    else:
        _negotiate(table, code)
    _pass_for_the_unasked(table)


def _pass_for_the_unasked(table: Table) -> None:
    while (table.phase == ATTACK or table.phase == PARRY) and not table.is_asked(table.mover()):
        _pass(table)


def _attack(table: Table, move: Card) -> None:
    table.attacker.release(move)
    table.attack = move
    table.attacks += 1
    table.passes = 0
    table.phase = PARRY
    table.listener.played("attacked", table.attacker, move)


def _parry(table: Table, move: Card) -> None:
    attack = _discard_attack(table)
    attacker, defender = table.attacker, table.defender
    defender.release(move)
    table.moves.discard.append(move)
    table.listener.played("parried", defender, move)
    if move.clauses or attack.clauses:
        attacking, defending = table.situation(attacker), table.situation(defender)
        apply_clauses(table, defender, move, PARRYING, defending)
        apply_clauses(table, attacker, attack, PARRIED, attacking)
    table.give_initiative(defender.seat)
    if table.someone_is_out():
        end_bout(table, table.pusher(), "ring_out")
    else:
        begin_exchange(table)


def _hit(table: Table) -> None:
    move = _discard_attack(table)
    attacker = table.attacker
    situation = situation_for(table, attacker, move)
    table.ring += move.impetus if attacker.side == 0 else -move.impetus
    table.listener.hit(attacker, move, table.ring)
    apply_effect(table, attacker, move, situation)
    if table.someone_is_out():
        if table.pusher() is attacker:
            apply_clauses(table, attacker, move, RING_OUT, situation)
        end_bout(table, table.pusher(), "ring_out")
        return
    if not move.again:
        table.give_initiative(table.defender.seat)
    begin_exchange(table)


def _discard_attack(table: Table) -> Card:
    move = table.attack
    assert move is not None
    table.moves.discard.append(move)
    table.attack = None
    return move


def _pass(table: Table) -> None:
    if table.phase == INTERRUPT:
        table.listener.passed(table.defender, "interrupt")
        table.phase = ATTACK
    elif table.phase == PARRY:
        table.listener.passed(table.defender, "parry")
        _hit(table)
    else:
        table.listener.passed(table.attacker, "attack")
        table.give_initiative(table.defender.seat)
        table.passes += 1
        if table.passes == 2:
            run_out_of_moves(table)
        else:
            begin_exchange(table)


def _tag(table: Table, player: Player) -> None:
    table.listener.tagged(player)
    player.tagged = True
    player.change_places()


def _play_stratagem(table: Table, player: Player, stratagem: Card) -> None:
    take_at(player.stratagems, place_of(player.stratagems, stratagem))
    table.extras.discard.append(stratagem)
    table.passes = 0
    table.listener.played("stratagem_played", player, stratagem)
    apply_effect(table, player, stratagem, situation_for(table, player, stratagem))
    if stratagem.steal:
        table.give_initiative(player.seat)
    if stratagem.withdraws:
        gain(table, table.opponent(player), stratagem.withdraw)
        end_bout(table, None, "withdrawn")
    elif table.someone_is_out():
        end_bout(table, table.pusher(), "ring_out")
    elif table.phase == INTERRUPT:
        begin_exchange(table)


def _negotiate(table: Table, code: i64) -> None:
    if code == OFFER_DRAW:
        table.draw_offered = True
        table.phase = DRAW_OFFER
        table.listener.announced("draw_offered", table.attacker)
    if code == ACCEPT_DRAW or not table.defender.hand:
        end_bout(table, None, "drawn")
    elif code != OFFER_DRAW:
        table.phase = ATTACK
        table.listener.announced("draw_declined", table.defender)
