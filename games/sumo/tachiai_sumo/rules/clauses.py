# mypyc: compile
"""The effects that moves, stratagems and preparations share, and when a clause has its effect."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tachiai_shared.games.interface import Json

#: The values of a clause's `on`. An extra's clauses have none, and count as `HIT`.
TRIGGERS: Final = ("hit", "parry", "parried", "ring_out")
HIT: Final = 0
PARRYING: Final = 1
PARRIED: Final = 2
RING_OUT: Final = 3

#: The values of a clause's `if`. A situation has one bit for each that holds, in this order.
CONDITIONS: Final = ("own_edge", "opponent_edge", "centre", "behind", "ahead")


def situation_of(ground: i64, lead: i64) -> i64:
    """The conditions that hold for a seat with the marker and the reputation so far its way."""
    place: i64 = 1 if ground < 0 else 2 if ground > 0 else 4
    standing: i64 = 8 if lead < 0 else 16 if lead > 0 else 0
    return place | standing


@final
@mypyc_attr(serializable=True)
class Effect:
    __slots__ = ("discard", "draw", "peek", "push", "reputation")

    def __init__(self, draw: i64, discard: i64, peek: i64, reputation: i64, push: i64) -> None:
        self.draw: i64 = draw
        self.discard: i64 = discard
        self.peek: i64 = peek
        self.reputation: i64 = reputation
        self.push: i64 = push

    def plus(self, other: "Effect") -> "Effect":
        return Effect(
            self.draw + other.draw,
            self.discard + other.discard,
            self.peek + other.peek,
            self.reputation + other.reputation,
            self.push + other.push,
        )


NO_EFFECT: Final = Effect(0, 0, 0, 0, 0)


def effect_of(parts: Json, push: i64) -> Effect:
    draw, discard, peek = parts.get("draw", 0), parts.get("discard", 0), parts.get("peek", 0)
    return Effect(draw, discard, peek, parts.get("reputation", 0), push)


@final
@mypyc_attr(serializable=True)
class Clause:
    __slots__ = ("condition", "effect", "trigger")

    def __init__(self, clause: Json) -> None:
        self.trigger: i64 = TRIGGERS.index(clause.get("on", "hit"))
        #: The bit of a situation that it needs, or 0.
        self.condition: i64 = 1 << CONDITIONS.index(clause["if"]) if "if" in clause else 0
        self.effect = effect_of(clause["effect"], clause["effect"].get("push", 0))

    def applies(self, trigger: i64, situation: i64) -> bool:
        return self.trigger == trigger and situation & self.condition == self.condition


def clauses_of(entry: Json) -> list[Clause]:
    """A card's own `push` comes last in its effect, so it plays as a first clause would."""
    push = entry["effect"].get("push")
    own: list[Json] = [{"effect": {"push": push}}] if push else []
    return [Clause(clause) for clause in own + entry.get("clauses", [])]
