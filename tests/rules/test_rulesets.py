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
    first = rules_api.get("/v1/games?limit=2").json
    second = rules_api.get(f"/v1/games?limit=1&cursor={first['next']}").json
    page_of(schemas.GameSchema)().load(second, unknown=RAISE)
    listed = [(it["id"], it["seats"], it["ranked"]) for it in first["items"] + second["items"]]
    assert listed == [("face-to-face", 2, True), ("sumo", 2, True), ("sumo-tag", 4, False)]
    assert second["next"] is None
    assert "overtime" in second["items"][0]["variants"]
    assert rules_api.get("/v1/games?cursor=x").status_code == 422


def test_every_listed_ruleset_can_be_fetched_and_sent_back(rules_api):
    for game in rules_api.get("/v1/games").json["items"]:
        for name in game["rulesets"]:
            ruleset = rules_api.get(f"/v1/games/{game['id']}/rulesets/{name}").json
            checked = rules_api.post(f"/v1/games/{game['id']}/rulesets/check", json=ruleset)
            assert checked.json == {"ruleset": ruleset, "warnings": []}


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


def test_a_check_warns_in_the_readers_language_of_what_is_not_played(rules_api):
    sheet = b"tipo;nome;colori;copie;impeto;effetto\nmossa;uno;A;9;1;pesca 1\n"
    checked = upload(rules_api, sheet, "carte.csv", "?lang=it").json
    schemas.CheckedRuleset().load(checked)
    (warning,) = checked["warnings"]
    assert (warning["row"], warning["column"], warning["cards"]) == (1, "F", ["uno"])
    assert warning["message"] == warning["messages"]["it"]


def test_any_ruleset_is_exported_under_its_own_name(rules_api):
    custom = {"extends": "tuned", "name": 'più\n"corto"', "variants": ["target=4"]}
    sheet = rules_api.post(f"{RULESETS}/export?format=xlsx", json={"ruleset": custom})
    assert "filename*=UTF-8''pi%C3%B9__corto_.xlsx" in sheet.headers["Content-Disposition"]
    assert upload(rules_api, sheet.data, "a.xlsx").json["ruleset"]["target"] == 4


def test_two_rulesets_are_compared_in_words(rules_api):
    def compare(after):
        return rules_api.post(
            f"{RULESETS}/compare?lang=it", json={"before": "tuned", "after": after}
        )

    (difference,) = compare({"extends": "tuned", "target": 15}).json["differences"]
    assert all(part in difference for part in ("Obiettivo", "12", "15"))
    assert list(compare({"extends": "tuned", "target": 0}).json["errors"]) == ["after.target"]


def test_a_ruleset_is_printed_unless_that_would_take_long(rules_api):
    printed = rules_api.get(f"{RULESETS}/tuned?format=pdf&paper=letter")
    assert (printed.mimetype, printed.data[:4]) == ("application/pdf", b"%PDF")
    moves = [{"name": f"m{n}", "colours": ["red"], "copies": 1, "impetus": 1} for n in range(201)]
    body = {"ruleset": {"extends": "standard", "moves": moves, "extras": []}}
    refused = rules_api.post(f"{RULESETS}/export?format=pdf", json=body)
    assert (refused.status_code, refused.json["limit"]) == (422, "printing")
