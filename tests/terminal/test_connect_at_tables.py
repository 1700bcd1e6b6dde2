import shlex
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import tachiai
from tests.cli.connected import Connected, at_random, new_player
from tests.harness.waiting import PATIENCE, wait_until

TAG, SHORT = "sumo-tag", "standard+max_bouts=2"
FIRST_ACTION = """
import json, sys
for line in sys.stdin:
    asked = json.loads(line)
    print(json.dumps({"id": asked["id"], "actions": asked["legal_actions"][:1]}), flush=True)
"""


def test_a_command_bot_plays_at_the_tables_of_whom_it_accepts_and_their_rematch(up, tmp_path):
    (tmp_path / "bot.py").write_text(FIRST_ACTION)
    bot, host, friend = new_player(up.url, bot=True), new_player(up.url), new_player(up.url)
    flags = ("--game", TAG, "--accept", host.name, "--matches", 2)
    with Connected(tmp_path, bot, f"cmd:{shlex.quote(sys.executable)} bot.py", *flags) as running:
        unwelcome = friend.challenge(TAG, seats=[friend.name, bot.name, None, None])
        assert "certain players" in friend.wait_for_answer(unwelcome["id"])["decline_reason"]

        table = host.challenge(TAG, seats=[host.name, "random", bot.name, None], ruleset=SHORT)
        wait_until(lambda: "Took a seat" in running.output())
        first = friend.resign(friend.accept(table["id"])["match"])

        again = friend.rematch(first["id"])["id"]
        host.rematch(first["id"])
        id = host.wait_for_answer(again)["match"]
        with ThreadPoolExecutor(2) as pool:
            played = list(pool.map(lambda it: it.play_match(id, at_random), (host, friend)))
        assert running.popen.wait(PATIENCE) == 0
        assert f"won with {host.name} against random and {friend.name}" in running.output()
    assert played[0]["result"]["reason"] in ("bout_limit", "reputation")


def test_a_bot_that_is_done_leaves_the_tables_that_still_wait(up):
    bot, host = new_player(up.url, bot=True), new_player(up.url)
    waiting = host.challenge(TAG, seats=[host.name, bot.name, None, None])["id"]

    def on_event(event):
        if event["type"] == "accepted":
            bot.practice(TAG, "random", ruleset=SHORT)

    assert len(bot.play_many(TAG, at_random, accept="anyone", matches=1, on_event=on_event)) == 1
    assert host.me()["tables"][0]["seats"][1]["player"] is None
    assert host.cancel_challenge(waiting)["status"] == "cancelled"


def test_a_bot_is_not_queued_for_a_game_that_has_no_queue(up):
    with pytest.raises(tachiai.InvalidInput, match="has no queue"):
        new_player(up.url).play_many(TAG, at_random)
    both = new_player(up.url).play_many([TAG, "face-to-face"], at_random, matches=1, bot_after=0)
    assert [match["game"] for match in both] == ["face-to-face"]
