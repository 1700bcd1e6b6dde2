"""What a playtest measures in Sumo. It counts by side, so that it serves Tag Sumo too."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from statistics import fmean
from typing import ClassVar, Final

from tachiai_lab.playtest.estimates import Count
from tachiai_lab.playtest.measure import FIRST_PLAYER, SKILL, Experiment, Measure, Question
from tachiai_shared.games import Json, State
from tachiai_sumo.measures.draws import DrawExperiment, is_blank
from tachiai_sumo.measures.race import Race, side_of
from tachiai_sumo.measures.steady import STANDARD_DECISIONS, sampled_decisions, steady_action
from tachiai_sumo.measures.tension import Odds, tension_counts
from tachiai_sumo.rules.cards import card_ids, per_bout

#: The most that `stakes_growth` can be in a race whose bouts are all worth the same.
PLAIN_RACE: Final = 0.25
#: Each one's study replays games, so only those with the most copies get one.
MAX_JUDGES_STUDIED: Final = 8
_WATCHED: Final = frozenset((
    "attacked", "parried", "hit", "stratagem_played", "bout_started", "extra_drawn",
    "reputation_changed", "bout_ended", "game_over",
))  # fmt: skip


@dataclass
class Bout:
    starter: int
    odds: Odds
    #: By side: the cards in hand or face down at the first decision, and a preparation drawn.
    held: tuple[set[str], set[str]] = field(default_factory=lambda: (set(), set()))
    attacks: int = 0
    outcome: str = ""
    winner: int | None = None
    #: The side that played the latest stratagem, which is how a bout is withdrawn.
    schemer: int = 0
    #: The side with more reputation afterwards.
    leader: int | None = None

    @property
    def loser(self) -> int | None:
        """Withdrawing counts as losing here, or a card that withdraws would seem never to lose."""
        if self.winner is not None:
            return 1 - self.winner
        return self.schemer if self.outcome == "withdrawn" else None


class SumoMeasure(Measure):
    SEATS: ClassVar[int] = 2
    SEAT_SECONDS: ClassVar = {"random": 0.0008, "greedy": 0.0008, "steady": 0.002, "master": 0.08}
    QUESTIONS: ClassVar[tuple[Question, ...]] = (
        Question("drawn_bout_rate", wanted="below", ranks_changes=True),
        Question("stakes_growth", PLAIN_RACE, "above"),
        Question("late_doubt", 0.5, "above"),
        SKILL,
        Question("one_shot_rate", 0.05, "below"),
        Question("decisions_per_game"),
        FIRST_PLAYER,
    )
    METRICS: ClassVar[tuple[str, ...]] = (
        "drawn_bout_rate", "repeated_draw_rate", "withdrawn_bout_rate", "one_shot_rate",
        "stakes_growth", "late_doubt", "drama", "attacks_per_bout", "attacks_growth",
        "lead_changes", "comeback_rate", "skill_gap", "starter_win_rate", "first_player_win_rate",
        "bouts_per_game", "bout_limit_rate", "decisions_per_game",
    )  # fmt: skip
    GOALS = ("drawn_bout_rate<now", "stakes_growth>now", "skill_gap>=now")
    MINUTES: ClassVar[float | None] = 15
    SHORTCUTS: ClassVar = {"steady": steady_action}
    IN_POINTS = ("stakes_growth",)
    SIGNED = ("stakes_growth", "attacks_growth")
    PERCENTAGES = ("late_doubt", "drama")
    # Almost any rule moves `stakes_growth` by a point or two, through what cards give. A change of
    # Tag Sumo's `seats_per_bout` under a tenth would not show in its figure.
    NEGLIGIBLE: ClassVar = {"stakes_growth": 0.05, "seats_per_bout": 0.1}
    HAS_CARDS = True
    SHARED_KINDS = ("judge",)
    SHARED_CARDS_MET = 1.4

    def __init__(self, ruleset: Json, by_card: bool = True) -> None:
        super().__init__(ruleset, by_card)
        self._race = Race(ruleset)
        self._bouts: list[Bout] = []
        self._reputation = [0, 0]
        self._seen: Counter[tuple[str, str]] = Counter()

    def watch(self, events: list[Json], state: State) -> None:
        bouts = len(self._bouts)
        for event in events:
            if event["type"] in _WATCHED:
                self._see(event)
        if self.by_card and len(self._bouts) > bouts and state.result is None:
            for seat in range(self.SEATS):
                player = state.view(seat)["players"][seat]
                self._bouts[-1].held[side_of(seat)].update(player["hand"], player["stratagems"])

    def _see(self, event: Json) -> None:
        side = side_of(event.get("seat") or 0)
        match kind := event["type"]:
            case "attacked" | "parried" | "hit" | "stratagem_played":
                self._seen[kind, event["card"]] += 1
                self._bouts[-1].attacks += kind == "attacked"
                if kind == "stratagem_played":
                    self._bouts[-1].schemer = side
            case "bout_started":
                self._close_bout()
                odds = self._race.odds(self._reputation, len(self._bouts) + 1)
                self._bouts.append(Bout(side, odds))
            case "extra_drawn" if event["kind"] != "stratagem":
                self._seen[kind, event["card"]] += 1
                if event["kind"] == "preparation":
                    self._bouts[-1].held[side].add(event["card"])
            case "reputation_changed":
                self._reputation[side] = event["total"]
            case "bout_ended":
                self._bouts[-1].outcome = event["outcome"]
                winner = event["winner"]
                self._bouts[-1].winner = None if winner is None else side_of(winner)
            case "game_over":
                self._close_bout()

    def _close_bout(self) -> None:
        first, second = self._reputation
        if self._bouts and first != second:
            self._bouts[-1].leader = int(second > first)

    def counts(self, result: Json) -> dict[str, Count]:
        bouts, winners = self._bouts, sorted(set(map(side_of, result["winners"])))
        outcomes = [bout.outcome for bout in bouts]
        won = [bout for bout in bouts if bout.winner is not None]
        one_shots = sum(bout.outcome == "ring_out" and bout.attacks == 1 for bout in bouts)
        leaders = [bout.leader for bout in bouts if bout.leader is not None]
        draw_runs = [len(list(run)) for outcome, run in groupby(outcomes) if outcome == "drawn"]
        odds, is_won = [bout.odds for bout in bouts], [bout.winner is not None for bout in bouts]
        return tension_counts(odds, is_won, winners) | {
            "drawn_bout_rate": (outcomes.count("drawn"), len(bouts)),
            "repeated_draw_rate": (int(max(draw_runs, default=0) >= 3), 1),
            "withdrawn_bout_rate": (outcomes.count("withdrawn"), len(bouts)),
            "one_shot_rate": (one_shots, len(bouts)),
            "bouts_per_game": (len(bouts), 1),
            "attacks_per_bout": (sum(bout.attacks for bout in bouts), len(bouts)),
            "attacks_growth": (bouts[-1].attacks - bouts[0].attacks, 1),
            "starter_win_rate": (sum(bout.winner == bout.starter for bout in won), len(won)),
            "first_player_win_rate": (int(bouts[0].starter in winners), len(winners)),
            "comeback_rate": (sum(1 - side in leaders for side in winners), len(winners)),
            "lead_changes": (sum(old != new for old, new in pairwise(leaders)), 1),
            "bout_limit_rate": (int(result["reason"] == "bout_limit"), 1),
        }

    @staticmethod
    def length(ruleset: Json) -> float:
        # About half of the bouts are drawn. `standard` needs 2.5 wins, and deals four moves.
        reward = max(fmean(per_bout(ruleset["bout_reward"])), 0.1)
        bouts = min(2 * ruleset["target"] / reward, ruleset["max_bouts"])
        by_numbers = max(1.0, bouts / 5 * fmean(ruleset["deal"]) / 4)
        # The numbers miss what cards do to a game, but a few games are too few for small changes.
        by_playing = sampled_decisions(ruleset) / STANDARD_DECISIONS
        return by_playing if by_playing > 2 * by_numbers else by_numbers

    @staticmethod
    def cards(ruleset: Json) -> dict[str, Json]:
        """One row for each entry of the card list, so a move's colours count together."""
        rows = [
            {
                "name": entry["name"],
                "kind": entry.get("kind", "move"),
                "ids": (ids := card_ids(entry)),
                "copies": entry["copies"] * len(ids),
                "blank": is_blank(entry),
            }
            for entry in ruleset["moves"] + ruleset["extras"]
        ]
        return {row["ids"][0]: row for row in rows}

    @staticmethod
    def experiment(ruleset: Json) -> Experiment:
        return DrawExperiment(ruleset)

    @staticmethod
    def with_idle_cards(ruleset: Json) -> dict[str, Json]:
        # An idle judge keeps its place in every shuffle, so the two games share their deal.
        extras = ruleset["extras"]
        judges = [extra for extra in extras if extra["kind"] == "judge"]
        return {
            card_ids(judge)[0]: ruleset
            | {"extras": [extra | {"effect": {}} if extra is judge else extra for extra in extras]}
            for judge in sorted(judges, key=lambda judge: -judge["copies"])[:MAX_JUDGES_STUDIED]
        }

    @staticmethod
    def moment(view: Json, action: Json) -> str:
        return str(view["phase"])

    @staticmethod
    def held(view: Json) -> list[str]:
        player = view["players"][view["seat"]]
        return [*player["hand"], *player["stratagems"]]

    @staticmethod
    def played(action: Json) -> str | None:
        return action.get("card")

    def has_met(self, card: str) -> bool:
        return self._seen["extra_drawn", card] > 0

    def card_counts(self) -> dict[str, dict[str, Count]]:
        return {key: self._card_counts(row) for key, row in self.cards(self.ruleset).items()}

    def _card_counts(self, row: Json) -> dict[str, Count]:
        ids = row["ids"]
        attacks, parries, hits, stratagems, turned_up = (
            sum(self._seen[kind, card] for card in ids)
            for kind in ("attacked", "parried", "hit", "stratagem_played", "extra_drawn")
        )
        # Only bouts that someone lost, and in which just one side held the card, tell of it.
        holder_won = [
            bout.held[bout.loser].isdisjoint(ids)
            for bout in self._bouts
            if bout.loser is not None
            and bout.held[0].isdisjoint(ids) != bout.held[1].isdisjoint(ids)
        ]
        return {
            "plays_per_game": (attacks + parries + stratagems + turned_up, 1),
            "parry_rate": (parries, attacks + parries),
            "hit_rate": (hits, attacks),
            "holder_win_rate": (sum(holder_won), len(holder_won)),
        }
