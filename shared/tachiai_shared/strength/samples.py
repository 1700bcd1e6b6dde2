"""A duel as independent samples: pairs of games where deals were repeated, else single games."""

from collections.abc import Sequence
from dataclasses import dataclass

from tachiai_shared.games import Json


@dataclass(frozen=True)
class Samples:
    """`counts[n]` is the number of samples in which the bot scored n half points."""

    counts: Sequence[int]

    @classmethod
    def of(cls, bot: str, duel: Json) -> "Samples":
        counts = duel.get("pentanomial") or [duel["losses"], duel["draws"], duel["wins"]]
        return cls(counts if duel["bots"][0] == bot else counts[::-1])

    @property
    def size(self) -> int:
        return sum(self.counts)

    @property
    def games(self) -> int:
        return self.size * (len(self.counts) // 2)

    @property
    def points(self) -> float:
        return sum(count * halves for halves, count in enumerate(self.counts)) / 2

    @property
    def score(self) -> float:
        return self.points / self.games

    @property
    def squared_deviations(self) -> float:
        """The sum over the samples, in points from their mean."""
        mean = self.points / self.size
        return sum(count * (halves / 2 - mean) ** 2 for halves, count in enumerate(self.counts))


def sides(duels: Sequence[Json]) -> list[tuple[Json, str, str, Samples]]:
    """Each duel that has games, twice: with each bot, its opponent and its samples."""
    return [
        (duel, bot, opponent, samples)
        for duel in duels
        for bot, opponent in (duel["bots"], duel["bots"][::-1])
        if (samples := Samples.of(bot, duel)).size
    ]
