"""A league's earlier runs, one line of JSON each. The file is checked before the run starts."""

import json
import os
import sys
from pathlib import Path
from typing import Final

from tachiai_lab.league.report import FORMAT, history_entry
from tachiai_lab.runner.plans import MAX_GAMES
from tachiai_shared.command_error import FAILED_RUN, CommandError
from tachiai_shared.decoding import decode
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import read_int, read_list, shown
from tachiai_terminal.text import plain

MAX_BYTES: Final = 64 * 2**20

_START: Final = f'{{"format": {FORMAT}, "kind": "league", '


class HistoryFile:
    def __init__(self, path: Path) -> None:
        self._path = path.expanduser()
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a+b") as file:
                file.seek(0)
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Cannot keep a history in {path}: {error.strerror}.") from None
        if len(data) > MAX_BYTES:
            raise CommandError(f"{path} is over 64 MiB. Delete its first lines, the oldest runs.")
        lines = enumerate(decode(data, str(path)).splitlines(), 1)
        self.runs = [run for number, line in lines if (run := self._read(number, line.strip()))]

    def append(self, report: Json) -> None:
        try:
            data = self._path.read_bytes()
            # Lines are added in UTF-8, whatever an editor has saved the earlier ones in.
            if (recoded := decode(data, str(self._path)).encode()) != data:
                draft = self._path.with_name(f"{self._path.name}.{os.getpid()}.draft")
                draft.write_bytes(recoded)
                draft.replace(self._path.resolve())
            opening = "\n" if recoded and not recoded.endswith(b"\n") else ""
            with self._path.open("ab") as file:
                file.write(f"{opening}{json.dumps(history_entry(report))}\n".encode())
        except OSError as error:
            raise CommandError(
                f"Cannot add to {self._path}: {error.strerror}.", FAILED_RUN
            ) from None

    def _read(self, number: int, line: str) -> Json | None:
        if not line:
            return None
        place = f"{self._path}, line {number}"
        try:
            run = json.loads(line)
        except (ValueError, RecursionError):
            if len(line) > 1 and _START.startswith(line[: len(_START)]):
                print(plain(f"{place}: this run is damaged, and is left out."), file=sys.stderr)
                return None
            run = None
        if isinstance(run, dict) and run.get("kind") == "league" and run.get("format") != FORMAT:
            found = shown(run.get("format"))
            raise InvalidInput(place, f"This release reads format {FORMAT}, not {found}.")
        if not isinstance(run, dict) or not _is_run(run):
            raise InvalidInput(place, "This is no run of a league. Give --history its own file.")
        return run


def _is_run(run: Json) -> bool:
    try:
        texts = [run[name] for name in ("time", "game", "rules", "seed")]
        texts += [one[name] for one in run["regressions"] for name in ("game", "bot", "opponent")]
        for row in run["standings"]:
            texts.append(row["bot"])
            for count in (row["games"], *row["faults"].values()):
                read_int(count, "standings", 0, MAX_GAMES)
        for duel in run["duels"]:
            first, second = duel["bots"]
            texts += [duel["game"], first, second]
            texts += [version or "" for version in duel["bot_versions"].values()]
            for count in read_list(duel["pentanomial"], "pentanomial", 5, 5):
                read_int(count, "pentanomial", 0, MAX_GAMES)
    except (AttributeError, InvalidInput, KeyError, TypeError, ValueError):
        return False
    return all(isinstance(text, str) for text in texts)
