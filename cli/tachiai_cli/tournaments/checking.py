"""For a scheduled job: finds or starts the run of a repeating tournament to judge."""

from collections.abc import Callable

from tachiai import Client, Json
from tachiai_cli.tournaments.following import follow
from tachiai_cli.tournaments.options import path_of
from tachiai_shared.command_error import FAILED_RUN, CommandError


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


def _newest_runs(client: Client, id: str) -> list[Json]:
    series = client.request("GET", path_of(id))["series"]
    runs: list[Json] = client.request("GET", "/v1/tournaments", series=series, limit=2)["items"]
    return runs
