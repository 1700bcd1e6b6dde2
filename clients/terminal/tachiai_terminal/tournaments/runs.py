"""Finds, starts and follows the runs of a tournament on a server."""

import re
import time
from collections.abc import Callable, Iterator
from typing import Final

from tachiai import Client, Json
from tachiai.client import WAIT
from tachiai_shared.command_error import FAILED_RUN, CommandError
from tachiai_terminal.tournaments import text

#: A busy tournament changes several times a second.
_PAUSE: Final = 0.5


def id_of(tournament: str) -> str:
    """Takes a tournament's id, or its link on the web page."""
    found = re.search(r"/tournaments/([^/?#]+)", tournament)
    return found[1] if found else tournament.strip()


def follow(client: Client, tournament: Json, say: Callable[[str], None]) -> Json:
    """Says what happens, and returns the tournament once it is over."""
    said: set[tuple[int, str]] = set()
    was_paused = False
    while tournament["status"] in text.UNFINISHED:
        if was_paused != tournament["paused"]:
            was_paused = tournament["paused"]
            say(text.stage(tournament) if was_paused else "Resumed.")
        for line in (*_news(tournament), *text.absences(tournament)):
            # The standings, which begin with an empty line, come once in a round.
            if (key := (tournament["round"], line.partition("\n")[0])) not in said:
                said.add(key)
                say(line)
        time.sleep(_PAUSE)
        tournament = client.tournament(tournament["id"], after=tournament["version"], wait=WAIT)
    return tournament


def _news(tournament: Json) -> Iterator[str]:
    stage = [] if tournament["paused"] else [text.stage(tournament)]
    if tournament["system"] != "swiss":
        yield from stage
        if progress := text.progress(tournament):
            yield progress
    elif tournament["delay"] and tournament["round"] and not _is_in_play(tournament):
        yield from map(text.pairing, tournament["pairings"])
        yield "\n".join(["", *text.standings(tournament), ""])
        yield from stage
    else:
        yield from stage
        yield from (text.pairing(it) for it in tournament["pairings"] if it["status"] != "waiting")


def _is_in_play(tournament: Json) -> bool:
    return bool(tournament["progress"]["done"] < tournament["progress"]["total"])


def last_run(client: Client, id: str) -> Json:
    """Returns the latest run that has begun, or else the first."""
    runs = _newest_runs(client, id)
    begun = next((run for run in runs if run["status"] != "open"), runs[0])
    return client.tournament(begun["id"])


def start_next_run(client: Client, id: str, say: Callable[[str], None]) -> Json:
    """Starts the next run, after waiting for one that is under way."""
    runs = _newest_runs(client, id)
    if runs[0]["status"] != "open":
        raise CommandError("No verdict: the tournament has no run left to start.", FAILED_RUN)
    if runs[-1]["status"] == "running":
        follow(client, client.tournament(runs[-1]["id"]), say)
    return client.start_tournament(runs[0]["id"])


def _newest_runs(client: Client, id: str) -> list[Json]:
    series = client.tournament(id)["series"]
    runs: list[Json] = client.request("GET", "/v1/tournaments", series=series, limit=2)["items"]
    return runs
