# mypyc: compile
"""The parts of an effect that moves, stratagems and preparations share."""

from mypy_extensions import i64

from tachiai_shared.games.sumo.cards import Card
from tachiai_shared.games.sumo.piles import Deck, Player
from tachiai_shared.games.sumo.table import Table


def apply_effect(table: Table, player: Player, card: Card) -> None:
    if card.draw:
        draw_moves(table, player, card.draw)
    if card.discard:
        opponent = table.opponent(player)
        discard_moves(table, opponent, _pick(table, opponent, card.discard))
    if card.peek:
        opponent = table.opponent(player)
        shown = _pick(table, opponent, card.peek)
        opponent.reveal(shown)
        table.listener.showed("revealed", opponent, shown)
    if card.reputation:
        gain(table, player, card.reputation)


def draw(table: Table, deck: Deck) -> Card | None:
    if not deck.cards:
        if not deck.discard:
            return None
        table.dealer.restock(deck)
    return table.dealer.take(deck)


def draw_moves(table: Table, player: Player, count: i64) -> None:
    room = table.size_this_bout(table.rules.hand_limit) - len(player.hand)
    drawn: i64 = 0
    while drawn < count and drawn < room:
        move = draw(table, table.moves)
        if move is None:
            break
        player.hand.append(move)
        drawn += 1
    if drawn:
        table.listener.drew(player, drawn)


def discard_moves(table: Table, player: Player, moves: list[Card]) -> None:
    for move in moves:
        player.release(move)
        table.moves.discard.append(move)
    table.listener.showed("discarded", player, moves)


def gain(table: Table, player: Player, points: i64) -> None:
    change = points if player.reputation + points >= 0 else -player.reputation
    if change:
        player.reputation += change
        table.listener.reputation_changed(player, change)


def _pick(table: Table, holder: Player, count: i64) -> list[Card]:
    table.picks += 1
    return table.dealer.pick(holder.hand, count, table.picks - 1)
