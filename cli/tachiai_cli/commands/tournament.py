"""`tachiai tournament`: make a tournament on a server, and follow it."""

import json
import sys
from datetime import UTC, datetime
from typing import Annotated, Literal

import typer

from tachiai import Client, Json
from tachiai._server_games import game_on
from tachiai_cli.game_options import GAME_HELP, ruleset_option
from tachiai_cli.signing_in import USUAL_URL, Url, server, sign_in
from tachiai_cli.tournament_options import read_clock, read_start, read_zone
from tachiai_cli.verdicts import no_false_verdict
from tachiai_terminal.tournaments import runs, text
from tachiai_terminal.tournaments.runs import path_of
from tachiai_terminal.tournaments.verdict import verdict

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    help="Hold a tournament on a server: a club night, a league of bots, or a nightly test.",
)

Id = Annotated[str, typer.Argument(metavar="ID", help="The tournament's id, or its link.")]
Name = Annotated[str | None, typer.Option(help="Your name on the server, or your connected bot's.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print it as JSON, and nothing else.")]
Follow = Annotated[bool, typer.Option("--follow", help="Then follow it to its end.")]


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
            help="Of --at, and where a repeat keeps its hour, such as Europe/Rome.",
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
        "game": game,
        "system": system,
        "rounds": rounds,
        "games": games,
        "clock": read_clock(clock),
        "entrants": entrants or [],
        "open": not (system == "gauntlet" and entrants) if is_open is None else is_open,
        "starts_at": at and read_start(at, datetime.now(UTC), zone),
        "repeat": repeat,
        "time_zone": zone and zone.key,
    }
    with server(url) as client:
        rules = game_on(client, game)
        asked["name"] = title or f"{rules.name} {system}"
        asked["ruleset"] = ruleset_option(rules, ruleset)
        # Whoever runs a gauntlet of their own under a new name is about to connect a bot under it.
        is_bot = system == "gauntlet" and [name] == (entrants or [])[:1]
        sign_in(client, name, is_bot)
        _show(client, client.request("POST", "/v1/tournaments", asked), as_json, follow)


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


@app.command()
def show(id: Id, url: Url = USUAL_URL, as_json: AsJson = False) -> None:
    """Print its standings."""
    with server(url) as client:
        _show(client, client.request("GET", path_of(id)), as_json)


@app.command("follow")
def follow_tournament(id: Id, url: Url = USUAL_URL, as_json: AsJson = False) -> None:
    """Print its pairings and results as they come, until it is over."""
    with server(url) as client:
        _show(client, client.request("GET", path_of(id)), as_json, follow=True)


@app.command()
def start(id: Id, follow: Follow = False, url: Url = USUAL_URL, name: Name = None) -> None:
    """Start your tournament now."""
    _act(url, name, "POST", path_of(id, "/start"), follow)


@app.command()
def cancel(id: Id, url: Url = USUAL_URL, name: Name = None) -> None:
    """Cancel your tournament and its repeats."""
    _act(url, name, "DELETE", path_of(id))


@app.command()
def join(id: Id, url: Url = USUAL_URL, name: Name = None) -> None:
    """Join, or come back after being absent."""
    _act(url, name, "POST", path_of(id, "/join"))


@app.command()
def leave(id: Id, url: Url = USUAL_URL, name: Name = None) -> None:
    """Withdraw, or decline an invitation."""
    _act(url, name, "POST", path_of(id, "/leave"))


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
        latest = runs.start_next_run(client, id, _aside) if run else runs.last_run(client, id)
        latest = _show(client, latest, as_json, follow=latest["status"] == "running")
    raise typer.Exit(verdict(latest, only))


def _act(url: str, name: str | None, method: str, path: str, follow: bool = False) -> None:
    with server(url) as client:
        sign_in(client, name)
        _show(client, client.request(method, path), False, follow)


def _show(client: Client, tournament: Json, as_json: bool, follow: bool = False) -> Json:
    say = _aside if as_json else _say
    if follow or not as_json:
        say(text.heading(tournament))
    if follow:
        say(f"{client.url}/#/tournaments/{tournament['id']}")
        tournament = runs.follow(client, tournament, say)
    _say(json.dumps(tournament) if as_json else "\n".join(text.whole(tournament, client.url)))
    return tournament


def _say(lines: str) -> None:
    print(lines, flush=True)


def _aside(lines: str) -> None:
    print(lines, file=sys.stderr, flush=True)
