# mypyc: compile
"""Everything on the table, and the questions that the rules ask of it."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tachiai_shared.games.interface import Json
from tachiai_shared.games.sumo.cards import Card, Rules
from tachiai_shared.games.sumo.dealers import Dealer
from tachiai_shared.games.sumo.narrator import SILENCE, Listener
from tachiai_shared.games.sumo.piles import Deck, Player, refill

PHASES: Final[tuple[str, ...]] = ("interrupt", "attack", "draw_offer", "parry", "exchange", "over")
INTERRUPT: Final = 0
ATTACK: Final = 1
DRAW_OFFER: Final = 2
PARRY: Final = 3
EXCHANGE: Final = 4
OVER: Final = 5
#: No client sees this phase. A search may stop there, before the next deal.
BETWEEN_BOUTS: Final = 6

MAX_ATTACKS: Final = 200
MAX_OVERTIMES: Final = 3


@final
@mypyc_attr(serializable=True)
class Table:
    __slots__ = (
        "attack", "attacker", "attacks", "bout", "dealer", "defender", "draw_offered",
        "exchange_limit", "exchanger", "extras", "judge_deck", "judges", "listener", "moves",
        "overtimes", "passes", "phase", "picks", "ring", "rules",
    )  # fmt: skip

    def __init__(self, rules: Rules, dealer: Dealer) -> None:
        self.rules = rules
        self.dealer = dealer
        self.listener: Listener = SILENCE
        #: The attacker is whoever has the initiative.
        self.attacker = Player(0)
        self.defender = Player(1)
        self.moves = Deck("moves")
        self.extras = Deck("extras")
        self.judge_deck = Deck("judges")
        self.judges: list[Card] = []
        self.attack: Card | None = None
        self.phase: i64 = BETWEEN_BOUTS
        self.bout: i64 = 0
        self.ring: i64 = 0
        self.draw_offered = False
        self.passes: i64 = 0
        self.overtimes: i64 = 0
        self.attacks: i64 = 0
        self.picks: i64 = 0
        #: The seat that decides in the phase `exchange`, and how many moves it may change.
        self.exchanger: i64 = 0
        self.exchange_limit: i64 = 0

    def assign(self, other: "Table") -> None:
        """Take the position of another table with the same rules."""
        self.give_initiative(other.attacker.seat)
        self.attacker.assign(other.attacker)
        self.defender.assign(other.defender)
        self.moves.assign(other.moves)
        self.extras.assign(other.extras)
        if self.rules.external_judge:
            self.judge_deck.assign(other.judge_deck)
        refill(self.judges, other.judges)
        self.attack = other.attack
        self.phase = other.phase
        self.bout = other.bout
        self.ring = other.ring
        self.draw_offered = other.draw_offered
        self.passes = other.passes
        self.overtimes = other.overtimes
        self.attacks = other.attacks
        self.picks = other.picks
        self.exchanger = other.exchanger
        self.exchange_limit = other.exchange_limit

    def player(self, seat: i64) -> Player:
        return self.attacker if self.attacker.seat == seat else self.defender

    def opponent(self, player: Player) -> Player:
        return self.defender if player is self.attacker else self.attacker

    def mover(self) -> Player:
        if self.phase == EXCHANGE:
            return self.player(self.exchanger)
        return self.attacker if self.phase == ATTACK else self.defender

    def give_initiative(self, seat: i64) -> None:
        if self.attacker.seat != seat:
            self.attacker, self.defender = self.defender, self.attacker

    def size_this_bout(self, by_bout: list[int]) -> i64:
        """This bout's entry of `deal` or `hand_limit`, with what a judge adds."""
        size: i64 = by_bout[self.bout - 1] if self.bout < len(by_bout) else by_bout[-1]
        for judge in self.judges:
            size += judge.deal
        return size

    def reward(self) -> i64:
        reward = self.rules.bout_reward
        for judge in self.judges:
            reward += judge.bonus
        return reward

    def bans(self, move: Card) -> bool:
        for judge in self.judges:  # noqa: SIM110
            if judge.ban and move.family in judge.ban:
                return True
        return False

    def may_use_stratagems(self, player: Player) -> bool:
        for judge in self.judges:
            if judge.ban_stratagems:
                return False
        return len(player.stratagems) > 0

    def is_asked(self, player: Player) -> bool:
        """Asked even with nothing to play: skipping the seat would show its hand."""
        return len(player.hand) > 0 or self.may_use_stratagems(player)

    def draws_are_open(self) -> bool:
        """Whether the options let a draw be offered with the marker where it is."""
        return self.rules.overtime == 0 and (self.ring == 0 or not self.rules.edge_loses)

    def may_offer_draw(self) -> bool:
        return len(self.attacker.hand) == 1 and not self.draw_offered and self.draws_are_open()

    def leader(self) -> Player | None:
        if self.attacker.reputation == self.defender.reputation:
            return None
        ahead = self.attacker.reputation > self.defender.reputation
        return self.attacker if ahead else self.defender

    def is_won(self) -> bool:
        leader = self.leader()
        return leader is not None and leader.reputation >= self.rules.target

    def is_decided(self) -> bool:
        """Whether the game ends if this bout ends now."""
        return self.is_won() or self.bout >= self.rules.max_bouts

    def to_move(self) -> int | None:
        return None if self.phase == OVER else int(self.mover().seat)

    def result(self) -> Json | None:
        if self.phase != OVER:
            return None
        leader = self.leader()
        return {
            "winners": [] if leader is None else [leader.seat],
            "reason": "reputation" if self.is_won() else "bout_limit",
        }
