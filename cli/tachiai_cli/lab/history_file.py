"""A league's earlier runs, one line of JSON each. The file is checked before the run starts."""

import json
import os
import sys
from pathlib import Path
from typing import Final

from tachiai_lab.league.history import history_entry, read_entry
from tachiai_shared.command_error import FAILED_RUN, CommandError
from tachiai_shared.decoding import decode
from tachiai_shared.games import Json
from tachiai_terminal.text import plain

MAX_BYTES: Final = 64 * 2**20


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
        if not (run := read_entry(line, place)):
            print(plain(f"{place}: this run is damaged, and is left out."), file=sys.stderr)
        return run
