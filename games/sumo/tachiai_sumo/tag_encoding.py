"""Tag Sumo as numbers: Sumo's, with the opponent in the ring as the opponent, and the corners."""

from collections.abc import Hashable, Iterable, Sequence

from tachiai.rl.encoding import Tally
from tachiai_shared.games import Json
from tachiai_sumo.encoding import SumoEncoding
from tachiai_sumo.rules.actions import CODED_TYPES


class TagSumoEncoding(SumoEncoding):
    PLAIN = CODED_TYPES

    def _add_parts(self, tallies: dict[str, Tally], measures: dict[str, list[int]]) -> None:
        tallies["partner_revealed"] = tallies["opposing_corner_revealed"] = tallies["hand"]
        measures["other_hand_counts"] = measures["hand_counts"]
        measures["in_ring"] = [1]
        measures["tagged"] = [1, 1]

    def _own_and_opponent(self, view: Json) -> list[Json]:
        return [view["players"][seat] for seat in (view["seat"], _opponent(view))]

    def _tallied(self, view: Json) -> Sequence[Iterable[Hashable]]:
        return (*super()._tallied(view), *(other["revealed"] for other in _others(view)))

    def _measured(self, view: Json) -> list[int]:
        side = view["seat"] % 2
        return [
            *super()._measured(view),
            *(other["hand_count"] for other in _others(view)),
            view["seat"] in view["in_ring"],
            view["tagged"][side],
            view["tagged"][1 - side],
        ]


def _opponent(view: Json) -> int:
    return int(view["in_ring"][1 - view["seat"] % 2])


def _others(view: Json) -> list[Json]:
    """The partner, and the opponent in the corner."""
    return [view["players"][seat ^ 2] for seat in (view["seat"], _opponent(view))]
