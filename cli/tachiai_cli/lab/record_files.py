"""Keeps a run's games, one record a file, for `tachiai replay`."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile

from tachiai_shared.command_error import CommandError
from tachiai_shared.games import Json


class RecordFolder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._count = 0
        try:
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
        except OSError as error:
            raise self._refusal(error) from None

    def add(self, record: Json) -> None:
        """The name has the game's number and deal, so runs on other seeds can share a folder."""
        self._count += 1
        self._write(f"{self._count:05}-{record['seed'][:8]}.json", record)

    def add_to_duel(self, bots: Sequence[str], number: int, game: Json) -> str:
        """Keeps a league's game in its pair's folder, under its loser's name. Returns the path."""
        record, names = game["record"], [_in_a_file_name(bot) for bot in bots]
        lost = "forfeited" if "fault" in game else "lost"
        ending = (f"{names[0]}-{lost}", "drawn", f"{names[1]}-{lost}")[game["half_points"]]
        name = f"{'-vs-'.join(names)}/{number:05}-{record['seed'][:8]}-{ending}.json"
        self._write(name, record)
        return name

    def _write(self, name: str, record: Json) -> None:
        try:
            (self._folder / name).parent.mkdir(exist_ok=True)
            (self._folder / name).write_text(json.dumps(record) + "\n", encoding="utf-8")
        except OSError as error:
            raise self._refusal(error) from None

    def _refusal(self, error: OSError) -> CommandError:
        return CommandError(f"Cannot write records in {self._folder}: {error.strerror}.")


def _in_a_file_name(bot: str) -> str:
    """A long name keeps its end, which for a path tells the most."""
    safe = re.sub(r"[^\w.-]+", "_", bot).encode()[-100:].decode(errors="ignore")
    return safe.strip("._-") or "bot"
