"""What a rated match does to its players' standings. No storage here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from tachiai_matchmaker.glicko import Glicko, rate
from tachiai_matchmaker.times import DAY
from tachiai_shared.house import HOUSE_BOTS

PROVISIONAL_ABOVE: Final = 110
PROVEN_GAMES_TO_BE_LISTED: Final = 10
EASY_WINS_A_DAY: Final = 3
#: Without a floor, the rating of a bot that never rests would stop following its strength.
MIN_DEVIATION: Final = 45.0
MAX_VOLATILITY: Final = 0.1


@dataclass(frozen=True)
class Standing:
    """One player in one game."""

    rating: float = Glicko.rating
    deviation: float = Glicko.deviation
    volatility: float = Glicko.volatility
    rated_ms: int = 0
    games: int = 0
    #: Matches against house bots, or players who were not provisional.
    proven_games: int = 0
    #: Wins over provisional players on that UTC day, counted from 1970.
    easy_wins_day: int = 0
    easy_wins: int = 0
    #: A house bot's: its games are counted, and nothing else changes.
    fixed: bool = False

    def of_house_bot(self, name: str, game: str) -> "Standing":
        rating = HOUSE_BOTS[name].ratings[game]
        return Standing(rating, MIN_DEVIATION, games=self.games, fixed=True)

    def at(self, moment_ms: int) -> Glicko:
        days = 0 if self.fixed else max(0, moment_ms - self.rated_ms) / DAY
        return Glicko(self.rating, self.deviation, self.volatility).after_idling(days)

    def is_provisional(self, moment_ms: int) -> bool:
        return self.at(moment_ms).deviation > PROVISIONAL_ABOVE

    @property
    def is_listed(self) -> bool:
        return self.proven_games >= PROVEN_GAMES_TO_BE_LISTED

    @property
    def provisional_from_ms(self) -> int:
        if self.deviation > PROVISIONAL_ABOVE:
            return 0
        return self.rated_ms + round(self.at(self.rated_ms).days_until(PROVISIONAL_ABOVE) * DAY)


def after_match(before: Sequence[Standing], winners: list[int], moment_ms: int) -> list[Standing]:
    """Both seats' standings after a rated match that ended at that moment."""
    scores = [float(seat in winners) if len(winners) == 1 else 0.5 for seat in (0, 1)]
    return [_after(before[seat], before[1 - seat], scores[seat], moment_ms) for seat in (0, 1)]


def _after(own: Standing, opponent: Standing, score: float, moment_ms: int) -> Standing:
    own = replace(own, games=own.games + 1)
    if own.fixed:
        return own
    if not opponent.is_provisional(moment_ms):
        own = replace(own, proven_games=own.proven_games + 1)
    elif score == 1:
        day = max(moment_ms // DAY, own.easy_wins_day)
        earlier = own.easy_wins if day == own.easy_wins_day else 0
        own = replace(own, easy_wins_day=day, easy_wins=earlier + 1)
        if own.easy_wins > EASY_WINS_A_DAY:
            return own  # Its deviation stays too: second accounts make nobody established.
    new = rate(own.at(moment_ms), [(opponent.at(moment_ms), score)])
    return replace(
        own,
        rating=new.rating,
        deviation=max(new.deviation, MIN_DEVIATION),
        volatility=min(new.volatility, MAX_VOLATILITY),
        rated_ms=max(moment_ms, own.rated_ms),
    )
