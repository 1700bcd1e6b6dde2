"""Tournaments with no server, and a short way to read standings."""

from tachiai_matchmaker.model import entries
from tachiai_matchmaker.model.match import CLOCKS, Player
from tachiai_matchmaker.model.tournament import Conditions, Tournament


def tournament_of(system, ids, games=1, rounds=None, repeat=None, starts_ms=None):
    """All the entrants are bots, and have joined."""
    terms = Conditions(
        "T", "sumo", system, rounds, games, "standard", CLOCKS["rapid"], True, repeat
    )
    tournament = Tournament("t", "t", 1, Player("boss", "boss", False), terms, 0, starts_ms)
    for id in ids:
        entries.join(tournament, Player(id, id, True))
    return tournament


def column(tournament, field):
    """One field of an answer's standings, by name."""
    return {row["name"]: row[field] for row in tournament["standings"]}


def names(players):
    return [player["name"] for player in players]


def url(tournament, rest=""):
    return f"/v1/tournaments/{tournament['id']}{rest}"
