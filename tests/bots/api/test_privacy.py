"""Private runs, and who can read them."""

import time

import pytest

from tachiai_bots.api.schemas import PlainAnswers, Simulation
from tachiai_bots.runs import long_polls, privacy
from tachiai_shared.scopes import Rights, token_text
from tests.bots.simulating import post, token, work_until_idle

SECRET = {"name": "secret", "extends": "standard", "target": 7}
PLAYTEST = {"kind": "playtest", "bots": ["random"], "games": 2}
READS = ("", "?wait=30", "/answers", "/report.html", "/report.html?download=true")


def answers_to(api, path, headers):
    """The status and body of every route that takes a run's id."""
    answers = [api.get(path + rest, headers=headers) for rest in READS]
    answers.append(api.get(path.replace("simulations", "reviews"), headers=headers))
    answers.append(api.patch(path, json={"shared": True}, headers=headers))
    answers.append(api.post(f"{path}/cookie", headers=headers))
    answers.append(api.delete(f"{path}?forget=true", headers=headers))
    return [(answer.status_code, answer.text) for answer in answers]


def test_to_others_a_private_run_is_like_one_that_does_not_exist(api, engine):
    path = post(api, **PLAYTEST, rulesets=["standard"], shared=False).headers["Location"]
    for _ in ("queued", "finished"):
        for headers in ({}, token("bob")):
            assert answers_to(api, path, headers) == answers_to(api, f"{path}0", headers)
            assert api.get("/v1/simulations", headers=headers).json["items"] == []
        assert api.get("/v1/simulations?mine=true", headers=token("bob")).json["items"] == []
        work_until_idle(engine)
    for rest in READS:
        own = api.get(path + rest, headers=token("ada"))
        assert (own.status_code, own.headers["Cache-Control"]) == (200, "no-store")


def test_its_owner_shares_a_run_and_takes_that_back(api):
    created = post(api, shared=False)
    path = created.headers["Location"]
    assert (created.json["shared"], created.json["mine"]) == (False, True)
    shared = api.patch(path, json={"shared": True}, headers=token("ada")).json
    assert Simulation().validate(shared) == {}
    assert api.get(path, headers=token("bob")).json == shared | {"mine": False}
    (listed,) = api.get("/v1/simulations", headers=token("ada")).json["items"]
    assert (listed["shared"], listed["mine"]) == (True, True)
    assert api.patch(path, json={"shared": False}, headers=token("bob")).status_code == 403
    assert api.patch(path, json={"shared": "no"}, headers=token("ada")).status_code == 422
    api.patch(path, json={"shared": False}, headers=token("ada"))
    assert api.get(path).status_code == 404


def test_a_long_poll_ends_in_404_once_the_run_is_private(api, monkeypatch):
    path = post(api).headers["Location"]

    def make_private(_seconds):
        monkeypatch.undo()
        api.patch(path, json={"shared": False}, headers=token("ada"))

    monkeypatch.setattr(long_polls.time, "sleep", make_private)
    assert api.get(f"{path}?wait=30").status_code == 404


def test_a_token_without_the_scope_lab_does_not_read_as_the_owner(open_api):
    api = open_api(authenticate=lambda _token: "ada")
    path = post(api, shared=False).headers["Location"]
    for scope, status in ("play", 404), ("lab", 200):
        narrowed = token_text("ada", Rights(("read", scope)), "x")
        assert api.get(path, headers=token(narrowed)).status_code == status


def test_a_run_on_the_rules_of_an_own_upload_starts_private(open_api):
    api = open_api(rate_limits=False)
    for ruleset in SECRET, SECRET | {"target": 8, "variants": ["overtime"]}, "standard":
        api.post("/v1/uploads", json={"ruleset": ruleset}, headers=token("ada"))

    def is_shared(player="ada", **changes):
        return post(api, player, **changes).json["shared"]

    assert not is_shared(ruleset=SECRET | {"name": "renamed"})
    assert not is_shared(ruleset=SECRET | {"variants": ["overtime"]})
    assert not is_shared(**PLAYTEST, rulesets=["standard", SECRET])
    assert not is_shared(**PLAYTEST, rulesets=[SECRET | {"target": 8}], proposals=True)
    assert not is_shared(**PLAYTEST, rulesets=[SECRET], game="sumo-tag")
    assert is_shared(ruleset=SECRET, shared=True)
    assert is_shared(ruleset=SECRET | {"target": 9})
    assert is_shared(ruleset="standard")
    assert is_shared("bob", ruleset=SECRET)


def test_the_cookie_opens_only_that_runs_page_and_only_for_an_hour(open_api, engine, monkeypatch):
    browser, other = open_api(), open_api()
    path, second = (post(browser, games=2, shared=False).headers["Location"] for _ in range(2))
    work_until_idle(engine)
    given = browser.post(f"{path}/cookie", headers=token("ada")).headers["Set-Cookie"]
    other.post(f"{second}/cookie", headers=token("ada"))
    assert f"HttpOnly; Path={path}/report.html; SameSite=Strict" in given
    assert browser.get(f"{path}/report.html?download=true").status_code == 200
    assert browser.get(f"{path}/report.html", headers=token("bob")).status_code == 404

    name, value = given.partition(";")[0].split("=")
    later = f"9{value}"
    for cookie, url in (value, second), (later, path), ("è", path), ("", path):
        other.set_cookie(name, cookie, path=f"{url}/report.html")
        assert other.get(f"{url}/report.html").status_code == 404
    other.set_cookie(name, value, path="/")
    assert other.get(path).status_code == 404
    expired = time.time() + privacy.COOKIE_SECONDS
    monkeypatch.setattr(privacy.time, "time", lambda: expired)
    assert browser.get(f"{path}/report.html").status_code == 404


@pytest.mark.slow
def test_only_a_finished_playtest_has_answers_and_in_both_languages(api, engine):
    path = post(api, **PLAYTEST, rulesets=["standard", SECRET]).headers["Location"]
    duel = post(api, games=2).headers["Location"]
    assert "queued" in api.get(f"{path}/answers").json["detail"]
    work_until_idle(engine)
    english, italian = (api.get(f"{path}/answers?lang={lang}").json for lang in ("en", "it"))
    assert PlainAnswers().validate([english, italian], many=True) == {}
    assert (english["items"][0]["topic"], english["items"][0]["ruleset"]) == ("verdict", "secret")
    assert english["items"][0]["headline"] != italian["items"][0]["headline"]
    assert api.get(f"{path}/answers?lang=fr").status_code == 422
    assert api.get(f"{duel}/answers").status_code == 404
