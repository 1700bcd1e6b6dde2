"""Making, listing and downloading tournaments, and what is refused."""

import csv
import io

import pytest

from tachiai_matchmaker.tournaments import membership, organiser_actions
from tests.matchmaker.driving import CUSTOM
from tests.matchmaker.tournaments.on_paper import column


def test_house_bots_and_the_organiser_are_in_at_once_and_the_others_invited(hall, ada, bob, eve):
    made = hall.create(entrants=["ADA", "bob", "Steady", "boss"], open=False)
    path = f"/v1/tournaments/{made['id']}"
    assert list(column(made, "entry")) == ["steady", "boss"]
    assert [player["name"] for player in made["invited"]] == ["ada", "bob"]
    assert ada.get("/v1/tournaments?player=ada")["items"][0]["entry"] == "invited"
    eve.post(f"{path}/join", expect="forbidden")
    bob.post(f"{path}/leave")
    joined = ada.post(f"{path}/join")
    assert (joined["entrant_count"], joined["invited"]) == (3, [])
    assert ada.post(f"{path}/join") == joined
    ada.post(f"{path}/start", expect="forbidden")


def test_it_starts_only_with_two_entrants_and_a_gauntlet_with_its_first(hall, ada):
    for made in (
        hall.create(entrants=["boss"]),
        hall.create("gauntlet", entrants=["ada", "steady", "random"]),
    ):
        hall.boss.post(f"/v1/tournaments/{made['id']}/start", expect="too_few_entrants")
        ada.post(f"/v1/tournaments/{made['id']}/join")
        assert hall.boss.post(f"/v1/tournaments/{made['id']}/start")["round"] == 1


def test_a_bot_says_how_many_matches_it_takes_at_once(hall, anyone):
    bot = anyone.sign_up(bot=True)
    made = hall.create("gauntlet", entrants=[bot.name, "steady", "random"], games=20)
    bot.post(f"/v1/tournaments/{made['id']}/join", {"concurrency": 3})
    hall.boss.post(f"/v1/tournaments/{made['id']}/start")
    assert len(hall.live(made)) == 3
    bot.post(f"/v1/tournaments/{made['id']}/join", {"concurrency": 12})
    assert len(hall.live(made)) == 12


def test_a_repeated_request_makes_one_tournament(hall):
    made = hall.create(key="k", entrants=["steady"])
    assert hall.create(key="k", entrants=["steady"], expect=200)["id"] == made["id"]
    hall.create(key="k", entrants=["master"], expect="invalid_request")


LARGE = CUSTOM | {
    "moves": [
        {"name": f"{'押' * 36}{n}", "colours": ["red"], "copies": 1, "impetus": 1}
        for n in range(490)
    ],
    "extras": [],
}


@pytest.mark.parametrize(
    ("field", "terms"),
    [
        ("name", {"name": "  "}),
        ("name", {"name": "two\nlines"}),
        ("name", {"name": "x" * 81}),
        ("rounds", {"system": "gauntlet", "rounds": 3}),
        ("rounds", {"rounds": 21}),
        ("games", {"rounds": 7, "games": 3}),
        ("games", {"system": "gauntlet", "games": 5001}),
        ("entrants", {"entrants": ["x"] * 513}),
        ("entrants", {"system": "round-robin", "games": 2000, "entrants": ["a", "b", "c"]}),
        ("entrants.1", {"entrants": ["steady", "STEADY"]}),
        ("starts_at", {"starts_at": "2027-03-05T20:00:00"}),
        ("starts_at", {"starts_at": "9999-12-31T23:59:59-23:00"}),
        ("starts_at", {"starts_at": 5}),
        ("time_zone", {"time_zone": "Rome"}),
        ("time_zone", {"time_zone": "Europe"}),
        ("time_zone", {"time_zone": "localtime"}),
        ("repeat", {"repeat": "hourly"}),
        ("ruleset", {"ruleset": "nonesuch"}),
        ("ruleset", {"ruleset": LARGE}),
    ],
)
def test_bad_terms_are_refused_by_name(hall, field, terms):
    assert list(hall.create(expect="invalid_request", **terms)["errors"]) == [field]


def test_what_does_not_exist_is_not_found(hall):
    assert "nobody" in hall.create(entrants=["nobody"], expect="not_found")["detail"]
    for rest in ("", "?wait=1", "/report.html", "/standings.csv", "/qr.svg"):
        hall.boss.get(f"/v1/tournaments/t_nonesuch{rest}", "not_found")
    for verb in ("join", "leave", "start"):
        hall.boss.post(f"/v1/tournaments/t_nonesuch/{verb}", expect="not_found")


def test_a_full_tournament_has_room_again_when_somebody_leaves(hall, ada, bob):
    path = f"/v1/tournaments/{hall.create('gauntlet', games=5000, entrants=['boss'])['id']}"
    ada.post(f"{path}/join")
    bob.post(f"{path}/join", expect="tournament_full")
    ada.post(f"{path}/leave")
    bob.post(f"{path}/join")


def test_a_player_organises_and_enters_only_so_many(hall, ada, bob):
    made = [hall.create()["id"] for _ in range(organiser_actions.ORGANISED.most)]
    assert hall.create(expect="rate_limited")["limit"] == "tournaments"
    for id in made[: membership.ENTRIES.most]:
        ada.post(f"/v1/tournaments/{id}/join")
    another = f"/v1/tournaments/{hall.create(by=bob)['id']}/join"
    assert ada.post(another, expect="rate_limited")["limit"] == "entries"
    hall.boss.delete(f"/v1/tournaments/{made[0]}")
    ada.post(another)
    hall.create()


def test_a_player_makes_only_so_many_in_a_day(hall, monkeypatch):
    monkeypatch.setattr(organiser_actions, "MADE_IN_A_DAY", organiser_actions.Quota("daily", 1, ""))
    made = hall.create()
    assert hall.create(expect="rate_limited")["limit"] == "daily"
    hall.read(made, after_seconds=31 * 86_400)
    assert hall.read(made, after_seconds=61)["stop_reason"] == "never_started"
    hall.create()


def test_the_list_filters_pages_and_keeps_custom_rulesets_private(hall, anyone, ada):
    ids = [hall.create()["id"], hall.create(by=ada)["id"], hall.create(ruleset=CUSTOM)["id"]]
    hall.boss.delete(f"/v1/tournaments/{ids[0]}")

    def listed(reader, query):
        return [item["id"] for item in reader.get(f"/v1/tournaments?{query}")["items"]]

    assert listed(anyone, "status=open") == [ids[1]]
    assert listed(anyone, "player=boss") == [ids[0]]
    assert listed(hall.boss, "player=boss") == [ids[2], ids[0]]
    first = anyone.get("/v1/tournaments?limit=1")
    assert [first["items"][0]["id"], *listed(anyone, f"cursor={first['next']}")] == ids[1::-1]
    anyone.get("/v1/tournaments?cursor=x", "invalid_request")


def test_names_stay_text_in_the_csv_and_in_the_report(hall, anyone):
    names = ["-1-1", "007", "1e5", "TRUE", "mar-1", "marco1", "Zoë", "7up"]
    bots = [anyone.sign_up(name, bot=True) for name in names]
    bots[-1].call("PATCH", "/v1/me", {"bot_version": "=1+1<i>"})
    league = hall.play_out(hall.started(bots, "round-robin", name="<script>x</script>"))
    path = f"/v1/tournaments/{league['id']}"
    text = anyone.http.get(f"{path}/standings.csv").content.decode("utf-8-sig")
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(text))}
    assert set(rows) == {f"'{name}" for name in names[:5]} | set(names[5:])
    assert (rows["7up"]["bot_version"], rows["'-1-1"]["points"]) == ("'=1+1<i>", "7")
    for lang, word in (("en", "Standings"), ("it", "Classifica")):
        report = anyone.http.get(f"{path}/report.html?lang={lang}").text
        assert word in report
        assert "<script" not in report
        assert "<i>" not in report
