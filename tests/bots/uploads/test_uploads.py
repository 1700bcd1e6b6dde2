import io

import pytest
from marshmallow import RAISE

from tachiai_bots import quotas
from tachiai_bots.tables import uploads
from tachiai_bots.uploads import routes
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.schemas import page_of
from tachiai_shared.same_rules import rules_key
from tachiai_shared.sheets import sheets_of
from tests.harness.outside_games import register

SHEET = "tipo;nome;colori;copie;impeto;pesca;disegno\nmossa;Spinta;A;{};1;1;Para tutto\n"


def as_player(name):
    return {"Authorization": f"Bearer {name}"}


def upload(api, copies=30, filename="carte.csv", player="ada", query="", sheet=SHEET):
    file = io.BytesIO(sheet.format(copies).encode()), filename
    return api.post(f"/v1/uploads{query}", data={"file": file}, headers=as_player(player))


def names(api, player="ada"):
    listed = api.get("/v1/uploads", headers=as_player(player)).json
    page_of(routes.UploadSummary)().load(listed, unknown=RAISE)
    return [item["name"] for item in listed["items"]]


def test_each_upload_is_a_version_with_a_name_of_its_own(api):
    first, second = upload(api, query="?lang=it"), upload(api, copies=40)
    routes.Upload().load(first.json, unknown=RAISE)
    assert (first.status_code, names(api)) == (201, ["carte (2)", "carte"])
    assert first.json["warnings"][0]["message"].startswith("Riga 1, colonna G (disegno)")
    assert "Pesca 1 mossa" in first.json["ruleset"]["moves"][0]["text"]
    ruleset = api.get(second.headers["Location"], headers=as_player("ada")).json["ruleset"]
    assert (ruleset["name"], ruleset["moves"][0]["copies"]) == ("carte (2)", 40)


def test_the_same_file_sent_again_is_the_same_version(api):
    first, again = upload(api), upload(api)
    assert (again.status_code, again.json) == (200, first.json)


def test_the_file_comes_back_as_it_was_sent(api):
    url = upload(api, filename="più 相撲.csv").headers["Location"]
    file = api.get(f"{url}/file", headers=as_player("ada"))
    assert file.data == SHEET.format(30).encode()
    assert "UTF-8''pi%C3%B9%20%E7%9B%B8%E6%92%B2.csv" in file.headers["Content-Disposition"]


def test_nobody_else_can_see_or_change_an_upload(api):
    url, bob = upload(api).headers["Location"], as_player("bob")
    tries = [
        api.get(url, headers=bob),
        api.get(f"{url}/file", headers=bob),
        api.patch(url, json={"name": "mine"}, headers=bob),
        api.delete(url, headers=bob),
    ]
    assert [answer.status_code for answer in tries] == [404] * 4
    assert api.get(url).status_code == 401
    assert (names(api), names(api, "bob")) == (["carte"], [])


def test_a_name_is_never_that_of_another_version_or_a_built_in_ruleset(api):
    upload(api)
    url = upload(api, copies=9, query="?name=Tuned").headers["Location"]
    assert names(api)[0] == "Tuned (2)"

    def rename(name):
        return api.patch(url, json={"name": name}, headers=as_player("ada"))

    assert [rename(name).status_code for name in ("carte", "standard+overtime")] == [409, 409]
    ruleset = rename(" week\n12 ").json["ruleset"]
    assert GAMES["sumo"].ruleset(ruleset)["name"] == "week 12"


def test_a_custom_ruleset_can_be_kept_too(api):
    body = {"ruleset": {"extends": "tuned", "name": "short", "deal": [9]}}
    kept = api.post("/v1/uploads", json=body, headers=as_player("ada")).json
    assert (kept["filename"], kept["ruleset"]["target"]) == ("short.json", 12)
    assert [warning["code"] for warning in kept["warnings"]] == ["deal_over_limit"]


def test_a_faulty_sheet_is_refused_in_the_designers_language_and_not_kept(api):
    errors = upload(api, copies="tante", query="?lang=it").json["errors"]
    assert errors["rows.2.copies"][0].startswith("Riga 2, colonna D")
    assert names(api) == []


def test_effects_in_words_are_refused_until_they_are_kept_as_flavour(api):
    sheet = SHEET.replace("disegno", "effetto")
    refused = upload(api, sheet=sheet, query="?lang=it")
    assert (refused.status_code, refused.json["unplayed"], names(api)) == (422, ["Spinta"], [])
    assert refused.json["errors"]["file"][0].startswith("Riga 1, colonna G (effetto)")
    kept, again = (upload(api, sheet=sheet, query="?unplayed=flavour") for _ in range(2))
    assert (kept.status_code, again.status_code, kept.json["warnings"]) == (201, 200, [])
    assert GAMES["sumo"].ruleset(kept.json["ruleset"])["moves"][0]["flavour"] == "Para tutto"


def test_a_version_stays_as_it_was_read_and_its_file_sent_again_is_read_afresh(api, engine):
    first = upload(api)
    misread = first.json["ruleset"] | {"target": 7}
    with engine.begin() as connection:
        connection.execute(uploads.update().values(ruleset=misread))
    assert (upload(api).json["ruleset"]["target"], names(api)) == (10, ["carte (2)", "carte"])
    assert api.get(first.headers["Location"], headers=as_player("ada")).json["ruleset"] == misread


def test_past_a_quota_an_upload_waits_for_a_deletion(api, monkeypatch):
    first = upload(api)
    monkeypatch.setattr(quotas.UPLOAD_BYTES, "limits", (first.json["size"] + 9,) * 3)
    refused = upload(api, copies=40)
    assert (refused.status_code, refused.json["limit"]) == (429, "uploads")
    api.delete(first.headers["Location"], headers=as_player("ada"))
    assert upload(api, copies=40).status_code == 201


def test_a_sheet_goes_to_the_named_game_or_else_the_first_that_has_sheets(api):
    assert upload(api).json["game"] == "sumo"
    assert upload(api, copies=40, query="?game=sumo").status_code == 201
    refused = upload(api, query="?game=face-to-face")
    assert (refused.status_code, "so it has no sheet" in refused.json["detail"]) == (422, True)


@pytest.mark.parametrize("game", ["face-to-face", "kuhn-poker"])
def test_a_ruleset_in_json_is_kept_for_a_game_without_sheets_too(api, monkeypatch, game):
    register(monkeypatch, "kuhn-poker")
    body = {"ruleset": {"game": game, "name": "standard"}}
    kept = api.post("/v1/uploads", json=body, headers=as_player("ada"))
    assert (kept.status_code, kept.json["game"]) == (201, game)


def stored_as(api, engine, game):
    url = upload(api).headers["Location"]
    with engine.begin() as connection:
        ruleset = {"game": game, "name": "standard"}
        connection.execute(uploads.update().values(game=game, ruleset=ruleset))
    return url


def test_an_upload_already_kept_for_such_a_game_is_still_read_and_renamed(api, engine):
    url = stored_as(api, engine, "face-to-face")
    renamed = api.patch(url, json={"name": "mine"}, headers=as_player("ada"))
    assert renamed.json["ruleset"] == {"game": "face-to-face", "name": "mine"}


def test_an_upload_whose_game_is_gone_can_still_be_downloaded_and_deleted(api, engine):
    url, ada = stored_as(api, engine, "removed"), as_player("ada")
    for answer in (api.get(url, headers=ada), api.patch(url, json={"name": "a"}, headers=ada)):
        assert (answer.status_code, "no longer has the game" in answer.text) == (404, True)
    assert api.get(f"{url}/file", headers=ada).data == SHEET.format(30).encode()
    assert (api.delete(url, headers=ada).status_code, names(api)) == (200, [])


def keep(api, ruleset, query="", player="ada"):
    return api.post(f"/v1/uploads?{query}", json={"ruleset": ruleset}, headers=as_player(player))


def test_a_version_knows_its_parent_through_a_new_name_and_a_deletion(api):
    first = upload(api, query="?parent=overtime").json
    second = keep(api, {"extends": "tuned", "name": "next"}, f"parent={first['id']}")
    assert (first["origin"], first["parent"]) == (
        "sheet",
        {"id": None, "name": "standard+overtime"},
    )
    assert second.json["origin"] == "ruleset"

    def parent():
        return api.get("/v1/uploads", headers=as_player("ada")).json["items"][0]["parent"]

    assert parent() == second.json["parent"] == {"id": first["id"], "name": "carte"}
    api.patch(f"/v1/uploads/{first['id']}", json={"name": "old"}, headers=as_player("ada"))
    assert parent() == {"id": first["id"], "name": "old"}
    api.delete(f"/v1/uploads/{first['id']}", headers=as_player("ada"))
    assert parent() == {"id": None, "name": "old"}


def test_anothers_upload_is_no_parent_and_a_bad_name_is_refused(api):
    theirs = upload(api, player="bob").json["id"]
    fix = keep(api, {"extends": "tuned"}, f"parent={theirs}&origin=fix").json
    assert (fix["parent"], fix["warnings"]) == (None, [])
    assert upload(api, query="?parent=nonesuch").json["errors"].keys() == {"parent"}
    assert upload(api, query="?origin=fix").json["errors"].keys() == {"origin"}


def test_a_fix_keeps_the_warnings_that_still_apply_and_downloads_as_a_sheet(api):
    sheet = "kind,name,colours,copies,impetus,value,art\nmove,Push,A,{},1,,Big\noption,deal,,,,9\n"
    parent = upload(api, sheet=sheet).json

    def codes(kept):
        return [warning["code"] for warning in kept["warnings"]]

    def keep_fix(**changes):
        ruleset = parent["ruleset"] | {"name": "fixed"} | changes
        return keep(api, ruleset, f"parent={parent['id']}&origin=fix&lang=it")

    assert codes(keep_fix(target=9).json) == codes(parent) == ["unplayed_column", "deal_over_limit"]
    fix, again = keep_fix(deal=[4]).json, keep_fix(deal=[4])
    assert (codes(fix), fix["warning_count"], fix["origin"]) == (["unplayed_column"], 1, "fix")
    assert (again.status_code, again.json) == (200, fix)
    file = api.get(f"/v1/uploads/{fix['id']}/file", headers=as_player("ada")).data
    sumo, read = GAMES["sumo"], sheets_of(GAMES["sumo"]).read(file, fix["filename"]).ruleset
    assert (fix["filename"], fix["size"] > len(file)) == ("fixed.xlsx", True)
    assert rules_key(sumo, read) == rules_key(sumo, fix["ruleset"])
