"""Finds a fault's reason: what best tells its sequel from that of the best choice."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Final, Protocol, runtime_checkable

from tachiai_lab.review.noise import DIGITS, clear_gap
from tachiai_shared.games import Json
from tachiai_shared.words import words_for

#: Fewer deals than these cannot give a figure out of 10.
LEAST_DEALS: Final = 100
#: Rounding to tenths would make too much of two shares that are nearer than this.
LEAST_GAP: Final = 0.07
#: Unless a kind follows one choice always and the other never, its weighted gap must come to this
#: much of the loss. If it does not, the cause lies elsewhere.
LEAST_EXPLAINED: Final = 0.6

#: For each kind that applies to one deal, whether it followed, or for what share of some cards.
Outcome = Mapping[str, float]


@runtime_checkable
class Explaining(Protocol):
    """What an evaluator may add, so that its faults get reasons of the game's own kinds."""

    #: Each kind's weight: above 0 if a player wants it, and below if not. The larger, the more
    #: that kind tells a player. Its sentence is `why.KIND` among the game's words.
    KINDS: Mapping[str, float]

    def outcomes(self, choice: list[Json]) -> Sequence[Sequence[Outcome]]:
        """For each of many deals a pair: what follows this choice, and what follows `best`."""


def reason_for(evaluator: object, choice: list[Json], chance: float, loss: float) -> Json | None:
    """Returns the game's own reason, or else the chances of winning if they differ in tenths."""
    found = _candidates(evaluator, choice, loss) if isinstance(evaluator, Explaining) else ()
    _, reason = max(found, key=lambda each: each[0], default=(0, None))
    return reason or _reason("wins", chance - loss, chance)


def _candidates(
    evaluator: Explaining, choice: list[Json], loss: float
) -> Iterator[tuple[float, Json]]:
    """Yields each kind that clearly favours the best choice, after its weighted gap."""
    deals = evaluator.outcomes(choice)
    for kind, weight in evaluator.KINDS.items():
        if len(deals) >= LEAST_DEALS and all(kind in each for pair in deals for each in pair):
            pairs = [(played[kind], best[kind]) for played, best in deals]
            size = clear_gap([weight * (best - played) for played, best in pairs])
            reason = _reason(kind, *map(fmean, zip(*pairs, strict=True)))
            gap = round(size / abs(weight), DIGITS)
            if reason and gap >= LEAST_GAP and (gap == 1 or size >= LEAST_EXPLAINED * loss):
                yield size, reason


def in_words(game: str, reason: Json | None) -> str:
    """Returns the reason's English sentence, which is empty if the game has none for it."""
    words = words_for(game)
    if reason is None or (key := f"why.{reason['kind']}") not in words:
        return ""
    played, best = tenths(reason["played"]), tenths(reason["best"])
    return words(key, played=played, best=best, count=played)


def tenths(share: float) -> int:
    """Rounds a half up, as the page does."""
    return int(10 * share + 0.5)


def _reason(kind: str, played: float, best: float) -> Json | None:
    played, best = round(played, DIGITS), round(best, DIGITS)
    differ = tenths(played) != tenths(best)
    return {"kind": kind, "played": played, "best": best} if differ else None
