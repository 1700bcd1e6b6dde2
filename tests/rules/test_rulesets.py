import io
import json

import pytest
from marshmallow import RAISE

from tachiai_rules import schemas
from tachiai_shared.http.schemas import page_of

RULESETS = "/v1/games/sumo/rulesets"


def upload(rules_api, data, filename, query="", field="file"):
    return rules_api.post(f"{RULESETS}/check{query}", data={field: (io.BytesIO(data), filename)})


def test_the_games_are_listed_page_by_page(rules_api):
    first = rules_api.get("/v1/games?limit=1").json
    second = rules_api.get(f"/v1/games?limit=1&cursor={first['next']}").json
    page_of(schemas.GameSchema)().load(second, unknown=RAISE)
    assert [game["id"] for game in first["items"] + second["items"]] == ["face-to-face", "sumo"]
    assert second["next"] is None
    assert "overtime" in second["items"][0]["variants"]
    assert rules_api.get("/v1/games?cursor=x").status_code == 422


def test_every_listed_ruleset_can_be_fetched_and_sent_back(rules_api):
    for game in rules_api.get("/v1/games").json["items"]:
        for name in game["rulesets"]:
            ruleset = rules_api.get(f"/v1/games/{game['id']}/rulesets/{name}").json
            checked = rules_api.post(f"/v1/games/{game['id']}/rulesets/check", json=ruleset)
            assert checked.json == {"ruleset": ruleset}


def test_the_standard_ruleset_is_the_published_one_with_each_card_s_text(rules_api, cases):
    served = rules_api.get(f"{RULESETS}/standard").json
    for card in served["moves"] + served["extras"]:
        assert card.pop("text")
    assert served == json.loads((cases / "sumo-standard.json").read_text())


def test_an_unknown_ruleset_is_not_found(rules_api):
    answer = rules_api.get(f"{RULESETS}/standard+overtim")
    assert answer.status_code == 404
    assert '"overtime"' in answer.json["detail"]


def test_a_custom_ruleset_comes_back_in_full(rules_api):
    custom = {"extends": "standard", "name": "short", "target": 4, "variants": ["overtime"]}
    ruleset = rules_api.post(f"{RULESETS}/check", json=custom).json["ruleset"]
    assert (ruleset["target"], ruleset["overtime"], len(ruleset["moves"])) == (4, 2, 11)


def test_a_faulty_ruleset_is_refused_by_its_path_in_the_body(rules_api):
    custom = {"extends": "standard", "deal": [4, 11]}
    assert list(rules_api.post(f"{RULESETS}/check", json=custom).json["errors"]) == ["deal.1"]
    started = rules_api.post("/v1/games/sumo/new", json={"ruleset": custom})
    assert list(started.json["errors"]) == ["ruleset.deal.1"]


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_downloaded_sheet_uploads_as_the_same_ruleset(rules_api, format, lang):
    sheet = rules_api.get(f"{RULESETS}/standard?format={format}&lang={lang}")
    assert sheet.headers["Content-Disposition"] == f"attachment; filename=standard.{format}"
    ruleset = upload(rules_api, sheet.data, f"carte.{format}").json["ruleset"]
    assert ruleset == rules_api.get(f"{RULESETS}/standard").json | {"name": "carte"}


def test_a_sheet_s_errors_come_by_row_and_column_in_the_reader_s_language(rules_api):
    sheet = b"tipo;nome;colori;copie;impeto\nmossa;uno;A;due;1\nmossa;due;B;9;7\n"
    answer = upload(rules_api, sheet, "carte.csv", "?lang=it")
    assert answer.status_code == 422
    assert list(answer.json["errors"]) == ["rows.2.copies", "rows.3.impetus"]
    assert answer.json["errors"]["rows.2.copies"][0].startswith("Riga 2, colonna D")


def test_a_form_without_its_file_says_what_to_send(rules_api):
    assert "-F file=@" in upload(rules_api, b"", "cards.csv", field="sheet").json["detail"]


def test_a_game_without_sheets_says_so(rules_api):
    answer = rules_api.get("/v1/games/face-to-face/rulesets/standard?format=csv")
    assert answer.status_code == 422
    assert "sheet" in answer.json["detail"]
