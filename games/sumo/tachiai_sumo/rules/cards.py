# mypyc: compile
"""Cards and rulesets in the form that the engine plays from."""

from typing import Final, final

import orjson
from mypy_extensions import i64, mypyc_attr

from tachiai_shared.games.interface import Json
from tachiai_sumo.rules.clauses import NO_EFFECT, Clause, Effect, clauses_of, effect_of

COLOURS: Final = ("red", "blue", "green", "wild")
WILD: Final = 3

KINDS: Final = ("move", "stratagem", "preparation", "judge")
MOVE: Final = 0
STRATAGEM: Final = 1
PREPARATION: Final = 2
JUDGE: Final = 3

#: The codes below this are the actions that need no card.
FIRST_CARD: Final = 5


def name_id(name: str) -> str:
    return name.casefold().replace(" ", "-")


def card_ids(entry: Json) -> list[str]:
    """The ids that one entry of a ruleset makes: a move has one for each colour."""
    name = name_id(entry["name"])
    return [f"{colour}-{name}" for colour in entry["colours"]] if "colours" in entry else [name]


def per_bout(value: int | list[int]) -> list[int]:
    """A number or a list by bout, as a list. Its last entry holds for all later bouts."""
    return value if isinstance(value, list) else [value]


def in_bout(by_bout: list[int], bout: i64) -> i64:
    last: i64 = len(by_bout)
    place = bout if bout < last else last
    return by_bout[place - 1]


@final
@mypyc_attr(serializable=True)
class Card:
    """One move or extra with the parts of its effect. All its copies are this one object."""

    __slots__ = (
        "actions", "again", "ban", "ban_colours", "ban_stratagems", "bonus", "clauses", "code",
        "colour", "copies", "deal", "effect", "events", "exchange", "family", "id", "impetus",
        "kind", "label", "steal", "withdraw", "withdraws",
    )  # fmt: skip

    def __init__(self, id: str, code: i64, entry: Json, families: dict[str, int]) -> None:
        effect: Json = entry["effect"]
        colour = id.partition("-")[0] if "colours" in entry else ""
        self.id = id
        #: The action that plays it. Within a deck, codes are in the order of ids.
        self.code: i64 = code
        self.label: str = f"{colour} {entry['name']}" if colour else entry["name"]
        self.kind: i64 = KINDS.index(entry.get("kind", "move"))
        #: The actions that play it, as clients see them: in `attack`, and in any other phase.
        types = ("attack", "parry") if colour else ("stratagem", "stratagem")
        self.actions: list[Json] = [{"type": type, "card": id} for type in types]
        #: Its events that the narrator has worded so far: for each seat, and last for nobody.
        self.events: list[dict[str, Json]] = [{}, {}, {}, {}, {}]
        self.copies: i64 = entry["copies"]
        self.colour: i64 = COLOURS.index(colour) if colour else -1
        #: A number for a move's name, the same in every colour.
        self.family: i64 = families[name_id(entry["name"])] if colour else -1
        self.impetus: i64 = entry.get("impetus", 0)
        #: Without its `push`, which is among the clauses.
        self.effect: Effect = effect_of(effect, 0)
        self.clauses: list[Clause] = clauses_of(entry)
        self.again: bool = effect.get("again", False)
        self.exchange: i64 = effect.get("exchange", 0)
        self.steal: bool = effect.get("steal", False)
        self.withdraws: bool = "withdraw" in effect
        self.withdraw: i64 = effect.get("withdraw", 0)
        self.ban: set[int] = {families[name_id(name)] for name in effect.get("ban", [])}
        #: One bit for each colour.
        self.ban_colours: i64 = sum({1 << COLOURS.index(c) for c in effect.get("ban_colours", [])})
        self.ban_stratagems: bool = effect.get("ban_stratagems", False)
        self.bonus: list[int] = per_bout(effect.get("bonus", 0))
        self.deal: i64 = effect.get("deal", 0)

    def clause_total(self, trigger: i64, situation: i64) -> Effect:
        """The sum of the clauses that would apply, for a bot to judge the card by."""
        total = NO_EFFECT
        for clause in self.clauses:
            if clause.applies(trigger, situation):
                total = total.plus(clause.effect)
        return total


def parries(defence: Card, attack: Card) -> bool:
    """A wild move parries anything, and only a wild move parries a wild one."""
    if defence.colour == WILD or attack.colour == WILD:
        return defence.colour == WILD
    return defence.colour == attack.colour or defence.family == attack.family


def ids(cards: list[Card]) -> list[str]:
    if not cards:
        return []
    if len(cards) == 1:
        return [cards[0].id]
    listed = [card.id for card in cards]
    listed.sort()
    return listed


def moves_counted(count: int) -> str:
    return "1 move" if count == 1 else f"{count} moves"


def code_of(card: Card) -> int:
    return card.code


@final
@mypyc_attr(serializable=True)
class Rules:
    """A checked ruleset. `built_in` says that its name alone identifies it."""

    __slots__ = (
        "bout_reward", "built_in", "by_id", "cards", "deal", "edge_loses", "external_judge",
        "extras", "hand_limit", "judges", "keep_stratagems", "largest_hand", "max_bouts", "moves",
        "name", "overtime", "source", "target",
    )  # fmt: skip

    def __init__(self, ruleset: Json, built_in: bool) -> None:
        self.source: bytes = orjson.dumps(ruleset)
        self.built_in = built_in
        self.name: str = ruleset["name"]
        self.target: i64 = ruleset["target"]
        self.bout_reward: list[int] = per_bout(ruleset["bout_reward"])
        self.deal: list[int] = ruleset["deal"]
        self.hand_limit: list[int] = ruleset["hand_limit"]
        self.max_bouts: i64 = ruleset["max_bouts"]
        self.keep_stratagems: bool = ruleset["keep_stratagems"]
        self.external_judge: bool = ruleset["external_judge"]
        self.edge_loses: bool = ruleset["edge_loses"]
        self.overtime: i64 = ruleset["overtime"]
        self.largest_hand: i64 = max(ruleset["hand_limit"]) + largest_judge_deal(ruleset)
        cards = _cards_of(ruleset)
        self.cards = cards
        self.by_id = {card.id: card for card in cards}
        apart = (JUDGE,) if ruleset["external_judge"] else ()
        copies = [card for card in cards for _ in range(card.copies)]
        #: The three decks, sorted, with every copy.
        self.moves = [card for card in copies if card.kind == MOVE]
        self.extras = [card for card in copies if card.kind != MOVE and card.kind not in apart]
        self.judges = [card for card in copies if card.kind in apart]

    def card(self, code: i64) -> Card:
        return self.cards[code - FIRST_CARD]

    def to_json(self) -> Json:
        ruleset: Json = orjson.loads(self.source)
        return ruleset

    def reference(self) -> str | Json:
        return self.name if self.built_in else self.to_json()


def largest_judge_deal(ruleset: Json) -> int:
    deals: list[int] = [extra["effect"].get("deal", 0) for extra in ruleset["extras"]]
    return max(deals, default=0)


def _cards_of(ruleset: Json) -> list[Card]:
    families = {name_id(move["name"]): number for number, move in enumerate(ruleset["moves"])}
    cards: list[Card] = []
    for deck in ("moves", "extras"):
        entries = {id: entry for entry in ruleset[deck] for id in card_ids(entry)}
        for id in sorted(entries):
            cards.append(Card(id, FIRST_CARD + len(cards), entries[id], families))
    return cards
