"""Whether reviews mean what they say, and what they cost. In full it takes about 20 minutes."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from benchmarks.review_parts import bound, calibration, learned_master, losses, reasons
from benchmarks.review_parts.games import Games

#: Each part, and its number of games.
PARTS: Final[dict[str, tuple[Callable[[int, Path], None], int]]] = {
    # The judge's correction was set on the usual seed's games.
    "sumo": (partial(calibration.show, Games("sumo", seed="fresh"), every=2), 1000),
    "face-to-face": (partial(calibration.show, Games("face-to-face", clock=4)), 1000),
    "sumo-tag": (partial(calibration.show, Games("sumo-tag"), every=3), 200),
    "tuned": (partial(calibration.show, Games("sumo", ruleset="tuned"), every=3), 200),
    "heavy": (partial(calibration.show, Games("sumo", ruleset=calibration.HEAVY), every=3), 200),
    "ladder": (losses.ladder, 10),
    "master": (losses.master, 15),
    "reasons": (reasons.coverage, 10),
    "bound": (lambda _count, _folder: bound.dearest(), 0),
    "learned-master": (lambda count, _folder: learned_master.duel(count), 1000),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--quick", action="store_true", help="a fifth of the games")
    parser.add_argument("--records", type=Path, help="a folder that keeps the games for next time")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    with TemporaryDirectory() as scratch:
        for name in arguments.parts or PARTS:
            measure, count = PARTS[name]
            measure(count // (5 if arguments.quick else 1), arguments.records or Path(scratch))


if __name__ == "__main__":
    main()
