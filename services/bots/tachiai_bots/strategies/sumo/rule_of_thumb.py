# mypyc: compile
"""A sensible player's habits, from what the seat to move can see.

Go for the ring-out when a move can give it. Otherwise spend the move that the hand misses least:
wild moves, hard pushes and the last move of a colour are kept. Parry, but spend a wild move only
to stay in the ring. Withdraw from a lost bout, and settle for a draw on the edge.
"""

from mypy_extensions import i64

from tachiai_shared.games.sumo.cards import FIRST_CARD, STRATAGEM, WILD, Card
from tachiai_shared.games.sumo.choices import ACCEPT_DRAW, OFFER_DRAW, exchanged_moves
from tachiai_shared.games.sumo.piles import Player
from tachiai_shared.games.sumo.table import ATTACK, EXCHANGE, INTERRUPT, Table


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
    return 0


def _push_to_win(table: Table, player: Player) -> i64:
    return 2 - table.ring if player.seat == 0 else 2 + table.ring


def _faces_ring_out(table: Table) -> bool:
    attack = table.attack
    return attack is not None and attack.impetus >= _push_to_win(table, table.attacker)


def _worth(player: Player, move: Card) -> i64:
    """How much the hand would miss this move, from 5 to 60."""
    if move.colour == WILD:
        return 45 + 5 * move.impetus
    alike: i64 = 0
    for held in player.hand:
        if held.colour == move.colour:
            alike += 1
    return 5 * move.impetus + (15 if alike == 1 else 0)


def _attack_appeal(table: Table, player: Player, move: Card) -> i64:
    if move.impetus >= _push_to_win(table, player):
        return 260 if move.colour == WILD else 200 - _worth(player, move)
    return 100 - _worth(player, move) + (3 if move.draw or move.discard or move.again else 0)


def _parry_appeal(table: Table, player: Player, move: Card) -> i64:
    if move.colour == WILD and not _faces_ring_out(table):
        return -1
    return 100 - _worth(player, move)


def _stratagem_appeal(table: Table, player: Player, stratagem: Card) -> i64:
    if stratagem.withdraws:
        return 10 if _faces_ring_out(table) and stratagem.withdraw < table.reward() else -1
    if stratagem.steal:
        return 10 if _can_ring_out(table, player) else -1
    if table.phase == INTERRUPT:
        return -1
    if stratagem.draw and _faces_ring_out(table):
        return 20
    if stratagem.draw and table.phase == ATTACK and len(player.hand) <= 1:
        return 400
    if stratagem.discard or stratagem.peek:
        return 400 if table.phase == ATTACK and _can_ring_out(table, player) else -1
    return 400 if stratagem.reputation > 0 else -1


def _can_ring_out(table: Table, player: Player) -> bool:
    needed = _push_to_win(table, player)
    return any(move.impetus >= needed and not table.bans(move) for move in player.hand)


def _exchange_appeal(table: Table, player: Player, moves: list[Card]) -> i64:
    appeal: i64 = 0
    for move in moves:
        appeal += 20 if table.bans(move) else 8 - _worth(player, move)
    return appeal
