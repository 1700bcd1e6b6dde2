"""`tachiai admin`, against a running `tachiai up`."""

import gzip
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tachiai import Client
from tests.cli.connected import new_player
from tests.harness.http_player import HttpPlayer
from tests.harness.parts import run_tachiai
from tests.harness.up import Up
from tests.harness.waiting import wait_until


@pytest.fixture(scope="module")
def up(tmp_path_factory):
    with Up(tmp_path_factory.mktemp("up"), rate_limits="off") as server:
        yield server


def output(done):
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def refusal(done):
    assert done.returncode == 2
    [line] = done.stderr.splitlines()
    return line


def practise(player):
    return player.post("/v1/matches", game="face-to-face", bot="greedy")["id"]


def test_a_reset_token_replaces_the_old_one(up):
    player = HttpPlayer(up.url)
    player.get("/v1/me")
    token = output(up.admin("reset-token", player.name))
    assert player.send("GET", "/v1/me").status_code == 401
    player.http.headers["Authorization"] = f"Bearer {token}"
    assert player.get("/v1/me")["name"] == player.name


def sign_in_by(link, origin, up):
    name, code = re.fullmatch(rf"{re.escape(origin)}/#/sign-in/(\S+)/(\S+)", link).groups()
    return httpx.post(f"{up.url}/v1/sessions", json={"name": name, "code": code})


def test_a_reset_link_signs_in_once_at_the_address_of_up(up):
    player = HttpPlayer(up.url)
    link = output(up.admin("reset-token", player.name, "--link"))
    assert player.send("GET", "/v1/me").status_code == 401
    assert sign_in_by(link, up.url, up).json()["player"]["name"] == player.name
    assert sign_in_by(link, up.url, up).status_code == 401


def test_a_link_with_no_known_address_resets_nothing(up):
    player = HttpPlayer(up.url)
    stores = {"redis_url": up.redis_url, "database_url": up.database_url}

    def reset(*options):
        return run_tachiai("admin", "reset-token", player.name, *options, **stores)

    assert "Give --url" in refusal(reset("--link"))
    assert "--url" in refusal(reset("--link", "--url", "cards.example/play"))
    assert "give --link" in refusal(reset("--url", "https://cards.example"))
    assert player.get("/v1/me")["name"] == player.name
    link = output(reset("--link", "--url", "https://cards.example/"))
    assert sign_in_by(link, "https://cards.example", up).status_code == 201


@pytest.mark.slow
def test_the_public_url_of_up_reaches_its_parts_and_an_admin_who_lacks_it(tmp_path):
    public = "https://cards.example"
    with Up(tmp_path, public_url=public) as up:
        assert f"{public}/\n" in up.output()
        assert f"127.0.0.1:{up.port}" in up.output()
        player = HttpPlayer(up.url)
        assert player.get("/.well-known/oauth-authorization-server")["issuer"] == public
        link = output(up.admin("reset-token", player.name, "--link"))
        assert sign_in_by(link, public, up).status_code == 201
    assert "Give --url" in refusal(up.admin("reset-token", player.name, "--link"))


@pytest.mark.slow
def test_a_restore_keeps_passwords_scoped_tokens_and_cookies(up, tmp_path):
    def cookie_route(server, **headers):
        # A restored server takes the old one's address, to which the browser's cookie belongs.
        address = {"Origin": up.url, "Host": f"127.0.0.1:{up.port}"}
        return httpx.post(f"{server.url}/v1/sessions/cookie", headers=address | headers)

    with new_player(up.url) as owner:
        owner.set_password("correct horse")
        narrow = owner.new_token("ci", scopes="lab", expires_in=3600)
        given = cookie_route(up, Authorization=f"Bearer {owner.token}")
    cookie = given.headers["Set-Cookie"].partition(";")[0]
    output(up.admin("backup", file := tmp_path / "backup.gz"))
    kept = gzip.decompress(file.read_bytes()).decode()
    assert not any(
        it in kept for it in ("correct horse", narrow["token"], cookie.partition("=")[2])
    )

    # The copy has another secret.
    copy = Up(tmp_path, rate_limits="off")
    output(copy.admin("restore", file))
    with copy, Client(copy.url, narrow["token"]) as client:
        token = client.request("GET", "/v1/me/access")["token"]
        assert (token["scopes"], token["expires_at"]) == (["read", "lab"], narrow["expires_at"])
        assert client.sign_in(owner.name, "correct horse")["player"]["name"] == owner.name
        client.token = cookie_route(copy, Cookie=cookie).json()["token"]
        assert client.me()["name"] == owner.name


def test_a_ban_shuts_a_player_out_until_it_is_undone(up):
    player = HttpPlayer(up.url)
    output(up.admin("ban", player.name))
    assert player.send("GET", "/v1/me").status_code == 401
    output(up.admin("ban", player.name, "--undo"))
    assert player.get("/v1/me")["name"] == player.name


def test_a_match_is_aborted_through_the_settings_too_and_only_once(up):
    player = HttpPlayer(up.url)
    match = practise(player)
    stores = {"redis_url": up.redis_url, "database_url": up.database_url}
    output(run_tachiai("admin", "abort", match, **stores))
    assert player.get(f"/v1/matches/{match}")["status"] == "aborted"
    assert "over already" in refusal(up.admin("abort", match))


def test_a_folder_with_no_data_is_refused_and_not_made(tmp_path):
    done = run_tachiai("admin", "ban", "ada", "--data", tmp_path / "typo")
    assert "holds no tachiai data" in refusal(done)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_backup_taken_during_play_restores_whole(up, tmp_path):
    players = [HttpPlayer(up.url), HttpPlayer(up.url)]
    thinker = HttpPlayer(up.url)
    paused = thinker.await_turn(thinker.queue("sumo", bot_after=0))
    assert paused["rated"]
    done, finished, file = threading.Event(), [], tmp_path / "backup.gz"

    def play_on(pool):
        while not done.is_set():
            match, _ = pool.map(lambda p: p.play(p.queue("face-to-face", bot_after=None)), players)
            finished.append(match["id"])

    with ThreadPoolExecutor(3) as pool:
        playing = pool.submit(play_on, pool)
        try:
            wait_until(lambda: finished, "a first match")
            before = list(finished)
            output(up.admin("backup", file))
        finally:
            done.set()
        playing.result()
    assert "already running" in refusal(up.admin("restore", file, "--replace"))
    published = thinker.verified_record(thinker.play(paused["id"]))
    thinker.accepted.clear()

    copy = Up(tmp_path, rate_limits="off")
    assert "go on unrated" in output(copy.admin("restore", file))
    with copy:
        for player in (*players, thinker):
            player.http.base_url = copy.url

        # The matches are a run from the first, with no gap, and only the last can be live.
        found = [players[0].send("GET", f"/v1/matches/{each}") for each in finished]
        kept = [answer.json() for answer in found if answer.is_success]
        assert [match["id"] for match in kept] == finished[: len(kept)]
        assert len(kept) >= len(before)
        for match in kept[:-1]:
            players[0].verified_record(match)
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda each: each.play(kept[-1]["id"]), players))

        def rated():
            return [each.get("/v1/me")["ratings"]["face-to-face"]["games"] for each in players]

        assert [match["rated"] for match in kept] == [match["status"] != "live" for match in kept]
        count = sum(match["rated"] for match in kept)
        wait_until(lambda: rated() == [count] * 2, "each match that had ended to count once")

        resumed = thinker.get(f"/v1/matches/{paused['id']}")
        assert (resumed["version"], resumed["view"]) == (paused["version"], paused["view"])
        assert thinker.verified_record(thinker.play(paused["id"]))["seed"] == published["seed"]
        assert not thinker.get(f"/v1/matches/{paused['id']}")["rated"]
        assert thinker.get("/v1/me")["ratings"]["sumo"]["games"] == 0


@pytest.mark.slow
def test_a_tournament_is_cancelled_and_a_banned_player_purged(up):
    player, other = HttpPlayer(up.url), HttpPlayer(up.url)
    terms = {"name": "Spam", "game": "sumo", "system": "gauntlet", "games": 5000}
    ids = [
        player.post("/v1/tournaments", entrants=["random", "greedy"], **terms)["id"] for _ in "ab"
    ]
    first, second = paths = [f"/v1/tournaments/{id}" for id in ids]
    for path in paths:
        player.post(f"{path}/start")
    run = player.post("/v1/simulations", kind="duel", game="sumo", bots=["random"] * 2, games=2)

    assert output(up.admin("cancel-tournament", ids[0])) == f"Cancelled {ids[0]}."
    assert other.get(first)["stop_reason"] == "operator"
    assert "No tournament" in refusal(up.admin("cancel-tournament", "t_nonesuch"))
    output(up.admin("ban", player.name))
    wait_until(lambda: other.get(second)["status"] == "cancelled", "it to end with its organiser")
    said = output(up.admin("purge", player.name))
    assert all(line in said for line in ("tournaments: 2", "stored matches:", "simulations: 1"))
    for path in (*paths, f"/v1/simulations/{run['id']}"):
        assert other.send("GET", path).status_code == 404
    assert other.get("/v1/matches", tournament=ids[1])["items"] == []
    assert "nothing to remove" in output(up.admin("purge", player.name))


def test_the_nightly_run_starts_on_demand(up):
    simulation = output(up.admin("nightly"))
    assert HttpPlayer(up.url).get(f"/v1/simulations/{simulation}")["kind"] == "nightly"
