import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.players import Player, Spectator, new_name
from tests.web.playing import await_turn, play_on, sumo_decision

# A server, browsers and hundreds of clicks: on a busy machine that outlasts the usual limit.
pytestmark = pytest.mark.timeout(900)

TITLES = {"face-to-face": "Face to Face", "sumo": "Sumo!"}


@pytest.fixture(scope="module")
def server(own_server):
    return own_server


def queue_up(visitor, game):
    visitor.page.get_by_role("radio", name=TITLES[game]).check()
    visitor.page.get_by_label("People only").check()
    visitor.button("Find an opponent").click()


@pytest.mark.parametrize("game", TITLES)
def test_two_browsers_play_a_ranked_match_and_one_reloads_in_the_middle(server, visit, game):
    visitors = {new_name(): visit(), new_name(): visit()}
    for name, visitor in visitors.items():
        visitor.page.get_by_label("Your name").fill(name)
        queue_up(visitor, game)
    (id,) = {visitor.match_id() for visitor in visitors.values()}
    spectator = Spectator(server)

    match = play_on(spectator, id, visitors, decisions=2)
    mover, waiter = (
        visitors[match["players"][seat]["name"]]
        for seat in (match["to_move"], 1 - match["to_move"])
    )
    await_turn(mover, match)
    told = mover.find(".log li").all_inner_texts()
    mover.page.reload()
    expect(mover.find(".log li")).to_have_text(told)
    expect(mover.page).to_have_title(re.compile("Your turn"))
    expect(waiter.page).to_have_title(re.compile("to move"))
    play_on(spectator, id, visitors)

    for visitor in visitors.values():
        visitor.sees("Your rating is now", ".result")
    match = spectator.match(id)
    assert match["rated"]
    assert match["result"]["reason"] not in ("resigned", "timeout")
    for seat, player in enumerate(match["players"]):
        visitor, won = visitors[player["name"]], seat in match["result"]["winners"]
        visitor.sees("You won" if won else "You lost", ".result")
        change = f"{'+' if won else '−'}{abs(player['rating_change']):.0f}"
        visitor.sees(f"{player['rating'] + player['rating_change']:.0f} {change}", ".result")

    mover.link("Replay").click()
    mover.sees("The deal verifies")
    mover.button("One step forward").click()
    mover.sees("Step 1 of")
    mover.page.keyboard.press("End")
    mover.sees(f"{match['players'][match['result']['winners'][0]]['name']} won", ".prompt")
    with mover.page.expect_download() as saving:
        mover.link("Save the record").click()
    assert json.loads(saving.value.path().read_bytes())["commitment"] == match["commitment"]


def test_the_wait_is_shown_and_survives_a_reload_and_can_be_cancelled(server, visit):
    player = Player(server)
    visitor = visit(player=player)
    queue_up(visitor, "sumo")
    visitor.sees("Nobody else is waiting")
    visitor.page.reload()
    expect(visitor.page.get_by_role("timer")).to_have_text(re.compile(r"\d:(?!00)\d\d"))
    ticket = player.get("/v1/me")["ticket"]

    visitor.link("Cancel").click()

    assert player.get(f"/v1/tickets/{ticket['id']}", wait=25)["status"] == "cancelled"
    visitor.sees("Play ranked")


def test_a_match_goes_on_after_the_server_is_killed_and_started_again(server, visit):
    players = [Player(server), Player(server)]
    id = players[0].meet(players[1], "sumo")["id"]
    visitors = {player.name: visit(f"matches/{id}", player=player) for player in players}
    before = play_on(players[0], id, visitors, decisions=2)
    mover = visitors[before["players"][before["to_move"]]["name"]]
    await_turn(mover, before)

    server.kill()
    for visitor in visitors.values():
        visitor.excuse("ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "ERR_SOCKET", "503")
        visitor.sees("The server is not answering")
    sumo_decision(mover, resists=True)
    server.start()

    assert players[0].next_version(before)["version"] == before["version"] + 1
    assert play_on(players[0], id, visitors, decisions=2)["version"] == before["version"] + 3
    for visitor in visitors.values():
        expect(visitor.find(".notice")).to_have_count(0)


def test_the_lab_lists_a_nightly_run(server, visit):
    """Last in its module, since the run keeps this server busy."""
    visitor = visit("lab")
    visitor.sees("None has run yet")
    assert server.admin("nightly").returncode == 0
    visitor.page.reload()
    expect(visitor.find(".nightly li")).to_have_count(1)
