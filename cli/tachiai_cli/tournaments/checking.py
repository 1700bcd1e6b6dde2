"""For a scheduled job: a run of a repeating tournament, and what it says of the bots."""

from collections.abc import Callable

from tachiai import Client, Json
from tachiai_cli.errors import FAILED_RUN, CommandError
from tachiai_cli.terminal.text import plain
from tachiai_cli.tournaments.following import follow
from tachiai_cli.tournaments.options import path_of


def last_run(client: Client, id: str) -> Json:
    """The last whose hour has come, or else the first."""
    runs = _newest_runs(client, id)
    begun = next((run for run in runs if run["status"] != "open"), runs[0])
    return client.request("GET", path_of(begun["id"]))


def start_next_run(client: Client, id: str, say: Callable[[str], None]) -> Json:
    """It waits for a run that is under way."""
    runs = _newest_runs(client, id)
    if runs[0]["status"] != "open":
        raise CommandError("No verdict: the tournament has no run left to start.", FAILED_RUN)
    if runs[-1]["status"] == "running":
        follow(client, client.request("GET", path_of(runs[-1]["id"])), say)
    return client.request("POST", path_of(runs[0]["id"], "/start"))


def verdict(run: Json, only: str | None) -> int:
    """1 if a bot has become weaker, or else 0. Raises if the run cannot tell."""
    if run["status"] != "finished":
        raise CommandError(f"No verdict: the latest run is {run['status']}.", FAILED_RUN)
    judged = [
        row
        for row in run["standings"]
        if (row["bot"] if only is None else (row["name"] or "").casefold() == only.casefold())
    ]
    if any(found["bot"] == row["name"] for found in run["regressions"] for row in judged):
        return 1
    if not judged:
        raise CommandError(f"No verdict: {plain(only or 'every bot')} was missing.", FAILED_RUN)
    for row in judged:
        if row["forfeits"] + row["timeouts"] > row["games"] - row["timeouts"]:
            missed = f"{plain(row['name'])} was absent or out of time in most of its games"
            raise CommandError(f"No verdict: {missed}.", FAILED_RUN)
    return 0


def _newest_runs(client: Client, id: str) -> list[Json]:
    series = client.request("GET", path_of(id))["series"]
    runs: list[Json] = client.request("GET", "/v1/tournaments", series=series, limit=2)["items"]
    return runs
