"""`tachiai connect`: a bot plays on a server, for as long as it is left running."""

import logging
import math
import re
import signal
from contextlib import closing, nullcontext
from pathlib import PurePath
from typing import Annotated, Literal

import typer

from tachiai import Game, Json
from tachiai._server_games import game_on
from tachiai._terms import MAX_CONCURRENCY, USUAL_CONCURRENCY
from tachiai_cli.game_options import GAME_HELP
from tachiai_cli.lab.options import BOT_HELP
from tachiai_lab.sandbox.sources import is_sandboxed
from tachiai_lab.seats.loading import is_command
from tachiai_lab.seats.versions import file_of, version_of
from tachiai_shared.command_error import CommandError
from tachiai_shared.games.reading import read_text
from tachiai_shared.house import HOUSE_BOTS
from tachiai_terminal.account import server, sign_in
from tachiai_terminal.connected_bot.bots import OwnBot, house_chooser
from tachiai_terminal.connected_bot.journal import Journal, say, without_traceback
from tachiai_terminal.text import plain

app = typer.Typer(add_completion=False)


@app.command()
def connect(
    bot: Annotated[str, typer.Argument(help=BOT_HELP)],
    url: Annotated[str, typer.Option(help="The server, such as http://127.0.0.1:8000.")],
    games: Annotated[list[str], typer.Option("--game", help=f"{GAME_HELP} Repeatable.")],
    name: Annotated[
        str | None, typer.Option(help="The bot's name on the server.", show_default="its file's")
    ] = None,
    matches: Annotated[
        int | None, typer.Option(min=0, help="Stop after this many.", show_default="until Ctrl-C")
    ] = None,
    clock: Annotated[Literal["blitz", "rapid"], typer.Option(help="The queue's clock.")] = "rapid",
    bot_after: Annotated[
        str, typer.Option(metavar="SECONDS", help="Take a house bot after this wait, or `never`.")
    ] = "20",
    accept: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHO",
            help="Whose challenges and invitations to take: anyone, bots or a name. Repeatable.",
            show_default="nobody's",
        ),
    ] = None,
    no_queue: Annotated[bool, typer.Option("--no-queue", help="Seek no ranked matches.")] = False,
    concurrency: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MAX_CONCURRENCY,
            help="Matches at once.",
            show_default=f"{USUAL_CONCURRENCY}, of which one is ranked",
        ),
    ] = None,
    bot_version: Annotated[
        str | None,
        typer.Option(help="Kept with each match.", show_default="a hash of the bot's file"),
    ] = None,
) -> None:
    """Let a bot play on a server. It moves in all its matches, shortest clock first.

    The first run signs up and saves the token, unless `tachiai login` has logged in to a bot's
    account or TACHIAI_TOKEN is set.

    A bot that fails resigns that match and plays on. With --matches, the exit status is then 1.
    """
    seconds = _seconds(bot_after)
    games = list(dict.fromkeys(games))
    if bot_version is not None:
        read_text(bot_version, "--bot-version", 64)
    version = bot_version or version_of(bot)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    own = None if bot in HOUSE_BOTS else OwnBot(bot)
    rules: dict[str, Game] = {}
    journal = Journal(rules)
    logging.getLogger("tachiai").addFilter(without_traceback)

    def on_event(event: Json) -> None:
        journal.note(event)
        if own and event["type"] in ("match_over", "match_lost"):
            own.release(event["match"]["id"])

    try:
        with closing(own) if own else nullcontext(), server(url) as client:
            rules |= {game: game_on(client, game) for game in games}
            if not (accept or no_queue or any(game.ranked for game in rules.values())):
                advice = "Give --accept WHO, and invite the bot to a table."
                raise CommandError(f"{games[0]} is unrated, and has no queue. {advice}")
            choose = own or house_chooser(bot, games)
            player = sign_in(client, name, _usual_name(bot), bot=True)
            client.set_bot_version(version)
            if own and bot_version is None:
                own.follow_edits(client, version)
            say(f"Playing {' and '.join(games)} as {player['name']} on {client.url}.")
            client.play_many(
                games,
                choose,
                accept=accept or (),
                queue=not no_queue,
                concurrency=concurrency,
                matches=matches,
                clock=clock,
                bot_after=seconds,
                threads=(concurrency or USUAL_CONCURRENCY) if own else 1,
                on_event=on_event,
            )
    except KeyboardInterrupt:
        advice = "Run the command again to resume a live match; its clock is running."
        raise CommandError(f"Stopped. {advice}", 130) from None
    finally:
        journal.sum_up()
    if journal.failures:
        failed = f"The bot failed in {journal.failures} of its matches."
        raise CommandError(plain(f"{failed} {journal.last_failure}"), 1)


def _seconds(bot_after: str) -> float | None:
    if bot_after.lower() == "never":
        return None
    try:
        seconds = float(bot_after)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise CommandError(f"--bot-after takes a number of seconds, or never; not {bot_after!r}.")
    return int(seconds) if seconds.is_integer() else seconds


def _usual_name(bot: str) -> str:
    if is_command(bot) or is_sandboxed(bot):
        source = file_of(bot).stem
    else:
        source = PurePath(bot.rpartition(":")[0] or bot).name.removesuffix(".py")
    name = re.sub(r"[^\w-]", "-", source)[:24]
    return f"my-{name}" if name.casefold() in HOUSE_BOTS or len(name) < 2 else name
