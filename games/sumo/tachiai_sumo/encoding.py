"""Sumo as numbers, for any ruleset.

Each card has numbers of its own, so a policy learns what it does, whatever its effects and
clauses. An exchange names places in the hand, since there are far fewer of those than of cards.
"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from typing import ClassVar

from tachiai.rl.encoding import Encoding, Tally, own_first, places
from tachiai_shared.games import Game, Json
from tachiai_sumo.rules.actions import PLAIN_TYPES
from tachiai_sumo.rules.cards import JUDGE, MOVE, STRATAGEM, Card
from tachiai_sumo.rules.limits import MAX_EXCHANGE
from tachiai_sumo.rules.rulesets import read_rules
from tachiai_sumo.rules.table import MAX_ATTACKS, MAX_OVERTIMES, PHASES

#: From this seat out to its opponent out. A push can take the marker further, to no more effect.
_RING = range(-2, 3)
#: A seat holds more only under `keep_stratagems`.
_MANY_STRATAGEMS = 4


class SumoEncoding(Encoding):
    PLAIN: ClassVar[tuple[str, ...]] = PLAIN_TYPES

    def __init__(self, game: Game, ruleset: object) -> None:
        rules = read_rules(ruleset)
        moves = _tally([card for card in rules.cards if card.kind == MOVE])
        stratagems = _tally([card for card in rules.cards if card.kind == STRATAGEM])
        tallies = {
            "hand": moves,
            "own_revealed": moves,
            "opponent_revealed": moves,
            "move_discards": moves,
            "attack": Tally(moves.among),
            "stratagems": stratagems,
            "judges": _tally([card for card in rules.cards if card.kind == JUDGE]),
            "extra_discards": _tally([card for card in rules.cards if card.kind != MOVE]),
            "phase": Tally(PHASES),
            "ring": Tally(_RING),
        }
        #: Reputation can pass the target in a bout, and by any amount.
        self._much_reputation = 2 * rules.target
        measures = {
            "to_move": [1],
            "initiative": [1],
            "reputations": [self._much_reputation] * 2,
            "hand_counts": [rules.largest_hand] * 2,
            "stratagem_counts": [_MANY_STRATAGEMS] * 2,
            "deck_count": [len(rules.moves)],
            "bout": [rules.max_bouts],
            "draw_offered": [1],
            "passes": [2],
            "overtimes": [MAX_OVERTIMES],
            "attacks": [MAX_ATTACKS],
            "exchange_limit": [MAX_EXCHANGE],
        }
        self._by_card = places([*moves.among, *stratagems.among], len(self.PLAIN))
        plays = [f"play {id}" for id in self._by_card]
        most = max(card.exchange for card in rules.cards)
        exchanges = [
            _exchange_name(list(chosen))
            for size in range(most + 1 if most else 0)
            for chosen in combinations(range(rules.largest_hand), size)
        ]
        self._by_name = places([*self.PLAIN, *plays, *exchanges])
        self._add_parts(tallies, measures)
        super().__init__(game, ruleset, self._by_name, tallies, measures)

    def _add_parts(self, tallies: dict[str, Tally], measures: dict[str, list[int]]) -> None:
        """A variant's own parts go after Sumo's."""

    def _own_and_opponent(self, view: Json) -> list[Json]:
        return own_first(view)

    def _tallied(self, view: Json) -> Sequence[Iterable[Hashable]]:
        own, opponent = self._own_and_opponent(view)
        ring = -view["ring"] if view["seat"] % 2 else view["ring"]
        judges_gone = view["judge_deck"]["discard"] if view["judge_deck"] else []
        return (
            own["hand"],
            own["revealed"],
            opponent["revealed"],
            view["moves"]["discard"],
            [view["attack"]] if view["attack"] else [],
            own["stratagems"],
            view["judges"],
            view["extras"]["discard"] + judges_gone,
            [view["phase"]],
            [ring if ring in _RING else _RING[0 if ring < 0 else -1]],
        )

    def _measured(self, view: Json) -> list[int]:
        own, opponent = self._own_and_opponent(view)
        return [
            view["to_move"] == view["seat"],
            view["initiative"] == view["seat"],
            min(own["reputation"], self._much_reputation),
            min(opponent["reputation"], self._much_reputation),
            own["hand_count"],
            opponent["hand_count"],
            min(own["stratagem_count"], _MANY_STRATAGEMS),
            min(opponent["stratagem_count"], _MANY_STRATAGEMS),
            view["moves"]["deck_count"],
            view["bout"],
            view["draw_offered"],
            view["passes"],
            view["overtimes"],
            view["attacks"],
            view["exchange_limit"] or 0,
        ]

    def _numbered(self, view: Json, legal_actions: list[Json]) -> dict[int, Json]:
        numbered = {}
        for action in legal_actions:
            if "card" in action:
                numbered[self._by_card[action["card"]]] = action
            elif "cards" in action:
                chosen = _places_in(view["players"][view["seat"]]["hand"], action["cards"])
                numbered[self._by_name[_exchange_name(chosen)]] = action
            else:
                numbered[self._by_name[action["type"]]] = action
        return numbered


def _places_in(hand: list[str], cards: list[str]) -> list[int]:
    chosen = [-1]
    for card in sorted(cards):
        chosen.append(hand.index(card, chosen[-1] + 1))
    return chosen[1:]


def _tally(cards: list[Card]) -> Tally:
    return Tally([card.id for card in cards], max((card.copies for card in cards), default=1))


def _exchange_name(chosen: list[int]) -> str:
    return " ".join(["exchange", *map(str, chosen)])
