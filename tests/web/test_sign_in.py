"""Signing in: by password, with a pasted key, and by a link."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.harness.waiting import wait_until
from tests.web.accounts import (
    answer,
    cookie_of,
    erase_storage,
    give_password,
    held_token,
    is_signed_in_as,
    paste_key,
    sign_in,
    sign_in_link,
    type_password,
    works,
)
from tests.web.players import Player, new_name
from tests.web.visitor import PHONE

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/17.0 Mobile/15E148 Safari/604.1"
)


def test_a_taken_name_offers_the_sign_in_which_returns_to_the_same_screen(server, visit):
    player = give_password(Player(server))
    challenge = Player(server).post("/v1/challenges", game="sumo")
    visitor = visit(f"challenges/{challenge['id']}", keyboard=True, user_agent=IPHONE)
    visitor.excuse("409", "401")
    visitor.page.get_by_label("Your name").fill(player.name)
    visitor.page.keyboard.press("Enter")
    visitor.sees("That name is taken.")
    visitor.press(visitor.link("It is mine"))
    expect(visitor.find("dialog form [autocomplete=username]")).to_have_value(player.name)
    expect(visitor.find("dialog form [type=password]")).to_be_focused()
    type_password(visitor, "not this one")
    visitor.sees("The name or the password is wrong.", "dialog")

    type_password(visitor)

    is_signed_in_as(visitor, player.name)
    visitor.sees("invites you to play")
    assert player.get("/v1/me/tokens")["items"][0]["label"] == "Safari on iPhone"


@pytest.mark.slow
def test_a_player_who_opens_its_match_on_a_new_phone_signs_in_there(server, visit):
    player = give_password(Player(server))
    match = player.meet(Player(server), "sumo")
    visitor = visit(f"matches/{match['id']}", device=PHONE, locale="it-IT")
    visitor.press(visitor.find(".tools").get_by_role("link", name="Accedi"))
    sign_in(visitor, f" {player.name.upper()} ")
    expect(visitor.button("Abbandona")).to_be_visible()


@pytest.mark.slow
def test_too_many_guesses_and_a_ban_are_worded_plainly(server, visit):
    guessed, banned = (give_password(Player(server)) for _ in range(2))
    server.admin("ban", banned.name)
    visitor = visit("watch")
    visitor.excuse("401", "429")
    visitor.link("Sign in").click()
    sign_in(visitor, banned.name)
    visitor.sees("This account is banned", "dialog")
    for guess in range(10):
        sign_in(visitor, guessed.name, f"guess number {guess}")
        if "is wrong" not in visitor.find("dialog .fault").inner_text():
            break
    visitor.sees("Too many wrong tries. Try again in a minute.", "dialog")


@pytest.mark.slow
def test_a_pasted_key_still_signs_in_and_gets_a_cookie(server, visit):
    player, visitor = Player(server), visit("account")
    visitor.excuse("401")
    for wrong in (player.token[:-2], "chiave è"):
        paste_key(visitor, wrong)
        visitor.sees("not a key to any account")
    paste_key(visitor, f" {player.token} ")
    visitor.sees(player.name, "h1")
    cookie_of(visitor)
    assert held_token(visitor) == player.token


@pytest.mark.slow
@pytest.mark.parametrize("way", ["password", "key", "link"])
def test_no_sign_in_replaces_an_account_unasked(server, visit, way):
    held, other = Player(server), Player(server)
    visitor = visit("account", player=held)
    before = cookie_of(visitor)
    if way == "link":
        visitor.open(sign_in_link(other))
    else:
        give_password(other)
        visitor.button("Use another account").click()
    attempt = {
        "password": lambda: sign_in(visitor, other.name),
        "key": lambda: paste_key(visitor, other.token),
        "link": lambda: visitor.press(visitor.button("Sign in")),
    }[way]
    question = visitor.find("dialog", has_text=f"{held.name} has no password")
    attempt()
    expect(question).to_be_visible()
    answer(visitor, "Cancel")
    expect(question).to_have_count(0)
    assert held_token(visitor) == held.token

    attempt()
    answer(visitor, "Switch accounts")

    wait_until(lambda: cookie_of(visitor)["value"] != before["value"], "the new cookie")
    erase_storage(visitor.page)
    visitor.page.reload()
    is_signed_in_as(visitor, other.name)
    assert works(server, held.token)


def test_a_link_leaves_the_history_and_signs_in_only_on_a_click_and_once(server, visit):
    player = Player(server, new_name("Zoë"))
    link = sign_in_link(player)
    first, second = visit(link), visit("watch", device=PHONE).open(link)
    first.excuse("401")
    for visitor in (first, second):
        visitor.sees(f"Sign in as {player.name}?")
    history = second.context.new_cdp_session(second.page).send("Page.getNavigationHistory")
    assert link.rpartition("/")[2] not in str([entry["url"] for entry in history["entries"]])

    second.press(second.button("Sign in"))
    second.sees(player.name, ".greeting")

    first.button("Sign in").click()
    first.sees("This link has been used")
    first.page.reload()
    first.sees("no longer holds a sign-in link")


@pytest.mark.slow
def test_the_operators_link_works_in_a_browser_whose_key_it_has_revoked(server, visit):
    player = Player(server)
    printed = server.admin("reset-token", player.name, "--link").stdout
    visitor = visit(printed.partition("#/")[2].split()[0], player=player)
    visitor.excuse("401")
    is_signed_in_as(visitor, "Sign in")
    visitor.button("Sign in").click()
    visitor.sees(player.name, ".greeting")


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_qr_code_is_the_links_dark_on_white_and_goes_when_it_expires(server, visit, scheme):
    visitor = visit("account", player=Player(server), device=PHONE, color_scheme=scheme)
    visitor.page.clock.install()
    with visitor.page.expect_response("**/sign-in-links") as making:
        visitor.press(visitor.button("Make a sign-in link"))
    link = making.value.json()
    expect(visitor.find("#sign-in-link")).to_have_value(link["url"])
    visitor.sees("This address works only on this computer.")
    side = len(link["qr"]) + 8
    rows = ["", "", "", "", *link["qr"], "", "", "", ""]
    modules = [0 if it == "1" else 255 for row in rows for it in row.center(side)]

    picture = Image.open(io.BytesIO(visitor.find(".sign-in-code").screenshot()))

    assert list(picture.convert("L").resize((side, side), Image.NEAREST).tobytes()) == modules
    visitor.page.clock.fast_forward("10:05")
    expect(visitor.find(".sign-in-code")).to_have_count(0)
