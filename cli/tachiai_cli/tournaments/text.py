"""A tournament, as lines for a terminal or a job's log."""

from datetime import datetime
from typing import Final

from tachiai_cli.lab.league_text import aligned, regression
from tachiai_cli.terminal.text import counted, plain
from tachiai_shared.games import Json

_STOPPED: Final = {
    "organiser": "Its organiser called it off.",
    "too_few_entrants": "Too few players had joined when it was due to start.",
    "never_started": "It was never started.",
    "entrants_absent": "It no longer repeats: nobody turned up three times in a row.",
}
_TIEBREAKS: Final = {"buchholz": "Buchholz", "sonneborn_berger": "S-B"}


def heading(tournament: Json) -> str:
    repeat = f", {tournament['repeat']}" if tournament["repeat"] else ""
    return plain("{name} ({id}): {game}, {system}".format_map(tournament) + repeat)


def stage(tournament: Json) -> str:
    """What is happening, in a line that changes only when that does."""
    status, delay = tournament["status"], tournament.get("delay")
    if delay:
        waiting = "A break" if delay["reason"] == "break" else "Waiting for entrants"
        return f"{waiting} until {_local(delay['until']):%H:%M:%S}."
    if status == "open":
        starts = tournament["starts_at"]
        when = f"on {_local(starts):%Y-%m-%d at %H:%M %Z}" if starts else "when its organiser says"
        return f"{counted(tournament['entrant_count'], 'entrant')} so far. It starts {when}."
    if status == "running" and tournament["system"] == "swiss":
        return "Round {round} of {rounds}.".format_map(tournament)
    return f"{status.capitalize()}. {_STOPPED.get(tournament['stop_reason'], '')}".strip()


def whole(tournament: Json, url: str) -> list[str]:
    lines = [stage(tournament)]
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
        "Player": [_name(row) + _state(row) for row in rows],
        "Version": [plain(row["bot_version"] or "") for row in rows],
        "Points": [f"{row['points']:g}" for row in rows],
        "Played": [str(row["games"]) for row in rows],
        "Elo": ["" if row["elo"] is None else f"{row['elo']:z.0f}" for row in rows],
        "95%": [_interval(row["elo_interval"]) for row in rows],
    }
    if tournament["system"] != "gauntlet" and tournament["round"]:
        for name in rows[0]["tiebreaks"]:
            columns[_TIEBREAKS.get(name, name)] = [f"{row['tiebreaks'][name]:.10g}" for row in rows]
    filled = [[title, *cells] for title, cells in columns.items() if any(cells)]
    left = (1, 2) if any(columns["Version"]) else (1,)
    return aligned([list(row) for row in zip(*filled, strict=True)], left)


def pairing(paired: Json) -> str:
    names, status = " - ".join(map(_name, paired["players"])), paired["status"]
    score = "-".join(f"{points:g}" for points in paired["points"]) if any(paired["points"]) else ""
    return f"  {names}: " + " ".join(filter(None, (score, status != "played" and status)))


def _findings(tournament: Json) -> list[str]:
    lines = [regression(found) for found in tournament["regressions"]]
    if tournament["status"] == "finished" and tournament["history"] and not lines:
        lines.append("No bot is clearly weaker than in the earlier runs.")
    for row in tournament["standings"]:
        if row["forfeits"]:
            lines.append(f"{_name(row)} was absent for {counted(row['forfeits'], 'game')}.")
        if row["timeouts"]:
            lines.append(f"{_name(row)} lost {counted(row['timeouts'], 'game')} on time.")
    if invited := tournament["invited"]:
        lines.append(f"Invited, but not joined: {', '.join(map(_name, invited))}.")
    return lines


def _name(player: Json) -> str:
    return plain(player["name"] or "(deleted)")


def _state(row: Json) -> str:
    return "" if row["entry"] == "joined" else f" ({row['entry']})"


def _interval(interval: list[float] | None) -> str:
    if interval is None:
        return ""
    low, high = interval
    return "fixed" if low == high else f"{low:z.0f} to {high:z.0f}"


def _local(time: str) -> datetime:
    return datetime.fromisoformat(time).astimezone()
