"""The account page."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.web.accounts import (
    answer,
    give_password,
    grant,
    is_signed_out,
    sign_in,
    type_password,
    with_key,
    works,
)
from tests.web.players import HTTP, Player, Spectator, new_name
from tests.web.visitor import PHONE


def newest_key(player):
    return player.get("/v1/me/tokens")["items"][0]


def test_a_programs_key_by_default_only_plays_for_a_year_and_can_be_revoked(server, visit):
    player = Player(server)
    visitor = visit("account", player=player, keyboard=True)
    visitor.press(visitor.button("Make a key"))
    expect(visitor.find("#new-key")).to_be_focused()
    token, key = visitor.find("#new-key").input_value(), newest_key(player)
    assert (key["label"], key["scopes"]) == ("Key 2", ["read", "play"])
    assert (datetime.fromisoformat(key["expires_at"]) - datetime.now(UTC)).days == 364
    entry = visitor.find(".keys .entry", has_text="Key 2")
    for text in ("Expires", "No use recorded", "play matches as you"):
        expect(entry).to_contain_text(text)
    assert works(server, token)

    visitor.press(visitor.button("Revoke: Key 2"))
    answer(visitor, "Revoke")

    expect(visitor.find(".keys bdi")).to_have_text(["First key"])
    expect(visitor.find("#new-key")).to_have_count(0)
    assert not works(server, token)


@pytest.mark.slow
def test_a_key_that_manages_the_account_needs_the_password(server, visit):
    player = give_password(Player(server))
    visitor = visit("account", player=player)
    visitor.page.get_by_label("Which program").fill("Niccolò’s <b>bot")
    visitor.page.get_by_label("See your cards").uncheck()
    visitor.page.get_by_label("Manage your keys").check()
    visitor.page.get_by_label("It expires").select_option(label="Never")
    visitor.button("Make a key").click()
    type_password(visitor)

    expect(visitor.find(".keys bdi")).to_have_text(["Niccolò’s <b>bot", "First key"])
    key = newest_key(player)
    assert (key["scopes"], key["expires_at"]) == (["read", "account"], None)


@pytest.mark.slow
def test_an_application_is_listed_by_its_origin_and_loses_all_its_tokens_at_once(server, visit):
    player = Player(server)
    first = grant(server, player, "Dohyo", "https://dohyo.example", "play")
    second = grant(server, player, "<i>Official", "https://dohyo.example", "lab")
    namesake = grant(server, player, "Dohyo", "https://other.example", "read")
    device = HTTP.post(f"{server.url}/oauth/device", data={"client_id": "Bridge"}).json()
    player.post("/v1/consents/device", user_code=device["user_code"], allow=True)
    form = {"grant_type": "urn:ietf:params:oauth:grant-type:device_code", "client_id": "Bridge"}
    form["device_code"] = device["device_code"]
    assert HTTP.post(f"{server.url}/oauth/token", data=form).is_success
    assert works(server, first)
    visitor = visit("account", player=player)

    entry = visitor.find(".applications .entry", has_text="https://dohyo.example")
    for text in ("Dohyo", "<i>Official", "unverified", "play matches", "Upload cards", "Last used"):
        expect(entry).to_contain_text(text)
    expect(visitor.find(".applications .entry", has_text="Bridge")).to_contain_text(
        "code you typed"
    )
    expect(visitor.find(".keys .entry")).to_have_count(1)
    entry.get_by_role("button").click()
    answer(visitor, "Revoke")

    expect(visitor.find(".applications .entry")).to_have_count(2)
    assert [works(server, token) for token in (first, second, namesake)] == [False, False, True]


@pytest.mark.slow
def test_a_key_from_before_the_password_is_told_so_and_signs_in_to_manage_again(server, visit):
    player = Player(server)
    older = with_key(player)
    give_password(player)
    visitor = visit("account", player=older, device=PHONE)
    visitor.sees("cannot manage the account")
    expect(visitor.button("Delete the account")).to_have_count(0)

    visitor.press(visitor.button("Sign in"))
    expect(visitor.find("[autocomplete=username]")).to_have_value(player.name)
    type_password(visitor)

    expect(visitor.find(".keys .entry", has_text="this device")).to_contain_text("Chrome on Linux")


@pytest.mark.slow
def test_deleting_asks_for_a_password_that_was_set_while_the_page_was_open(server, visit):
    player = Player(server)
    visitor = visit("account", player=player)
    visitor.excuse("403")
    visitor.button("Delete the account").click()
    give_password(player)
    answer(visitor, "Delete the account")
    type_password(visitor, "not this one")
    visitor.sees("That is not your password.", "dialog")
    assert works(server, player.token)

    type_password(visitor)

    is_signed_out(visitor)
    assert not works(server, player.token)


@pytest.mark.slow
def test_a_device_that_is_revoked_is_told_so_and_its_cookie_is_of_no_use(server, visit):
    player = give_password(Player(server))
    second = visit("account")
    second.excuse("401")
    with second.page.expect_response(
        lambda it: "authorization" in it.request.headers and it.url.endswith("/cookie")
    ):
        sign_in(second, player.name)
    second.page.goto("about:blank")
    first = visit("account", player=player)
    first.button("Revoke: Chrome on Linux").click()
    answer(first, "Revoke")
    expect(first.button("Revoke")).to_have_count(0)

    second.open("").sees("no longer signed in")
    second.page.reload()
    is_signed_out(second)


def test_an_account_is_deleted_after_a_confirmation(server, visit):
    player = Player(server)
    match = player.meet(Player(server), "sumo")
    visitor = visit("account", player=player)
    visitor.button("Delete the account").click()
    visitor.find("dialog").get_by_role("button", name="Delete the account").click()
    is_signed_out(visitor)
    visitor.open(f"matches/{match['id']}").sees("Anonymous resigned.")


@pytest.mark.slow
def test_a_sign_up_whose_answer_is_lost_keeps_the_name_even_through_a_reload(server, visit):
    def lose_the_answer(route):
        assert route.fetch().ok
        route.abort()

    visitor, name = visit(), new_name()
    visitor.excuse("ERR_FAILED")
    visitor.page.route("**/v1/players", lose_the_answer, times=1)
    visitor.page.get_by_label("Your name").fill(name)
    with visitor.page.expect_event("requestfailed", lambda request: request.method == "POST"):
        visitor.button("Easy").click()
    visitor.page.reload()

    visitor.button("Easy").click()

    players = Spectator(server).match(visitor.match_id())["players"]
    assert name in [player["name"] for player in players]


def test_a_dialog_ends_with_its_screen(server, visit):
    visitor = visit(player=Player(server))
    visitor.link("Account").click()
    visitor.button("Delete the account").click()
    expect(visitor.find("dialog")).to_be_visible()
    visitor.page.go_back()
    expect(visitor.find("dialog")).to_have_count(0)
    visitor.button("How to play").click()
    visitor.sees("Your rising pile", "dialog")


@pytest.mark.slow
def test_a_notice_that_the_server_cannot_be_reached_goes_once_it_can(server, visit):
    visitor = visit("account", player=Player(server))
    visitor.excuse("ERR_INTERNET_DISCONNECTED")
    expect(visitor.button("Make a key")).to_be_visible()
    visitor.context.set_offline(True)
    visitor.button("Make a key").click()
    visitor.sees("cannot be reached", ".notice.bad")
    visitor.context.set_offline(False)
    expect(visitor.find(".notice")).to_have_count(0)
