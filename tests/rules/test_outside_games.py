"""The rules API with games that are only their rules."""

import subprocess
import sys

import httpx
import pytest
from marshmallow import RAISE
from openapi_spec_validator import validate

from tachiai_matchmaker.service import API as MATCHMAKER
from tachiai_rules import schemas
from tachiai_rules.service import API as RULES
from tachiai_shared.games.records import make_record
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http import openapi
from tachiai_shared.words import Words
from tests.harness.outside_games import game_module, register

JUNK = [None, True, -1, 99, 10**18, 0.5, "", "x", [], [None], ["x", "y"], [[]], {}, {"x": 1}]


@pytest.fixture(params=["kuhn-poker", "high-card"])
def game(request, monkeypatch):
    return register(monkeypatch, request.param)


@pytest.fixture
def post(rules_api, game):
    def post(verb, fits, **body):
        answer = rules_api.post(f"/v1/games/{game.id}/{verb}", json=body)
        assert answer.status_code == 200, answer.json
        fits().load(answer.json, unknown=RAISE)
        return answer.json

    return post


def spoilt(value):
    """Yields some values unlike the object, and then the object with each field spoilt in turn."""
    yield from [{}, value | {"more": 1}, *JUNK[:8]]
    for key in value:
        yield {name: kept for name, kept in value.items() if name != key}
        yield from (value | {key: junk} for junk in JUNK)


def test_the_game_is_listed_and_its_ruleset_is_given_checked_and_compared(rules_api, game, post):
    listed = {item["id"]: item for item in rules_api.get("/v1/games").json["items"]}[game.id]
    assert (listed["seats"], listed["rulesets"]) == (game.seats, ["standard"])
    ruleset = rules_api.get(f"/v1/games/{game.id}/rulesets/standard?lang=it").json
    assert ruleset == {"game": game.id, "name": "standard"}
    assert post("rulesets/export", schemas.FullRuleset, ruleset="standard") == ruleset
    assert post("rulesets/check", schemas.CheckedRuleset, **ruleset)["ruleset"] == ruleset
    compared = post("rulesets/compare", schemas.Differences, before="standard", after=ruleset)
    assert compared == {"differences": []}
    assert rules_api.get(f"/v1/games/{game.id}/rulesets/tuned").status_code == 404
    custom = rules_api.post(f"/v1/games/{game.id}/rulesets/check", json=ruleset | {"target": 3})
    assert (custom.status_code, "no custom ruleset" in custom.json["detail"]) == (422, True)


def test_a_whole_game_is_viewed_checked_sampled_played_and_replayed(game, post):
    position, actions = post("new", schemas.DealtPosition, seed="demo"), []
    while position["result"] is None:
        state, legal = position["state"], position["legal_actions"]
        seen = post("view", schemas.SeatView, state=state, seat=position["to_move"])
        assert seen["legal_actions"] == legal
        assert post("view", schemas.SeatView, state=state, seat=None)["view"]["card"] is None
        assert post("check", schemas.CheckedActions, view=seen["view"], actions=legal[-1:])["legal"]
        assert post("sample", schemas.DealtPosition, view=seen["view"])["legal_actions"] == legal
        actions.append(legal[-1])
        position = post("apply", schemas.Position, state=state, actions=legal[-1:])
    assert position["events"][-1]["type"] == "game_over"
    record = make_record(game.id, "standard", "demo", [], actions, position["result"])
    replayed = post("replay", schemas.ReplayedPosition, **record)
    assert (replayed["verified"], replayed["state"]) == (True, position["state"])


def test_junk_is_never_the_servers_fault(rules_api, game):
    start = game.new("demo")
    state, view, action = start.to_json(), start.view(0), start.legal_actions()[0]
    record = make_record(game.id, "standard", "demo", [], [action], None)
    requests = [
        *(("apply", {"state": it, "actions": [action] * 3}) for it in spoilt(state)),
        *(("view", {"state": it, "seat": 1}) for it in spoilt(state)),
        *(("check", {"view": it, "actions": [action]}) for it in spoilt(view)),
        *(("sample", {"view": it}) for it in spoilt(view)),
        *(("replay", record | {"actions": [it]}) for it in spoilt(action)),
    ]
    for verb, body in requests:
        status = rules_api.post(f"/v1/games/{game.id}/{verb}", json=body).status_code
        assert status in (200, 422), (verb, body)
    for verb, body in [
        *(("apply", {"state": state, "actions": [it]}) for it in spoilt(action)),
        ("view", {"state": state, "seat": game.seats}),
        ("view", {"state": view, "seat": 0}),
        ("sample", {"view": state}),
    ]:
        assert rules_api.post(f"/v1/games/{game.id}/{verb}", json=body).status_code == 422, body


@pytest.fixture
def client(up_with_games):
    """Files are handled in the side process, which finds only games that are really installed."""
    with httpx.Client(base_url=up_with_games.url, trust_env=False, timeout=60) as client:
        yield client


@pytest.mark.slow
def test_sheets_and_printing_are_refused_in_one_line(client, game):
    rulesets = f"/v1/games/{game.id}/rulesets"
    answers = [
        client.get(f"{rulesets}/standard?format=csv"),
        client.post(f"{rulesets}/export?format=xlsx", json={"ruleset": "standard"}),
        client.post(f"{rulesets}/check", files={"file": ("cards.csv", b"kind,name")}),
        client.get(f"{rulesets}/standard?format=pdf"),
    ]
    assert [(answer.status_code, answer.json()["detail"]) for answer in answers] == [
        *[(422, f"game: {game.name} has no card list, so it has no sheet.")] * 3,
        (422, f"game: {game.name} has no cards to print."),
    ]


def failing_requests(state):
    """Returns two requests that reach brittle's second hand, each with the status that it gets."""
    checks = [{"type": "check"}] * 3
    record = make_record("brittle", "standard", "demo", [], checks, None)
    return [("replay", record, 500), ("apply", {"state": state, "actions": checks}, 422)]


def assert_names_the_game_alone(problem):
    assert (problem["code"], problem["game"]) == ("game_failed", "brittle")
    assert problem["detail"].startswith("The game brittle failed while applying an action.")
    assert not any(word in str(problem) for word in ("secret", "jack", "queen", "king"))


def test_a_game_that_raises_is_named_and_its_cards_are_not(rules_api, monkeypatch):
    state = register(monkeypatch, "brittle").new("demo").to_json()
    for verb, body, status in failing_requests(state):
        answer = rules_api.post(f"/v1/games/brittle/{verb}", json=body)
        assert answer.status_code == status
        assert_names_the_game_alone(answer.json)


class Failing(Words):
    """Stands for each of the parts that read or write a ruleset."""

    def fail(self, *_):
        raise KeyError("secret")

    check = described = differences = fail


@pytest.mark.parametrize("part", [{"sheets": Failing("en")}, {"words": Failing}])
def test_a_part_that_raises_over_a_ruleset_names_its_game(rules_api, monkeypatch, part):
    id = f"failing-{next(iter(part))}"
    register(monkeypatch, game_module("trial_games").variant(id, parts=part))
    for verb, body in [
        ("export", {"ruleset": "standard"}),
        ("check", {"game": id, "name": "standard"}),
        ("compare", {"before": "standard", "after": "standard"}),
    ]:
        answer = rules_api.post(f"/v1/games/{id}/rulesets/{verb}", json=body)
        assert (answer.json["code"], answer.json.get("game")) == ("game_failed", id), verb
        assert "secret" not in answer.text


def test_no_games_id_takes_the_name_of_another_schema(monkeypatch):
    def described():
        return openapi.document([RULES, MATCHMAKER])["components"]["schemas"]

    before, ids = described(), ["seat", "match", "full", "account", "sumo-match", "x", "x-match"]
    for id in ids:
        register(monkeypatch, game_module("trial_games").variant(id))
    after = described()
    added = len(after) - len(before)
    register(monkeypatch, "kuhn-poker")
    assert added == len(ids) * (len(described()) - len(after))
    assert after["SeatView"] == before["SeatView"]


def test_a_game_that_failed_to_load_is_not_found_and_its_error_is_kept_back(rules_api, monkeypatch):
    monkeypatch.setitem(GAMES.failures, "unloadable", "No module named 'no_such_module'")
    answer = rules_api.post("/v1/games/unloadable/new", json={})
    assert (answer.status_code, "failed to load" in answer.json["detail"]) == (404, True)
    assert "no_such_module" not in answer.text


def test_the_lab_is_not_imported_until_a_sheet_is_asked_for():
    script = (
        "import sys, tachiai_rules.service; print(*{name.split('.')[0] for name in sys.modules})"
    )
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert ("tachiai_rules" in imported, "tachiai_lab" in imported) == (True, False)


@pytest.mark.slow
def test_a_server_with_such_games_has_a_valid_document_and_names_those_left_out(client):
    document = client.get("/openapi.json").json()
    validate(document)
    assert {"KuhnPokerGameView", "HighCardGameAction"} <= document["components"]["schemas"].keys()
    for id in ("crowded", "unloadable"):
        answer = client.get(f"/v1/games/{id}/rulesets/standard")
        assert (answer.status_code, "failed to load" in answer.text) == (404, True)


@pytest.mark.slow
def test_a_failure_in_the_side_process_is_told_in_the_same_way(client):
    state = client.post("/v1/games/brittle/new", json={"seed": "demo"}).json()["state"]
    for verb, body, status in failing_requests(state):
        large = body | {"actions": body["actions"] * 1000}
        answer = client.post(f"/v1/games/brittle/{verb}", json=large)
        assert answer.status_code == status
        assert_names_the_game_alone(answer.json())
