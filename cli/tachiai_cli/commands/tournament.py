"""`tachiai tournament`: make a tournament on a server, and follow it."""

from datetime import UTC, datetime
from typing import Annotated, Literal

import typer

from tachiai._server_games import game_on
from tachiai_cli import tournament_desk
from tachiai_cli.game_options import GAME_HELP, ruleset_option
from tachiai_cli.signing_in import USUAL_URL, Url, server, sign_in
from tachiai_cli.tournament_calls import AsJson, Follow, Id, Name, aside, say, show, signed_in
from tachiai_cli.tournament_options import read_clock, read_start, read_zone
from tachiai_cli.verdicts import no_false_verdict
from tachiai_shared.command_error import CommandError
from tachiai_terminal.text import plain
from tachiai_terminal.tournaments import card, runs, text
from tachiai_terminal.tournaments.verdict import verdict

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    help="Hold a tournament on a server: a club night, a league of bots, or a nightly test.",
)
app.add_typer(tournament_desk.app)


@app.command()
def create(
    game: Annotated[str, typer.Option(help=GAME_HELP + " It must have two seats.")],
    entrants: Annotated[
        list[str] | None, typer.Argument(help="Players and house bots to invite, by name.")
    ] = None,
    title: Annotated[str | None, typer.Option(help="What players see.")] = None,
    system: Annotated[
        Literal["swiss", "round-robin", "gauntlet"],
        typer.Option(help="In a gauntlet the first entrant meets each of the others."),
    ] = "swiss",
    rounds: Annotated[int | None, typer.Option(min=1, help="Of a Swiss.")] = None,
    games: Annotated[int, typer.Option(min=1, help="In each pairing.")] = 1,
    ruleset: Annotated[str | None, typer.Option(help="A name, a sheet or a JSON file.")] = None,
    clock: Annotated[str, typer.Option(help="blitz, rapid, or seconds such as 60+2.")] = "rapid",
    break_seconds: Annotated[
        int,
        typer.Option("--break", metavar="SECONDS", min=0, help="People's rest between matches."),
    ] = 10,
    at: Annotated[
        str | None,
        typer.Option(
            metavar="TIME",
            help="When it starts: now, 03:00 or '2027-03-05 20:00', in local time.",
            show_default="at `start`, or with --repeat now",
        ),
    ] = None,
    repeat: Annotated[Literal["daily", "weekly"] | None, typer.Option(help="Run it again.")] = None,
    time_zone: Annotated[
        str | None,
        typer.Option(
            metavar="ZONE",
            help="Of --at, the report and a repeat's hour, such as Europe/Rome.",
            show_default="this computer's",
        ),
    ] = None,
    is_open: Annotated[
        bool | None,
        typer.Option(
            "--open/--invite-only",
            help="Whether others may join.",
            show_default="open, but for a gauntlet with its entrants named",
        ),
    ] = None,
    follow: Follow = False,
    url: Url = USUAL_URL,
    name: Name = None,
    as_json: AsJson = False,
) -> None:
    """Make a tournament, and print its link."""
    at = at or (repeat and "now")
    zone = read_zone(time_zone, bool(repeat))
    asked = {
        "rounds": rounds,
        "games": games,
        "break_seconds": break_seconds,
        "clock": read_clock(clock),
        "entrants": entrants or [],
        "open": not (system == "gauntlet" and entrants) if is_open is None else is_open,
        "starts_at": at and read_start(at, datetime.now(UTC), zone),
        "repeat": repeat,
        "time_zone": zone and zone.key,
    }
    with server(url) as client:
        rules = game_on(client, game)
        title = title or f"{rules.name} {system}"
        asked["ruleset"] = ruleset_option(rules, ruleset)
        # Whoever runs a gauntlet of their own under a new name is about to connect a bot under it.
        is_bot = system == "gauntlet" and [name] == (entrants or [])[:1]
        sign_in(client, name, is_bot)
        show(client, client.create_tournament(title, game, system, **asked), as_json, follow)


@app.command("list")
def list_tournaments(
    status: Annotated[
        Literal["open", "running", "finished", "cancelled"] | None, typer.Option(help="Only these.")
    ] = None,
    player: Annotated[str | None, typer.Option(help="Only this player's.")] = None,
    url: Url = USUAL_URL,
) -> None:
    """List the latest 50."""
    with server(url) as client:
        items = client.request("GET", "/v1/tournaments", status=status, player=player)["items"]
    print("\n".join(f"{text.heading(it)}. {text.stage(it)}" for it in items) or "There are none.")


@app.command("show")
def show_tournament(
    id: Id,
    player: Annotated[
        str | None, typer.Option(help="Print this player's rounds, and its tie-breaks' sums.")
    ] = None,
    url: Url = USUAL_URL,
    as_json: AsJson = False,
) -> None:
    """Print its standings, or one player's rounds."""
    with server(url) as client:
        tournament = client.tournament(id, player=player)
        if player is None or as_json:
            show(client, tournament, as_json)
        elif tournament["card"]:
            say("\n".join([text.heading(tournament), *card.lines(tournament)]))
        else:
            raise CommandError(f"{plain(player)} is not in this tournament's standings.")


@app.command("follow")
def follow_tournament(id: Id, url: Url = USUAL_URL, as_json: AsJson = False) -> None:
    """Print its pairings and results as they come, until it is over."""
    with server(url) as client:
        show(client, client.tournament(id), as_json, follow=True)


@app.command()
def join(id: Id, url: Url = USUAL_URL, name: Name = None) -> None:
    """Join, come back after being absent, or take back `sit-out`."""
    with signed_in(url, name) as client:
        show(client, client.join_tournament(id))


@app.command()
def sit_out(id: Id, url: Url = USUAL_URL, name: Name = None) -> None:
    """Miss the next round of a Swiss, and then be back in."""
    with signed_in(url, name) as client:
        show(client, client.sit_out(id))


@app.command()
def leave(id: Id, url: Url = USUAL_URL, name: Name = None) -> None:
    """Withdraw or decline an invitation, for this run and the later ones."""
    with signed_in(url, name) as client:
        show(client, client.leave_tournament(id))


@app.command()
@no_false_verdict
def check(
    id: Id,
    run: Annotated[
        bool, typer.Option("--run", help="First start the next run, as its organiser.")
    ] = False,
    only: Annotated[str | None, typer.Option(metavar="BOT", help="Judge only this bot.")] = None,
    url: Url = USUAL_URL,
    name: Name = None,
    as_json: AsJson = False,
) -> None:
    """Judge the latest run of a repeat, waiting for it to end. ID may be any of its runs.

    Exit status 1 means that a bot has become weaker, and 3 that there is no verdict.
    """
    with server(url) as client:
        if run:
            sign_in(client, name)
        latest = runs.start_next_run(client, id, aside) if run else runs.last_run(client, id)
        latest = show(client, latest, as_json, follow=latest["status"] == "running")
    raise typer.Exit(verdict(latest, only))
