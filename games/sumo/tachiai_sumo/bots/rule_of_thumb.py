# mypyc: compile
"""A sensible player's habits, from what the seat to move can see.

Go for the ring-out when a move can give it. Otherwise spend the move that the hand misses least:
wild moves, hard pushes and the last move of a colour are kept. Parry, but spend a wild move only
to stay in the ring. Withdraw from a lost bout, and settle for a draw on the edge. Keep
the tag for an attack that would win the bout and that the hand cannot parry.

A card's clauses count as they would apply now. Never step out of the ring by choice, and keep a
move whose best clause is for another moment.
"""

from typing import Final

from mypy_extensions import i64

from tachiai_sumo.rules.cards import FIRST_CARD, STRATAGEM, WILD, Card
from tachiai_sumo.rules.choices import ACCEPT_DRAW, OFFER_DRAW, TAG, exchanged_moves
from tachiai_sumo.rules.clauses import HIT, PARRIED, PARRYING, RING_OUT, Effect
from tachiai_sumo.rules.piles import Player
from tachiai_sumo.rules.table import ATTACK, EXCHANGE, INTERRUPT, Table

#: The appeal of a card that wins the bout for certain, and of one that loses it.
_WINS: Final = 1000
_LOSES: Final = -1000


def favourite(table: Table, codes: list[int]) -> i64:
    """The first of the legal codes with the most appeal. Passing and declining have 0."""
    best: i64 = codes[0]
    if len(codes) == 1:
        return best
    player = table.mover()
    most: i64 = -(1 << 40)
    for code in codes:
        appeal = _appeal(table, player, code)
        if appeal > most:
            best, most = code, appeal
    return best


def _appeal(table: Table, player: Player, code: i64) -> i64:
    if table.phase == EXCHANGE:
        return _exchange_appeal(table, player, exchanged_moves(table, code))
    if code >= FIRST_CARD:
        card = table.rules.card(code)
        if card.kind == STRATAGEM:
            return _stratagem_appeal(table, player, card)
        if table.phase == ATTACK:
            return _attack_appeal(table, player, card)
        return _parry_appeal(table, player, card)
    if code in (OFFER_DRAW, ACCEPT_DRAW):
        return 300 if _push_to_win(table, player) == 3 else -1
    if code == TAG:
        return 0 if table.phase == ATTACK else 15 if _faces_ring_out(table) else -1
    return 0


def _push_to_win(table: Table, player: Player) -> i64:
    return 2 - table.ground(player)


def _steps_out(table: Table, player: Player, push: i64) -> bool:
    return table.ground(player) + push <= -2


def _clauses(table: Table, player: Player, card: Card, trigger: i64) -> Effect:
    return card.clause_total(trigger, table.situation(player))


def _hit_push(table: Table, player: Player, move: Card) -> i64:
    if not move.clauses:
        return move.impetus
    return move.impetus + _clauses(table, player, move, HIT).push


def _faces_ring_out(table: Table) -> bool:
    attack, attacker = table.attack, table.attacker
    if attack is None:
        return False
    return _hit_push(table, attacker, attack) >= _push_to_win(table, attacker)


def _favour(effect: Effect) -> i64:
    """What clauses are worth to their card's player, from -30 to 30."""
    cards = effect.draw + effect.discard
    favour = 12 * effect.push + 4 * effect.reputation + 3 * cards + effect.peek
    return 30 if favour > 30 else -30 if favour < -30 else favour


def _worth(player: Player, move: Card) -> i64:
    """How much the hand would miss this move, from 5 to 68."""
    promise: i64 = 0
    for clause in move.clauses:
        if (clause.condition or clause.trigger == PARRYING) and _favour(clause.effect) > 0:
            promise = 8
    if move.colour == WILD:
        return promise + 45 + 5 * move.impetus
    alike: i64 = 0
    for held in player.hand:
        if held.colour == move.colour:
            alike += 1
    return promise + 5 * move.impetus + (15 if alike == 1 else 0)


def _attack_appeal(table: Table, player: Player, move: Card) -> i64:
    if _hit_push(table, player, move) >= _push_to_win(table, player):
        appeal: i64 = 260 if move.colour == WILD else 200 - _worth(player, move)
    else:
        appeal = 100 - _worth(player, move)
        if move.effect.draw or move.effect.discard or move.again:
            appeal += 3
    if move.clauses:
        appeal += _attack_clauses_appeal(table, player, move)
    return appeal


def _attack_clauses_appeal(table: Table, player: Player, move: Card) -> i64:
    push, parried = _hit_push(table, player, move), _clauses(table, player, move, PARRIED)
    if _steps_out(table, player, push):
        return _LOSES
    if _steps_out(table, player, parried.push):
        return _LOSES // 2
    hit = _clauses(table, player, move, HIT)
    if push >= _push_to_win(table, player):
        hit = hit.plus(_clauses(table, player, move, RING_OUT))
    return _favour(hit.plus(parried))


def _parry_appeal(table: Table, player: Player, move: Card) -> i64:
    attack = table.attack
    favour: i64 = 0
    if attack is not None and (move.clauses or attack.clauses):
        own = _clauses(table, player, move, PARRYING)
        push = own.push - _clauses(table, table.attacker, attack, PARRIED).push
        if push >= _push_to_win(table, player):
            return _WINS - _worth(player, move)
        backfires = _steps_out(table, table.attacker, _hit_push(table, table.attacker, attack))
        if backfires or _steps_out(table, player, push):
            return _LOSES
        favour = _favour(own)
    if move.colour == WILD and not _faces_ring_out(table):
        return -1
    return 100 - _worth(player, move) + favour


def _stratagem_appeal(table: Table, player: Player, stratagem: Card) -> i64:
    if stratagem.withdraws:
        return 10 if _faces_ring_out(table) and stratagem.withdraw < table.reward() else -1
    effect = stratagem.effect
    if stratagem.clauses:
        effect = effect.plus(_clauses(table, player, stratagem, HIT))
    if effect.push >= _push_to_win(table, player):
        return _WINS
    if _steps_out(table, player, effect.push):
        return 2 * _LOSES
    if stratagem.steal:
        return 10 if effect.push > 0 or _can_ring_out(table, player) else -1
    if table.phase == INTERRUPT:
        return -1
    if (effect.draw or effect.push > 0) and _faces_ring_out(table):
        return 20
    if table.phase == ATTACK and (effect.push > 0 or (effect.draw and len(player.hand) <= 1)):
        return 400
    if effect.discard or effect.peek:
        return 400 if table.phase == ATTACK and _can_ring_out(table, player) else -1
    return 400 if effect.reputation > 0 else -1


def _can_ring_out(table: Table, player: Player) -> bool:
    needed = _push_to_win(table, player)
    return any(
        _hit_push(table, player, move) >= needed and not table.bans(move) for move in player.hand
    )


def _exchange_appeal(table: Table, player: Player, moves: list[Card]) -> i64:
    appeal: i64 = 0
    for move in moves:
        appeal += 20 if table.bans(move) else 8 - _worth(player, move)
    return appeal
