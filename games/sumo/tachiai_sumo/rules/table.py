# mypyc: compile
"""Everything on the table, and the questions that the rules ask of it."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tachiai_shared.games.interface import Json
from tachiai_sumo.rules.cards import Card, Rules, in_bout
from tachiai_sumo.rules.clauses import situation_of
from tachiai_sumo.rules.dealers import Dealer
from tachiai_sumo.rules.narrator import SILENCE, Listener
from tachiai_sumo.rules.piles import Deck, Player, refill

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
#: The marker never passes this, either way.
MAX_RING: Final = 4


@final
@mypyc_attr(serializable=True)
class Table:
    __slots__ = (
        "attack", "attacker", "attacks", "bout", "dealer", "defender", "draw_offered",
        "exchange_limit", "exchanger", "extras", "judge_deck", "judges", "listener", "moves",
        "overtimes", "passes", "phase", "picks", "ring", "rules", "seats",
    )  # fmt: skip

    def __init__(self, rules: Rules, dealer: Dealer, seats: i64 = 2) -> None:
        #: 4 in Tag Sumo.
        self.seats: i64 = seats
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
        """Take the position of another table with the same rules and seats."""
        self.give_initiative(other.attacker.seat)
        self.attacker.assign(other.attacker)
        self.defender.assign(other.defender)
        if self.seats > 2:
            self.attacker.assign_corner(other.attacker)
            self.defender.assign_corner(other.defender)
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
        """The side that the seat plays for."""
        return self.attacker if self.attacker.side == seat & 1 else self.defender

    def opponent(self, player: Player) -> Player:
        return self.defender if player is self.attacker else self.attacker

    def mover(self) -> Player:
        if self.phase == EXCHANGE:
            return self.player(self.exchanger)
        return self.attacker if self.phase == ATTACK else self.defender

    def give_initiative(self, seat: i64) -> None:
        if self.attacker.side != seat & 1:
            self.attacker, self.defender = self.defender, self.attacker

    def ground(self, player: Player) -> i64:
        """How far the marker is toward the player's opponent: 1 is its edge, and 2 is out."""
        return self.ring if player.side == 0 else -self.ring

    def situation(self, player: Player) -> i64:
        """The conditions of clauses that hold for this player now."""
        lead = player.reputation - self.opponent(player).reputation
        return situation_of(self.ground(player), lead)

    def pusher(self) -> Player:
        """The player whose opponent is on the edge or out. The marker is off the centre."""
        return self.player(0 if self.ring > 0 else 1)

    def someone_is_out(self) -> bool:
        return not -2 < self.ring < 2

    def size_this_bout(self, by_bout: list[int]) -> i64:
        """This bout's entry of `deal` or `hand_limit`, with what a judge adds."""
        size = in_bout(by_bout, self.bout)
        for judge in self.judges:
            size += judge.deal
        return size

    def reward(self) -> i64:
        reward = in_bout(self.rules.bout_reward, self.bout)
        for judge in self.judges:
            reward += in_bout(judge.bonus, self.bout)
        return reward

    def bans(self, move: Card) -> bool:
        for judge in self.judges:
            if judge.ban and move.family in judge.ban:
                return True
            if judge.ban_colours and judge.ban_colours >> move.colour & 1:
                return True
        return False

    def may_use_stratagems(self, player: Player) -> bool:
        for judge in self.judges:
            if judge.ban_stratagems:
                return False
        return len(player.stratagems) > 0

    def is_asked(self, player: Player) -> bool:
        """Asked even with nothing to play: skipping the seat would show its hand."""
        return len(player.hand) > 0 or self.may_use_stratagems(player) or player.can_tag()

    def someone_can_tag(self) -> bool:
        return self.attacker.can_tag() or self.defender.can_tag()

    def draws_are_open(self) -> bool:
        """Whether the options and the corners let a draw be offered with the marker where it is."""
        if self.someone_can_tag():
            return False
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
            "winners": [] if leader is None else list(range(leader.side, self.seats, 2)),
            "reason": "reputation" if self.is_won() else "bout_limit",
        }
