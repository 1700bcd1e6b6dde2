"""`tachiai ruleset`: check a ruleset, and convert it."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from tachiai_cli.ruleset_files import read_checked, split_ruleset
from tachiai_cli.user_files import write_bytes
from tachiai_shared.command_error import CommandError
from tachiai_shared.games import Json
from tachiai_shared.games.registry import find_game
from tachiai_shared.sheets import MEDIA_TYPES, described, export
from tachiai_terminal.text import UNSAFE

app = typer.Typer(add_completion=False)


@app.command()
def ruleset(
    ruleset: Annotated[
        str,
        typer.Argument(
            help="A name, or a .json, .xlsx, .ods or .csv file, with any +variant or +option=value."
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(help="Write it to this .json, .csv or .xlsx file, or as a .pdf to print."),
    ] = None,
    game: Annotated[str, typer.Option(help="The game that it is for.")] = "sumo",
    lang: Annotated[
        Literal["en", "it"],
        typer.Option(help="The language of the cards, a written file and errors."),
    ] = "en",
    paper: Annotated[Literal["a4", "letter"], typer.Option(help="The paper of a .pdf.")] = "a4",
) -> None:
    """Check a ruleset, and print it in full as JSON or write it to a file."""
    rules = find_game(game)
    format = "json" if out is None else out.suffix.lower().lstrip(".")
    checked = read_checked(rules, ruleset, lang, playable=format == "pdf")
    whole = described(rules, checked.ruleset, lang)
    if out is None:
        sys.stdout.buffer.write(_as_json(whole))
        return
    if format not in ("json", *MEDIA_TYPES):
        raise CommandError(
            f"--out must end in .json, .csv, .xlsx or .pdf, and {out.name} does not."
        )
    if format != "json" and out.exists() and _is_source(out, ruleset):
        raise CommandError(f"Writing over {out} would lose its notes. Give --out another name.")
    write_bytes(
        out, _as_json(whole) if format == "json" else export(rules, whole, format, lang, paper)
    )
    print(f"Wrote {out}.", file=sys.stderr)


def _is_source(out: Path, argument: str) -> bool:
    source = split_ruleset(argument)[0]
    return source is not None and source.samefile(out)


def _as_json(ruleset: Json) -> bytes:
    text = json.dumps(ruleset, indent=2, ensure_ascii=False)
    return (UNSAFE.sub(_escaped, text) + "\n").encode()


def _escaped(found: re.Match[str]) -> str:
    return found[0] if found[0] == "\n" else f"\\u{ord(found[0]):04x}"
