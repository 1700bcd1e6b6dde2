"""A club night on the page, and challenging a bot."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.waiting import wait_until
from tests.web.players import HTTP, Player, new_name
from tests.web.visitor import PHONE


def made_by(organiser, **terms):
    asked = {"name": new_name("Cup"), "game": "sumo", "system": "swiss"} | terms
    return organiser.post("/v1/tournaments", **asked)


@pytest.mark.slow
def test_a_club_night_from_its_form_to_its_winner(server, visit):
    organiser = visit()
    organiser.press(organiser.link("New tournament"))
    organiser.find("#title").fill("<b>Friday</b> club")
    organiser.find("#name").fill(new_name("host"))
    organiser.page.get_by_label("I play too").uncheck()
    organiser.find("summary").click()
    organiser.page.get_by_label("Rounds").select_option("2")
    organiser.press(organiser.button("Create the tournament"))
    address = organiser.find("#invitation").input_value().partition("#/")[2]
    organiser.sees("<b>Friday</b> club", "h1")
    wait_until(lambda: organiser.find(".qr").evaluate("(it) => it.complete && it.naturalWidth"))

    guest, name = visit(address, device=PHONE, locale="it-IT"), new_name("ospite")
    guest.find("#name").fill(name)
    guest.find("#name").press("Enter")
    guest.sees("Sei in gara")
    rival = Player(server)
    rival.post(f"/v1/{address}/join")
    organiser.sees("2 players")
    organiser.press(organiser.button("Start now"))
    organiser.press(organiser.link("Projector view"))
    organiser.sees("Round 1 of 2")

    first = guest.match_id()
    rival.resign({"id": first})
    guest.sees("Il turno 2 inizia tra 0:", ".bar")
    organiser.sees("Round 2 starts in 0:")
    expect(guest.page).not_to_have_url(re.compile(first))
    rival.resign({"id": guest.match_id()})
    organiser.sees(f"{name} wins the tournament")
    expect(organiser.find(".standings tbody tr").first).to_contain_text(f"{name}2")

    guest.open(address)
    with guest.page.expect_download() as download:
        guest.press(guest.link("Classifica in CSV"))
    assert f"1,{name},,joined,2,2" in download.value.path().read_text()
    assert guest.sideways_scroll() == 0


def test_a_player_in_the_lobby_is_taken_to_its_match_once_and_can_leave(server, visit):
    player = Player(server)
    night = made_by(player, entrants=[player.name, "random"])
    visitor = visit(player=player)
    visitor.sees(night["name"])
    player.post(f"/v1/tournaments/{night['id']}/start")
    match = visitor.match_id()
    visitor.open(f"tournaments/{night['id']}")
    visitor.press(visitor.button("Leave"))
    visitor.press(visitor.find("dialog .primary"))
    visitor.sees("Finished")
    assert player.match(match)["result"]["reason"] == "resigned"


def test_the_form_names_an_invitee_who_does_not_exist(server, visit):
    visitor = visit("tournaments/new", player=Player(server))
    visitor.excuse("404")
    visitor.find("summary").click()
    visitor.find("#invited").fill("steady, nobody-at-all")
    visitor.press(visitor.button("Create the tournament"))
    visitor.sees("No player is called nobody-at-all.")


def test_a_bot_that_is_online_is_challenged_and_its_profile_shows_its_versions(server, visit):
    # Bots are listed by name, and other tests leave theirs online.
    name = new_name("0")
    token = HTTP.post(f"{server.url}/v1/players", json={"name": name, "bot": True}).json()["token"]
    bot = Player(server)
    bot._headers["Authorization"] = f"Bearer {token}"
    bot.call("PATCH", "/v1/me", {"bot_version": "<v1>"})

    visitor = visit(player=Player(server))
    visitor.press(visitor.button(f"Challenge {name}"))
    (challenge,) = wait_until(lambda: bot.get("/v1/me")["challenges"])
    bot.post(f"/v1/challenges/{challenge['id']}/accept")
    bot.resign({"id": visitor.match_id()})

    visitor.open(f"players/{name}")
    expect(visitor.find(".versions tbody tr")).to_have_text(re.compile(r"<v1>.*0\W+0\W+10%"))
    visitor.open("players/random")
    visitor.press(visitor.button("Challenge random"))
    assert "random" in [player["name"] for player in bot.match(visitor.match_id())["players"]]
