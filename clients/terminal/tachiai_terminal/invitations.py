"""A match with friends on a server: inviting them, or taking up their invitation."""

import re

from rich.console import Console

from tachiai import Client, Game, Json
from tachiai.client import WAIT, undone_by_ctrl_c
from tachiai_shared.command_error import CommandError
from tachiai_shared.games import referee
from tachiai_terminal.text import plain

_ANYONE = "anyone"


def read_guests(game: Game, names: str) -> list[str | None]:
    """Returns a name, or None for anyone, for each seat after the host's."""
    guests = [name.strip() for name in names.split(",")]
    if len(guests) != game.seats - 1 or not all(guests):
        example = ",".join([_ANYONE] * (game.seats - 1))
        raise CommandError(f"For {game.id}, --invite takes a name for each other seat: {example}.")
    return [None if name.casefold() == _ANYONE else name for name in guests]


def invitation(client: Client, link: str) -> Json:
    """Returns the challenge that has this id or link."""
    if not (found := re.search(r"c_[0-9A-Za-z]+", link)):
        raise CommandError("--join takes an invitation's link, or its id, which starts with c_.")
    return client.request("GET", f"/v1/challenges/{found[0]}")


def await_match(console: Console, client: Client, game: Game, challenge: Json, player: Json) -> str:
    """Returns the id of its match, once all have accepted. Ctrl-C gives up the player's place."""
    id, is_host = challenge["id"], challenge["challenger"]["id"] == player["id"]
    if is_host and challenge["status"] == "open":
        console.print(f"Send this link: {client.url}/#/challenges/{plain(id)}", soft_wrap=True)
    path, shown = f"/v1/challenges/{id}", None
    with undone_by_ctrl_c(client, *(("DELETE", path) if is_host else ("POST", f"{path}/leave"))):
        while challenge["status"] == "open":
            if challenge["seats"] and challenge["version"] != shown:
                _show_seats(console, game, challenge["seats"], player)
            shown = challenge["version"]
            with console.status("Waiting for the others"):
                challenge = client.request("GET", path, after=shown, wait=WAIT)
    if challenge["match"] is None:
        why = challenge["decline_reason"] or ""
        raise CommandError(plain(f"The invitation is {challenge['status']}. {why}".strip()), 1)
    if challenge["seats"]:
        _show_seats(console, game, challenge["seats"], player)
    return str(challenge["match"])


def _show_seats(console: Console, game: Game, seats: list[Json], player: Json) -> None:
    if not any(seat["player"] and seat["player"]["id"] == player["id"] for seat in seats):
        raise CommandError("The host has freed your seat.", 1)
    names = [
        (seat["player"]["name"] or "a former player") + ("" if seat["accepted"] else " (invited)")
        if seat["player"]
        else "(free)"
        for seat in seats
    ]
    sides = (" and ".join(names[seat] for seat in side) for side in referee.sides(game))
    console.print(plain(" against ".join(sides)))
