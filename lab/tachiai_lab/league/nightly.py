"""The plan of a nightly run: duels and playtests, whose chunks are numbered one after another."""

from collections.abc import Iterable, Sequence
from itertools import islice

from tachiai_lab.duel.plan import DuelPlan
from tachiai_lab.duel.results import failing_bots
from tachiai_lab.playtest.plan import PlaytestPlan
from tachiai_lab.runner.plan import FORMAT, Plan
from tachiai_lab.seats.players import Seating
from tachiai_shared.games import Json
from tachiai_shared.strength.regressions import HISTORY, regressions


class NightlyPlan(Plan):
    KIND = "nightly"
    HISTORY = HISTORY

    @property
    def parts(self) -> list[Plan]:
        kinds = {kind.KIND: kind for kind in (DuelPlan, PlaytestPlan)}
        return [kinds[part["kind"]](part) for part in self.stored["parts"]]

    @property
    def progress(self) -> list[float]:
        return [share for part in self.parts for share in part.progress]

    @property
    def total_games(self) -> int:
        return sum(part.total_games for part in self.parts)

    @property
    def cost(self) -> float:
        return sum(part.cost for part in self.parts)

    def games_in_chunk(self, number: int) -> int:
        part, number = self._locate(number)
        return part.games_in_chunk(number)

    def play(self, number: int, seating: Seating, records: bool = False) -> Json:
        part, number = self._locate(number)
        return part.play(number, seating, records)

    def report(self, results: Iterable[Json]) -> Json:
        rest = iter(results)
        reports = [part.report(list(islice(rest, part.chunk_count))) for part in self.parts]
        return {
            "format": FORMAT,
            "kind": self.KIND,
            "date": self.stored["date"],
            "seed": self.stored["seed"],
            "duels": [report for report in reports if report["kind"] == DuelPlan.KIND],
            "playtests": [report for report in reports if report["kind"] == PlaytestPlan.KIND],
        }

    def compared(self, report: Json, earlier: Sequence[Json]) -> Json:
        # A bot that fails alone is flagged for it, but its duel is no baseline for either bot.
        tonight = [duel for duel in report["duels"] if len(failing_bots(duel)) < 2]
        sound = [
            night | {"duels": [duel for duel in night["duels"] if not failing_bots(duel)]}
            for night in earlier
        ]
        return report | {
            "regressions": regressions(tonight, sound),
            "history": [_in_brief(night) for night in sound],
        }

    def _locate(self, number: int) -> tuple[Plan, int]:
        """The part that a chunk belongs to, and its number there."""
        rest = number
        for part in self.parts:
            if 0 <= rest < part.chunk_count:
                return part, rest
            rest -= part.chunk_count
        raise IndexError(f"The plan has no chunk {number}.")


def _in_brief(night: Json) -> Json:
    shown = ("game", "bots", "score", "score_interval")
    duels = [{name: duel[name] for name in shown} for duel in night["duels"]]
    return {"date": night["date"], "duels": duels}
