"""What tournaments cost the server and its other players, and how often they flag a bot."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.tournament_parts import flags, gauntlet, replies, swiss

PARTS = {
    "swiss": swiss.measure,
    "gauntlet": gauntlet.measure,
    "replies": replies.measure,
    "flags": flags.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer rounds, games and nights")
    parser.add_argument("--only", choices=PARTS)
    options = parser.parse_args()
    for name in [options.only] if options.only else PARTS:
        with TemporaryDirectory() as folder:
            PARTS[name](Path(folder), options.quick)


if __name__ == "__main__":
    main()
