# mypyc: compile
"""The legal actions, as the small integers that the unchecked entry takes.

A card's code plays that card, in whatever way the phase means. An exchange packs its cards' codes
into one integer, so keeping the hand is `PASS`.
"""

from typing import Final

from mypy_extensions import i64

from tachiai_sumo.rules.cards import Card, code_of, parries
from tachiai_sumo.rules.piles import place_of
from tachiai_sumo.rules.table import ATTACK, DRAW_OFFER, EXCHANGE, INTERRUPT, OVER, Table

PASS: Final = 0
OFFER_DRAW: Final = 1
ACCEPT_DRAW: Final = 2
DECLINE_DRAW: Final = 3
TAG: Final = 4

_CODE_BITS: Final = 10


def legal_codes(table: Table) -> list[int]:
    """Each legal action once. Their order follows the hand's, which a view does not hold."""
    phase = table.phase
    if phase == OVER:
        return []
    if phase == DRAW_OFFER:
        return [ACCEPT_DRAW, DECLINE_DRAW]
    player = table.mover()
    if phase == EXCHANGE:
        return _exchanges(player.hand, table.exchange_limit)
    codes: list[int] = []
    if phase != INTERRUPT:
        hand = player.hand
        for place in range(i64(len(hand))):
            move = hand[place]
            if is_playable(table, move) and place_of(hand, move) == place:
                codes.append(move.code)
        if player.can_tag():
            codes.append(TAG)
    if phase != ATTACK or not codes:
        codes.append(PASS)
    if table.may_use_stratagems(player):
        for stratagem in player.stratagems:
            if (phase == INTERRUPT or not stratagem.steal) and stratagem.code not in codes:
                codes.append(stratagem.code)
    if phase == ATTACK and table.may_offer_draw():
        codes.append(OFFER_DRAW)
    return codes


def is_playable(table: Table, move: Card) -> bool:
    """Whether the move can parry the attack on the table or, with none there, attack."""
    attack = table.attack
    return (attack is None or parries(move, attack)) and not table.bans(move)


def _exchanges(hand: list[Card], limit: i64) -> list[int]:
    """In rising order: each longer exchange adds to a shorter one a card from further on."""
    held = [code_of(move) for move in hand]
    held.sort()
    codes, starts = [PASS], [0]
    shorter: i64 = 0
    while shorter < len(codes) and codes[shorter] >> (_CODE_BITS * (limit - 1)) == 0:
        start: i64 = starts[shorter]
        for place in range(start, i64(len(held))):
            if place == start or held[place] != held[place - 1]:
                codes.append(codes[shorter] << _CODE_BITS | held[place])
                starts.append(place + 1)
        shorter += 1
    return codes


def exchange_code(moves: list[Card]) -> int:
    code = 0
    for move in sorted(moves, key=code_of):
        code = code << _CODE_BITS | code_of(move)
    return code


def exchanged_moves(table: Table, code: i64) -> list[Card]:
    moves: list[Card] = []
    while code:
        moves.append(table.rules.card(code & ((1 << _CODE_BITS) - 1)))
        code >>= _CODE_BITS
    return moves
