"""`tachiai tournament`, on a whole server."""

import json
from datetime import datetime, timedelta
from itertools import combinations
from zoneinfo import ZoneInfo

import pytest

import tachiai
from tachiai_cli import tournament_options as options
from tachiai_shared.command_error import CommandError
from tachiai_terminal.tournaments import verdict
from tachiai_terminal.tournaments.reminders import reminders
from tests.cli.connected import Connected, at_random, new_player
from tests.harness.parts import run_tachiai
from tests.harness.up import Up
from tests.harness.waiting import wait_until

ROME = ZoneInfo("Europe/Rome")
STEADY = """
from tachiai_lab.seats.house import house_bot
choose = house_bot("steady", "sumo")
"""
# It plays a card only when it must.
WEAKENED = """
def choose(view, legal_actions, context):
    return min(legal_actions, key=lambda action: "card" in action)
"""


def tournament(player, *arguments, status=0):
    done = run_tachiai("tournament", *arguments, "--url", player.url, token=player.token)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr * bool(status)


def test_a_league_of_house_bots_is_made_and_followed_to_its_elo(up):
    organiser = new_player(up.url)
    terms = ["--game", "sumo", "--system", "round-robin", "--games", 2, "--clock", "60+2"]
    said = tournament(organiser, "create", "greedy", "random", *terms, "--at", "now", "--follow")
    assert "Finished." in said
    (row,) = [line.split() for line in said.splitlines() if " random " in line]
    assert row[-4:-1] == ["2", "1000", "fixed"]
    link = next(word for word in said.split() if "/#/tournaments/" in word)
    assert json.loads(tournament(organiser, "show", link, "--json"))["clock"]["increment"] == 2
    assert "No tournament has that id" in tournament(organiser, "check", "t_none", status=3)


@pytest.mark.slow
def test_an_organiser_directs_an_evening_from_the_command_line(up):
    boss, first, second = (new_player(up.url) for _ in range(3))
    id = boss.create_tournament("Club", "sumo", time_zone="Europe/Rome")["id"]
    changes = ["--title", "Late club", "--rounds", 3, "--break", 900, "--invite-only"]
    said = tournament(boss, "edit", id, *changes, "--at", "20:30")
    assert ("Late club" in said, "only; 3 rounds; breaks of 900 s." in said) == (True, True)
    starts = datetime.fromisoformat(boss.tournament(id)["starts_at"]).astimezone(ROME)
    assert f"{starts:%H:%M}" == "20:30"
    said = tournament(boss, "invite", id, first.name, second.name)
    assert f"not joined: {first.name}, {second.name}." in said
    for player in (first, second):
        player.join_tournament(id)
    boss.start_tournament(id)
    second.resign(wait_until(lambda: second.me()["tournaments"][0]["match"]))
    wait_until(lambda: boss.tournament(id)["delay"])
    assert "Paused" in tournament(boss, "pause", id)
    assert f"{first.name} (sits out next)" in tournament(first, "sit-out", id)
    assert f"Removed: {second.name}." in tournament(boss, "remove", id, second.name)
    assert boss.invite_entrant(id, second.name)["removed"] == []
    assert "A break until" in tournament(boss, "resume", id)
    card = tournament(boss, "show", id, "--player", second.name)
    assert [line.split() for line in card.splitlines()[-2:]] == [
        ["1", first.name, "played", "0", "1", "0"],
        ["In", "all", "0", "1", "0"],
    ]
    boss.cancel_tournament(id)


def test_no_name_turns_a_removal_into_cancelling(up):
    boss = new_player(up.url)
    id = boss.create_tournament("Club", "sumo", starts_at=datetime.now(ROME) + timedelta(days=1))[
        "id"
    ]
    for name in ("..", ".", ""):
        with pytest.raises(tachiai.ApiError, match="No player is called"):
            boss.remove_entrant(id, name)
    assert boss.tournament(id)["status"] == "open"


def test_a_person_in_the_terminal_hears_of_an_absence_and_of_a_match_that_waits():
    usual = {"id": "t_1", "name": "Club", "game": "sumo", "entry": "joined", "match": None}
    usual |= {"pairing": "played", "paused": False}

    def told(playing=None, **own):
        return "".join(reminders({"name": "a b", "tournaments": [usual | own]}, "URL", playing))

    assert "tachiai tournament join t_1 --url URL --name 'a b'" in told(entry="absent")
    assert "is ready" in told("m_other", match="m_1")
    assert "may start at any time" in told()
    assert told("m_1", match="m_1") == told(pairing=None, entry="invited") == ""


def test_a_time_of_day_is_its_next_coming():
    now = datetime(2027, 3, 5, 12, tzinfo=ROME)
    assert options.read_start("3:00", now, ROME).startswith("2027-03-06T03:00:00")
    assert options.read_start("20:30", now, ROME).startswith("2027-03-05T20:30:00")
    for bad in ("25:00", "tonight", "0001-01-01"):
        for zone in (ROME, None):
            with pytest.raises(CommandError, match="--at takes"):
                options.read_start(bad, now, zone)


def test_a_start_has_the_offset_of_its_own_day_and_is_not_in_the_past():
    now = datetime(2027, 3, 27, 12, 0, 30, tzinfo=ROME)
    assert options.read_start("11:00", now, ROME) == "2027-03-28T11:00:00+02:00"
    assert options.read_start("2:30", now, ROME) == "2027-03-28T02:30:00+01:00"
    assert options.read_start("2027-03-27 12:00", now, ROME) == "2027-03-27T12:00:00+01:00"
    with pytest.raises(CommandError, match="has passed"):
        options.read_start("2027-03-27 11:55", now, ROME)


def test_a_repeat_keeps_its_hour_in_the_zone_of_the_command(up, monkeypatch):
    monkeypatch.setattr(options, "get_localzone_name", lambda: "Europe/Rome")
    assert options.read_zone(None, repeats=True) == ROME
    with pytest.raises(CommandError, match="--time-zone takes"):
        options.read_zone("Rome", repeats=True)
    organiser = new_player(up.url)
    terms = ["--game", "sumo", "--repeat", "weekly", "--at", "20:30", "--time-zone", ROME]
    made = json.loads(tournament(organiser, "create", *terms, "--json"))
    organiser.request("DELETE", f"/v1/tournaments/{made['id']}")
    starts = datetime.fromisoformat(made["starts_at"]).astimezone(ROME)
    assert (made["time_zone"], f"{starts:%H:%M}") == ("Europe/Rome", "20:30")


def test_an_absent_bot_gets_no_verdict_and_only_the_named_bot_is_judged():
    usual = {"bot": True, "games": 10, "rated_games": 10, "unscored": 0, "unreliable": False}
    usual |= {"timeouts": 1, "abandoned": 0}
    rows = [usual | {"id": name, "name": name} for name in ("mine", "weak", "off")]
    rows[2] |= {"games": 9, "rated_games": 9}
    run = {"status": "finished", "system": "round-robin", "games": 10, "standings": rows}
    run |= {"pairings": [{"players": pair} for pair in combinations(rows, 2)]}
    run |= {"regressions": [{"bot": "weak"}]}
    assert [verdict.verdict(run, only) for only in (None, "Mine", "weak")] == [1, 0, 1]
    for only in ("off", "nobody"):
        with pytest.raises(CommandError, match="No verdict"):
            verdict.verdict(run, only)
    with pytest.raises(CommandError, match="mine is unreliable"):
        verdict.verdict(run | {"standings": [rows[0] | {"timeouts": 2}]}, "mine")
    with pytest.raises(CommandError, match="a Swiss tests no bot"):
        verdict.verdict(run | {"system": "swiss"}, "mine")


@pytest.mark.slow
def test_a_bot_weakened_on_purpose_fails_its_check(up, tmp_path):
    bot, file = new_player(up.url, bot=True), tmp_path / "mybot.py"
    connect = ["mybot.py:choose", "--game", "sumo", "--no-queue"]
    terms = ["--game", "sumo", "--system", "gauntlet", "--games", 14, "--repeat", "daily"]
    file.write_text(STEADY)
    with Connected(tmp_path, bot, *connect):
        first = json.loads(
            tournament(bot, "create", bot.name, "random", *terms, "--follow", "--json")
        )
        assert "No bot is clearly weaker" in tournament(bot, "check", first["id"], "--run")
    file.write_text(WEAKENED)
    with Connected(tmp_path, bot, *connect) as running:
        said = tournament(bot, "check", first["id"], "--run", status=1)
        assert f"{bot.name} is weaker" in said
        wait_until(lambda: f"{bot.name} is weaker" in running.output(), "word on the stream")
    last = json.loads(tournament(bot, "check", first["id"], "--json", status=1).splitlines()[0])
    versions = [
        next(row["bot_version"] for row in rows if row["name"] == bot.name)
        for rows in (*(run["ratings"] for run in last["history"]), last["standings"])
    ]
    assert versions[0] == versions[1] != versions[2]
    tournament(bot, "cancel", first["id"])


@pytest.mark.slow
def test_a_backup_holds_a_tournament_in_the_middle_of_its_matches(up, tmp_path):
    bot = new_player(up.url, bot=True)
    terms = {"name": "Kept", "game": "sumo", "system": "gauntlet", "games": 3, "repeat": "weekly"}
    made = bot.request("POST", "/v1/tournaments", terms | {"entrants": [bot.name, "random"]})
    path = f"/v1/tournaments/{made['id']}"
    bot.request("POST", f"{path}/join", {"concurrency": 1})
    bot.request("POST", f"{path}/start")

    def next_match(client):
        return client.match(wait_until(lambda: client.me()["matches"])[0]["id"])["id"]

    bot.play_match(next_match(bot), at_random)
    second = next_match(bot)
    wait_until(lambda: bot.request("GET", path)["pairings"][0]["live"] == [second])
    before = bot.request("GET", path)
    assert up.admin("backup", tmp_path / "backup").returncode == 0
    bot.request("DELETE", path)

    restored = Up(tmp_path)
    assert restored.admin("restore", tmp_path / "backup").returncode == 0
    with restored, tachiai.Client(restored.url, bot.token) as bot:
        assert bot.request("GET", path) == before
        assert bot.request("GET", f"/v1/tournaments/{before['next']}")["status"] == "open"
        bot.play_match(second, at_random)
        bot.play_match(next_match(bot), at_random)
        wait_until(lambda: bot.request("GET", path)["status"] == "finished")
        assert [row["games"] for row in bot.request("GET", path)["standings"]] == [3, 3]
