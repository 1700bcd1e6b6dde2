"""Keeps a duel's games, one record a file, for `tachiai replay`."""

import json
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
        path = self._folder / f"{self._count:05}-{record['seed'][:8]}.json"
        try:
            path.write_text(json.dumps(record) + "\n", encoding="utf-8")
        except OSError as error:
            raise self._refusal(error) from None

    def _refusal(self, error: OSError) -> CommandError:
        return CommandError(f"Cannot write records in {self._folder}: {error.strerror}.")
