"""Gathering four at a table, and what the rest of the page shows of their match."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.phone import double_tap
from tests.web.players import Player, Spectator, four_at_a_table, new_name
from tests.web.visitor import AS_IT_COMES


def seat(visitor, number):
    return visitor.find(f".seating [data-seat='{number}']")


def names_at(player, table):
    seats = player.get(f"/v1/challenges/{table['id']}")["seats"]
    return [seat["player"] and seat["player"]["name"] for seat in seats]


def test_only_what_the_server_ranks_has_a_queue_a_ladder_and_tournaments(server, visit):
    visitor = visit()
    script = """async () => (await ownModule("boards/registry.js")).GAMES
      .map(({ id, seats, ranked }) => [id, seats, ranked])"""
    games = Spectator(server).get("/v1/games")["items"]
    assert visitor.page.evaluate(script) == [[it["id"], it["seats"], it["ranked"]] for it in games]
    expect(visitor.button("Find an opponent")).to_be_visible()
    visitor.page.get_by_role("radio", name="Tag Sumo").check()
    visitor.sees("Play with three bots")
    expect(visitor.button("Find an opponent")).to_have_count(0)
    visitor.open("tournaments/new")
    expect(visitor.find("label:has([name=game])")).to_have_text(["Face to Face", "Sumo!"])
    expect(visitor.find("[name=game]").first).to_be_checked()
    expect(visitor.open("leaderboards").find("main h2")).to_have_text(["Face to Face", "Sumo!"])


@pytest.mark.slow
def test_friends_change_sides_and_leave_and_bots_fill_the_table(server, visit):
    ada, bo = Player(server), Player(server)
    table = ada.post("/v1/challenges", game="sumo-tag")
    host, guest = (visit(f"challenges/{table['id']}", player=it, **AS_IT_COMES) for it in (ada, bo))

    guest.press(seat(guest, 1).get_by_role("button", name="Sit here"))
    expect(seat(host, 1)).to_contain_text(bo.name)
    expect(guest.button(re.compile("bot|Free the seat"))).to_have_count(0)
    guest.press(guest.button("Leave the table"))
    host.sees("Waiting for 3 more")

    def bot_sits():
        expect(seat(host, 2)).to_contain_text("steady")

    double_tap(host, seat(host, 2).get_by_role("button", name="Add a bot"), bot_sits)
    assert names_at(ada, table) == [ada.name, None, "steady", None]
    host.press(host.button("Free the seat of steady"))
    guest.open(f"challenges/{table['id']}")
    guest.press(seat(guest, 3).get_by_role("button", name="Sit here"))
    guest.sees("Waiting for 2 more")
    guest.press(seat(guest, 2).get_by_role("button", name="Sit here"))
    expect(seat(host, 2)).to_contain_text(bo.name)
    host.page.get_by_role("combobox", name="Bot").select_option("greedy")
    host.press(host.button("Fill empty seats with bots"))

    assert host.match_id() == guest.match_id()
    assert names_at(ada, table) == [ada.name, "greedy", bo.name, "greedy"]
    for place in (1, 3):
        guest.sees(f"greedy {place + 1}", f".scoreboard .far[data-seat='{place}'] bdi")
    visit(f"challenges/{table['id']}").sees("This match has begun without you")


def test_whoever_is_too_late_for_a_seat_is_told_and_can_take_another(server, visit):
    ada = Player(server)
    table = ada.post("/v1/challenges", game="sumo-tag")
    visitor, name = visit("watch"), new_name()
    visitor.excuse("409")
    visitor.hold("**/v1/challenges/*wait=*")
    visitor.open(f"challenges/{table['id']}").page.get_by_label("Your name").fill(name)
    ada.post(f"/v1/challenges/{table['id']}/seats", player="random", seat=1)

    seat(visitor, 1).get_by_role("button").click()

    visitor.sees("Someone else has just taken that seat.", "[role=alert]")
    seat(visitor, 3).get_by_role("button").click()
    visitor.sees("Waiting for one more")
    assert names_at(ada, table) == [ada.name, "random", None, name]


@pytest.mark.slow
def test_a_challenge_from_a_profile_waits_in_the_inbox_until_the_table_closes(server, visit):
    ada, bo = Player(server), Player(server)
    host, guest = visit(f"players/{bo.name}", player=ada), visit(player=bo)
    host.page.get_by_role("radio", name="Tag Sumo").check()
    host.button("Challenge").click()
    expect(seat(host, 1)).to_contain_text("No answer yet")

    guest.sees(f"{ada.name} challenges you to Tag Sumo.", ".inbox")
    guest.link("Open").click()
    guest.button("Accept and play").click()
    expect(seat(host, 1)).to_contain_text("Ready")
    guest.open("").sees("Your table for Tag Sumo is waiting for players.", ".inbox")
    host.button("Close the table").click()
    expect(guest.find(".inbox")).to_have_count(0)


def test_lists_and_results_name_both_sides_and_the_one_who_resigned(server, visit):
    players, match = four_at_a_table(server)
    ada, bo, cy, di = (player.name for player in players)
    visitor = visit("watch", player=players[2])
    visitor.sees(f"Tag Sumo against {di} and {bo}.", ".inbox")
    expect(visitor.find(".entry .main", has_text=ada)).to_have_text(f"{ada}and{cy}vs{bo}and{di}")

    players[3].resign(match)

    visitor.open(f"matches/{match['id']}").sees(f"Your side won{di} resigned.", ".result")
    visitor.sees(f"{ada} and {cy} won. {di} resigned.", ".log")
    visitor.open(f"players/{bo}").sees(f"Lostwith{di}vs{cy}and{ada}", ".entry .main")
