"""The commands of `tachiai tournament` with which an organiser directs one."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Final

import typer

from tachiai import Json
from tachiai_cli.signing_in import USUAL_URL, Url
from tachiai_cli.tournament_calls import Follow, Id, Name, aside, show, signed_in
from tachiai_cli.tournament_options import read_start, read_zone
from tachiai_shared.command_error import CommandError
from tachiai_terminal.text import plain

app = typer.Typer()

_PANEL: Final = "For its organiser"
Players = Annotated[list[str], typer.Argument(metavar="PLAYER...", help="Their names.")]


@app.command(rich_help_panel=_PANEL)
def start(id: Id, follow: Follow = False, url: Url = USUAL_URL, name: Name = None) -> None:
    """Start it now."""
    with signed_in(url, name) as client:
        show(client, client.start_tournament(id), follow=follow)


@app.command(rich_help_panel=_PANEL)
def invite(id: Id, players: Players, url: Url = USUAL_URL, name: Name = None) -> None:
    """Invite players or house bots, or bring back the absent and the removed."""
    with signed_in(url, name) as client:
        show(client, _for_each(players, partial(client.invite_entrant, id)))


@app.command(rich_help_panel=_PANEL)
def remove(id: Id, players: Players, url: Url = USUAL_URL, name: Name = None) -> None:
    """Remove players, who cannot join again until you invite them."""
    with signed_in(url, name) as client:
        show(client, _for_each(players, partial(client.remove_entrant, id)))


@app.command(rich_help_panel=_PANEL)
def pause(id: Id, url: Url = USUAL_URL, name: Name = None) -> None:
    """Start no new match, for up to a day. Live matches go on."""
    with signed_in(url, name) as client:
        show(client, client.pause_tournament(id))


@app.command(rich_help_panel=_PANEL)
def resume(id: Id, follow: Follow = False, url: Url = USUAL_URL, name: Name = None) -> None:
    """Go on after a pause."""
    with signed_in(url, name) as client:
        show(client, client.resume_tournament(id), follow=follow)


@app.command(rich_help_panel=_PANEL)
def edit(
    id: Id,
    title: Annotated[str | None, typer.Option(help="What players see.")] = None,
    at: Annotated[
        str | None,
        typer.Option(
            metavar="TIME",
            help="When it starts: now, 03:00 or '2027-03-05 20:00' in its time zone, or by-hand.",
        ),
    ] = None,
    rounds: Annotated[int | None, typer.Option(min=1, help="Of a Swiss.")] = None,
    is_open: Annotated[
        bool | None, typer.Option("--open/--invite-only", help="Whether others may join.")
    ] = None,
    break_seconds: Annotated[
        int | None,
        typer.Option("--break", metavar="SECONDS", min=0, help="People's rest between matches."),
    ] = None,
    url: Url = USUAL_URL,
    name: Name = None,
) -> None:
    """Change what has not happened yet."""
    asked = {"name": title, "rounds": rounds, "open": is_open, "break_seconds": break_seconds}
    changes: Json = {field: value for field, value in asked.items() if value is not None}
    if not changes and at is None:
        raise CommandError("Give --title, --at, --rounds, --open, --invite-only or --break.")
    with signed_in(url, name) as client:
        if at == "by-hand":
            changes["starts_at"] = None
        elif at is not None:
            zone = read_zone(client.tournament(id)["time_zone"], repeats=False)
            changes["starts_at"] = read_start(at, datetime.now(UTC), zone)
        show(client, client.edit_tournament(id, **changes))


@app.command(rich_help_panel=_PANEL)
def cancel(id: Id, url: Url = USUAL_URL, name: Name = None) -> None:
    """Cancel it and its repeats."""
    with signed_in(url, name) as client:
        show(client, client.cancel_tournament(id))


def _for_each(players: list[str], ask: Callable[[str], Json]) -> Json:
    """A refusal ends the command, so this says how far it has come."""
    for player in players:
        tournament = ask(player)
        if len(players) > 1:
            aside(f"{plain(player)}: done.")
    return tournament
