"""`tachiai connect`: a bot plays ranked matches on a server."""

import math
import re
import signal
import traceback
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import PurePath
from typing import Annotated, Literal

import typer

from tachiai import ApiError, Client, Context, Json
from tachiai.bots import Bot, Choice
from tachiai_bots.lab.loading import load_bot
from tachiai_cli.errors import CommandError
from tachiai_cli.signing_in import server, sign_in
from tachiai_cli.terminal.text import plain
from tachiai_shared.games.registry import find_game
from tachiai_shared.house import HOUSE_BOTS

app = typer.Typer(add_completion=False)

_RESUME = "Run the command again to resume a live match; its clock is running."


@app.command()
def connect(
    bot: Annotated[
        str, typer.Argument(help="A house bot's name, path/to/file.py:function or module:function.")
    ],
    url: Annotated[str, typer.Option(help="The server, such as http://127.0.0.1:8000.")],
    game: Annotated[str, typer.Option(help="face-to-face or sumo.")],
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
) -> None:
    """Let a bot play ranked matches. It first finishes any that it left live.

    The first run signs up and saves the token. Set TACHIAI_TOKEN to use a token of your own.
    """
    seconds = _seconds(bot_after)
    choose = _guarded(load_bot(bot, find_game(game).id))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    tally: Counter[str] = Counter()
    try:
        with server(url) as client:
            player = sign_in(client, name, _usual_name(bot), bot=True)
            _say(f"Playing {game} as {player['name']} on {client.url}.")
            for match in _matches(client, player, game, matches, clock, seconds):
                tally[_play(client, match["id"], choose)] += 1
    except KeyboardInterrupt:
        raise CommandError(f"Stopped. {_RESUME}", 130) from None
    finally:
        if tally:
            _say(f"In all: {', '.join(f'{times} {how}' for how, times in tally.items())}.")


def _matches(
    client: Client, player: Json, game: str, most: int | None, clock: str, bot_after: float | None
) -> Iterator[Json]:
    live = [match for match in player["matches"] if match["game"] == game]
    for match in live:
        _say(f"Resuming {match['id']}.")
        yield match
    for _ in count() if most is None else range(len(live), most):
        try:
            yield client.find_match(game, clock=clock, bot_after=bot_after)
        except ApiError as error:
            if error.code != "already_queued":
                raise
            raise CommandError(
                f"{plain(player['name'])} is already in another queue. Give this bot its own "
                "--name, or stop the other command and wait 30 s for its ticket to expire.",
                1,
            ) from None


def _play(client: Client, id: str, choose: Bot) -> str:
    """Play the match out, and return how it ended in a word."""
    try:
        return _report(client.play_match(id, choose))
    except ApiError as error:
        if error.code == "not_found":
            _say(f"{id}: the server no longer has this match.")
            return "aborted"
        if error.code not in ("illegal_action", "invalid_request", "malformed_json"):
            raise
        message = f"The bot's action in {id} was refused: {error.detail} {_RESUME}"
        raise CommandError(plain(message), 1) from None


def _guarded(bot: Bot) -> Bot:
    def choose(view: Json, legal_actions: list[Json], context: Context) -> Choice:
        try:
            return bot(view, legal_actions, context)
        except Exception as fault:
            traceback.print_exception(fault)
            raise CommandError(f"The bot raised {type(fault).__name__}. {_RESUME}", 1) from None

    return choose


def _report(match: Json) -> str:
    seat, result = match["seat"], match["result"]
    own, opponent = match["players"][seat], match["players"][1 - seat]
    if match["status"] == "aborted":
        how, why = "aborted", match["abort_reason"]
    else:
        how = "won" if seat in result["winners"] else "lost" if result["winners"] else "drawn"
        why = result["reason"]
    line = f"{match['id']}: {how} against {opponent['name'] or 'a former player'} ({why})."
    if (change := own["rating_change"]) is not None:
        line += f" Rating {own['rating'] + change:.0f} ({change:+.0f})."
    _say(line)
    return how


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
    source = PurePath(bot.rpartition(":")[0] or bot).name.removesuffix(".py")
    name = re.sub(r"[^\w-]", "-", source)[:24]
    return f"my-{name}" if name.casefold() in HOUSE_BOTS or len(name) < 2 else name


def _say(line: str) -> None:
    print(plain(line), flush=True)
