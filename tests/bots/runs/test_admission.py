from concurrent.futures import ThreadPoolExecutor

import pytest

from tachiai_bots import quotas
from tachiai_bots.runs import admission
from tachiai_shared.http.problems import Problem
from tests.bots.simulating import DUEL, post, token

PLAYTEST = {"kind": "playtest", "game": "sumo"}
BAD_REQUESTS = [
    ({"kind": "nightly"}, "kind"),
    ({"game": "chess"}, "game"),
    ({"bots": ["os:system", "random"]}, "bots.0"),
    ({"bots": ["steady", "examples/bot.py:choose"]}, "bots.1"),
    ({"bots": ["steady"]}, "bots"),
    ({"bots": None}, "bots"),
    ({"games": True}, "games"),
    ({"games": 10**9}, "games"),
    ({"seed": 5}, "seed"),
    ({"ruleset": "none"}, "ruleset"),
    ({"rulesets": ["standard"]}, "rulesets"),
    ({"proposals": True}, "proposals"),
    (PLAYTEST, "rulesets"),
    (PLAYTEST | {"ruleset": "standard"}, "ruleset"),
    (PLAYTEST | {"rulesets": ["standard", "none"]}, "rulesets.1"),
    (PLAYTEST | {"rulesets": [{}] * 1000}, "rulesets"),
]


def test_a_bad_request_is_refused_by_its_field_and_starts_nothing(api):
    for changes, field in BAD_REQUESTS:
        assert post(api, **changes).json["errors"].keys() == {field}, changes
    assert api.post("/v1/simulations", json=DUEL).status_code == 401
    assert api.get("/v1/simulations").json["items"] == []


@pytest.mark.parametrize("bots", [["master", "master"], ["random", "random"]])
def test_a_run_too_large_is_told_how_many_games_would_fit(api, bots):
    refusal = post(api, bots=bots, games=200_000)
    assert refusal.status_code == 422
    most = refusal.json["max_games"]
    assert f"at most {most} games" in refusal.json["detail"]
    assert post(api, bots=bots, games=most + 4).status_code == 422
    assert post(api, bots=bots, games=most).json["progress"]["total"] == most


def test_the_default_size_shrinks_to_fit(api):
    long = {"extends": "standard", "target": 100}
    run = post(api, **PLAYTEST, bots=["master"], rulesets=[long], proposals=True, games=None)
    assert run.status_code == 202
    assert 0 < run.json["progress"]["total"] < 200 * len(run.json["rulesets"])


def test_a_third_active_run_is_refused_until_one_ends(api, open_api):
    first, second = post(api).json["id"], post(api).json["id"]
    refusal = post(api)
    assert (refusal.status_code, refusal.headers["Retry-After"]) == (429, "10")
    assert all(said in refusal.json["detail"] for said in ("2 simulations", first, second))
    assert post(api, "bob").status_code == 202
    api.delete(f"/v1/simulations/{first}", headers=token("ada"))
    assert post(api).status_code == 202
    assert post(open_api(rate_limits=False)).status_code == 202


def test_a_repeated_key_gets_the_same_run_even_at_the_quota(api):
    key = {"Idempotency-Key": "one"}
    first = post(api, headers=key).json
    post(api)
    assert post(api, headers=key).json == first
    assert post(api, "bob", headers=key).json["id"] != first["id"]
    assert post(api, headers=key, games=10).json["errors"].keys() == {"Idempotency-Key"}


def test_requests_at_the_same_moment_keep_both_the_key_and_the_quota(engine):
    def admit(owner, key):
        try:
            return admission.admit(
                engine, admission.read_request(DUEL), quotas.Asker.at("", owner), key
            )
        except Problem:
            return None

    with ThreadPoolExecutor(5) as pool:
        with_one_key = set(pool.map(admit, ["ada"] * 10, ["key"] * 10))
        with_none = set(pool.map(admit, ["bob"] * 10, [None] * 10))
    assert len(with_one_key) == 1
    assert None not in with_one_key
    assert len(with_none - {None}) == 2
