import pytest

from tachiai_bots.api.goals import Goals
from tachiai_bots.runs.queries import find
from tachiai_bots.tables import simulations
from tachiai_lab.playtest.measures import measure_of
from tachiai_shared.games.registry import GAMES
from tests.bots.simulating import post, token

PATH = "/v1/goals/sumo"
USUAL = measure_of("sumo").usual_goals()
OWN = ["drawn_bout_rate<10%"]


def test_goals_are_one_players_for_one_game_until_he_goes_back(api):
    usual = api.get(PATH).json
    assert (usual["goals"], usual["own"], Goals().validate(usual)) == (USUAL, False, {})
    api.put(PATH, json={"goals": ["skill_gap>now"]}, headers=token("ada"))
    stated = api.put(PATH, json={"goals": ["drawn_bout_rate < 10%"]}, headers=token("ada")).json
    assert stated == api.get(PATH, headers=token("ada")).json == usual | {"goals": OWN, "own": True}
    assert api.get(PATH, headers=token("bob")).json == api.get(PATH).json == usual
    own = [game for game in GAMES if api.get(f"/v1/goals/{game}", headers=token("ada")).json["own"]]
    assert own == ["sumo"]
    assert api.delete(PATH, headers=token("ada")).json == usual
    assert api.get(PATH, headers=token("ada")).json == usual


def test_bad_goals_are_refused_by_their_field(api):
    bad = {"goals": ([], OWN * 9, OWN[0]), "goals.0": (["more fun"], ["fun>3"], [1])}
    for field, values in bad.items():
        for goals in values:
            refusal = api.put(PATH, json={"goals": goals}, headers=token("ada"))
            assert refusal.json["errors"].keys() == {field}
    assert api.put(PATH, json={"goals": OWN}).status_code == 401
    assert api.get("/v1/goals/chess").status_code == 404


@pytest.mark.slow
def test_a_run_takes_the_goals_that_it_names_or_else_its_owners(open_api, engine):
    api = open_api(rate_limits=False)
    api.put(PATH, json={"goals": OWN}, headers=token("ada"))

    def goals_of(player, **request):
        id = post(api, player, **request).json["id"]
        return find(engine, id, simulations.c.plan).plan.get("goals")

    for kind in {"kind": "playtest", "rulesets": ["standard"]}, {"kind": "balance", "games": None}:
        assert goals_of("ada", **kind) == OWN
        assert goals_of("ada", **kind, goals=["skill_gap>now"]) == ["skill_gap>now"]
        assert goals_of("bob", **kind) == USUAL
    assert goals_of("ada") is None
