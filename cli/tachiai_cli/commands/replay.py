"""`tachiai replay`: verify a record and narrate it."""

from pathlib import Path
from typing import Annotated

import typer

from tachiai_cli.user_files import read_json
from tachiai_shared.command_error import CommandError
from tachiai_shared.games import Game, InvalidInput, Json, records
from tachiai_shared.games.reading import read_int, read_object
from tachiai_shared.games.registry import find_game
from tachiai_terminal.story import (
    board_for,
    introduce,
    new_console,
    result_line,
    tell,
    tell_fault,
    tell_origin,
)
from tachiai_terminal.text import counted, plain

app = typer.Typer(add_completion=False)


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A record, from a server, `play` or `eval`.")],
) -> None:
    """Verify a record and narrate it, with every card face up.

    Exit status: 0 if it verifies, 1 if it does not, 2 if the file is no record.
    """
    record = read_json(file)
    if "actions" not in record:
        raise CommandError(f"{file} is not a record: it has no actions.")
    try:
        game = find_game(record.get("game"))
        replayed = records.replay(game, record)
        failure = _read_fault(record.get("fault"), game)
    except InvalidInput as fault:
        raise CommandError(plain(f"{file}: {fault}")) from None
    board = board_for(game, record.get("ruleset"), record.get("players", []), None)
    console, cast = new_console(), board.cast
    rules = board.ruleset.get("name", "custom")
    sides = " against ".join(map(cast.all_of, cast.sides))
    introduce(console, board, f"{game.name} ({rules}): {sides}")
    tell(console, board, replayed.events)
    console.print()
    if not replayed.verified:
        console.print(f"NOT verified. {plain(replayed.fault)}", style="bold red", soft_wrap=True)
        raise typer.Exit(1)
    console.print(result_line(board, record))
    if failure:
        tell_fault(console, board, failure)
    tell_origin(console, record)
    actions = counted(len(record["actions"]), "action")
    console.print(f"Verified: the seed, {actions} and the result all hold.", style="green")
    console.print(f"Commitment {record['commitment']}", style="dim", soft_wrap=True)


def _read_fault(fault: object, game: Game) -> Json | None:
    if fault is None:
        return None
    fields = read_object(fault, "fault", ("seat", "kind"), ("detail", "traceback"))
    read_int(fields["seat"], "fault.seat", 0, game.seats - 1)
    return fields
