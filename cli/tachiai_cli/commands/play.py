"""`tachiai play`: a person plays in the terminal."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from tachiai import Game
from tachiai._server_games import game_on
from tachiai_cli.game_options import GAME_HELP, ruleset_option
from tachiai_cli.user_files import require_folder, write_bytes
from tachiai_shared.command_error import CommandError
from tachiai_shared.games.registry import find_game
from tachiai_terminal.account import USUAL_PERSON, server, sign_in
from tachiai_terminal.invitations import invitation, read_guests
from tachiai_terminal.lobby import USUAL_BOT, Lobby, Wish
from tachiai_terminal.match_screen import Left, MatchScreen
from tachiai_terminal.matches import Venue, offline_match
from tachiai_terminal.story import new_console
from tachiai_terminal.text import plain

app = typer.Typer(add_completion=False)


@app.command()
def play(
    game: Annotated[str | None, typer.Option(help=GAME_HELP, show_default="asks")] = None,
    bot: Annotated[
        str | None,
        typer.Option(
            help="random, greedy, steady or master; "
            "offline, also FILE.py, 'cmd:COMMAND' or sandbox:PATH.",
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
    invite: Annotated[
        str | None,
        typer.Option(
            metavar="NAMES",
            help="On a server: a player, a house bot or `anyone` for each other seat, with commas. "
            "You have the first seat, and they take the others in order.",
        ),
    ] = None,
    join: Annotated[
        str | None, typer.Option(metavar="LINK", help="On a server: accept this invitation.")
    ] = None,
    seed: Annotated[str | None, typer.Option(help="Offline: the deal to play.")] = None,
    record: Annotated[
        Path | None, typer.Option(help="Save the finished match here, for `tachiai replay`.")
    ] = None,
) -> None:
    """Play in the terminal. With no --url it needs no server."""
    if url is None and (name or clock or invite or join):
        raise CommandError("--name, --clock, --invite and --join are for a server: give --url too.")
    if sum(it is not None for it in (bot, invite, join)) > 1 or (join and (ruleset or clock)):
        raise CommandError("Give one of --bot, --invite and --join; --join has its own terms.")
    if url is not None and seed is not None:
        raise CommandError("A server deals for itself: leave out --seed or --url.")
    if record is not None:
        require_folder(record)
    console = new_console()
    lobby = Lobby(console)

    def play_out(rules: Game, venue: Venue) -> None:
        MatchScreen(console, rules, venue).play()
        if record is not None:
            write_bytes(record, json.dumps(venue.record()).encode() + b"\n")
            console.print(f"The record is in {plain(record)}.", soft_wrap=True)

    try:
        if url is None:
            rules = lobby.ask_game() if game is None else find_game(game)
            terms = ruleset_option(rules, ruleset)
            with offline_match(rules, terms, seed, bot or USUAL_BOT) as venue:
                play_out(rules, venue)
            return
        with server(url) as client:
            challenge = None if join is None else invitation(client, join)
            game = challenge["game"] if challenge else game
            rules = lobby.ask_game() if game is None else game_on(client, game)
            terms = ruleset_option(rules, ruleset)
            guests = None if invite is None else read_guests(rules, invite)
            player = sign_in(client, name, USUAL_PERSON, bot=False)
            wish = Wish(rules, terms, clock, bot, guests, challenge)
            play_out(rules, lobby.find_match(client, player, wish))
            if player["tournaments"]:
                lobby.remind(client, client.me())
    except Left:
        console.print(lobby.farewell)
    except KeyboardInterrupt:
        console.print(f"\n{lobby.farewell}")
        raise typer.Exit(130) from None
