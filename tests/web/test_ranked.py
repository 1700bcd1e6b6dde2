import json
import re

import pytest
from playwright.sync_api import expect

from tachiai_matchmaker.model.ratings import UNPROVEN_GAMES_A_DAY
from tests.web.listening import heard, listen
from tests.web.players import Player, Spectator, against_a_bot, deal_until, new_name, paired
from tests.web.playing import await_turn, play_on, sumo_decision
from tests.web.visitor import AS_IT_COMES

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


@pytest.mark.slow
@pytest.mark.parametrize("game", ["sumo", "face-to-face"])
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
    events = spectator.get(f"/v1/matches/{id}/events")["items"]
    expect(mover.find(".log li")).to_have_count(len(events))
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

    mover.press(mover.link("Review"))
    mover.sees("The deal verifies")
    mover.page.keyboard.press("Home")
    mover.button("One step forward").click()
    mover.sees("Step 1 of")
    mover.page.keyboard.press("End")
    mover.sees(f"{match['players'][match['result']['winners'][0]]['name']} won", ".recap")
    with mover.page.expect_download() as saving:
        mover.link("Save the record").click()
    assert json.loads(saving.value.path().read_bytes())["commitment"] == match["commitment"]


@pytest.mark.slow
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


def ticket_of(player):
    return player.get("/v1/me")["ticket"]


def in_the_queue(server, visit):
    """With the lobby's own settings, by which a house bot soon takes the other seat."""
    player = Player(server)
    visitor = visit(player=player, **AS_IT_COMES)
    visitor.press(visitor.button("Find an opponent"))
    visitor.sees("Nobody else is waiting")
    return player, visitor, f"/v1/tickets/{ticket_of(player)['id']}"


@pytest.mark.slow
def test_a_cancel_during_a_network_cut_is_shown_and_then_sent(server, visit):
    player, visitor, ticket = in_the_queue(server, visit)
    visitor.excuse("ERR_INTERNET_DISCONNECTED")
    visitor.context.set_offline(True)
    with visitor.page.expect_event("requestfailed", lambda request: request.method == "DELETE"):
        visitor.press(visitor.link("Cancel"))
    visitor.sees("Leaving the queue for Face to Face as soon as the server answers.")

    visitor.context.set_offline(False)

    assert player.get(ticket, wait=25)["status"] == "cancelled"
    expect(visitor.find(".ticket")).to_have_count(0)


@pytest.mark.slow
def test_going_back_while_the_queue_loads_leaves_it(server, visit):
    player = Player(server)
    visitor = visit(player=player, **AS_IT_COMES)
    visitor.hold("**/v1/queues")
    with visitor.page.expect_request("**/v1/queues"):
        visitor.press(visitor.button("Find an opponent"))
    ticket = ticket_of(player)
    visitor.page.go_back()
    assert player.get(f"/v1/tickets/{ticket['id']}", wait=25)["status"] == "cancelled"


def test_a_ticket_whose_tab_is_closed_shows_with_cancel_on_every_screen(server, visit):
    player = Player(server)
    match = player.meet(Player(server), "sumo")
    visitor = visit("leaderboards", player=player, **AS_IT_COMES)
    ticket = player.post("/v1/tickets", game="sumo", bot_after=None)
    for address in ("leaderboards", "", f"matches/{match['id']}"):
        visitor.open(address).sees("You are in the ranked queue for Sumo!Cancel", ".ticket")
        expect(visitor.button("Cancel")).to_be_in_viewport(ratio=1)

    visitor.press(visitor.button("Cancel"))

    assert player.get(f"/v1/tickets/{ticket['id']}", wait=25)["status"] == "cancelled"
    expect(visitor.find(".ticket")).to_have_count(0)


def test_a_found_match_sounds_and_closes_the_rules_that_were_being_read(server, visit):
    _, visitor, _ = in_the_queue(server, visit)
    listen(visitor)
    visitor.press(visitor.button("How to play"))
    expect(visitor.find("dialog")).to_be_visible()

    Player(server).post("/v1/tickets", game="face-to-face")

    visitor.match_id()
    assert visitor.find("dialog, .ticket").count() == 0
    assert heard(visitor) == {"notes": 3, "notifications": ["Your match has begun"]}


def seconds_on(clock):
    minutes, seconds = clock.inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


@pytest.mark.slow
def test_the_clocks_stand_while_the_server_is_killed_and_the_match_then_goes_on(server, visit):
    mover, _, match = deal_until(server, "sumo", bool)
    idler, _, idle = deal_until(server, "sumo", bool)
    moving, idling = visitors = [
        visit(f"matches/{each['id']}", player=player, **AS_IT_COMES)
        for player, each in ((mover, match), (idler, idle))
    ]
    await_turn(moving, match)
    await_turn(idling, idle)
    clock = idling.find(".moving .clock")

    server.kill()
    for visitor in visitors:
        visitor.excuse("ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "ERR_SOCKET", "503")
        visitor.sees("The server is not answering. Your clock may still be running")
    frozen = seconds_on(clock)
    sumo_decision(moving, resists=True)
    idling.page.wait_for_timeout(2000)
    assert seconds_on(clock) == frozen
    server.start()

    idling.sees("The server has stopped the clocks")
    assert mover.next_version(match)["version"] == match["version"] + 1
    for visitor in visitors:
        expect(visitor.find(".notice")).to_have_count(0)
    before, shown, after = idler.match(idle["id"]), seconds_on(clock), idler.match(idle["id"])
    most, least = (each["clock"]["remaining"][idle["seat"]] for each in (before, after))
    assert least - 1 <= shown <= most + 2


@pytest.mark.slow
def test_a_match_that_does_not_count_says_why(server, visit):
    player = Player(server)
    others = [Player(server) for _ in range(UNPROVEN_GAMES_A_DAY + 1)]
    for other, match in [(other, paired(player, other)) for other in others]:
        other.resign(match)
    visitor = visit(f"matches/{match['id']}", player=player)
    visitor.sees("Your rating stays as it is. Only a few matches a day against new", ".result")
    expect(visitor.find(".near .change, .result .change")).to_have_count(0)


@pytest.mark.slow
def test_the_chart_follows_the_order_of_ending_behind_200_unrated_matches(server, visit):
    player, friend = Player(server), Player(server)
    first, second = against_a_bot(player), against_a_bot(player)
    for match in (second, first):
        player.resign(match)
    for _ in range(200):
        player.resign(player.meet(friend, "sumo"))
    rating = player.get("/v1/me")["ratings"]["sumo"]["rating"]

    chart = visit(f"players/{player.name}").find(".chart")

    expect(chart).to_have_accessible_name(f"The rating went from 1500 to {rating} over 2 matches.")
    heights = [float(dot.get_attribute("cy")) for dot in chart.locator("circle").all()]
    assert heights == sorted(heights)


@pytest.mark.slow
def test_watch_goes_on_past_its_first_page(server, visit):
    pairs = [(Player(server), Player(server)) for _ in range(2)]
    oldest, *_ = [one.meet(other, "sumo") for one, other in pairs for _ in range(26)]
    visitor = visit("watch")
    visitor.button("Show more").click()
    expect(visitor.find(f"a[href$='{oldest['id']}']")).to_be_visible()


@pytest.mark.slow
def test_the_lab_lists_a_nightly_run(server, visit):
    """Last in its module, since the run keeps this server busy."""
    visitor = visit("lab")
    visitor.sees("None has run yet")
    assert server.admin("nightly").returncode == 0
    visitor.page.reload()
    expect(visitor.find(".nightly li")).to_have_count(1)
