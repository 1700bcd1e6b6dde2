# mypyc: compile
"""The table as JSON. A view is built from what its seat may know, and a state adds the rest."""

from typing import Final

from mypy_extensions import i64

from tachiai_shared.games.interface import Json
from tachiai_sumo.rules.cards import Card, ids
from tachiai_sumo.rules.limits import MAX_DECK, MAX_HAND
from tachiai_sumo.rules.piles import Deck, Player
from tachiai_sumo.rules.schemas import GAME_IDS, PLAYER, STATE_FORMAT, VIEWS
from tachiai_sumo.rules.table import EXCHANGE, OVER, PHASES, Table

_USUAL: Final[Json] = {"ring": 0, "draw_offered": False, "passes": 0, "overtimes": 0}
_SPECTATOR: Final = 4


def _blank_views(seats: int) -> list[Json]:
    """By phase, by initiative, and by seat, with a spectator last.

    Filling in a copy of a blank is much quicker than growing a dict, and the less there is to fill
    in the better. So there is a blank for each value of the fields that have few.
    """
    usual = dict.fromkeys(VIEWS[seats].fields) | _USUAL | {"game": GAME_IDS[seats]}
    return [
        usual | {"phase": phase, "initiative": initiative, "seat": seat, "to_move": seat}
        for phase in PHASES
        for initiative in range(4)
        for seat in (0, 1, 2, 3, None)
    ]


_BLANK_VIEWS: Final = _blank_views(2)
_BLANK_TAG_VIEWS: Final = _blank_views(4)
_BLANK_PLAYERS: Final[list[Json]] = [
    dict.fromkeys(PLAYER.fields) | {"reputation": 0, "hand_count": count, "stratagem_count": 0}
    for count in range(MAX_HAND + 1)
]
_BLANK_DECKS: Final[list[Json]] = [
    {"deck_count": count, "discard": None} for count in range(MAX_DECK + 1)
]


def view_of(table: Table, seat: int | None) -> Json:
    viewer: i64 = _SPECTATOR if seat is None else seat
    blanks = _BLANK_TAG_VIEWS if table.seats > 2 else _BLANK_VIEWS
    view = blanks[(table.phase * 4 + table.attacker.seat) * 5 + viewer].copy()
    view["ruleset"] = table.rules.reference()
    if table.phase == OVER or table.mover().seat != viewer:
        view["to_move"] = table.to_move()
    view["bout"] = table.bout
    view["judges"] = ids(table.judges)
    view["attacks"] = table.attacks
    view["players"] = _players(table, 0 if seat is None else 1 << viewer)
    view["moves"] = _deck(table.moves)
    view["extras"] = _deck(table.extras)
    if table.seats > 2:
        view["in_ring"] = [table.player(0).seat, table.player(1).seat]
        view["tagged"] = [table.player(0).tagged, table.player(1).tagged]
    if table.ring:
        view["ring"] = table.ring
    if table.draw_offered or table.passes or table.overtimes:
        view["draw_offered"] = table.draw_offered
        view["passes"] = table.passes
        view["overtimes"] = table.overtimes
    if table.attack is not None:
        view["attack"] = table.attack.id
    if table.phase == EXCHANGE:
        view["exchange_limit"] = table.exchange_limit
    if table.rules.external_judge:
        view["judge_deck"] = _deck(table.judge_deck)
    if table.phase == OVER:
        view["result"] = table.result()
    return view


def state_of(table: Table) -> Json:
    state: Json = {"format": STATE_FORMAT, **view_of(table, None)}
    del state["seat"]
    state["seed"] = table.dealer.seed
    state["picks"] = table.picks
    state["players"] = _players(table, 0b1111)
    decks = {"moves": table.moves, "extras": table.extras, "judge_deck": table.judge_deck}
    for key, deck in decks.items():
        if state[key] is not None:
            state[key]["deck"] = [card.id for card in reversed(deck.cards)]
            state[key]["shuffles"] = deck.shuffles
    return state


def _players(table: Table, open_seats: i64) -> list[Json]:
    """`open_seats` has a bit for each seat whose hand, and whose side's stratagems, are shown."""
    first, second = table.player(0), table.player(1)
    players = [_player(first, 0, open_seats), _player(second, 1, open_seats)]
    if table.seats > 2:
        players += [_player(first, 2, open_seats), _player(second, 3, open_seats)]
    return players


def _player(side: Player, seat: i64, open_seats: i64) -> Json:
    in_ring = side.seat == seat
    hand: list[Card] = side.hand if in_ring else side.corner_hand
    shown = _BLANK_PLAYERS[len(hand)].copy()
    if side.reputation:
        shown["reputation"] = side.reputation
    shown["revealed"] = ids(side.revealed if in_ring else side.corner_revealed)
    if side.stratagems:
        shown["stratagem_count"] = len(side.stratagems)
    if open_seats >> seat & 1:
        shown["hand"] = ids(hand)
    if open_seats >> side.side & 0b101:
        shown["stratagems"] = ids(side.stratagems)
    return shown


def _deck(deck: Deck) -> Json:
    shown = _BLANK_DECKS[len(deck.cards)].copy()
    shown["discard"] = deck.discard_ids()
    return shown
