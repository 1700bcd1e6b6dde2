# mypyc: compile
"""A random state that fits a view.

A view also tells whether the mover is blocked, so a hidden mover is dealt a hand that agrees.
"""

from typing import Final

from mypy_extensions import i64

from tachiai_face_to_face.rules import rules
from tachiai_face_to_face.rules.cards import ALL_CARDS, CARD_COUNT, count, listed, mask_of, only
from tachiai_face_to_face.rules.loading import STATE_FIELDS, Progress, read_cards, read_tops
from tachiai_face_to_face.rules.player import Player
from tachiai_face_to_face.rules.state import FaceToFaceState
from tachiai_shared.games.chance import Rng
from tachiai_shared.games.errors import InvalidInput
from tachiai_shared.games.reading import read_int, read_list, read_object, read_seat

#: Fair deals to try before a rare hand is put together instead.
_DEALS: Final = 200


def sample(view: object, rng: Rng) -> FaceToFaceState:
    fields = read_object(view, "view", (*STATE_FIELDS, "seat"))
    progress = Progress(fields, "view")
    viewer = read_seat(fields["seat"], "view.seat")
    players = [
        _sample_player(player, f"view.players.{seat}", seat == viewer, rng)
        for seat, player in enumerate(read_list(fields["players"], "view.players", 2, 2))
    ]
    if viewer != progress.seat and progress.reason != rules.ALL_CARDS_PLAYED:
        mover, opponent = players[progress.seat], players[1 - progress.seat]
        helps: i64 = 0 if progress.helped else rules.helping(opponent.up, opponent.down)
        hand = _agreeing_hand(mover, helps, progress, rng)
        deck = _shuffled((mover.hand | mover.undrawn) ^ hand, rng)
        players[progress.seat] = Player(mover.up, mover.down, hand, deck)
    return progress.state_of(players)


def _sample_player(value: object, field: str, own: bool, rng: Rng) -> Player:
    fields = read_object(value, field, ("up", "down", "hand", "hand_count", "deck_count", "played"))
    up, down = read_tops(fields, field)
    played = mask_of(read_cards(fields["played"], f"{field}.played", CARD_COUNT, 0))
    unplayed = ALL_CARDS & ~played
    held = read_int(fields["hand_count"], f"{field}.hand_count", 0, rules.HAND_SIZE)
    if own:
        hand = mask_of(read_cards(fields["hand"], f"{field}.hand", rules.HAND_SIZE, played))
        if held != count(hand):
            raise InvalidInput(f"{field}.hand_count", f"Must be {count(hand)}, as in the hand.")
    elif fields["hand"] is None:
        hand = _pick(unplayed, held, rng)
    else:
        raise InvalidInput(f"{field}.hand", "Must be null: a view has only its own seat's hand.")
    undrawn = read_int(fields["deck_count"], f"{field}.deck_count", 0, CARD_COUNT)
    if held + undrawn != count(unplayed):
        total = held + undrawn + count(played)
        message = f"The hand, the deck and the played cards must make {CARD_COUNT}, not {total}."
        raise InvalidInput(f"{field}.deck_count", message)
    return Player(up, down, hand, _shuffled(unplayed ^ hand, rng))


def _agreeing_hand(mover: Player, helps: i64, progress: Progress, rng: Rng) -> i64:
    blocked = progress.reason == rules.BLOCKED
    unplayed, size = mover.hand | mover.undrawn, count(mover.hand)
    for _ in range(_DEALS):
        hand = _pick(unplayed, size, rng)
        if rules.can_finish_turn(hand, mover.up, mover.down, helps, progress.played) != blocked:
            return hand
    if blocked:
        return _blocked_hand(mover, helps, rng)
    return _playing_hand(mover, helps, progress.played, rng)


def _blocked_hand(mover: Player, helps: i64, rng: Rng) -> i64:
    """At most one of its cards fits an own pile, and no other makes a pair with that one."""
    unplayed, size = mover.hand | mover.undrawn, count(mover.hand)
    unfit = unplayed & ~(rules.fits_up(mover.up) | rules.fits_down(mover.down))
    for card in _shuffled(unplayed, rng):
        others = unfit & ~only(card)
        for other in listed(others):
            if rules.can_play_two(only(card) | only(other), mover.up, mover.down, helps):
                others ^= only(other)
        if count(others) >= size - 1:
            return only(card) | _pick(others, size - 1, rng)
    raise InvalidInput("view.result", "No hand of the loser's unplayed cards is blocked.")


def _playing_hand(mover: Player, helps: i64, played: i64, rng: Rng) -> i64:
    """It has the one or two cards that the turn still needs."""
    unplayed, size = mover.hand | mover.undrawn, count(mover.hand)
    cards = _shuffled(unplayed, rng)
    for first in cards:
        for second in [first] if played else cards:
            needed = only(first) | only(second)
            finishes = rules.can_finish_turn(needed, mover.up, mover.down, helps, played)
            if finishes and count(needed) <= size:
                return needed | _pick(unplayed ^ needed, size - count(needed), rng)
    raise InvalidInput("view.to_move", "That seat is blocked whatever it holds: the game is over.")


def _shuffled(cards: i64, rng: Rng) -> list[int]:
    order = listed(cards)
    rng.shuffle(order)
    return order


def _pick(cards: i64, number: int, rng: Rng) -> i64:
    return mask_of(_shuffled(cards, rng)[:number])
