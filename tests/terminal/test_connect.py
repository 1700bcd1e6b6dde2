import shutil
import signal
from pathlib import Path

import pytest

import tachiai
from benchmarks import connected_bot
from tachiai._terms import Terms
from tachiai._ticket_keeper import TicketKeeper
from tests.cli.connected import Connected, at_random, new_player
from tests.harness.process import is_running
from tests.harness.up import Up
from tests.harness.waiting import PATIENCE, wait_until

GAME = "face-to-face"
FIRST = "def choose(view, legal_actions):\n    return legal_actions[0]\n"
#: Fails in the way that the ruleset's name says.
UNRULY = """
import os, time

def choose(view, legal_actions, context):
    assert context.events[0]["seq"] == 1
    assert "TACHIAI_TOKEN" not in os.environ
    how = view["ruleset"]["name"] if isinstance(view["ruleset"], dict) else "sound"
    if how == "raises":
        raise ValueError("on purpose")
    if how == "exits":
        os._exit(1)
    if how == "hangs":
        open("hanging", "w").write(str(os.getpid()))
        time.sleep(600)
    return {"type": "attack", "card": "none"} if how == "cheats" else legal_actions[0]
"""


@pytest.fixture
def bot(up, tmp_path):
    (tmp_path / "bot.py").write_text(FIRST)
    return new_player(up.url, bot=True)


def answer(challenger, bot, game=GAME, **terms):
    return challenger.wait_for_answer(challenger.challenge(game, bot.name, **terms)["id"])


def own(match, bot):
    return next(player for player in match["players"] if player["name"] == bot.name)


def test_it_accepts_whom_it_is_told_to_and_gives_the_rest_a_reason(up, bot, tmp_path):
    friend, stranger, robot = new_player(up.url), new_player(up.url), new_player(up.url, bot=True)
    flags = ("--accept", friend.name.upper(), "--accept", "bots", "--no-queue", "--concurrency", 1)
    (tmp_path / "bot.py").write_text(f"import helper\n{FIRST}")
    (tmp_path / "helper.py").touch()
    with Connected(tmp_path, bot, "bot.py", "--game", GAME, *flags, "--matches", 2) as running:
        assert "certain players" in answer(stranger, bot)["decline_reason"]
        assert "plays only face-to-face" in answer(friend, bot, "sumo")["decline_reason"]
        first = answer(friend, bot)["match"]
        waiting = robot.challenge(GAME, bot.name)
        # Challenges are answered in order, so the one that waits for room has been seen.
        answer(stranger, bot)
        assert robot.request("GET", f"/v1/challenges/{waiting['id']}")["status"] == "open"
        (tmp_path / "helper.py").write_text("# Edited.\n")
        wait_until(lambda: "file has changed" in running.output())
        played = [friend.play_match(first, at_random)]
        played.append(robot.play_match(robot.wait_for_answer(waiting["id"])["match"], at_random))
        assert running.popen.wait(PATIENCE) == 0
    assert [match["status"] for match in played] == ["finished"] * 2
    assert len({own(match, bot)["bot_version"] for match in played} - {None}) == 2


def test_a_bot_that_fails_costs_that_match_and_holds_up_no_other(up, bot, tmp_path):
    (tmp_path / "bot.py").write_text(UNRULY)
    rival = new_player(up.url)

    def start(how):
        ruleset = {"extends": "standard", "name": how, "target": 2}
        return answer(rival, bot, "sumo", ruleset=ruleset)["match"]

    flags = ("--game", "sumo", "--accept", "anyone", "--no-queue", "--bot-version", "1.4")
    with Connected(tmp_path, bot, "bot.py", *flags) as running:
        stuck = rival.match(start("hangs"))
        while stuck["to_move"] == stuck["seat"]:
            stuck = rival.act(stuck, stuck["legal_actions"][0])
        hanging = int(wait_until((tmp_path / "hanging").read_text, ignoring=OSError))
        for how in ("raises", "exits", "cheats", "sound"):
            match = rival.play_match(start(how), at_random)
            assert (match["result"]["reason"] == "resigned") == (how != "sound")
        assert own(match, bot)["bot_version"] == "1.4"
        rival.resign(stuck["id"])
        wait_until(lambda: hanging not in [process.pid for process in running.family()])
        family = running.family()
        assert running.stop(signal.SIGTERM) == 130
        assert 'bot.py", line 9, in choose' in running.output()
    wait_until(lambda: not any(map(is_running, family)))


@pytest.mark.slow
def test_it_plays_a_welcome_organisers_tournament_and_declines_a_strangers(up, bot, tmp_path):
    friend, stranger = new_player(up.url), new_player(up.url)

    def invite(organiser):
        terms = {"name": "Night", "game": GAME, "system": "gauntlet", "games": 3}
        made = organiser.request(
            "POST", "/v1/tournaments", terms | {"entrants": [bot.name, "random"]}
        )
        return f"/v1/tournaments/{made['id']}"

    welcome = invite(friend)
    flags = ("--game", GAME, "--accept", friend.name, "--no-queue")
    with Connected(tmp_path, bot, "bot.py", *flags) as running:
        unwelcome = invite(stranger)
        for path in (welcome, unwelcome):
            wait_until(lambda path=path: not friend.request("GET", path)["invited"])
        (declined,) = friend.request("GET", unwelcome)["declined"]
        assert (declined["name"], declined["reason"]) == (bot.name, "not_accepted")
        stranger.request("POST", f"{unwelcome}/entrants", {"name": bot.name})
        wait_until(lambda: running.output().count(f"needs --accept {stranger.name}") == 2)
        friend.request("POST", f"{welcome}/start")
        wait_until(lambda: "is finished" in running.output())
        assert running.stop() == 130
    assert running.output().count("against random") == 3
    assert [row["games"] for row in friend.request("GET", welcome)["standings"]] == [3, 3]


def test_by_default_it_plays_a_match_that_starts_while_it_waits(up, bot, tmp_path):
    absent = new_player(up.url)
    day_long = absent.match(
        bot.accept(absent.challenge(GAME, clock={"initial": 86_400})["id"])["match"]
    )
    flags = ("--game", GAME, "--bot-after", "never", "--clock", "blitz")
    with Connected(tmp_path, bot, "bot.py", *flags) as running:
        wait_until(lambda: bot.me()["ticket"])
        short = bot.practice(GAME, "random")["id"]
        wait_until(lambda: f"{short}: " in running.output())
        assert bot.match(short)["result"]["reason"] != "timeout"
        assert absent.match(day_long["id"])["status"] == "live"
        wait_until(lambda: bot.me()["ticket"])
        assert running.stop() == 130
    assert bot.me()["ticket"] is None


@pytest.mark.parametrize(
    ("how", "says"),
    [("raises", "ValueError: on purpose (bot.py, line 9)"), ("exits", "ended"), ("cheats", "")],
)
def test_a_failure_resigns_that_match_and_ends_in_status_1_after_the_rest(bot, tmp_path, how, says):
    (tmp_path / "bot.py").write_text(UNRULY)
    rulesets = [{"extends": "standard", "name": name, "target": 2} for name in (how, "sound")]
    failed, sound = (bot.practice("sumo", "random", ruleset=each)["id"] for each in rulesets)
    running = Connected(tmp_path, bot, "bot.py", "--game", "sumo", "--matches", 2).start(wait=False)
    assert running.popen.wait(PATIENCE) == 1
    last = running.output().splitlines()[-1]
    assert last.startswith("tachiai: The bot failed in 1 of its matches. ")
    assert says in last
    assert "_bot_threads.py" not in running.output()
    assert bot.match(failed)["result"]["reason"] == "resigned"
    assert bot.match(sound)["result"]["reason"] != "resigned"


def test_two_programs_on_one_account_do_not_cancel_each_others_tickets_without_end(bot):
    def queue_for(game):
        games = {game: tachiai.game(game)}
        return TicketKeeper(bot, Terms(games, (), True, None, None, "rapid", None, True))

    first, second = queue_for("sumo"), queue_for(GAME)
    tickets = []
    for program in (first, second, second, first, first, second, second, first):
        program.ticket = None
        program.join()
        tickets.append(bot.me()["ticket"])
    assert [each and each["game"] for each in tickets[:5]] == ["sumo", None, GAME, None, "sumo"]
    assert tickets[5:] == [tickets[4]] * 3
    first.leave()


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
@pytest.mark.slow
def test_the_javascript_example_queues_for_both_games_in_spite_of_an_old_ticket(bot, tmp_path):
    example = f"cmd:node '{Path(__file__).parents[2] / 'examples' / 'first_bot.mjs'}'"
    bot.request("POST", "/v1/tickets", {"game": "sumo", "bot_after": None, "humans_only": True})
    flags = ("--game", GAME, "--game", "sumo", "--bot-after", 0, "--concurrency", 2, "--matches", 2)
    with Connected(tmp_path, bot, example, *flags) as running:
        assert running.popen.wait(PATIENCE) == 0
    played = bot.matches(player=bot.name)
    assert {(match["game"], match["rated"]) for match in played} == {(GAME, True), ("sumo", True)}
    assert "resigned" not in running.output()


@pytest.mark.slow
def test_it_outlives_the_server_and_takes_up_its_match_after_its_own_restart(tmp_path):
    with Up(tmp_path) as server:
        bot, rival = new_player(server.url, bot=True), new_player(server.url)
        flags = ("--game", "sumo", "--accept", "anyone", "--no-queue")
        with Connected(tmp_path, bot, "greedy", *flags) as running:
            id = answer(rival, bot, "sumo")["match"]
            restarts = [running.restart, server.restart]

            def choose(view, legal_actions):
                if restarts:
                    restarts.pop()()
                return legal_actions[0]

            assert rival.play_match(id, choose)["result"]["reason"] == "reputation"
            server.restart()
            assert answer(rival, bot, "sumo")["status"] == "accepted"


@pytest.mark.slow
def test_fifty_blitz_matches_at_once_are_all_played_out(up, tmp_path):
    found = connected_bot.play(up.url, tmp_path, 50)
    assert (found.at_once, found.played_out) == (50, 50)
