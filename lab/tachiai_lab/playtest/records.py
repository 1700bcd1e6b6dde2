"""What a playtest keeps of a real match's record, and with which others it is measured."""

from typing import Final

import orjson

from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.interface import MAX_ACTIONS
from tachiai_shared.games.reading import (
    read_bool,
    read_int,
    read_list,
    read_object,
    read_text,
    shown,
)

#: The most that a server puts into one plan.
MAX_RECORDS: Final = 500
#: Matches of different groups are never measured together.
GROUPS: Final = ("people", "against_bots", "bots")
MOST_FUN: Final = 5
MAX_COMMENT: Final = 200
#: A longer decision was a break, and counts as this long.
LONGEST_SECONDS: Final = 300


def reason_to_leave_out(record: Json) -> str | None:
    """A match that was taken up from another has a deal that its player had seen."""
    if record["result"] is None or record["result"]["reason"] == "aborted":
        return "unfinished"
    return "taken_up" if record.get("from") else None


def grouped(records: list[Json], seats: int) -> dict[str, list[str]]:
    """Returns the records by group, without names, and each as JSON text, which is smaller."""
    groups: dict[str, list[str]] = {group: [] for group in GROUPS}
    for record in records:
        if reason_to_leave_out(record) is None:
            players = read_players(record, seats)
            bots = [player["bot"] for player in players]
            group = "bots" if all(bots) else "against_bots" if any(bots) else "people"
            kept = {name: record[name] for name in ("seed", "actions", "result")}
            kept |= {"players": players, "has_fault": bool(record.get("fault"))}
            groups[group].append(orjson.dumps(kept).decode())
    return {group: found for group, found in groups.items() if found}


def read_players(record: Json, seats: int) -> list[Json]:
    """Returns each seat's `bot`, `ms` and `feedback`. An unknown player is a person."""
    listed = read_list(record.get("players", []), "players", seats)
    everyone: list[object] = [*listed, *[{}] * (seats - len(listed))]
    return [_read_player(player, f"players.{seat}") for seat, player in enumerate(everyone)]


def _read_player(player: object, field: str) -> Json:
    fields = player if isinstance(player, dict) else {}
    seconds = read_list(fields.get("seconds") or [], f"{field}.seconds", MAX_ACTIONS)
    feedback = fields.get("feedback")
    return {
        "bot": read_bool(fields.get("bot", False), f"{field}.bot"),
        "ms": [_milliseconds(each, f"{field}.seconds") for each in seconds],
        "feedback": None if feedback is None else _read_feedback(feedback, f"{field}.feedback"),
    }


def _milliseconds(seconds: object, field: str) -> int | None:
    if seconds is None:
        return None
    if not (isinstance(seconds, int | float) and seconds >= 0):
        raise InvalidInput(field, f"Must hold seconds or null, not {shown(seconds)}.")
    return round(1000 * min(seconds, LONGEST_SECONDS))


def _read_feedback(feedback: object, field: str) -> Json:
    fields = read_object(feedback, field, ("fun",), ("comment",))
    comment = fields.get("comment") and read_text(
        fields["comment"], f"{field}.comment", MAX_COMMENT
    )
    return {"fun": read_int(fields["fun"], f"{field}.fun", 1, MOST_FUN), "comment": comment or None}
