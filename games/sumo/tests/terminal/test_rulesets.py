"""The terminal speaks of the ruleset in play."""

import json
from pathlib import Path

from games.sumo.tests.positions import clause, custom, move, with_clauses


def test_help_gives_the_rules_of_the_variants_in_play(terminal):
    def helped(ruleset):
        screen = terminal.run("play", "--game", "sumo", "--ruleset", ruleset, typed=["help"])[1]
        return " ".join(screen.split())

    varied, standard = helped("edge-loses+overtime=3+target=12"), helped("standard")
    for words in ("Lead with 12", "on the edge loses", "each draws 3 moves", "Target: 12"):
        assert words in varied
        assert words not in standard
    assert "may offer a draw" in standard
    assert "may offer a draw" not in varied


def test_a_game_with_clauses_shows_them_warns_of_them_and_tells_their_pushes(terminal):
    throw = with_clauses(move("throw", ("red", "blue"), 2), clause(when="centre", push=1))
    charge = with_clauses(move("charge", ("green",), 9), clause("parried", push=-1))
    Path("cards.json").write_text(json.dumps(custom(name="v2", moves=[throw, charge], extras=[])))
    arguments = ("play", "--game", "sumo", "--ruleset", "cards.json", "--seed", "1")

    status, screen = terminal.run(*arguments, typed=terminal.newcomer)

    assert status == 0
    assert "Sumo! (v2) against" in screen
    assert "When it is parried: step back 1." in screen
    assert "if you are at the centre: push 1 more. It would push you out!" in screen
    assert "back 1 with green charge." in screen
    assert "steady pushes 1 with" in screen
