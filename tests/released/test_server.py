"""Today's server on each release's data folder, and on its backup."""

import copy
import csv
import json
from hashlib import sha256

import pytest

from tachiai_bots.api.review_schemas import Review
from tests.harness.parts import run_tachiai
from tests.harness.waiting import PATIENCE, wait_until
from tests.released.kept import (
    BOT,
    FIRST,
    RELEASES,
    SECOND,
    NamedPlayer,
    differences,
    fields,
    play_out,
)
from tests.released.openapi import breaks
from tests.released.planting import NIGHTLY, RUNNING
from tests.released.reopened import Reopened


@pytest.fixture(scope="class")
def server(request, tmp_path_factory):
    folder, case = tmp_path_factory.mktemp("released"), request.cls
    with Reopened(folder, case.release, is_restored=case.is_restored) as server:
        yield server


def unrated_if_live(answer):
    def unrate(found):
        if found.get("status") != "live" or not found["rated"]:
            return found
        why = {"unrated_reason": "restored"}
        players = [each | why if "unrated_reason" in each else each for each in found["players"]]
        return found | {"rated": False, "players": players}

    return json.loads(json.dumps(answer), object_hook=unrate)


def finished_run(player, id):
    path = f"/v1/simulations/{id}"
    wait_until(lambda: player.get(path, wait=5)["finished_at"], "the simulation")
    return player.get(path)


class EveryRelease:
    def test_every_answer_holds_what_it_held(self, server):
        found = []
        for each, now in server.answers:
            # The version of /v1/me follows the wall clock.
            ignoring = ["version"] if each["path"] == "/v1/me" else []
            then = unrated_if_live(each["answer"]) if server.is_restored else each["answer"]
            found += differences(then, now, ignoring, each["path"])
        assert found == []

    def test_a_banned_player_stays_out(self, server):
        assert (
            NamedPlayer(server.url, "cheat", server.index["banned"])
            .send("GET", "/v1/me")
            .status_code
            == 401
        )

    def test_the_live_matches_are_played_to_their_ends_and_rated_unless_restored(self, server):
        ada = server.players["ada"]

        def rated_games():
            return {game: rating["games"] for game, rating in ada.get("/v1/me")["ratings"].items()}

        expected = {game: count + (not server.is_restored) for game, count in rated_games().items()}
        for id, names in server.index["live"].items():
            players = [server.players[name] for name in names]
            players[0].verified_record(play_out(id, players))
        wait_until(lambda: "tachiai_unsettled_matches 0.0" in ada.send("GET", "/metrics").text)
        assert rated_games() == expected

    def test_the_waiting_ticket_is_paired(self, server):
        waiter = server.players["waiter"]
        assert (
            waiter.get(f"/v1/tickets/{server.index['ticket']}")["match"] == server.newcomers_match
        )

    def test_the_open_challenge_is_accepted_on_its_terms(self, server):
        ada = server.players["ada"]
        accepted = ada.post(f"/v1/challenges/{server.index['challenge']}/accept")
        match = ada.get(f"/v1/matches/{accepted['match']}")
        assert (match["status"], match["view"]["ruleset"]) == ("live", "standard+edge-loses")

    @pytest.mark.slow
    def test_half_played_simulations_end_like_those_that_the_release_finished(self, server):
        ada = server.players["ada"]
        for kind, id in server.index["unfinished"].items():
            whole = finished_run(ada, server.index["simulations"][kind])
            resumed = finished_run(ada, id)
            assert (resumed["status"], resumed["progress"]) == ("finished", whole["progress"])
            assert fields(whole["report"]) - fields(resumed["report"]) == set()
            if kind != "playtest":
                assert differences(whole["report"], resumed["report"]) == []

    def test_every_simulation_has_its_page(self, server):
        ada = server.players["ada"]
        for id in (*server.index["simulations"].values(), *server.index["unfinished"].values()):
            finished_run(ada, id)
            page = ada.send("GET", f"/v1/simulations/{id}/report.html", params={"lang": "it"})
            assert '<html lang="it"' in page.text

    def test_every_simulation_stays_shared_and_a_playtest_has_answers(self, server):
        for id in server.index["simulations"].values():
            run = server.players["Zoë"].get(f"/v1/simulations/{id}")
            assert (run["shared"], run["mine"]) == (True, False)
            if run["kind"] == "playtest":
                answers = server.players["Zoë"].get(f"/v1/simulations/{id}/answers", lang="it")
                assert answers["items"][0]["topic"] == "verdict"

    def test_a_released_token_has_every_scope_and_no_expiry(self, server):
        token = server.players["Zoë"].get("/v1/me/access")["token"]
        assert token["scopes"] == ["read", "play", "organise", "lab", "programs", "account"]
        assert token["expires_at"] is None

    def test_connect_resumes_its_match_with_the_saved_token(self, server, tmp_path, monkeypatch):
        def file_name(url, label):
            return sha256(f"{url}\n{label}".encode()).hexdigest()[:24] + ".json"

        # A token's file is named after its server's address, and this server has another port.
        old_url = json.loads(next((server.release.folder / "tokens").iterdir()).read_text())["url"]
        (folder := tmp_path / "tachiai" / "tokens").mkdir(parents=True)
        for label in ("firstbot", "usual firstbot"):
            saved = (server.release.folder / "tokens" / file_name(old_url, label)).read_text()
            (folder / file_name(server.url, label)).write_text(saved.replace(old_url, server.url))
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
        (bot := tmp_path / "firstbot.py").write_text(BOT)
        options = ["--url", server.url, "--game", "sumo", "--matches", 1]
        done = run_tachiai("connect", f"{bot}:choose", *options)
        assert done.returncode == 0, done.stderr
        player = server.players["firstbot"]
        player.verified_record(player.get(f"/v1/matches/{server.index['bots_match']}"))


class SecondRelease(EveryRelease):
    @pytest.mark.parametrize("name", ["swiss", "gauntlet"])
    def test_a_finished_tournament_keeps_its_table_and_has_its_report(self, server, name):
        ada, path = server.players["ada"], f"/v1/tournaments/{server.index['tournaments'][name]}"
        then, now = (
            list(csv.DictReader(data.decode("utf-8-sig").splitlines()))
            for data in (
                (SECOND.folder / "reports" / f"{name}.csv").read_bytes(),
                ada.send("GET", f"{path}/standings.csv").content,
            )
        )
        assert differences(then, now) == []
        for row in (it for it in ada.get(path)["standings"] if it["name"]):
            rounds = ada.get(path, player=row["name"])["card"]["rounds"]
            assert sum(it["points"] for it in rounds) == row["points"]
        for lang in ("en", "it"):
            page = ada.send("GET", f"{path}/report.html", params={"lang": lang}).text
            assert [row["name"] for row in then if row["name"] not in page] == []

    def test_the_running_tournament_keeps_its_games_takes_the_new_scoring_and_ends(self, server):
        then, reader = SECOND.read("moving.json")["running"], server.players["ada"]
        path = f"/v1/tournaments/{then['id']}"
        [match_id] = wait_until(lambda: reader.get(path)["pairings"][0]["live"], "its match")
        now = reader.get(path)
        dealt_again = ["version", "matches", "live"] if server.is_restored else []
        assert differences(then, now, ["points", "tiebreaks", *dealt_again]) == []
        # The bye was one point, and is now a won round of two games.
        assert [row["points"] for row in now["standings"]] == [2, 1, 0]
        assert [pairing["points"] for pairing in now["pairings"]] == [[0, 1], [2]]
        for name, seen in SECOND.read("moving.json")["running_match"].items():
            match = server.players[name].get(f"/v1/matches/{match_id}")
            if server.is_restored:
                assert match["version"] == 1 < seen["version"]
                assert match["commitment"] != seen["commitment"]
            else:
                assert differences(seen, match) == []

        ended = server.play_tournament(then["id"], RUNNING)

        assert (ended["status"], ended["round"]) == ("finished", 3)
        rows = [(row["games"], row["byes"], row["forfeits"]) for row in ended["standings"]]
        assert rows == [(4, 1, 0)] * 3
        assert sum(row["points"] for row in ended["standings"]) == 12
        first_round = reader.get(path, round=1)["pairings"]
        assert first_round[0]["matches"][0] == then["pairings"][0]["matches"][0]

    def test_the_repeat_runs_again_and_remembers_its_first_run(self, server):
        then, ended = SECOND.read("moving.json")["next_run"], server.next_run.result(PATIENCE)
        assert (ended["status"], ended["regressions"]) == ("finished", [])
        assert differences(then["history"], ended["history"]) == []
        [row] = [row for row in ended["standings"] if row["name"] == NIGHTLY]
        assert (row["games"], row["elo"] is None) == (4, False)
        bot = server.players[NIGHTLY]
        following = bot.get(f"/v1/tournaments/{ended['next']}")
        assert (following["status"], following["repeat"]) == ("open", "daily")
        assert (following["break_seconds"], following["paused"]) == (10, False)
        assert [it["id"] for it in bot.get("/v1/me")["tournaments"]] == [following["id"]]
        assert "<html" in bot.send("GET", f"/v1/tournaments/{ended['id']}/report.html").text

    def test_the_house_bot_that_was_to_move_moves(self, server):
        then, player = SECOND.read("moving.json")["house_bot_to_move"], server.players["hasty"]
        now = player.await_turn(then["id"])
        assert (now["status"], now["commitment"]) == ("live", then["commitment"])
        assert now["version"] > then["version"]

    def test_the_half_seated_table_fills(self, server):
        path = f"/v1/challenges/{server.index['table']}"
        server.newcomer.post(f"{path}/accept")
        table = server.players["ada"].post(f"{path}/seats", player="random")
        match = server.newcomer.get(f"/v1/matches/{table['match']}")
        names = [each["name"] for each in match["players"]]
        assert (match["status"], names) == ("live", ["ada", server.newcomer.name, "Zoë", "random"])

    @pytest.mark.parametrize("name", ["wordy", "clauses"])
    def test_an_upload_is_played_and_playtested(self, server, name):
        ada = server.players["ada"]
        ruleset = ada.get(f"/v1/uploads/{server.index['uploads'][name]}")["ruleset"]
        run = ada.post("/v1/simulations", kind="playtest", game="sumo", rulesets=[ruleset], games=2)
        match = ada.await_turn(
            ada.post("/v1/matches", game="sumo", bot="random", ruleset=ruleset)["id"]
        )
        assert ada.act(match)["version"] > match["version"]
        ada.post(f"/v1/matches/{match['id']}/resign")
        assert finished_run(ada, run["id"])["status"] == "finished"

    def test_an_upload_has_its_origin_and_no_parent(self, server):
        listed = {it["id"]: it for it in server.players["ada"].get("/v1/uploads")["items"]}
        for name, origin in ("wordy", "sheet"), ("clauses", "ruleset"):
            upload = listed[server.index["uploads"][name]]
            assert (upload["origin"], upload["parent"]) == (origin, None)

    def test_an_uploads_file_is_as_it_was_sent(self, server, cases):
        path = f"/v1/uploads/{server.index['uploads']['wordy']}/file"
        sent = (cases / "sheets" / "effects-in-words.csv").read_bytes()
        assert server.players["ada"].send("GET", path).content == sent

    def test_a_stored_review_opens_and_its_match_gets_one_by_the_new_method(self, server):
        player = server.players["Zoë"]
        stored = player.get(f"/v1/reviews/{server.index['review']}")
        assert (stored["report"]["method"], Review().validate(stored)) == (1, {})
        again = player.post("/v1/reviews", match=server.index["finished"]["clauses"])
        assert again["id"] != stored["id"]


@pytest.mark.slow
class TestFirstFolder(EveryRelease):
    release, is_restored = FIRST, False

    def test_no_route_parameter_or_field_has_left_the_openapi_document(self, server):
        now = server.newcomer.get("/openapi.json")
        for release in RELEASES:
            assert breaks(release.read("openapi.json"), now) == []

    def test_the_page_opens_with_what_the_release_left_in_the_browser(self, server, browser):
        saved = {
            "tachiai.account": {"name": "Zoë", "token": server.index["tokens"]["Zoë"], "format": 1},
            "tachiai.preferences": {"language": "it", "theme": "dark", "game": "sumo", "format": 1},
        }
        items = [{"name": name, "value": json.dumps(value)} for name, value in saved.items()]
        state = {"origins": [{"origin": server.url, "localStorage": items}]}
        with browser.new_context(storage_state=state) as context:
            page = context.new_page()
            with page.expect_response(
                lambda answer: "/v1/me" in answer.url, timeout=60_000
            ) as asked:
                page.goto(server.url)
            assert asked.value.status == 200
            page.get_by_text("Zoë").first.wait_for()
            assert page.get_attribute("html", "lang") == "it"


@pytest.mark.slow
class TestFirstBackup(EveryRelease):
    release, is_restored = FIRST, True


class TestSecondFolder(SecondRelease):
    release, is_restored = SECOND, False

    @pytest.mark.slow
    def test_the_live_matches_are_played_to_their_ends_and_rated_unless_restored(self, server):
        super().test_the_live_matches_are_played_to_their_ends_and_rated_unless_restored(server)


@pytest.mark.slow
class TestSecondBackup(SecondRelease):
    release, is_restored = SECOND, True


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_restore_says_what_it_had_to_change(release, tmp_path):
    done = run_tachiai("admin", "restore", release.folder / "backup.gz", "--data", tmp_path / "new")
    assert done.returncode == 0, done.stderr
    assert "have been migrated." in done.stdout
    assert "go on unrated: 2." in done.stdout
    assert ("are dealt again: 1." in done.stdout) == (release == SECOND)


def test_a_break_in_the_openapi_document_is_noticed():
    then = FIRST.read("openapi.json")
    now = copy.deepcopy(then)
    del now["paths"]["/v1/tickets/{id}"]["delete"]
    del now["components"]["schemas"]["Match"]["properties"]["commitment"]
    now["paths"]["/v1/me"]["get"]["parameters"].append(
        {"in": "query", "name": "x", "required": True}
    )
    found = breaks(then, now)
    assert "DELETE /v1/tickets/{id} is gone" in found
    assert "GET /v1/matches/{id}: 200 application/json .commitment is gone" in found
    assert "GET /v1/me now needs x" in found
