"""Where `balance --out` writes what it found. It is checked before the search."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tachiai_cli.lab.page_file import PageFile
from tachiai_cli.user_files import require_folder, write_bytes
from tachiai_lab.balance.search import FINALISTS
from tachiai_shared.command_error import CommandError
from tachiai_shared.games import Game, Json
from tachiai_shared.sheets import SHEET_FORMATS, export, sheets_of


class CandidateFiles:
    """`fix.xlsx` also gives `fix-2.xlsx`; `report.html` has `report-1.xlsx` and so on beside it."""

    def __init__(self, game: Game, out: Path | None, lang: str, source: Path | None) -> None:
        self._game = game
        is_page = out is not None and out.suffix.lower() in (".html", ".htm")
        self._page, self._lang = PageFile(out if is_page else None, lang), lang
        self._paths: list[Path] = []
        if out is None:
            return
        suffix = ".xlsx" if is_page else out.suffix
        if _format(suffix) not in ("json", *SHEET_FORMATS):
            raise CommandError(f"--out must end in .xlsx, .csv, .json or .html, unlike {out}.")
        if _format(suffix) in SHEET_FORMATS:
            sheets_of(game)  # This refuses a game that has none.
        self._paths = [out.with_name(f"{out.stem}-{n + 1}{suffix}") for n in range(FINALISTS)]
        if not is_page:
            self._paths[0] = out
        for path in self._paths:
            require_folder(path)
            if source and source.exists() and path.exists() and path.samefile(source):
                raise CommandError(f"That would write over {source}. Give --out another name.")

    @contextmanager
    def writing(self, report: Json) -> Iterator[None]:
        """Only rulesets that meet the goals get a file, so that no file passes for one."""
        with self._page.writing(report):
            yield
        meeting = [found["ruleset"] for found in report["candidates"] if found["meets_goals"]]
        for path, ruleset in zip(self._paths, meeting, strict=False):
            write_bytes(path, self._content(ruleset, _format(path.suffix)))
            print(f"Wrote {path}", file=sys.stderr)

    def _content(self, ruleset: Json, format: str) -> bytes:
        if format == "json":
            return (json.dumps(ruleset, indent=2) + "\n").encode()
        return export(self._game, ruleset, format, self._lang)


def _format(suffix: str) -> str:
    return suffix.lower().lstrip(".")
