"""Follows a tournament to its end."""

import time
from collections.abc import Callable, Iterator
from typing import Final

from tachiai import Client, Json
from tachiai.client import WAIT
from tachiai_cli.tournaments import text
from tachiai_cli.tournaments.options import path_of

UNFINISHED: Final = ("open", "running")
#: A busy tournament changes several times a second.
_PAUSE: Final = 0.5


def follow(client: Client, tournament: Json, say: Callable[[str], None]) -> Json:
    """Say what happens, and return the tournament once it is over."""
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
