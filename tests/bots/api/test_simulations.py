import gzip
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tachiai_bots.api.schemas import Simulation, SimulationSummary
from tachiai_bots.runs import long_polls
from tachiai_bots.runs.worker import work
from tachiai_shared.games.registry import GAMES
from tests.bots.simulating import duel, post, report_of, token, untimed, work_until_idle

PLAYTEST = {"kind": "playtest", "game": "sumo", "bots": ["greedy"], "games": 4}
CUSTOM = {"name": "<script>mine</script>", "extends": "standard"}


def listed(api, query="", **options):
    return [item["id"] for item in api.get(f"/v1/simulations?{query}", **options).json["items"]]


def test_the_house_bots_are_listed_weakest_first(api):
    bots = api.get("/v1/bots").json["items"]
    assert [bot["name"] for bot in bots] == ["random", "greedy", "steady", "master"]
    assert all(bot["games"] == list(GAMES) and bot["version"] for bot in bots)


def test_a_duel_goes_from_queued_through_its_progress_to_a_report(api, engine):
    created = post(api, seed="a seed")
    path = created.headers["Location"]
    assert (created.status_code, path) == (202, f"/v1/simulations/{created.json['id']}")
    assert (created.json["status"], created.json["report"]) == ("queued", None)
    work(engine)
    running = api.get(path).json
    assert (running["status"], running["progress"]) == ("running", {"done": 2, "total": 8})
    assert "`running`" in api.get(f"{path}/report.html").json["detail"]
    work_until_idle(engine)
    finished = api.get(f"{path}?wait=30", headers=token("ada")).json
    assert (finished["status"], finished["progress"]) == ("finished", {"done": 8, "total": 8})
    assert untimed(finished["report"]) == report_of(duel())
    assert Simulation().validate([created.json, running, finished], many=True) == {}
    assert api.delete(path, headers=token("ada")).json == finished


def test_a_playtest_s_page_comes_in_both_languages_and_can_run_no_script(api, engine):
    path = post(api, **PLAYTEST, rulesets=[CUSTOM, "no-impetus"]).headers["Location"]
    work_until_idle(engine)
    assert Simulation().validate(api.get(path).json) == {}
    english, italian = api.get(f"{path}/report.html"), api.get(f"{path}/report.html?lang=it")
    assert 'lang="en"' in english.text
    assert 'lang="it"' in italian.text
    assert english.content_type == "text/html; charset=utf-8"
    assert english.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "<script" not in english.text
    zipped = api.get(f"{path}/report.html", headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(zipped.data) == english.data
    assert '#/lab"' in english.text
    saved = api.get(f"{path}/report.html?download=true")
    assert saved.headers["Content-Disposition"].startswith("attachment")
    assert ("<a " in saved.text, saved.text.rstrip().endswith("</html>")) == (False, True)
    assert api.get(f"{path}/report.html?lang=fr").status_code == 422


def test_proposals_add_every_variant_of_a_custom_ruleset(api):
    run = post(api, **PLAYTEST, rulesets=[CUSTOM], proposals=True).json
    variants = [f"{CUSTOM['name']}+{variant}" for variant in GAMES["sumo"].variants]
    assert run["ruleset_names"] == [CUSTOM["name"], *variants]
    assert run["rulesets"][1] == GAMES["sumo"].ruleset_reference(
        CUSTOM | {"variants": [GAMES["sumo"].variants[0]]}
    )


def test_a_search_gives_its_parent_back_to_its_owner(api):
    search = {"kind": "balance", "bots": None, "games": None}
    created = post(api, **search, parent="u_1")
    assert (created.json["parent"], api.get(created.location).json["parent"]) == ("u_1", None)
    assert post(api, **search, parent="nonesuch").json["errors"].keys() == {"parent"}


def test_only_its_owner_cancels_a_run_and_then_no_more_of_it_is_played(api, engine):
    path = post(api).headers["Location"]
    work(engine)
    assert api.delete(path).status_code == 401
    assert api.delete(path, headers=token("bob")).json["code"] == "forbidden"
    assert api.get(path).json["status"] == "running"
    assert api.delete(path, headers=token("ada")).json["status"] == "cancelled"
    assert not work(engine)


def test_a_run_with_a_custom_ruleset_is_listed_for_its_owner_alone(api):
    public = post(api).json["id"]
    own = post(api, ruleset=CUSTOM).json["id"]
    other = post(api, "bob", **PLAYTEST, rulesets=["standard", CUSTOM]).json["id"]
    assert listed(api) == listed(api, headers=token("ada")) == [public]
    assert listed(api, "mine=true", headers=token("ada")) == [own, public]
    assert listed(api, "mine=true", headers=token("bob")) == [other]
    assert api.get("/v1/simulations?mine=true").status_code == 401


def test_the_list_pages_from_the_newest_and_filters_by_kind(api):
    duels = [post(api, f"player{number}").json["id"] for number in range(3)]
    playtest = post(api, **PLAYTEST, rulesets=["standard"]).json["id"]
    first = api.get("/v1/simulations?kind=duel&limit=2").json
    last = api.get(f"/v1/simulations?kind=duel&limit=2&cursor={first['next']}").json
    assert [item["id"] for item in first["items"] + last["items"]] == duels[::-1]
    assert last["next"] is None
    assert SimulationSummary().validate(first["items"], many=True) == {}
    assert (listed(api, "kind=playtest"), listed(api, "status=failed")) == ([playtest], [])
    assert api.get("/v1/simulations?cursor=later").json["errors"].keys() == {"cursor"}


def test_waiting_requests_are_all_answered_by_the_next_chunk(api, engine, monkeypatch):
    path = post(api).headers["Location"]
    assert api.get(f"{path}?wait=0.2").json["status"] == "queued"
    work(engine)
    arrived, look, seen_by = threading.Semaphore(0), long_polls.Watchers._look, set()

    def look_and_tell(self, *run):
        found = look(self, *run)
        if threading.get_ident() not in seen_by:
            seen_by.add(threading.get_ident())
            arrived.release()
        return found

    monkeypatch.setattr(long_polls.Watchers, "_look", look_and_tell)
    with ThreadPoolExecutor(5) as pool:
        waiting = [pool.submit(api.get, f"{path}?wait=30") for _ in range(5)]
        assert all(arrived.acquire(timeout=20) for _ in waiting)
        work(engine)
        assert [one.result(timeout=20).json["progress"]["done"] for one in waiting] == [4] * 5


@pytest.mark.parametrize("path", ["s_none", "s_none?wait=30", "s_none/report.html"])
def test_an_unknown_id_is_not_found(api, path):
    assert api.get(f"/v1/simulations/{path}").json["code"] == "not_found"
