# mypyc: compile
"""The table as JSON. A view is built from what its seat may know, and a state adds the rest."""

from typing import Final

from tachiai_shared.games.interface import Json
from tachiai_shared.games.sumo.cards import ids
from tachiai_shared.games.sumo.piles import Deck, Player
from tachiai_shared.games.sumo.table import EXCHANGE, PHASES, Table

STATE_FORMAT: Final = 1


def view_of(table: Table, seat: int | None) -> Json:
    attack = table.attack
    return {
        "game": "sumo",
        "ruleset": table.rules.reference(),
        "seat": seat,
        "to_move": table.to_move(),
        "bout": table.bout,
        "phase": PHASES[table.phase],
        "initiative": table.attacker.seat,
        "ring": table.ring,
        "attack": None if attack is None else attack.id,
        "judges": ids(table.judges),
        "draw_offered": table.draw_offered,
        "passes": table.passes,
        "overtimes": table.overtimes,
        "attacks": table.attacks,
        "exchange_limit": table.exchange_limit if table.phase == EXCHANGE else None,
        "players": [_player(table.player(0), seat == 0), _player(table.player(1), seat == 1)],
        "moves": _deck(table.moves),
        "extras": _deck(table.extras),
        "judge_deck": _deck(table.judge_deck) if table.rules.external_judge else None,
        "result": table.result(),
    }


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
    return {
        "reputation": player.reputation,
        "hand": ids(player.hand) if own else None,
        "hand_count": len(player.hand),
        "revealed": ids(player.revealed),
        "stratagems": ids(player.stratagems) if own else None,
        "stratagem_count": len(player.stratagems),
    }


def _deck(deck: Deck) -> Json:
    return {"deck_count": len(deck.cards), "discard": ids(deck.discard)}
