"""Duels: each deal is played twice with the seats swapped, and scored from the first bot's side."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from tachiai_lab.duel import statistics
from tachiai_lab.runner.rows import Chunk
from tachiai_lab.runner.rulesets import ruleset_name
from tachiai_lab.seats.game_loop import OfflineGame, play_game
from tachiai_lab.seats.players import Lineup, Seating
from tachiai_shared.games import Json
from tachiai_shared.games.registry import find_game
from tachiai_shared.strength.reliability import are_too_many

#: An SPRT gives up once the second bot has forfeited this many games more than a tenth.
_HOPELESS_EXCESS: Final = 10


def failing_bots(duel: Json) -> list[str]:
    """Returns the bots that forfeited too often in the duel of that report."""
    counts = zip(duel["bots"], duel["forfeits"], strict=True)
    return [bot for bot, forfeits in counts if are_too_many(forfeits, duel["games"])]


def play_chunk(plan: Json, chunk: Chunk, seating: Seating, records: bool) -> Json:
    """Plays the chunk's pairs of games."""
    game = find_game(plan["game"])
    legs = []
    for leg in (0, 1):
        lineup = Lineup(game, plan["bots"], seating, leg)
        games = (
            play_game(game, plan["ruleset"], lineup.players, plan["seed"], number, leg)
            for number in chunk.seeds
        )
        legs.append([_summary(played, lineup, leg, records) for played in games])
        lineup.forget()
    return {"pairs": [list(pair) for pair in zip(*legs, strict=True)]}


def _summary(played: OfflineGame, lineup: Lineup, leg: int, records: bool) -> Json:
    """Sums up one game by bot, not by seat."""
    seats_of = [[seat for seat, bot in enumerate(lineup.places) if bot == each] for each in (0, 1)]
    summary: Json = {
        "half_points": played.half_points(leg),
        "decisions": [sum(played.decisions[seat] for seat in seats) for seats in seats_of],
        "seconds": [round(sum(played.seconds[seat] for seat in seats), 6) for seats in seats_of],
    }
    if played.fault:
        seat, fault = played.fault
        summary["fault"] = {
            "side": lineup.places[seat],
            "bot": lineup.bots[seat],
            "seed": played.seed,
            **fault.to_json(),
        }
    if records:
        summary["record"] = played.record([{"name": bot, "bot": True} for bot in lineup.bots])
    return summary


class Scoreboard:
    """Counts pairs in their order, and stops at the pair with which the SPRT decides."""

    def __init__(self, plan: Json) -> None:
        self.plan = plan
        self.games = 0
        self.pentanomial = [0] * 5
        self.sprt: Json | None = None
        self.first_fault: Json | None = None
        self._by_half_points = [0] * 3
        self._faults = [Counter[str](), Counter[str]()]
        self._decisions = [0, 0]
        self._seconds = [0.0, 0.0]

    @property
    def decided(self) -> bool:
        """An early forfeit does not end a test, since more games may bring the share down."""
        excess = self._faults[1].total() - self.games / 10
        return self.sprt is not None and (
            self.sprt["verdict"] != "undecided" or excess >= _HOPELESS_EXCESS
        )

    @property
    def is_void(self) -> bool:
        """Only the second bot's forfeits void a duel. Those of the bot under test are losses."""
        return are_too_many(self._faults[1].total(), self.games)

    def add(self, result: Json) -> list[Json]:
        """Take the next chunk's result, and return those of its games that count."""
        counted: list[Json] = []
        for pair in result["pairs"]:
            if self.decided:
                break
            counted += pair
            for game in pair:
                self._add_game(game)
            self.pentanomial[sum(game["half_points"] for game in pair)] += 1
            if self.plan["sprt"]:
                self.sprt = statistics.sprt(self.pentanomial, *self.plan["sprt"])
                if self.is_void:
                    self.sprt["verdict"] = "undecided"
        return counted

    def _add_game(self, game: Json) -> None:
        self.games += 1
        self._by_half_points[game["half_points"]] += 1
        for side in (0, 1):
            self._decisions[side] += game["decisions"][side]
            self._seconds[side] += game["seconds"][side]
        if fault := game.get("fault"):
            self._faults[fault["side"]][fault["kind"]] += 1
            self.first_fault = self.first_fault or {"game": self.games, **fault}

    def findings(self) -> Json:
        losses, draws, wins = self._by_half_points
        score = (wins + draws / 2) / self.games
        interval = statistics.score_interval(self.pentanomial)
        return {
            "ruleset": ruleset_name(self.plan["ruleset"]),
            "games": self.games,
            "wins": wins,
            "losses": losses,
            "draws": draws,
            "forfeits": [faults.total() for faults in self._faults],
            "faults": [dict(faults.most_common()) for faults in self._faults],
            "void": self.is_void,
            "score": score,
            "score_interval": [round(end, 6) for end in interval],
            "elo": self._elo(score),
            "elo_interval": [self._elo(end) for end in interval],
            "pentanomial": list(self.pentanomial),
            "seconds_per_decision": [
                round(seconds / max(1, decisions), 8)
                for seconds, decisions in zip(self._seconds, self._decisions, strict=True)
            ],
            "sprt": self.sprt,
            "first_fault": self.first_fault,
        }

    def _elo(self, score: float) -> float | None:
        elo = None if self.is_void else statistics.elo(score)
        return None if elo is None else round(elo, 4)


def findings(plan: Json, results: Iterable[Json]) -> Json:
    scoreboard = Scoreboard(plan)
    for result in results:
        scoreboard.add(result)
    return scoreboard.findings()
