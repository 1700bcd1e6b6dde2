"""`tachiai play`: a person plays in the terminal."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console

from tachiai import Client, Game, IllegalAction, Json
from tachiai_bots.lab.loading import load_bot
from tachiai_cli.errors import CommandError
from tachiai_cli.ruleset_files import read_ruleset
from tachiai_cli.signing_in import server, sign_in
from tachiai_cli.terminal.sitting import Left, Sitting, ask
from tachiai_cli.terminal.story import new_console
from tachiai_cli.terminal.tables import OfflineTable, ServerTable, Table
from tachiai_cli.terminal.text import plain
from tachiai_cli.user_files import require_folder, write_bytes
from tachiai_shared.games.registry import GAMES, find_game

app = typer.Typer(add_completion=False)

_USUAL_BOT = "steady"


@app.command()
def play(
    game: Annotated[
        str | None, typer.Option(help="face-to-face or sumo.", show_default="asks")
    ] = None,
    bot: Annotated[
        str | None,
        typer.Option(
            help="random, greedy, steady or master; offline, also path/to/file.py:function.",
            show_default="steady; on a server, the ranked queue",
        ),
    ] = None,
    ruleset: Annotated[
        str | None, typer.Option(help="A name or a file, with any +variants.")
    ] = None,
    url: Annotated[str | None, typer.Option(help="Play on this server.")] = None,
    name: Annotated[str | None, typer.Option(help="Your name on the server.")] = None,
    clock: Annotated[
        Literal["blitz", "rapid"] | None, typer.Option(help="On a server.", show_default="rapid")
    ] = None,
    seed: Annotated[str | None, typer.Option(help="Offline: the deal to play.")] = None,
    record: Annotated[
        Path | None, typer.Option(help="Save the finished match here, for `tachiai replay`.")
    ] = None,
) -> None:
    """Play in the terminal. With no --url it needs no server."""
    if url is None and (name or clock):
        raise CommandError("--name and --clock are for a server: give --url too.")
    if url is not None and seed is not None:
        raise CommandError("A server deals for itself: leave out --seed or --url.")
    if record is not None:
        require_folder(record)
    console = new_console()
    farewell = "You left the game unfinished."
    try:
        rules = _choose_game(console) if game is None else find_game(game)
        terms = None if ruleset is None else read_ruleset(rules, ruleset)
        if url is None:
            _play_offline(console, rules, terms, seed, bot or _USUAL_BOT, record)
            return
        with server(url) as client:
            player = sign_in(client, name, "guest", bot=False)
            farewell = "You left the queue."
            id = _find_match(console, client, player, rules, bot, terms, clock or "rapid")
            farewell = "The match goes on, and so does your clock. Run this again to return to it."
            console.print(f"Match {plain(id)}", style="dim")
            _sit(console, rules, ServerTable(client, id), record)
    except Left:
        console.print(farewell)
    except KeyboardInterrupt:
        console.print(f"\n{farewell}")
        raise typer.Exit(130) from None


def _choose_game(console: Console) -> Game:
    games = list(GAMES.values())
    for number, game in enumerate(games, 1):
        console.print(f"  {number}  {game.name}")
    while True:
        answer = ask(console, "Which game? ").lower().replace(" ", "-")
        for number, game in enumerate(games, 1):
            if answer == str(number) or (answer and game.id.startswith(answer)):
                return game
        if answer in ("q", "quit", "exit"):
            raise Left


def _play_offline(
    console: Console,
    game: Game,
    ruleset: str | Json | None,
    seed: str | None,
    bot: str,
    record: Path | None,
) -> None:
    reference = game.ruleset_reference(ruleset)
    table = OfflineTable(game, reference, seed, load_bot(bot, game.id), Path(bot).name)
    try:
        _sit(console, game, table, record)
    except IllegalAction as refusal:
        raise CommandError(plain(f"{bot} chose an illegal action: {refusal}"), 1) from None


def _find_match(
    console: Console,
    client: Client,
    player: Json,
    game: Game,
    bot: str | None,
    ruleset: str | Json | None,
    clock: str,
) -> str:
    for match in player["matches"]:
        if match["game"] == game.id:
            console.print("Returning to your live match.")
            return str(match["id"])
    if bot or ruleset not in (None, "standard"):
        return str(client.practice(game.id, bot or _USUAL_BOT, ruleset=ruleset, clock=clock)["id"])
    console.print(f"Queued as {plain(player['name'])}. If nobody comes in 20 s, a house bot plays.")
    with console.status("Looking for an opponent"):
        return str(client.find_match(game.id, clock=clock)["id"])


def _sit(console: Console, game: Game, table: Table, record: Path | None) -> None:
    Sitting(console, game, table).play()
    if record is not None:
        write_bytes(record, json.dumps(table.record()).encode() + b"\n")
        console.print(f"The record is in {plain(record)}.", soft_wrap=True)
