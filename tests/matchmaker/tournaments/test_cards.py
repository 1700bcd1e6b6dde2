"""A player's card, whose rounds add up to its row of the standings."""

import json
from collections import Counter
from random import Random

import pytest

from tachiai_matchmaker.model import director, entries, results
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.tournament import SYSTEMS
from tachiai_matchmaker.tournaments import views
from tests.matchmaker.tournaments.on_paper import url
from tests.matchmaker.tournaments.test_directing import ENDINGS, NOW, advance, started
from tests.matchmaker.tournaments.test_tiebreaks import from_case, from_table


def rounds_of(tournament, id):
    return views.tournament_json(tournament, [], player_id=id)["card"]["rounds"]


def sums(rounds, names):
    return {name: sum(row["tiebreaks"][name] for row in rounds) for name in names}


@pytest.mark.parametrize("system", SYSTEMS)
def test_at_any_moment_the_rounds_add_up_exactly_to_the_standing(system):
    seen = Counter()
    for seed in range(25):
        rng, rounds = Random(seed), 6 if system == "swiss" else None
        tournament = started(system, rng.randint(3, 7), games=rng.randint(1, 3), rounds=rounds)
        while live := advance(tournament):
            row = rng.choice(views.tournament_json(tournament, [])["standings"])
            rounds = rounds_of(tournament, row["id"])
            assert sums(rounds, row["tiebreaks"]) == row["tiebreaks"]
            assert sum(it["points"] for it in rounds) == row["points"]
            seen.update(word for it in rounds for word in (it["status"], it["basis"]))
            id, luck = f"p{rng.randrange(8)}", rng.random()
            if luck < 0.15:
                entries.join(tournament, Player(id, id, True))
            elif luck < 0.3 and system == "swiss" and id in tournament.entrants:
                entries.sit_out(tournament.entrants[id])
            director.enter_result(tournament, rng.choice(live), rng.choice(ENDINGS), NOW)
    assert {"played", "forfeit", "opponent"} <= set(seen)
    assert system != "swiss" or {"bye", "unpaired", "unplayed", "dropped"} <= set(seen)


def test_the_rounds_add_up_to_the_tiebreaks_of_fides_rules(cases):
    for line in (cases / "tie-breaks.jsonl").read_text().splitlines():
        players = json.loads(line)["players"]
        tournament = from_case(players, 1)
        for it in players[::4]:
            due = {name: it[name] for name in ("buchholz", "sonneborn_berger")}
            assert sums(rounds_of(tournament, str(it["player"])), due) == due


def test_a_round_sat_out_is_a_draw_for_opponents_only_until_the_player_is_back():
    away, back = (from_table("swiss", 3, f"1>2 3:1\n1>3{more}") for more in ("", "\n2<3 1:1"))
    first = [rounds_of(it, "1")[0] for it in (away, back)]
    shares = [(row["basis"], row["tiebreaks"]["buchholz"]) for row in first]
    assert shares == [("dropped", 0.5), ("opponent", 0)]


def test_standings_frozen_under_older_rules_get_no_shares_that_would_not_add_up():
    tournament = from_table("swiss", 2, "1>2")
    tournament.status = "finished"
    results.freeze_if_ended(tournament)
    tournament.results["standings"][0]["tiebreaks"]["buchholz"] = 9
    assert [(row["points"], row["tiebreaks"]) for row in rounds_of(tournament, "1")] == [(1, {})]


def test_a_card_is_given_only_for_the_entrant_that_is_asked_for(hall, ada, bob, eve):
    night = hall.started([ada, bob], rounds=1)
    (id,) = hall.live(night)
    assert hall.play(night)["card"] is None
    (row,) = eve.get(url(night, "?player=BOB"))["card"]["rounds"]
    assert (row["opponent"]["name"], row["matches"]) == ("ada", [id])
    assert row["tiebreaks"] == {"buchholz": 1, "sonneborn_berger": 0}
    assert eve.get(url(night, "?player=eve"))["card"] is None
    eve.get(url(night, "?player=nobody"), "not_found")
