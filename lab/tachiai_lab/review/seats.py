"""A review from one seat: its losses, its luck, and the moments that mattered to it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from tachiai_lab.review.noise import DIGITS
from tachiai_lab.review.verdicts import FAULTS
from tachiai_shared.games import Game, Json, referee
from tachiai_shared.games.playouts import score_of
from tachiai_shared.games.records import INTERRUPTIONS

MOMENTS: Final = 3
#: So many of them go to the seat's own faults, even if the cards moved its chance further.
OWN_MOMENTS: Final = 2
MOMENT_KINDS: Final = ("fault", "gift", "partner", "luck")


def seat_report(game: Game, seat: int, decisions: list[Json], result: Json | None) -> Json:
    """From an even start, `play`, `luck` and `leaving` add up to the seat's score."""
    viewpoint = _Viewpoint(game, seat)
    own = [each for each in decisions if each["seat"] == seat]
    loss = round(sum(each["loss"] for each in own), DIGITS)
    play = sum(viewpoint.gain(each) for each in decisions)
    score = None if result is None or result["reason"] == "aborted" else score_of(result, seat)
    is_played_out = result is not None and result["reason"] not in INTERRUPTIONS
    last = score if is_played_out and score is not None else viewpoint.last_chance(decisions)
    return {
        "seat": seat,
        "score": score,
        "decisions": len(own),
        "loss": loss,
        "mean_loss": round(loss / len(own), DIGITS + 1) if own else 0.0,
        "faults": {name: sum(each["verdict"] == name for each in own) for name in FAULTS},
        "play": round(play, DIGITS),
        "luck": round(last - viewpoint.even - play, DIGITS),
        "leaving": 0.0 if score is None else round(score - last, DIGITS),
        "moments": _moments(own, list(_swings(viewpoint, decisions, last))),
    }


class _Viewpoint:
    """Turns the chances of any seat into those of one seat."""

    def __init__(self, game: Game, seat: int) -> None:
        self.seat, self._opponents = seat, game.opponents(seat)
        sides = len(referee.sides(game))
        self.even = 1 / sides
        # What an opponent lets go is shared among all the other sides.
        self._share = 1 / max(1, sides - 1)

    def gain(self, decision: Json) -> float:
        is_theirs = decision["seat"] in self._opponents
        return float(decision["loss"] * (self._share if is_theirs else -1))

    def last_chance(self, decisions: list[Json]) -> float:
        if not decisions:
            return self.even
        after = _after(decisions[-1])
        return self._share * (1 - after) if decisions[-1]["seat"] in self._opponents else after


def _after(decision: Json) -> float:
    return float(round(decision["chance"] - decision["loss"], DIGITS))


def _moments(own: list[Json], swings: list[Json]) -> list[Json]:
    faults = [
        _moment("fault", each, _end(each), each["chance"], _after(each))
        for each in own
        if each["verdict"] in FAULTS
    ]
    faults.sort(key=_size, reverse=True)
    rest = sorted(faults[OWN_MOMENTS:] + swings, key=_size, reverse=True)
    return sorted((faults[:OWN_MOMENTS] + rest)[:MOMENTS], key=lambda moment: moment["index"])


def _swings(viewpoint: _Viewpoint, decisions: list[Json], last: float) -> Iterator[Json]:
    """How the chance moved between each of the seat's decisions and its next, and mainly why."""
    places = [place for place, each in enumerate(decisions) if each["seat"] == viewpoint.seat]
    for place, following in pairwise([*places, len(decisions)]):
        before = _after(decisions[place])
        after = decisions[following]["chance"] if following < len(decisions) else last
        if abs(after - before) < FAULTS["mistake"]:
            continue
        others = sum(viewpoint.gain(each) for each in decisions[place + 1 : following])
        kind = "luck" if others / (after - before) < 0.5 else "gift" if others > 0 else "partner"
        yield _moment(kind, decisions[place], _end(decisions[following - 1]), before, after)


def _moment(kind: str, decision: Json, until: int, before: float, after: float) -> Json:
    chances = {"before": before, "after": round(after, DIGITS)}
    return {"kind": kind, "index": decision["index"], "until": until, **chances}


def _end(decision: Json) -> int:
    return int(decision["index"] + len(decision["played"]))


def _size(moment: Json) -> float:
    return float(abs(moment["after"] - moment["before"]))
