"""A tournament, as lines for a terminal or a job's log."""

from datetime import datetime
from operator import itemgetter
from typing import Final

from tachiai_shared.games import Json
from tachiai_terminal.text import aligned, counted, plain, regression
from tachiai_terminal.tournaments.verdict import faults_of, why_no_verdict

UNFINISHED: Final = ("open", "running")
_STOPPED: Final = {
    "organiser": "Its organiser called it off.",
    "too_few_entrants": "Too few players had joined when it was due to start.",
    "operator": "The server's operator called it off.",
    "game_failed": "It was stopped because its game failed.",
    "long_pause": "It was paused for a whole day.",
    "never_started": "It was never started.",
    "entrants_absent": "It no longer repeats: nobody turned up three times in a row.",
}
TIEBREAKS: Final = {"buchholz": "Buchholz", "sonneborn_berger": "S-B"}
_DECLINED: Final = {
    None: "",
    "not_accepted": " It needs this organiser in its --accept; then invite it again.",
    "game": " It needs this game in its --game; then invite it again.",
    "offline": " Its program was deleted.",
}


def heading(tournament: Json) -> str:
    repeat = f", {tournament['repeat']}" if tournament["repeat"] else ""
    if repeat and tournament["time_zone"]:
        repeat += f" ({tournament['time_zone']})"
    return plain("{name} ({id}): {game}, {system}".format_map(tournament) + repeat)


def stage(tournament: Json) -> str:
    """What is happening, in a line that changes only when that does."""
    status, delay = tournament["status"], tournament.get("delay")
    if tournament["paused"]:
        return "Paused: no new match starts until its organiser resumes it."
    if delay:
        waiting = "A break" if delay["reason"] == "break" else "Waiting for entrants"
        return f"{waiting} until {_local(delay['until']):%H:%M:%S}."
    if tournament.get("waits_for_room"):
        return "The organiser's storage is full, so matches start only as room comes free."
    if status == "open":
        starts = tournament["starts_at"]
        when = f"on {_local(starts):%Y-%m-%d at %H:%M %Z}" if starts else "when its organiser says"
        return f"{counted(tournament['entrant_count'], 'entrant')} so far. It starts {when}."
    if status == "running" and tournament["system"] == "swiss":
        return "Round {round} of {rounds}.".format_map(tournament)
    return f"{status.capitalize()}. {_STOPPED.get(tournament['stop_reason'], '')}".strip()


def progress(tournament: Json) -> str | None:
    """Returns a line that changes with each tenth of the games, from the first tenth on."""
    done, total, unscored = itemgetter("done", "total", "unscored")(tournament["progress"])
    if not (tenths := total and 10 * done // total):
        return None
    return f"  {tenths}0% of {total} games" + (", some never scored" if unscored else "")


def whole(tournament: Json, url: str) -> list[str]:
    lines = [stage(tournament)]
    if tournament["status"] in UNFINISHED:
        lines.append(_terms(tournament))
    if tournament["standings"]:
        lines += ["", *standings(tournament)]
    if tournament["status"] == "running":
        lines += ["", *map(pairing, tournament["pairings"])]
    if findings := _findings(tournament):
        lines += ["", *findings]
    lines += ["", f"Page:   {url}/#/tournaments/{tournament['id']}"]
    if tournament["round"]:
        lines.append(f"Report: {url}/v1/tournaments/{tournament['id']}/report.html")
    if tournament["next"] and not tournament["stop_reason"]:
        lines.append(f"Next:   {tournament['next']}")
    return lines


def standings(tournament: Json) -> list[str]:
    rows = tournament["standings"]
    columns = {
        "": [str(row["rank"]) for row in rows],
        "Player": [name_of(row) + _state(row) for row in rows],
        "Version": [plain(row["bot_version"] or "") for row in rows],
        "Points": [f"{row['points']:g}" for row in rows],
        "Played": [str(row["games"]) for row in rows],
        "Elo": ["" if row["elo"] is None else f"{row['elo']:z.0f}" for row in rows],
        "95%": [_interval(row["elo_interval"]) for row in rows],
    }
    if tournament["system"] != "gauntlet" and tournament["round"]:
        for name in rows[0]["tiebreaks"]:
            columns[TIEBREAKS.get(name, name)] = [f"{row['tiebreaks'][name]:.10g}" for row in rows]
    filled = [[title, *cells] for title, cells in columns.items() if any(cells)]
    left = (1, 2) if any(columns["Version"]) else (1,)
    return aligned([list(row) for row in zip(*filled, strict=True)], left)


def pairing(paired: Json) -> str:
    names, status = " - ".join(map(name_of, paired["players"])), paired["status"]
    score = "-".join(f"{points:g}" for points in paired["points"]) if any(paired["points"]) else ""
    unscored = paired["unscored"] and status != "void" and f"({paired['unscored']} unscored)"
    return f"  {names}: " + " ".join(filter(None, (score, status != "played" and status, unscored)))


def absences(tournament: Json) -> list[str]:
    if tournament["status"] not in UNFINISHED:
        return []
    return [
        f"{name_of(row)} is marked absent, and is not paired until it uses `join`, "
        "or the organiser uses `invite`."
        for row in tournament["standings"]
        if row["entry"] == "absent"
    ]


def _terms(tournament: Json) -> str:
    terms = ["Open to anyone with the link" if tournament["open"] else "By invitation only"]
    if tournament["system"] == "gauntlet":
        tested = tournament["tested"]
        terms.append(f"it tests {name_of(tested) if tested else 'whoever enters first'}")
    elif tournament["system"] == "swiss" and tournament["rounds"]:
        terms.append(counted(tournament["rounds"], "round"))
    if tournament["system"] != "gauntlet":
        terms.append(f"breaks of {tournament['break_seconds']} s")
    return "; ".join(terms) + "."


def _findings(tournament: Json) -> list[str]:
    lines = [regression(found) for found in tournament["regressions"]]
    if tournament["history"] and not lines and not why_no_verdict(tournament):
        if any(run["scoring"] == tournament["scoring"] for run in tournament["history"]):
            lines.append("No bot is clearly weaker than in the earlier runs.")
        else:
            lines.append("The earlier runs were scored by older rules, and are not compared.")
    if tournament["progress"]["unscored"]:
        lost = "Aborted or called off, and never scored: {unscored} of {total} games."
        lines.append(lost.format_map(tournament["progress"]))
    for row in tournament["standings"]:
        if row["forfeits"]:
            lines.append(f"{name_of(row)} was absent for {counted(row['forfeits'], 'game')}.")
        if row["timeouts"]:
            lines.append(f"{name_of(row)} lost {counted(row['timeouts'], 'game')} on time.")
        if row["abandoned"]:
            lines.append(f"{name_of(row)} lost {counted(row['abandoned'], 'game')} by leaving.")
        if faults := faults_of(tournament, row):
            games = counted(faults, "game")
            lines.append(f"{name_of(row)} lost {games} by its own errors: see the report.")
        if row["unreliable"]:
            lines.append(
                f"{name_of(row)} is unreliable: that is over a tenth of its games, "
                "so it has no Elo."
            )
    if invited := tournament["invited"]:
        lines.append(f"Invited, but not joined: {', '.join(map(name_of, invited))}.")
    lines += [f"{name_of(it)} declined.{_DECLINED[it['reason']]}" for it in tournament["declined"]]
    if removed := tournament["removed"]:
        lines.append(f"Removed: {', '.join(map(name_of, removed))}.")
    return lines + absences(tournament)


def name_of(player: Json) -> str:
    return plain(player["name"] or "(deleted)")


def _state(row: Json) -> str:
    entry = "removed" if row["removed"] else "sits out next" if row["sits_out"] else row["entry"]
    states = ["unreliable"] * row["unreliable"] + [entry] * (entry != "joined")
    return f" ({', '.join(states)})" if states else ""


def _interval(interval: list[float] | None) -> str:
    if interval is None:
        return ""
    low, high = interval
    return "fixed" if low == high else f"{low:z.0f} to {high:z.0f}"


def _local(time: str) -> datetime:
    return datetime.fromisoformat(time).astimezone()
