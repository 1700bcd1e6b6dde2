"""`tachiai play`: a person plays in the terminal."""

import json
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console

from tachiai import Client, Game, IllegalAction, Json
from tachiai.bots import Bot
from tachiai_cli.ruleset_files import read_ruleset
from tachiai_cli.user_files import require_folder, write_bytes
from tachiai_lab.seats.house import house_bot
from tachiai_lab.seats.match_bots import MatchBots
from tachiai_lab.seats.players import Fault
from tachiai_shared.command_error import CommandError
from tachiai_shared.games.registry import GAMES, find_game
from tachiai_shared.house import HOUSE_BOTS
from tachiai_terminal.account import server, sign_in
from tachiai_terminal.invitations import await_match, invitation, read_guests
from tachiai_terminal.matches import OfflineMatch, ServerMatch, Venue
from tachiai_terminal.prompt import Left, Prompt, ask
from tachiai_terminal.story import new_console
from tachiai_terminal.text import plain

app = typer.Typer(add_completion=False)

_USUAL_BOT = "steady"


@app.command()
def play(
    game: Annotated[
        str | None, typer.Option(help="face-to-face, sumo or sumo-tag.", show_default="asks")
    ] = None,
    bot: Annotated[
        str | None,
        typer.Option(
            help="random, greedy, steady or master; offline, also FILE.py or 'cmd:COMMAND'.",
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
            "Of three, the second is your partner.",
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
    farewell = "You left the game unfinished."
    try:
        if url is None:
            rules, terms = _choose_terms(console, game, ruleset)
            _play_offline(console, rules, terms, seed, bot or _USUAL_BOT, record)
            return
        with server(url) as client:
            challenge = None if join is None else invitation(client, join)
            rules, terms = _choose_terms(console, challenge["game"] if challenge else game, ruleset)
            guests = None if invite is None else read_guests(rules, invite)
            player = sign_in(client, name, "guest", bot=False)
            farewell = "You left the invitation." if challenge or guests else "You left the queue."
            live = [match["id"] for match in player["matches"] if match["game"] == rules.id]
            if challenge:
                id = await_match(console, client, client.accept(challenge["id"]), player)
            elif live:
                console.print("Returning to your live match.")
                id = live[0]
            elif guests:
                opponent = guests[0] if rules.seats == 2 else None
                seats = [player["name"], *guests] if rules.seats > 2 else None
                sent = client.challenge(rules.id, opponent, seats=seats, ruleset=terms, clock=clock)
                id = await_match(console, client, sent, player)
            else:
                id = _find_match(console, client, player, rules, bot, terms, clock or "rapid")
            farewell = "The match goes on, and so does your clock. Run this again to return to it."
            console.print(f"Match {plain(id)}", style="dim")
            _sit(console, rules, ServerMatch(client, id), record)
    except Left:
        console.print(farewell)
    except KeyboardInterrupt:
        console.print(f"\n{farewell}")
        raise typer.Exit(130) from None


def _choose_terms(
    console: Console, game: str | None, ruleset: str | None
) -> tuple[Game, str | Json | None]:
    rules = _choose_game(console) if game is None else find_game(game)
    return rules, None if ruleset is None else read_ruleset(rules, ruleset)


def _choose_game(console: Console) -> Game:
    games = list(GAMES.values())
    for number, game in enumerate(games, 1):
        console.print(f"  {number}  {game.name}")
    while True:
        answer = ask(console, "Which game? ").lower().replace(" ", "-")
        for number, game in enumerate(games, 1):
            names = (game.id, game.name.lower().replace(" ", "-"))
            if answer == str(number) or (answer and any(it.startswith(answer) for it in names)):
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
    try:
        with ExitStack() as running:
            # A user's bot gets a process for each of its seats, so that they share no memory.
            bots: list[Bot] = [
                house_bot(bot, game.id)
                if bot in HOUSE_BOTS
                else running.enter_context(closing(MatchBots(bot)))
                for _ in range(1, game.seats)
            ]
            venue = OfflineMatch(game, reference, seed, bots, Path(bot).name)
            _sit(console, game, venue, record)
    except IllegalAction as refusal:
        raise CommandError(plain(f"{bot} chose an illegal action: {refusal}"), 1) from None
    except Fault as fault:
        raise CommandError(plain(f"{bot} cannot go on. {fault.detail}"), 1) from None


def _find_match(
    console: Console,
    client: Client,
    player: Json,
    game: Game,
    bot: str | None,
    ruleset: str | Json | None,
    clock: str,
) -> str:
    if bot or ruleset not in (None, "standard"):
        return str(client.practice(game.id, bot or _USUAL_BOT, ruleset=ruleset, clock=clock)["id"])
    if not game.ranked:
        advice = "Give --bot NAME, --invite NAMES or --join LINK."
        raise CommandError(f"{game.id} is unrated, and has no queue. {advice}")
    console.print(f"Queued as {plain(player['name'])}. If nobody comes in 20 s, a house bot plays.")
    with console.status("Looking for an opponent"):
        return str(client.find_match(game.id, clock=clock)["id"])


def _sit(console: Console, game: Game, venue: Venue, record: Path | None) -> None:
    Prompt(console, game, venue).play()
    if record is not None:
        write_bytes(record, json.dumps(venue.record()).encode() + b"\n")
        console.print(f"The record is in {plain(record)}.", soft_wrap=True)
