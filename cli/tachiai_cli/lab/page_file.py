"""Where `--out` writes a report. It is checked before the run, which may take hours."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from tachiai_lab.report import LANGUAGES, render_html
from tachiai_shared.command_error import CommandError
from tachiai_shared.games import Json
from tachiai_shared.games.reading import read_choice


class PageFile:
    def __init__(self, path: Path | None, lang: str) -> None:
        self._path = path
        self._lang = read_choice(lang, "--lang", LANGUAGES)
        if path is None:
            return
        # So that a slip cannot overwrite the card sheet or a bot.
        if path.suffix.lower() not in (".html", ".htm") or path.is_dir():
            raise CommandError(f"--out takes a file whose name ends in .html, not {path}.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=path.parent).close()
        except OSError as error:
            raise self._refusal(error) from None

    @contextmanager
    def writing(self, report: Json) -> Iterator[None]:
        """Writes the page after the block, even if what that prints meets a closed pipe."""
        try:
            yield
        finally:
            self._write(report)

    def _write(self, report: Json) -> None:
        if self._path is None:
            return
        try:
            self._path.write_text(render_html(report, self._lang), encoding="utf-8")
        except OSError as error:
            raise self._refusal(error) from None
        print(f"Wrote {self._path}", file=sys.stderr)

    def _refusal(self, error: OSError) -> CommandError:
        return CommandError(f"Cannot write {self._path}: {error.strerror}.")
