"""Stores ended tournaments' results as release 0.2.0 announced them, and updates running ones.

That release worked out standings from the fixtures at each request. This file holds the only copy
of its scoring, and imports nothing of ours, so that no later change can alter what it computes.
Elo and regressions were stored already.
"""

import json
from collections.abc import Sequence
from typing import Any

from alembic import op
from sqlalchemy import Column, Connection, Row, Text, text

revision = "0004"
down_revision = "0003"

_Json = dict[str, Any]
_Fixtures = Sequence[Row[Any]]
_UNDECIDED = ("waiting", "starting", "live")
_PLAYED = ("played", "timeout")

_TOURNAMENT = text("SELECT status, conditions, details FROM matchmaker_tournaments WHERE id = :id")
_FIXTURES = text(
    'SELECT round, "first", "second", progress, first_points, second_points'
    " FROM matchmaker_fixtures WHERE tournament_id = :id ORDER BY number"
)
_ENTRANTS = text(
    "SELECT e.player_id, e.entry, p.standing FROM matchmaker_entrants e"
    " LEFT JOIN matchmaker_players p ON p.id = e.player_id"
    " WHERE e.tournament_id = :id ORDER BY e.place"
)
_SAVE = text(
    "UPDATE matchmaker_tournaments SET format = 2, details = :details, results = :results"
    " WHERE id = :id"
)
_RAISE_BYES = text(
    "UPDATE matchmaker_fixtures SET first_points = :games"
    " WHERE tournament_id = :id AND progress = 'bye'"
)
_FORFEITED_MATCHES = text(
    "SELECT f.number, m.summary FROM matchmaker_fixtures f"
    ' JOIN matchmaker_matches m ON m.id = f."match"'
    " WHERE f.tournament_id = :id AND f.progress = 'forfeit' AND m.status = 'finished'"
)
_SET_PROGRESS = text(
    "UPDATE matchmaker_fixtures SET progress = :progress"
    " WHERE tournament_id = :id AND number = :number"
)


def upgrade() -> None:
    op.add_column("matchmaker_tournaments", Column("results", Text))
    connection = op.get_bind()
    for id in connection.scalars(text("SELECT id FROM matchmaker_tournaments")).all():
        this = {"id": id}
        row = connection.execute(_TOURNAMENT, this).one()
        conditions, details = json.loads(row.conditions), json.loads(row.details)
        results = None
        if row.status in ("finished", "cancelled"):
            fixtures = connection.execute(_FIXTURES, this).all()
            contenders = _contenders(connection.execute(_ENTRANTS, this).all(), fixtures)
            results = {
                "standings": _standings(contenders, fixtures, conditions, details["round"]),
                "cross_table": [] if conditions["system"] == "swiss" else _cross_table(fixtures),
            }
        else:
            _rescore(connection, this, conditions)
        details["scoring"] = 1 if results else 2
        saved = {"details": json.dumps(details), "results": results and json.dumps(results)}
        connection.execute(_SAVE, this | saved)


def _rescore(connection: Connection, this: _Json, conditions: _Json) -> None:
    """Brings an unfinished tournament's fixtures to the new scoring, so that it has only one."""
    if conditions["system"] == "swiss":
        connection.execute(_RAISE_BYES, this | {"games": conditions["games"]})
        return
    for number, summary in connection.execute(_FORFEITED_MATCHES, this).all():
        reason = json.loads(summary)["result"]["reason"]
        progress = "timeout" if reason == "timeout" else "abandoned"
        connection.execute(_SET_PROGRESS, this | {"number": number, "progress": progress})


def _sides(fixture: Row[Any]) -> list[tuple[str, float]]:
    sides = [(fixture.first, fixture.first_points), (fixture.second, fixture.second_points)]
    return [(id, points) for id, points in sides if id is not None]


def _contenders(entrants: Sequence[Row[Any]], fixtures: _Fixtures) -> list[str]:
    paired = {id for fixture in fixtures for id, _ in _sides(fixture)}
    present = {
        row.player_id
        for row in entrants
        if row.entry in ("joined", "absent")
        and (row.player_id.startswith("p_house_") or row.standing == "active")
    }
    listed = paired | present
    return [row.player_id for row in entrants if row.player_id in listed]


def _standings(ids: list[str], fixtures: _Fixtures, conditions: _Json, rounds: int) -> list[_Json]:
    """Those who were level on every tie-break were ranked in their order of entry."""
    counts = ("points", "games", "byes", "forfeits", "timeouts", "unscored")
    rows: dict[str, _Json] = {id: {"player_id": id} | dict.fromkeys(counts, 0) for id in ids}
    for fixture in fixtures:
        for id, points in _sides(fixture) if fixture.progress not in _UNDECIDED else ():
            row = rows[id]
            row["points"] += points
            row["games"] += fixture.progress in _PLAYED
            row["byes"] += fixture.progress == "bye"
            row["forfeits"] += fixture.progress == "forfeit" and not points
            row["timeouts"] += fixture.progress == "timeout" and not points
            row["unscored"] += fixture.progress == "void"
    totals = {id: row["points"] for id, row in rows.items()}
    if conditions["system"] == "swiss":
        tiebreaks = _swiss_tiebreaks(totals, fixtures, conditions["games"], rounds)
    else:
        tiebreaks = _tiebreaks(totals, fixtures)
    order = sorted(ids, key=lambda id: (totals[id], *tiebreaks[id].values()), reverse=True)
    return [
        rows[id] | {"rank": rank, "tiebreaks": tiebreaks[id]} for rank, id in enumerate(order, 1)
    ]


def _tiebreaks(totals: dict[str, float], fixtures: _Fixtures) -> dict[str, _Json]:
    found = {id: {"sonneborn_berger": 0.0} for id in totals}
    for fixture in fixtures:
        found[fixture.first]["sonneborn_berger"] += fixture.first_points * totals[fixture.second]
        found[fixture.second]["sonneborn_berger"] += fixture.second_points * totals[fixture.first]
    return found


def _swiss_tiebreaks(
    totals: dict[str, float], fixtures: _Fixtures, games: int, rounds: int
) -> dict[str, _Json]:
    """By FIDE's regulations of 2023, which put no cap on what an unplayed round is worth."""
    won: dict[str, dict[int, float]] = {id: {} for id in totals}
    met: dict[str, dict[int, str]] = {id: {} for id in totals}
    paired: dict[str, set[int]] = {id: set() for id in totals}
    for fixture in fixtures:
        for id, points in _sides(fixture):
            paired[id].add(fixture.round)
            if fixture.progress not in _UNDECIDED:
                won[id][fixture.round] = won[id].get(fixture.round, 0) + points
        if fixture.progress in _PLAYED:
            met[fixture.first][fixture.round] = fixture.second
            met[fixture.second][fixture.round] = fixture.first
    worth = {id: totals[id] + games / 2 * (rounds - max(paired[id], default=0)) for id in totals}
    found = {}
    for id, own in totals.items():
        faced = {round: worth[met[id][round]] if round in met[id] else own for round in won[id]}
        found[id] = {
            "buchholz": (rounds - len(paired[id])) * own + sum(faced.values()),
            "sonneborn_berger": sum(faced[round] * points for round, points in won[id].items()),
        }
    return found


def _cross_table(fixtures: _Fixtures) -> list[_Json]:
    """Games that were lost on time were left out."""
    duels: dict[frozenset[str], _Json] = {}
    for fixture in fixtures:
        points = dict(_sides(fixture))
        empty = {"bots": list(points), "wins": 0, "draws": 0, "losses": 0}
        duel = duels.setdefault(frozenset(points), empty)
        if fixture.progress == "played":
            duel[{1: "wins", 0.5: "draws", 0: "losses"}[points[duel["bots"][0]]]] += 1
    return [duel for duel in duels.values() if duel["wins"] + duel["draws"] + duel["losses"]]
