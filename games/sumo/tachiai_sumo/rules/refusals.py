# mypyc: compile
"""The checked entry: an action's code, or the first rule that it breaks.

A refusal is built from what the seat to move can see, and from nothing else.
"""

from typing import Final

from mypy_extensions import i64

from tachiai_shared.games.errors import IllegalAction, InvalidInput
from tachiai_shared.games.reading import shown
from tachiai_sumo.rules.actions import CODED_TYPES, action_of, listed_codes, read_action
from tachiai_sumo.rules.cards import STRATAGEM, WILD, Card, moves_counted, parries
from tachiai_sumo.rules.choices import PASS, exchange_code, legal_codes
from tachiai_sumo.rules.piles import place_of, take_at
from tachiai_sumo.rules.table import ATTACK, INTERRUPT, OVER, PHASES, Table

#: By phase.
_TYPES_TAKEN: Final[list[tuple[str, ...]]] = [
    ("stratagem", "pass"),
    ("attack", "stratagem", "offer_draw", "pass", "tag"),
    ("accept_draw", "decline_draw"),
    ("parry", "stratagem", "pass", "tag"),
    ("exchange",),
]


def checked_code(table: Table, given: object) -> i64:
    try:
        action = read_action(given, "action", table.seats)
    except InvalidInput as fault:
        raise IllegalAction("malformed_action", str(fault)) from None
    if table.phase == OVER:
        raise IllegalAction("game_over", "The game is over. Start a new one to play on.")
    type: str = action["type"]
    if type not in _TYPES_TAKEN[table.phase]:
        raise _refusal(table, "wrong_phase", f"The phase {PHASES[table.phase]} takes no {type}")
    if type == "exchange":
        return _checked_exchange(table, action["cards"])
    if type == "stratagem":
        return _checked_stratagem(table, action["card"]).code
    if "card" in action:
        return _checked_move(table, action["card"]).code
    if type == "pass" and table.phase == ATTACK and PASS not in legal_codes(table):
        can_tag = table.attacker.can_tag()
        duty = "or tag while you can" if can_tag else "while you hold a playable move"
        raise _refusal(table, "must_attack", f"You must attack {duty}")
    if type == "tag" and not table.mover().can_tag():
        tagged = table.mover().tagged
        why = "Your side has tagged in this bout" if tagged else "Your partner holds no move"
        raise _refusal(table, "cannot_tag", why)
    if type == "offer_draw" and not table.may_offer_draw():
        raise _refusal(table, "draw_not_allowed", _why_no_draw(table))
    return CODED_TYPES.index(type)


def _held(table: Table, cards: list[Card], id: str, what: str) -> Card:
    card = table.rules.by_id.get(id)
    if card is None or place_of(cards, card) < 0:
        raise _refusal(table, "not_in_hand", f"You hold no {what} {shown(id)}")
    return card


def _checked_move(table: Table, id: str) -> Card:
    move = _held(table, table.mover().hand, id, "move")
    if table.bans(move):
        raise _refusal(table, "banned", f"A judge bans {id} for this bout")
    attack = table.attack
    if attack is not None and not parries(move, attack):
        needed = "a wild move" if attack.colour == WILD else "its colour, its name or a wild move"
        raise _refusal(table, "does_not_parry", f"To parry {attack.id} takes {needed}, not {id}")
    return move


def _checked_stratagem(table: Table, id: str) -> Card:
    player = table.mover()
    stratagem = _held(table, player.stratagems, id, "stratagem")
    if stratagem.steal and table.phase != INTERRUPT:
        raise _refusal(table, "wrong_phase", f"Play {id} in the phase interrupt, before an attack")
    if not table.may_use_stratagems(player):
        raise _refusal(table, "banned", "A judge bans stratagems for this bout")
    return stratagem


def _checked_exchange(table: Table, ids: list[str]) -> i64:
    left = table.mover().hand.copy()
    moves: list[Card] = []
    for id in ids:
        again = any(move.id == id for move in moves)
        move = _held(table, left, id, "further copy of" if again else "move")
        moves.append(take_at(left, place_of(left, move)))
    if len(moves) > table.exchange_limit:
        raise _refusal(table, "too_many_cards", f"You cannot exchange {moves_counted(len(moves))}")
    return exchange_code(moves)


def _why_no_draw(table: Table) -> str:
    if table.rules.overtime:
        return "No draw may be offered in a game with overtime"
    if table.someone_can_tag():
        return "No draw may be offered while either side can tag"
    if not table.draws_are_open():
        return "In this game a draw may be offered only at the centre"
    if table.draw_offered:
        return "A draw has already been offered in this bout"
    return f"To offer a draw you must hold exactly 1 move, not {len(table.attacker.hand)}"


def _refusal(table: Table, rule: str, reason: str) -> IllegalAction:
    return IllegalAction(rule, f"{reason}. You can {_what_works(table)}.")


def _what_works(table: Table) -> str:
    if PHASES[table.phase] == "exchange":
        hand = ", ".join(sorted([move.id for move in table.mover().hand]))
        return f"exchange up to {table.exchange_limit} of {hand}, or none"
    cards: dict[str, list[str]] = {}
    plain: list[str] = []
    for code in listed_codes(table):
        action = action_of(table, code)
        if "card" not in action:
            plain.append(action["type"])
        elif table.rules.card(code).kind == STRATAGEM:
            cards.setdefault("play the stratagem", []).append(action["card"])
        else:
            cards.setdefault(f"{action['type']} with", []).append(action["card"])
    return ", or ".join([f"{verb} {' or '.join(ids)}" for verb, ids in cards.items()] + plain)
