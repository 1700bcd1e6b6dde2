import json
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.cli.connected import at_random, new_player
from tests.harness.waiting import wait_until

TAG = ("play", "--game", "sumo-tag")
SHORT = ("--ruleset", "standard+max_bouts=2")
#: Fails if it is ever asked for two seats.
ONE_SEAT = """
seats = set()

def choose(view, legal_actions):
    seats.add(view["seat"])
    assert len(seats) == 1
    return legal_actions[0]
"""


def test_the_board_shows_the_ring_the_corner_and_the_tags(terminal):
    _, said = terminal.run(*TAG, "--seed", "a", typed=["t", "resign", "y"])
    before, after = said.split("You tag steady 2 in.")
    assert "with steady 2 against steady 1 and steady 3" in before
    assert "ring: You, 4 moves; corner: steady 2, 4 moves; can tag" in before
    assert "t to tag" in before
    assert re.search(r"steady 2 tags you in\..*ring: You, .*; tag used", after, re.DOTALL)
    assert "steady 1 and steady 3 win: you resigned." in after
    assert not re.search(r"steady \d draws (red|green|blue|wild)", said)


def test_a_whole_game_is_won_by_a_side_and_its_record_replays(terminal):
    options = ("--bot", "random", "--seed", "b", "--record", "r.json")
    assert terminal.run(*TAG, *options, typed=terminal.newcomer)[0] == 0
    winners = json.loads(Path("r.json").read_text())["result"]["winners"]
    status, said = terminal.run("replay", "r.json")
    sides = ["player and random (2)", "random (1) and random (3)"]
    assert (status, f"{sides[winners[0]]} win: " in said) == (0, True)
    assert " against ".join(sides) in said


def test_a_users_bot_shares_no_memory_between_its_three_seats(terminal):
    Path("bot.py").write_text(ONE_SEAT)
    status, said = terminal.run(*TAG, *SHORT, "--bot", "bot.py", typed=terminal.newcomer)
    assert (status, "Bout 2" in said) == (0, True)


@pytest.mark.parametrize(
    ("command", "says"),
    [
        (TAG, "has no queue. Give --bot"),
        ((*TAG, "--invite", "steady"), "a name for each other seat"),
        ((*TAG, "--join", "nothing"), "starts with c_"),
        (("connect", "random", "--game", "sumo-tag"), "has no queue. Give --accept"),
        (("tournament", "create", "--game", "sumo-tag"), "no queue or tournaments"),
    ],
)
def test_what_cannot_be_had_on_a_server_gets_one_line(terminal, up, monkeypatch, command, says):
    monkeypatch.setenv("TACHIAI_TOKEN", new_player(up.url).token)
    status, said = terminal.run(*command, "--url", up.url)
    assert (status, said.count("\n"), says in said) == (2, 1, True)


def test_a_person_hosts_a_friend_and_two_house_bots(terminal, up):
    friend = new_player(up.url)

    def accept_and_play():
        (table,) = wait_until(lambda: friend.me()["tables"])
        return friend.play_match(friend.accept(table["id"])["match"], at_random)

    options = ("--url", up.url, "--name", f"ada-{secrets.token_hex(4)}", *SHORT)
    guests = ("--invite", f"random,{friend.name},random")
    with ThreadPoolExecutor(1) as pool:
        played = pool.submit(accept_and_play)
        try:
            status, said = terminal.run(*TAG, *options, *guests, typed=terminal.newcomer)
        finally:
            for match in friend.me()["matches"]:
                friend.resign(match["id"])
    assert (status, played.result()["status"]) == (0, "finished")
    assert f"{friend.name} (invited) against random and random" in said
    assert re.search(rf"you \S+ and running, random 1 \S+, {friend.name} \S+, random 3", said)


def test_a_person_joins_by_a_link_and_hears_who_resigned(terminal, up):
    host = new_player(up.url)
    table = host.challenge("sumo-tag", seats=["random", "random", host.name, None])["id"]
    with ThreadPoolExecutor(1) as pool:
        resigned = pool.submit(lambda: host.resign(host.wait_for_answer(table)["match"]))

        def typed(screen):
            resigned.result()
            return terminal.newcomer(screen)

        options = ("--url", up.url, "--name", f"bob-{secrets.token_hex(4)}")
        _, said = terminal.run("play", *options, "--join", f"x/#/challenges/{table}", typed=typed)
    assert f"You and random 1 win: {host.name} resigned." in said
