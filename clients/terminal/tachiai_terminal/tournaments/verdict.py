"""What a run of a repeating tournament says of the bots in it."""

from tachiai import Json
from tachiai_shared.command_error import FAILED_RUN, CommandError
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.strength.reliability import are_too_many
from tachiai_terminal.text import plain


def verdict(run: Json, only: str | None) -> int:
    """Returns 1 if a bot has become weaker, or else 0. Raises if the run cannot tell."""
    if any(it["bot"] == row["name"] for it in run["regressions"] for row in _judged(run, only)):
        return 1
    if reason := why_no_verdict(run, only):
        raise CommandError(f"No verdict: {plain(reason)}.", FAILED_RUN)
    return 0


def why_no_verdict(run: Json, only: str | None = None) -> str | None:
    """Returns why the lack of a flag does not show that the bots are as strong as before."""
    if run["status"] != "finished":
        return f"the latest run is {run['status']}"
    if run["system"] == "swiss":
        return "a Swiss tests no bot. Hold a gauntlet or a round robin"
    if not (judged := _judged(run, only)):
        return f"{only or 'every bot'} was missing"
    for row in judged:
        name = row["name"] or "a deleted bot"
        # These are counted here, since a run that was scored by older rules marks nobody.
        if are_too_many(row["timeouts"] + row["abandoned"], row["games"]):
            return f"{name} is unreliable: it lost over a tenth of its games on time or by leaving"
        if are_too_many(faults_of(run, row), row["games"]):
            return f"{name} lost over a tenth of its games by its own errors"
        if are_too_many(row["unscored"], row["games"] + row["unscored"]):
            return f"over a tenth of the games of {name} were never scored"
        pairings = sum(row["id"] in (it["id"] for it in two["players"]) for two in run["pairings"])
        if 2 * row["rated_games"] < pairings * run["games"]:
            return f"{name} or its opponents were absent or unreliable in most of its games"
    return None


def faults_of(run: Json, row: Json) -> int:
    """Returns the games that a hosted bot lost by a fault. The server scores them as any loss."""
    return sum(it["faults"] for it in run.get("losses") or () if it["player"]["id"] == row["id"])


def _judged(run: Json, only: str | None) -> list[Json]:
    """House bots are judged only where there is no other bot. The unreliable come first."""
    rows = sorted(run["standings"], key=lambda row: not row["unreliable"])
    if only is not None:
        return [row for row in rows if (row["name"] or "").casefold() == only.casefold()]
    bots = [row for row in rows if row["bot"]]
    return [row for row in bots if row["name"] not in HOUSE_BOTS] or bots
