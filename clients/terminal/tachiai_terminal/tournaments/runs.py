"""Finds, starts and follows the runs of a tournament on a server."""

import re
import time
from collections.abc import Callable, Iterator
from typing import Final
from urllib.parse import quote

from tachiai import Client, Json
from tachiai.client import WAIT
from tachiai_shared.command_error import FAILED_RUN, CommandError
from tachiai_terminal.tournaments import text

UNFINISHED: Final = ("open", "running")
#: A busy tournament changes several times a second.
_PAUSE: Final = 0.5


def path_of(tournament: str, rest: str = "") -> str:
    """Returns the API's path for a tournament's id, or for its link on the web page."""
    found = re.search(r"/tournaments/([^/?#]+)", tournament)
    return (
        f"/v1/tournaments/{quote(found[1] if found else tournament.strip(), safe='') or '-'}{rest}"
    )


def follow(client: Client, tournament: Json, say: Callable[[str], None]) -> Json:
    """Says what happens, and returns the tournament once it is over."""
    said: set[tuple[int, str]] = set()
    while tournament["status"] in UNFINISHED:
        for line in _news(tournament):
            if (key := (tournament["round"], line)) not in said:
                said.add(key)
                say(line)
        time.sleep(_PAUSE)
        path, after = path_of(tournament["id"]), tournament["version"]
        tournament = client.request("GET", path, after=after, wait=WAIT)
    return tournament


def _news(tournament: Json) -> Iterator[str]:
    if tournament["system"] != "swiss":
        yield text.stage(tournament)
        if progress := text.progress(tournament):
            yield progress
    elif tournament["delay"] and tournament["round"]:
        yield from map(text.pairing, tournament["pairings"])
        yield "\n".join(["", *text.standings(tournament), "", text.stage(tournament)])
    else:
        yield text.stage(tournament)
        yield from (text.pairing(it) for it in tournament["pairings"] if it["status"] != "waiting")


def last_run(client: Client, id: str) -> Json:
    """Returns the latest run that has begun, or else the first."""
    runs = _newest_runs(client, id)
    begun = next((run for run in runs if run["status"] != "open"), runs[0])
    return client.request("GET", path_of(begun["id"]))


def start_next_run(client: Client, id: str, say: Callable[[str], None]) -> Json:
    """Starts the next run, after waiting for one that is under way."""
    runs = _newest_runs(client, id)
    if runs[0]["status"] != "open":
        raise CommandError("No verdict: the tournament has no run left to start.", FAILED_RUN)
    if runs[-1]["status"] == "running":
        follow(client, client.request("GET", path_of(runs[-1]["id"])), say)
    return client.request("POST", path_of(runs[0]["id"], "/start"))


def _newest_runs(client: Client, id: str) -> list[Json]:
    series = client.request("GET", path_of(id))["series"]
    runs: list[Json] = client.request("GET", "/v1/tournaments", series=series, limit=2)["items"]
    return runs
