"""One player's rounds in a tournament, with the sums of its tie-breaks."""

from typing import Final

from tachiai_shared.games import Json
from tachiai_terminal.text import aligned
from tachiai_terminal.tournaments.text import TIEBREAKS, name_of

_MARKS: Final = {"unplayed": "*", "dropped": "+"}
_NOTES: Final = {
    "unplayed": "Unplayed: it counts the player's own points, up to the forfeit's opponent's, "
    "or else up to a draw in every round.",
    "dropped": "This opponent has stopped playing, and its unpaired rounds since count as draws.",
}


def lines(tournament: Json) -> list[str]:
    player, rounds = tournament["card"]["player"], tournament["card"]["rounds"]
    (standing,) = (row for row in tournament["standings"] if row["id"] == player["id"])
    totals = standing["tiebreaks"]
    table = [["Round", "Opponent", "Result", "Points", *(TIEBREAKS[name] for name in totals), ""]]
    table += [
        [
            *(str(row["round"]), name_of(row["opponent"]) if row["opponent"] else ""),
            *(row["status"], _figure(row["points"])),
            *(_figure(row["tiebreaks"].get(name)) for name in totals),
            _MARKS.get(row["basis"], ""),
        ]
        for row in rounds
    ]
    table.append(["", "", "In all", *map(_figure, (standing["points"], *totals.values())), ""])
    bases = {row["basis"] for row in rounds}
    return [
        f"{name_of(player)} is in place {standing['rank']} of {len(tournament['standings'])}.",
        "",
        *map(str.rstrip, aligned(table, (1, 2))),
        *(f"{mark} {_NOTES[basis]}" for basis, mark in _MARKS.items() if basis in bases),
    ]


def _figure(number: float | None) -> str:
    return "" if number is None else f"{number:.10g}"
