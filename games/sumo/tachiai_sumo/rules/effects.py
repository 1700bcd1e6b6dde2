# mypyc: compile
"""The parts of an effect that moves, stratagems and preparations share."""

from mypy_extensions import i64

from tachiai_sumo.rules.cards import Card
from tachiai_sumo.rules.clauses import HIT, Effect
from tachiai_sumo.rules.piles import Deck, Player
from tachiai_sumo.rules.table import MAX_RING, Table


def situation_for(table: Table, player: Player, card: Card) -> i64:
    """What the card's clauses are judged by. Most cards have none, and are spared the work."""
    if not card.clauses:
        return 0
    return table.situation(player)


def apply_effect(table: Table, player: Player, card: Card, situation: i64) -> None:
    """A card's own effect and then its clauses: an extra's, or a move's as it hits."""
    _apply(table, player, card, card.effect)
    if card.clauses:
        apply_clauses(table, player, card, HIT, situation)


def apply_clauses(table: Table, player: Player, card: Card, trigger: i64, situation: i64) -> None:
    """`situation` is the player's from before the action, so no clause sets off another."""
    for clause in card.clauses:
        if clause.applies(trigger, situation):
            _apply(table, player, card, clause.effect)


def _apply(table: Table, player: Player, card: Card, effect: Effect) -> None:
    if effect.draw:
        draw_moves(table, player, effect.draw)
    if effect.discard:
        opponent = table.opponent(player)
        discard_moves(table, opponent, _pick(table, opponent, effect.discard))
    if effect.peek:
        opponent = table.opponent(player)
        shown = _pick(table, opponent, effect.peek)
        opponent.reveal(shown)
        table.listener.showed("revealed", opponent, shown)
    if effect.reputation:
        gain(table, player, effect.reputation)
    if effect.push:
        _push(table, player, card, effect.push)


def _push(table: Table, player: Player, card: Card, places: i64) -> None:
    before = table.ground(player)
    after = before + places
    after = MAX_RING if after > MAX_RING else -MAX_RING if after < -MAX_RING else after
    if after != before:
        table.ring = after if player.side == 0 else -after
        table.listener.pushed(player, card, after - before, table.ring)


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
