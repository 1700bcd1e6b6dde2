# mypyc: compile
"""Events. The rules tell a listener what happens; in search, it is one that does nothing."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tachiai_shared.games.interface import Json
from tachiai_sumo.rules.cards import KINDS, MOVE, STRATAGEM, Card, code_of, ids, moves_counted
from tachiai_sumo.rules.limits import MAX_HAND
from tachiai_sumo.rules.piles import Player


@mypyc_attr(serializable=True)
class Listener:
    __slots__ = ()

    def bout_started(self, starter: Player, bout: i64) -> None:
        pass

    def drew(self, player: Player, count: i64) -> None:
        """The moves drawn are the last `count` of the hand."""

    def extra_drawn(self, player: Player | None, card: Card) -> None:
        """Nobody draws an external judge."""

    def played(self, type: str, player: Player, card: Card) -> None:
        pass

    def hit(self, attacker: Player, card: Card, ring: i64) -> None:
        pass

    def pushed(self, player: Player, card: Card, by: i64, ring: i64) -> None:
        """The player's card moves the marker toward the opponent, or back if `by` is negative."""

    def passed(self, player: Player, phase: str) -> None:
        pass

    def tagged(self, player: Player) -> None:
        """The seat in the ring is about to leave it."""

    def showed(self, type: str, player: Player, cards: list[Card]) -> None:
        pass

    def reputation_changed(self, player: Player, by: i64) -> None:
        pass

    def announced(self, type: str, player: Player | None) -> None:
        pass

    def bout_ended(self, bout: i64, winner: Player | None, outcome: str) -> None:
        pass


SILENCE: Final = Listener()

_BLANK: Final[Json] = {"type": None, "seat": None, "text": None}
_SEATS: Final = ["Seat 0", "Seat 1", "Seat 2", "Seat 3"]
_WORDS: Final = {
    "attacked": "attacks with",
    "parried": "parries with",
    "stratagem_played": "plays the stratagem",
    "discarded": "discards",
    "revealed": "shows",
    "draw_offered": "offers a draw",
    "draw_declined": "declines the draw",
    "overtime": "The hands have run out, and the bout goes to overtime",
}
_PASSES: Final = {
    "interrupt": "does not interrupt",
    "attack": "has no move to attack with",
    "parry": "does not parry",
    "exchange": "keeps the hand",
}
#: From a ring of -2 or less to one of 2 or more.
_PLACES: Final = [
    "seat 0 is out of the ring",
    "seat 0 is on the edge",
    "the wrestlers are back at the centre",
    "seat 1 is on the edge",
    "seat 1 is out of the ring",
]
_SIDES_PLACES: Final = [place.replace("seat", "side") for place in _PLACES]
_OUTCOMES: Final = {
    "ring_out": "by a ring-out",
    "edge": "with the opponent on the edge",
    "drawn": "is drawn",
    "withdrawn": "ends in a withdrawal",
}


def _event(type: str, player: Player | None, words: str) -> Json:
    """An event whose sentence has the player, if any, as its subject."""
    event = _BLANK.copy()
    event["type"] = type
    if player is None:
        event["text"] = f"{words}."
    else:
        event["seat"] = player.seat
        event["text"] = f"{_SEATS[player.seat]} {words}."
    return event


def _extra_drawn(player: Player | None, card: Card) -> Json:
    if card.kind == STRATAGEM:
        words = "lays a stratagem face down"
    elif player is None:
        words = f"The judge of this bout is {card.label}"
    else:
        words = f"draws the {KINDS[card.kind]} {card.label}"
    return _event("extra_drawn", player, words) | {"kind": KINDS[card.kind], "card": card.id}


# The commonest events are worded once, and copied from then on.
_DREW: Final[list[list[Json]]] = [
    [
        _event("drew", Player(seat), f"draws {moves_counted(count)}") | {"count": count}
        for count in range(MAX_HAND + 1)
    ]
    for seat in range(len(_SEATS))
]
_PASSED: Final[list[dict[str, Json]]] = [
    {
        phase: _event("passed", Player(seat), words) | {"phase": phase}
        for phase, words in _PASSES.items()
    }
    for seat in range(len(_SEATS))
]


@final
class Narrator(Listener):
    """Writes the events, hidden fields included. No `text` names a hidden card."""

    __slots__ = ("events", "places")

    def __init__(self, seats: i64 = 2) -> None:
        self.events: list[Json] = []
        self.places = _SIDES_PLACES if seats > 2 else _PLACES

    def _place(self, ring: i64) -> str:
        return self.places[max(0, min(ring + 2, 4))]

    def _tell(self, type: str, player: Player | None, words: str) -> Json:
        event = _event(type, player, words)
        self.events.append(event)
        return event

    def bout_started(self, starter: Player, bout: i64) -> None:
        self._tell("bout_started", starter, f"starts bout {bout}")["bout"] = bout

    def drew(self, player: Player, count: i64) -> None:
        event = _DREW[player.seat][count].copy()
        event["cards"] = ids(player.hand[-count:])
        self.events.append(event)

    def extra_drawn(self, player: Player | None, card: Card) -> None:
        worded = card.events[-1 if player is None else player.seat]
        if "extra_drawn" not in worded:
            worded["extra_drawn"] = _extra_drawn(player, card)
        self.events.append(worded["extra_drawn"].copy())

    def played(self, type: str, player: Player, card: Card) -> None:
        worded = card.events[player.seat]
        if type not in worded:
            worded[type] = _event(type, player, f"{_WORDS[type]} {card.label}") | {"card": card.id}
        self.events.append(worded[type].copy())

    def hit(self, attacker: Player, card: Card, ring: i64) -> None:
        worded, place = card.events[attacker.seat], self._place(ring)
        if place not in worded:
            words = f"hits with {card.label}: {place}"
            worded[place] = _event("hit", attacker, words) | {"card": card.id, "ring": None}
        event = worded[place].copy()
        event["ring"] = ring
        self.events.append(event)

    def pushed(self, player: Player, card: Card, by: i64, ring: i64) -> None:
        step = f"pushes {by}" if by > 0 else f"steps back {-by}"
        event = self._tell("pushed", player, f"{step} with {card.label}: {self._place(ring)}")
        event.update({"card": card.id, "by": by, "ring": ring})

    def passed(self, player: Player, phase: str) -> None:
        self.events.append(_PASSED[player.seat][phase].copy())

    def tagged(self, player: Player) -> None:
        partner = player.partner()
        self._tell("tagged", player, f"tags seat {partner} in")["partner"] = partner

    def showed(self, type: str, player: Player, cards: list[Card]) -> None:
        if cards:
            ordered = sorted(cards, key=code_of)
            labels = ", ".join([card.label for card in ordered])
            unused = "" if cards[0].kind == MOVE else "the unused "
            self._tell(type, player, f"{_WORDS[type]} {unused}{labels}")["cards"] = ids(ordered)

    def reputation_changed(self, player: Player, by: i64) -> None:
        change = f"gains {by}" if by > 0 else f"loses {-by}"
        words = f"{change} reputation, and has {player.reputation}"
        event = self._tell("reputation_changed", player, words)
        event["by"] = by
        event["total"] = player.reputation

    def announced(self, type: str, player: Player | None) -> None:
        self._tell(type, player, _WORDS[type])

    def bout_ended(self, bout: i64, winner: Player | None, outcome: str) -> None:
        words = f"{'Bout' if winner is None else 'wins bout'} {bout} {_OUTCOMES[outcome]}"
        event = self._tell("bout_ended", winner, words)
        event["winner"] = event["seat"]
        event["outcome"] = outcome

    def game_over(self, result: Json) -> None:
        winners: list[int] = result["winners"]
        if len(winners) > 1:
            wins = f"Seats {winners[0]} and {winners[1]} win"
        else:
            wins = f"{_SEATS[winners[0]] if winners else 'Nobody'} wins"
        why = "on reputation" if result["reason"] == "reputation" else "at the limit of bouts"
        self._tell("game_over", None, f"{wins} the game {why}")["result"] = result


def seen_by(event: Json, seat: object, seats: i64 = 2) -> Json:
    """A seat's moves are hidden from its partner too, but its stratagems are the side's."""
    if event["seat"] != seat:
        if event["type"] == "drew":
            return event | {"cards": None}
        if event["type"] == "extra_drawn" and event["kind"] == "stratagem":
            is_partner = seats > 2 and event["seat"] ^ 2 == seat
            return event if is_partner else event | {"card": None}
    return event
