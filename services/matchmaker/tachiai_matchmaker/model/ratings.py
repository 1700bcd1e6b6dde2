"""What a rated match does to its players' ratings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from tachiai_matchmaker.model.events import ENDINGS
from tachiai_matchmaker.model.glicko import Glicko, rate
from tachiai_matchmaker.model.match import Summary
from tachiai_matchmaker.model.times import DAY

PROVISIONAL_ABOVE: Final = 110
PROVEN_GAMES_TO_BE_LISTED: Final = 10
UNPROVEN_GAMES_A_DAY: Final = 6
REQUESTS_IN_A_CONTEST: Final = 10
#: Without a floor, the rating of a bot that never rests would stop following its strength.
MIN_DEVIATION: Final = 45.0
MAX_VOLATILITY: Final = 0.1


@dataclass(frozen=True)
class Rating:
    """One player in one game."""

    rating: float = Glicko.rating
    deviation: float = Glicko.deviation
    volatility: float = Glicko.volatility
    rated_ms: int = 0
    games: int = 0
    #: Contests against house bots, or players who were not provisional.
    proven_games: int = 0
    #: Walkovers won and matches against provisional players on that UTC day, counted from 1970.
    unproven_day: int = 0
    unproven_games: int = 0
    #: A house bot's: its games are counted, and nothing else changes.
    fixed: bool = False

    def fixed_at(self, rating: int) -> "Rating":
        return Rating(rating, MIN_DEVIATION, games=self.games, fixed=True)

    def at(self, moment_ms: int) -> Glicko:
        days = 0 if self.fixed else max(0, moment_ms - self.rated_ms) / DAY
        return Glicko(self.rating, self.deviation, self.volatility).after_idling(days)

    def is_provisional(self, moment_ms: int) -> bool:
        return self.at(moment_ms).deviation > PROVISIONAL_ABOVE

    def is_at_daily_limit(self, moment_ms: int) -> bool:
        is_today = moment_ms // DAY <= self.unproven_day
        return is_today and self.unproven_games >= UNPROVEN_GAMES_A_DAY

    @property
    def is_listed(self) -> bool:
        return self.proven_games >= PROVEN_GAMES_TO_BE_LISTED

    @property
    def provisional_from_ms(self) -> int:
        if self.deviation > PROVISIONAL_ABOVE:
            return 0
        return self.rated_ms + round(self.at(self.rated_ms).days_until(PROVISIONAL_ABOVE) * DAY)


def is_walkover(summary: Summary) -> bool:
    """Whether a seat resigned or ran out of time before there had been a contest."""
    # The first version and the ending are no requests.
    is_short = summary.version - 2 < REQUESTS_IN_A_CONTEST
    return is_short and summary.result is not None and summary.result["reason"] in ENDINGS


def after_match(
    before: Sequence[Rating], winners: list[int], moment_ms: int, walkover: bool = False
) -> list[Rating]:
    """Both seats' ratings after a rated match that ended at that moment."""
    return [_after(*side, moment_ms, walkover) for side in _sides(before, winners)]


def unrated_reasons(
    before: Sequence[Rating], winners: list[int], moment_ms: int, walkover: bool
) -> list[str | None]:
    """By seat, why `after_match` leaves a player's rating as it was."""
    return [
        _doubt(opponent, score, moment_ms, walkover) if own.is_at_daily_limit(moment_ms) else None
        for own, opponent, score in _sides(before, winners)
    ]


def _sides(before: Sequence[Rating], winners: list[int]) -> list[tuple[Rating, Rating, float]]:
    """Each seat's own rating, its opponent's and its score. Only games for two are rated."""
    first, second = before
    score = (1 + (0 in winners) - (1 in winners)) / 2
    return [(first, second, score), (second, first, 1 - score)]


def _doubt(opponent: Rating, score: float, moment_ms: int, walkover: bool) -> str | None:
    """Why a second account could have supplied this result."""
    # Whatever the score: a limit on wins alone would pull honest ratings down.
    if opponent.is_provisional(moment_ms):
        return "provisional_opponents"
    # The loser of a walkover always pays, or resigning a bad deal would be free.
    return "walkovers" if walkover and score == 1 else None


def _after(own: Rating, opponent: Rating, score: float, moment_ms: int, walkover: bool) -> Rating:
    own = replace(own, games=own.games + 1)
    if own.fixed:
        return own
    if _doubt(opponent, score, moment_ms, walkover):
        if own.is_at_daily_limit(moment_ms):
            return own  # Its deviation stays too: second accounts make nobody established.
        day = max(moment_ms // DAY, own.unproven_day)
        earlier = own.unproven_games if day == own.unproven_day else 0
        own = replace(own, unproven_day=day, unproven_games=earlier + 1)
    elif not walkover:
        own = replace(own, proven_games=own.proven_games + 1)
    new = rate(own.at(moment_ms), [(opponent.at(moment_ms), score)])
    return replace(
        own,
        rating=new.rating,
        deviation=max(new.deviation, MIN_DEVIATION),
        volatility=min(new.volatility, MAX_VOLATILITY),
        rated_ms=max(moment_ms, own.rated_ms),
    )
