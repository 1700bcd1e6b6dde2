"""A browser keeps its account when its storage is erased, and loses it by signing out."""

import time

import pytest
from playwright.sync_api import expect

from tests.harness.chromium import FLAGS
from tests.harness.waiting import wait_until
from tests.web.accounts import (
    PASSWORD,
    answer,
    cookie_of,
    erase_storage,
    give_password,
    held_token,
    is_signed_in_as,
    is_signed_out,
    opens,
    paste_key,
    sign_in,
    type_password,
    with_key,
    works,
)
from tests.web.players import Player, new_name
from tests.web.visitor import PHONE, Visitor

COOKIE = "**/v1/sessions/cookie"
TOKEN_IN_USE = "ownModule('core/saved.js').then((it) => it.credentials.value.token)"


def remembered(visit, player, address="", **options):
    visitor = visit(address, player=player, **options)
    cookie_of(visitor)
    return visitor


def test_a_first_match_needs_no_password_and_outlasts_erased_storage(visit):
    visitor = visit(device=PHONE)
    name = visitor.page.get_by_label("Your name").input_value()
    visitor.press(visitor.button("Easy"))
    match = visitor.match_id()
    cookie = cookie_of(visitor)
    assert cookie["httpOnly"]
    assert cookie["expires"] > time.time() + 365 * 86400

    erase_storage(visitor.page)
    visitor.page.reload()

    expect(visitor.button("Resign")).to_be_visible()
    assert visitor.match_id() == match
    visitor.open("").sees(name, ".greeting")


@pytest.mark.slow
def test_a_key_that_was_there_before_gets_a_cookie_which_each_load_renews(server, visit):
    player = Player(server)
    visitor = remembered(visit, player)
    visitor.context.add_cookies([cookie_of(visitor) | {"expires": time.time() + 3600}])
    visitor.page.reload()
    wait_until(lambda: cookie_of(visitor)["expires"] > time.time() + 365 * 86400, "its renewal")

    erase_storage(visitor.page)
    visitor.page.reload()

    visitor.sees(player.name, ".greeting")
    assert works(server, player.token)
    assert len(player.get("/v1/me/tokens")["items"]) == 1


@pytest.mark.slow
def test_during_an_outage_the_page_waits_and_takes_nobody_for_a_newcomer(server, visit):
    player = Player(server)
    visitor = remembered(visit, player)
    visitor.excuse("503")
    erase_storage(visitor.page)
    visitor.page.route(COOKIE, lambda route: route.fulfill(status=503, body="No server"))
    visitor.page.reload()

    visitor.sees("The server is not answering", ".notice")
    visitor.link("Leaderboards").click()
    expect(visitor.find("main")).to_have_attribute("aria-busy", "true")
    visitor.page.unroute(COOKIE)

    is_signed_in_as(visitor, player.name)
    expect(visitor.find("main")).to_have_attribute("data-screen", "leaderboards")


@pytest.mark.slow
def test_nobody_is_signed_up_over_a_cookie_that_could_not_be_redeemed(server, visit):
    player = Player(server)
    visitor = remembered(visit, player)
    visitor.excuse("404")
    erase_storage(visitor.page)
    visitor.page.route(COOKIE, lambda route: route.fulfill(status=404, body="No backend"))
    visitor.page.reload()
    visitor.press(visitor.button("Easy"))
    visitor.sees("briefly unavailable", ".notice")
    visitor.page.unroute(COOKIE)

    visitor.press(visitor.button("Easy"))

    assert player.match(visitor.match_id())["seat"] is not None


@pytest.mark.slow
def test_where_the_cookie_is_refused_a_newcomer_still_plays(browser, server):
    visitor = Visitor(browser, server.url)
    visitor.excuse("403")
    refusal = {"status": 403, "json": {"code": "forbidden"}}
    visitor.page.route(COOKIE, lambda route: route.fulfill(**refusal))
    visitor.open("").button("Easy").click()
    expect(visitor.button("Resign")).to_be_visible()
    expect(visitor.find(".notice")).to_have_count(0)
    assert visitor.leave() == []


@pytest.mark.slow
def test_a_banned_player_is_told_so_and_is_back_once_the_ban_is_lifted(server, visit):
    player = Player(server)
    visitor = remembered(visit, player)
    visitor.excuse("401")
    server.admin("ban", player.name)
    for _ in ("with the key", "with the cookie alone"):
        visitor.page.reload()
        visitor.sees("This account is banned", ".notice")
        is_signed_out(visitor)
    server.admin("ban", player.name, "--undo")
    visitor.page.reload()
    visitor.sees(player.name, ".greeting")


@pytest.mark.slow
def test_open_tabs_lose_nothing_when_storage_is_erased_and_sign_out_together(server, visit):
    player = Player(server)
    visitor = remembered(visit, player, "account")
    visitor.excuse("401")
    lobby, eraser = visitor.context.new_page(), visitor.context.new_page()
    for tab in (lobby, eraser):
        tab.goto(server.url)
        expect(tab.locator(".greeting")).to_contain_text(player.name)
    lobby.evaluate("addEventListener('storage', ({ key }) => (window.isErased ||= key === null))")

    erase_storage(eraser)
    lobby.wait_for_function("() => window.isErased")
    lobby.get_by_role("button", name="Easy").click()
    expect(lobby.get_by_role("button", name="Resign")).to_be_visible()
    assert len(player.get("/v1/me")["matches"]) == 1
    eraser.reload()
    expect(eraser.locator(".greeting")).to_contain_text(player.name)
    wait_until(lambda: visitor.page.evaluate(TOKEN_IN_USE) != player.token, "the redeemed key")

    visitor.button("Sign out").click()
    answer(visitor, "Sign out")
    for tab in (visitor.page, lobby, eraser):
        expect(tab.locator(".masthead .me")).to_have_text("Sign in")
    assert not works(server, player.token)


def test_signing_out_warns_offers_a_password_and_ends_the_cookie(server, visit):
    player = Player(server)
    spare = with_key(player)
    visitor = remembered(visit, player, "account", keyboard=True)
    visitor.press(visitor.button("Sign out"))
    visitor.sees("you lose the account", "dialog")
    answer(visitor, "Choose a password")
    type_password(visitor, which="new")
    expect(visitor.find("dialog")).to_have_count(1)
    visitor.sees("Your password brings you back", "dialog")

    answer(visitor, "Sign out")

    is_signed_out(visitor)
    visitor.page.reload()
    is_signed_out(visitor)
    assert (works(server, player.token), works(server, spare.token)) == (False, True)
    assert opens(server, player, PASSWORD)


@pytest.mark.slow
def test_a_key_that_has_lost_the_account_scope_is_still_remembered_and_signs_out(server, visit):
    player = Player(server)
    older = with_key(player)
    visitor = remembered(visit, older, "account")
    give_password(player)
    erase_storage(visitor.page)
    visitor.page.reload()
    visitor.sees("cannot manage the account")

    visitor.button("Sign out").click()
    answer(visitor, "Sign out")

    is_signed_out(visitor)
    visitor.page.reload()
    is_signed_out(visitor)
    assert not works(server, older.token)


@pytest.mark.slow
def test_a_limited_key_leaves_no_cookie_of_the_account_that_it_replaces(server, visit):
    guest = with_key(Player(server), scopes=["read", "play"])
    visitor = remembered(visit, Player(server), "account")
    visitor.button("Use another account").click()
    paste_key(visitor, guest.token)
    answer(visitor, "Sign out")
    visitor.sees("cannot manage the account")
    assert held_token(visitor) == guest.token

    erase_storage(visitor.page)
    visitor.open("").page.reload()

    is_signed_out(visitor)


@pytest.mark.slow
def test_it_all_works_over_plain_http_on_a_clubs_network(browser, chromium_path, server):
    flags = [*FLAGS, "--no-proxy-server", "--host-resolver-rules=MAP club.test 127.0.0.1"]
    url, name = f"http://club.test:{server.port}", new_name("Zoë")
    with browser.browser_type.launch(executable_path=chromium_path, args=flags) as club:
        laptop, phone, tablet = Visitor(club, url), Visitor(club, url), Visitor(club, url)
        laptop.open("").page.get_by_label("Your name").fill(name)
        assert (
            laptop.page.evaluate("isSecureContext || crypto.subtle || navigator.clipboard") is None
        )
        laptop.page.keyboard.press("Enter")
        laptop.sees(name, ".greeting")
        laptop.open("account").button("Choose a password").click()
        type_password(laptop, which="new")
        laptop.sees("Your password is saved.")
        laptop.button("Make a sign-in link").click()
        type_password(laptop)
        laptop.button("Copy").click()
        laptop.sees("Copied")
        expect(laptop.find("main")).not_to_contain_text("only on this computer")
        phone.page.goto(laptop.find("#sign-in-link").input_value())
        phone.button("Sign in").click()
        sign_in(tablet.open("account"), name)

        for device in (laptop, phone, tablet):
            cookie_of(device)
            erase_storage(device.page)
            device.open("").page.reload()
            device.sees(name, ".greeting")
        assert [device.leave() for device in (laptop, phone, tablet)] == [[], [], []]
