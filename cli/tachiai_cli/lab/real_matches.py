"""Reads the records in a folder, and sorts them by the rules that they were played under."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from tachiai_cli.user_files import read_bytes
from tachiai_lab.playtest.records import read_players, reason_to_leave_out
from tachiai_lab.review.plan import verified
from tachiai_shared.decoding import decode
from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.same_rules import rules_key
from tachiai_terminal.text import plain

MAX_RECORDS = 10_000
MAX_FILE_BYTES = 128 * 2**20
#: A browser may add `.txt` to a download.
SUFFIXES = (".json", ".jsonl", ".ndjson", ".txt")
_NAMED_FAULTS = 10
_SPACE = re.compile(r"\s*")


class RealMatches:
    """Raises `InvalidInput` if the folder, or the one file, has no record of these rulesets."""

    def __init__(self, path: Path, game: Game, rulesets: Mapping[str, object]) -> None:
        self._game = game
        keys = [rules_key(game, ruleset) for ruleset in rulesets.values()]
        #: By the rules' key, and then by what makes a match the same one.
        self._found: dict[str, dict[str, Json]] = {key: {} for key in keys}
        self._left_out: Counter[str] = Counter()
        for file in _files(path.expanduser()):
            self._read(file)
        self.by_ruleset = [list(self._found[key].values()) for key in keys]
        #: As the report has them.
        self.counts: Json = {"measured": self._count, "left_out": dict(self._left_out)}
        if not self._count:
            counts = (f"{why.replace('_', ' ')}: {count}" for why, count in self._left_out.items())
            others = f" Left out: {', '.join(counts)}." if self._left_out else ""
            message = f"It has no record of {game.id} under {' or '.join(rulesets)}.{others}"
            raise InvalidInput(str(path), plain(message))

    @property
    def _count(self) -> int:
        return sum(map(len, self._found.values()))

    def _read(self, file: Path) -> None:
        try:
            for line, value in _values(decode(read_bytes(file, MAX_FILE_BYTES), "")):
                try:
                    self._add(value)
                except InvalidInput as fault:
                    self._pass_over(f"{file}, line {line}", str(fault))
                if self._count > MAX_RECORDS:
                    break
        except InvalidInput as fault:
            self._pass_over(str(file), fault.message)
        if self._count > MAX_RECORDS:
            raise InvalidInput(str(file), f"A playtest takes {MAX_RECORDS:,} records at most.")

    def _add(self, value: object) -> None:
        if not (isinstance(value, dict) and "actions" in value):
            raise InvalidInput("", "It is not a record: it has no actions.")
        is_of_the_game = value.get("game") == self._game.id
        found = (
            self._found.get(rules_key(self._game, value.get("ruleset"))) if is_of_the_game else None
        )
        if found is None:
            self._left_out["other_rules"] += 1
            return
        record = verified(value)
        del record["ruleset"]
        players = read_players(record, self._game.seats)
        same = json.dumps([record["seed"], record["actions"]], sort_keys=True)
        if all(player["bot"] for player in players):
            # Two bots that leave nothing to chance do play a deal the same way twice.
            same += str(record.get("id", len(found)))
        if why := reason_to_leave_out(record) or ("repeated" if same in found else None):
            self._left_out[why] += 1
        # A later download may have an answer that an earlier one lacked.
        if not why or (why == "repeated" and any(player["feedback"] for player in players)):
            found[same] = record

    def _pass_over(self, where: str, why: str) -> None:
        self._left_out["unreadable"] += 1
        if self._left_out["unreadable"] <= _NAMED_FAULTS:
            print(plain(f"Left out {where}: {why}"), file=sys.stderr)


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise InvalidInput(str(path), "There is no such folder or file.")
    if not path.is_dir():
        return [path]
    files = (it for it in path.rglob("*") if it.suffix.lower() in SUFFIXES and it.is_file())
    return sorted(file for file in files if not file.name.startswith("."))


def _values(text: str) -> Iterator[tuple[int, object]]:
    """Yields each JSON value with its line, be they in a list, or one after another."""
    start, line, decoder = 0, 1, json.JSONDecoder()
    while (space := _SPACE.match(text, start)) and space.end() < len(text):
        line += text.count("\n", start, space.end())
        try:
            value, start = decoder.raw_decode(text, space.end())
        except (ValueError, RecursionError):
            raise InvalidInput("", f"From line {line} on, it is not valid JSON.") from None
        yield from ((line, it) for it in (value if isinstance(value, list) else [value]))
        line += text.count("\n", space.end(), start)
