"""The options of the commands that run bots on this machine."""

from pathlib import Path
from typing import Annotated

import typer

from tachiai_shared.command_error import CommandError
from tachiai_shared.games.registry import GAMES

BOT_HELP = "A house bot, FILE.py:FUNCTION, MODULE:FUNCTION, 'cmd:COMMAND' or sandbox:PATH."
MAX_MOVE_TIME = 86_400


def _check_move_time(seconds: float) -> float:
    if not 0 < seconds <= MAX_MOVE_TIME:
        raise CommandError(f"--move-time must be above 0, and at most {MAX_MOVE_TIME} seconds.")
    return seconds


Game = Annotated[str, typer.Option(metavar="|".join(GAMES), help="The game to play.")]
Ruleset = Annotated[str, typer.Option(help="A name or a file, with +variants.")]
Seed = Annotated[
    str | None,
    typer.Option(help="The same seed gives the same report.", show_default="a new one"),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=1024, help="Games played at once.", show_default="one for each core"),
]
MoveTime = Annotated[
    float,
    typer.Option(
        metavar="SECONDS",
        callback=_check_move_time,
        help="What your own bot may take for one decision. House bots have no clock, "
        "and sandboxed ones have fuel.",
    ),
]
Records = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write each game's record there.")
]
Out = Annotated[
    Path | None, typer.Option(metavar="FILE.html", help="Also write the report as a page.")
]
Language = Annotated[str, typer.Option("--lang", metavar="en|it", help="The report's language.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the report as JSON, and nothing else.")]
