import httpx
import pytest
from playwright.sync_api import expect

from tests.web.players import Player, Spectator, new_name


@pytest.mark.slow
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


def test_keys_are_told_apart_and_signing_out_revokes_this_one(server, visit):
    player = Player(server)
    visitor = visit("account", player=player)
    visitor.button("Sign out").click()
    visitor.sees("your only key", "dialog")
    visitor.button("Cancel").click()
    for label in ("", "Niccolò’s phone"):
        visitor.page.get_by_label("Which device").fill(label)
        visitor.button("Make a key").click()
        spare = visitor.page.get_by_label("Key", exact=True).input_value()
        visitor.open("watch").sees("Live matches")
        visitor.open("account")
    labels = ["Niccolò’s phone", "Key 2", "First key"]
    expect(visitor.find(".keys bdi")).to_have_text(labels)

    visitor.button("Sign out").click()
    visitor.find("dialog").get_by_role("button", name="Sign out").click()

    expect(visitor.page.get_by_label("Your name")).to_be_visible()
    for token, status in ((player.token, 401), (spare, 200)):
        answer = httpx.get(f"{server.url}/v1/me", headers={"Authorization": f"Bearer {token}"})
        assert answer.status_code == status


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


@pytest.mark.slow
def test_signing_in_stays_on_the_site_and_returns_to_where_the_key_was_wanted(server, visit):
    player = Player(server)
    challenge = Player(server).post("/v1/challenges", game="sumo")
    in_a_new_tab, invited = visit("account"), visit(f"challenges/{challenge['id']}")
    # Another tab's sign-out opens this screen a second time, with no page before it.
    in_a_new_tab.sees("Bring your account here")
    in_a_new_tab.page.evaluate("dispatchEvent(new StorageEvent('storage'))")
    invited.link("I have an account").click()
    for visitor, text in ((in_a_new_tab, "Playing as"), (invited, "invites you to play")):
        visitor.page.get_by_label("Key").fill(player.token)
        visitor.page.keyboard.press("Enter")
        visitor.sees(text)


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
