# mypyc: compile
"""The table as JSON. A view is built from what its seat may know, and a state adds the rest."""

from typing import Final

from tachiai_shared.games.interface import Json
from tachiai_shared.games.sumo.cards import ids
from tachiai_shared.games.sumo.piles import Deck, Player
from tachiai_shared.games.sumo.table import EXCHANGE, OVER, PHASES, Table

STATE_FORMAT: Final = 1

FIELDS: Final[tuple[str, ...]] = (
    "game", "ruleset", "seat", "to_move", "bout", "phase", "initiative", "ring", "attack", "judges",
    "draw_offered", "passes", "overtimes", "attacks", "exchange_limit", "players", "moves",
    "extras", "judge_deck", "result",
)  # fmt: skip
PLAYER_FIELDS: Final[tuple[str, ...]] = (
    "reputation", "hand", "hand_count", "revealed", "stratagems", "stratagem_count",
)  # fmt: skip
# Filling in a copy of a blank is much quicker than growing a dict.
_USUAL: Final[Json] = {
    "game": "sumo",
    "ring": 0,
    "draw_offered": False,
    "passes": 0,
    "overtimes": 0,
}
_BLANK_VIEW: Final[Json] = dict.fromkeys(FIELDS) | _USUAL
_BLANK_PLAYER: Final[Json] = dict.fromkeys(PLAYER_FIELDS) | {"stratagem_count": 0}
_BLANK_DECK: Final[Json] = dict.fromkeys(("deck_count", "discard"))


def view_of(table: Table, seat: int | None) -> Json:
    view = _BLANK_VIEW.copy()
    view["ruleset"] = table.rules.reference()
    view["seat"] = seat
    view["to_move"] = table.to_move()
    view["bout"] = table.bout
    view["phase"] = PHASES[table.phase]
    view["initiative"] = table.attacker.seat
    view["judges"] = ids(table.judges)
    view["attacks"] = table.attacks
    view["players"] = [_player(table.player(0), seat == 0), _player(table.player(1), seat == 1)]
    view["moves"] = _deck(table.moves)
    view["extras"] = _deck(table.extras)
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
    state["players"] = [_player(table.player(0), True), _player(table.player(1), True)]
    decks = {"moves": table.moves, "extras": table.extras, "judge_deck": table.judge_deck}
    for key, deck in decks.items():
        if state[key] is not None:
            state[key]["deck"] = [card.id for card in reversed(deck.cards)]
            state[key]["shuffles"] = deck.shuffles
    return state


def _player(player: Player, own: bool) -> Json:
    shown = _BLANK_PLAYER.copy()
    shown["reputation"] = player.reputation
    shown["hand_count"] = len(player.hand)
    shown["revealed"] = ids(player.revealed)
    if player.stratagems:
        shown["stratagem_count"] = len(player.stratagems)
    if own:
        shown["hand"] = ids(player.hand)
        shown["stratagems"] = ids(player.stratagems)
    return shown


def _deck(deck: Deck) -> Json:
    shown = _BLANK_DECK.copy()
    shown["deck_count"] = len(deck.cards)
    shown["discard"] = deck.discard_ids()
    return shown
