"""What a playtest measures in Sumo."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from statistics import fmean
from typing import ClassVar

from tachiai_bots.lab.estimates import Count
from tachiai_bots.lab.measures.measure import FIRST_PLAYER, SKILL, Measure, Question
from tachiai_shared.games import Json, State
from tachiai_shared.games.sumo.cards import card_ids


@dataclass
class Bout:
    starter: int
    #: By seat: the cards in hand or face down at the first decision, and a preparation drawn.
    held: tuple[set[str], set[str]] = field(default_factory=lambda: (set(), set()))
    attacks: int = 0
    outcome: str = ""
    winner: int | None = None
    #: The seat that played the latest stratagem, which is how a bout is withdrawn.
    schemer: int = 0
    #: The seat with more reputation afterwards.
    leader: int | None = None

    @property
    def loser(self) -> int | None:
        """Withdrawing counts as losing here, or a card that withdraws would seem never to lose."""
        if self.winner is not None:
            return 1 - self.winner
        return self.schemer if self.outcome == "withdrawn" else None


class SumoMeasure(Measure):
    SEAT_SECONDS: ClassVar = {"random": 0.0008, "greedy": 0.0008, "steady": 0.002, "master": 0.08}
    QUESTIONS = (
        Question("drawn_bout_rate", wanted="below", ranks_changes=True),
        Question("attacks_growth", 0.0, "above", grades=((1.5, "high"),)),
        SKILL,
        Question("one_shot_rate", 0.05, "below"),
        Question("decisions_per_game"),
        FIRST_PLAYER,
    )

    def __init__(self, ruleset: Json) -> None:
        super().__init__(ruleset)
        self._bouts: list[Bout] = []
        self._reputation = [0, 0]
        self._seen: Counter[tuple[str, str]] = Counter()

    def watch(self, events: list[Json], state: State) -> None:
        bouts = len(self._bouts)
        for event in events:
            self._see(event)
        if len(self._bouts) > bouts and state.result is None:
            for seat, held in enumerate(self._bouts[-1].held):
                player = state.view(seat)["players"][seat]
                held.update(player["hand"], player["stratagems"])

    def _see(self, event: Json) -> None:
        match kind := event["type"]:
            case "bout_started":
                self._close_bout()
                self._bouts.append(Bout(event["seat"]))
            case "attacked" | "parried" | "hit" | "stratagem_played":
                self._seen[kind, event["card"]] += 1
                self._bouts[-1].attacks += kind == "attacked"
                if kind == "stratagem_played":
                    self._bouts[-1].schemer = event["seat"]
            case "extra_drawn" if event["kind"] != "stratagem":
                self._seen[kind, event["card"]] += 1
                if event["kind"] == "preparation":
                    self._bouts[-1].held[event["seat"]].add(event["card"])
            case "reputation_changed":
                self._reputation[event["seat"]] = event["total"]
            case "bout_ended":
                self._bouts[-1].outcome, self._bouts[-1].winner = event["outcome"], event["winner"]
            case "game_over":
                self._close_bout()

    def _close_bout(self) -> None:
        first, second = self._reputation
        if self._bouts and first != second:
            self._bouts[-1].leader = int(second > first)

    def counts(self, result: Json) -> dict[str, Count]:
        bouts, winners = self._bouts, result["winners"]
        outcomes = [bout.outcome for bout in bouts]
        won = [bout for bout in bouts if bout.winner is not None]
        one_shots = sum(bout.outcome == "ring_out" and bout.attacks == 1 for bout in bouts)
        leaders = [bout.leader for bout in bouts if bout.leader is not None]
        draw_runs = [len(list(run)) for outcome, run in groupby(outcomes) if outcome == "drawn"]
        return {
            "drawn_bout_rate": (outcomes.count("drawn"), len(bouts)),
            "repeated_draw_rate": (int(max(draw_runs, default=0) >= 3), 1),
            "withdrawn_bout_rate": (outcomes.count("withdrawn"), len(bouts)),
            "one_shot_rate": (one_shots, len(bouts)),
            "bouts_per_game": (len(bouts), 1),
            "attacks_per_bout": (sum(bout.attacks for bout in bouts), len(bouts)),
            "attacks_growth": (bouts[-1].attacks - bouts[0].attacks, 1),
            "starter_win_rate": (sum(bout.winner == bout.starter for bout in won), len(won)),
            "first_player_win_rate": (int(bouts[0].starter in winners), len(winners)),
            "comeback_rate": (sum(1 - seat in leaders for seat in winners), len(winners)),
            "lead_changes": (sum(old != new for old, new in pairwise(leaders)), 1),
            "bout_limit_rate": (int(result["reason"] == "bout_limit"), 1),
        }

    @staticmethod
    def length(ruleset: Json) -> float:
        # About half of the bouts are drawn. `standard` needs 2.5 wins, and deals four moves.
        bouts = min(2 * ruleset["target"] / max(ruleset["bout_reward"], 0.1), ruleset["max_bouts"])
        return max(1.0, bouts / 5 * fmean(ruleset["deal"]) / 4)

    @staticmethod
    def cards(ruleset: Json) -> dict[str, Json]:
        """One row for each entry of the card list, so a move's colours count together."""
        rows = [
            {
                "name": entry["name"],
                "kind": entry.get("kind", "move"),
                "ids": (ids := card_ids(entry)),
                "copies": entry["copies"] * len(ids),
            }
            for entry in ruleset["moves"] + ruleset["extras"]
        ]
        return {row["ids"][0]: row for row in rows}

    def card_counts(self) -> dict[str, dict[str, Count]]:
        return {key: self._card_counts(row) for key, row in self.cards(self.ruleset).items()}

    def _card_counts(self, row: Json) -> dict[str, Count]:
        ids = row["ids"]
        attacks, parries, hits, stratagems, turned_up = (
            sum(self._seen[kind, card] for card in ids)
            for kind in ("attacked", "parried", "hit", "stratagem_played", "extra_drawn")
        )
        # Only bouts that someone lost, and in which just one seat held the card, tell of it.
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


MEASURE = SumoMeasure
