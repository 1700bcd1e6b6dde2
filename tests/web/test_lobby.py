import re

import pytest
from playwright.sync_api import expect

from tests.web.players import Player, Spectator, new_name


def test_a_newcomer_is_playing_within_two_clicks(server, visit):
    visitor = visit()
    visitor.page.get_by_role("radio", name="Sumo!").click()
    visitor.button("Easy").click()

    match = Spectator(server).match(visitor.match_id())
    assert (match["game"], match["status"]) == ("sumo", "live")
    assert "greedy" in [player["name"] for player in match["players"]]
    expect(visitor.find(".prompt.asking")).to_be_visible()


def test_a_name_that_cannot_be_had_is_refused_in_the_readers_language(server, visit):
    visitor = visit(locale="it-IT")
    visitor.excuse("409", "422")
    for name, refusal in ((Player(server).name, "già preso"), ("due parole", "senza spazi")):
        visitor.page.get_by_label("Il tuo nome").fill(name)
        visitor.button("Facile").click()
        visitor.sees(refusal, "[role=alert]")
        expect(visitor.page.get_by_label("Il tuo nome")).to_be_focused()


def test_friends_meet_by_link_and_one_resigns_and_they_play_again(server, visit):
    host, name = visit(player=Player(server)), new_name("Niccolò")
    host.button("Invite by link").click()
    guest = visit(host.page.get_by_label("The link to send").input_value().partition("#/")[2])
    guest.page.get_by_label("Your name").fill(name)
    guest.button("Accept and play").click()
    first = host.match_id()
    assert guest.match_id() == first

    guest.button("Resign").click()
    guest.button("Cancel").click()
    expect(guest.find("dialog")).to_have_count(0)
    assert Spectator(server).match(first)["status"] == "live"
    guest.button("Resign").click()
    guest.find("dialog").get_by_role("button", name="Resign").click()
    host.sees(f"You won{name} resigned.", ".result")

    guest.button("Rematch").click()
    host.sees(f"{name} asks for a rematch")
    host.button("Rematch").click()
    for visitor in (host, guest):
        expect(visitor.button("Resign")).to_be_visible()
    assert host.match_id() == guest.match_id() != first


def test_the_lobby_leads_back_to_a_live_match(server, visit):
    player = Player(server)
    match = player.meet(Player(server), "face-to-face")
    visitor = visit(player=player)
    visitor.link("Resume").click()
    assert visitor.match_id() == match["id"]


def test_a_spectator_follows_a_match_and_sees_no_hand(server, visit):
    player = Player(server)
    match = player.meet(Player(server), "face-to-face")
    visitor = visit("watch")
    visitor.link(player.name).click()
    expect(visitor.find(".backs .card-back")).to_have_count(12)
    expect(visitor.find(".number-card")).to_have_count(0)
    expect(visitor.button("Resign")).to_have_count(0)
    player.resign(match)
    visitor.sees(f"{player.name} resigned.", ".result")


def test_a_clock_runs_down_and_its_end_is_the_result(server, visit):
    player = Player(server)
    visitor = visit(player=player)
    match = player.meet(Player(server), "sumo")
    running = visitor.open(f"matches/{match['id']}").find(".moving .clock")
    expect(running).not_to_have_text(running.inner_text())
    expect(visitor.find(".side:not(.moving) .clock")).to_have_text("10:00")

    match = player.meet(Player(server), "sumo", clock={"initial": 1, "increment": 0})
    visitor.open(f"matches/{match['id']}").sees("ran out of time")


def test_an_account_is_carried_to_another_device_and_revoked_there(server, visit):
    player = Player(server)
    first, second = visit("account", player=player), visit("account")
    second.excuse("401")
    first.button("Make a key").click()
    key = first.page.get_by_label("Key", exact=True).input_value()

    for wrong in (key[:-2], "chiave è"):
        second.page.get_by_label("Key").fill(wrong)
        second.button("Sign in").click()
        second.sees("not a key to any account")
    second.page.get_by_label("Key").fill(f" {key} ")
    second.page.keyboard.press("Enter")
    second.sees(player.name, ".greeting")

    first.button("Revoke").click()
    first.find("dialog").get_by_role("button", name="Revoke").click()
    expect(first.button("Revoke")).to_have_count(0)
    second.page.reload()
    second.sees("no longer signed in")
    expect(second.page.get_by_label("Your name")).to_be_visible()


def test_an_account_is_deleted_after_a_confirmation(server, visit):
    player = Player(server)
    match = player.meet(Player(server), "sumo")
    visitor = visit("account", player=player)
    visitor.button("Delete the account").click()
    visitor.find("dialog").get_by_role("button", name="Delete the account").click()
    expect(visitor.page.get_by_label("Your name")).to_be_visible()
    visitor.open(f"matches/{match['id']}").sees("Anonymous resigned.")


def test_the_chosen_language_and_theme_are_kept(visit):
    visitor = visit()
    visitor.page.get_by_label("Theme").select_option("dark")
    visitor.page.get_by_label("Language").select_option("it")
    visitor.sees("Sfida un bot")
    visitor.page.reload()
    visitor.sees("Sfida un bot")
    expect(visitor.find("html")).to_have_attribute("lang", "it")
    expect(visitor.find("html")).to_have_css("color-scheme", "dark")


def test_the_page_works_where_nothing_can_be_saved(visit):
    visitor = visit()
    visitor.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('Refused'); } })"
    )
    visitor.page.reload()
    visitor.button("Easy").click()
    expect(visitor.find(".prompt.asking")).to_be_visible()


def test_a_hidden_tab_holds_no_connection_and_its_title_still_calls_the_player(server, visit):
    players = [Player(server), Player(server)]
    match = players[0].meet(players[1], "face-to-face")
    mover, waiter = players if match["seat"] == match["to_move"] else reversed(players)
    visitor = visit(player=waiter)
    page = visitor.page
    with page.expect_request(re.compile(r"/matches/.*wait=")):
        visitor.open(f"matches/{match['id']}")

    with page.expect_event("requestfailed", lambda request: "/matches/" in request.url):
        page.evaluate(
            "Object.defineProperty(document, 'hidden', { value: true });"
            "document.dispatchEvent(new Event('visibilitychange'))"
        )
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    match = mover.match(match["id"])
    for _ in range(2):
        match = mover.act(match, match["legal_actions"][0])
    mover.act(match, {"type": "end_turn"})

    expect(page).to_have_title(re.compile("Your turn"))
    assert asked
    assert [url for url in asked if "wait=" in url] == []


@pytest.mark.parametrize("address", ["nowhere", "matches/m_none", "players/%", "constructor"])
def test_a_wrong_address_says_so(visit, address):
    visitor = visit(address)
    visitor.excuse("404")
    visitor.sees("There is nothing here")
