"""What the sandbox costs a bot, and what hosted bots cost a server and its other players."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.hosted_parts import decision, gauntlet, memory, replies

#: Each part, with what its size counts, and that size in a full run and in a quick one.
PARTS = {
    "decision": (decision.measure, "games in a round", 20, 3),
    "gauntlet": (gauntlet.measure, "games", 200, 20),
    "memory": (memory.measure, "decisions", 10_000, 1000),
    "replies": (replies.measure, "hosted bots", 20, 3),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer games, decisions and bots")
    parser.add_argument("--only", choices=PARTS)
    counted = "; ".join(f"{name}: {unit}, {full:,}" for name, (_, unit, full, _) in PARTS.items())
    parser.add_argument("--size", type=int, help=f"with --only, that part's size ({counted})")
    options = parser.parse_args()
    if options.size is not None and (options.size < 1 or not options.only):
        parser.error("--size takes a number from 1, and needs --only")
    for name in [options.only] if options.only else PARTS:
        measure, _, full, quick = PARTS[name]
        with TemporaryDirectory() as folder:
            measure(Path(folder), options.size or (quick if options.quick else full))


if __name__ == "__main__":
    main()
