# mypyc: compile
"""Deals the cards that a view hides."""

from mypy_extensions import i64

from tachiai_shared.games.chance import Rng
from tachiai_shared.games.errors import InvalidInput
from tachiai_shared.games.interface import Json
from tachiai_sumo.rules.cards import STRATAGEM, Card
from tachiai_sumo.rules.piles import Deck, Player, take_at
from tachiai_sumo.rules.table import Table


def deal_hidden(table: Table, players: list[Json], rng: Rng) -> None:
    """Fill every seat up to the view's counts from the decks, which hold every unseen card."""
    # The defender may need particular moves, so it is served first.
    for player in (table.defender, table.attacker):
        counts, field = players[player.seat], f"view.players.{player.seat}"
        if not fill_hand(table, player, int(counts["hand_count"]), rng):
            raise _too_few_moves(player.seat)
        if not fill_stratagems(table, player, int(counts["stratagem_count"]), rng):
            raise InvalidInput(f"{field}.stratagem_count", "Too few stratagems are unseen.")
        if table.seats > 2:
            partner = player.partner()
            if not fill_corner(table, player, int(players[partner]["hand_count"]), rng):
                raise _too_few_moves(partner)
    for deck in (table.moves, table.extras, table.judge_deck):
        _shuffle(deck, rng)


def _too_few_moves(seat: i64) -> InvalidInput:
    field = f"view.players.{seat}.hand_count"
    return InvalidInput(field, "Too few moves are unseen to fill this hand.")


def fill_hand(table: Table, player: Player, count: int, rng: Rng) -> bool:
    """Returns whether the deck had enough."""
    cards = table.moves.cards
    if table.passes == 1 and player is table.defender:
        # It has just passed in `attack`, so every move that it holds is banned.
        while len(player.hand) < count:
            places = [place for place, move in enumerate(cards) if table.bans(move)]
            if not places:
                break
            player.hand.append(take_at(cards, places[rng.below(len(places))]))
    return _fill(player.hand, cards, count, rng)


def fill_corner(table: Table, player: Player, count: int, rng: Rng) -> bool:
    """Returns whether the deck had enough."""
    return _fill(player.corner_hand, table.moves.cards, count, rng)


def _fill(hand: list[Card], cards: list[Card], count: int, rng: Rng) -> bool:
    while len(hand) < count and cards:
        hand.append(take_at(cards, rng.below(len(cards))))
    return len(hand) == count


def fill_stratagems(table: Table, player: Player, count: int, rng: Rng) -> bool:
    """Returns whether the deck had enough."""
    cards = table.extras.cards
    unseen: i64 = 0
    if len(player.stratagems) < count:
        for extra in cards:
            if extra.kind == STRATAGEM:
                unseen += 1
    while len(player.stratagems) < count and unseen:
        place = rng.below(len(cards))
        if cards[place].kind == STRATAGEM:
            player.stratagems.append(take_at(cards, place))
            unseen -= 1
    return len(player.stratagems) == count


def _shuffle(deck: Deck, rng: Rng) -> None:
    shuffled: list[Card] = []
    while deck.cards:
        shuffled.append(take_at(deck.cards, rng.below(len(deck.cards))))
    deck.cards = shuffled
