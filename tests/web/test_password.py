"""The page asks for a password once there is something to lose, and sets and changes it."""

import time

import pytest
from playwright.sync_api import expect

from tests.web.accounts import (
    PASSWORD,
    answer,
    cookie_of,
    give_password,
    opens,
    type_password,
    with_key,
    works,
)
from tests.web.players import Player, against_a_bot
from tests.web.tour import ranked_player
from tests.web.visitor import PHONE

TOURNAMENT = {"name": "Friday", "game": "sumo", "system": "swiss"}
SHEET = b"kind,name,colours,copies,impetus\nmove,oshi,A B C,9,1\n"


def organiser(server):
    player = Player(server)
    player.post("/v1/tournaments", **TOURNAMENT)
    return player


def test_an_organiser_is_asked_for_a_password_in_a_form_that_managers_know(server, visit):
    player = organiser(server)
    visitor = visit(player=player, device=PHONE)
    said = []
    visitor.page.on("console", lambda message: said.append(message.text))
    visitor.page.on("request", lambda request: said.append(request.url))
    visitor.press(visitor.find(".reminder").get_by_role("button", name="Choose a password"))
    visitor.sees("lose the right to manage the account", "dialog")
    expect(visitor.find("dialog form [autocomplete=username]")).to_have_value(player.name)
    field = visitor.find("dialog form [type=password][autocomplete=new-password]")
    expect(field).to_be_focused()
    type_password(visitor, "🙂" * 7, "new")
    visitor.sees("at least 8 characters", "dialog .fault")

    # A manager may fill a field with no event, and a redraw must not undo that.
    field.evaluate("(it, text) => { it.value = text; }", "hunter2hunter2")
    visitor.page.get_by_label("Show what I type").check()
    expect(visitor.find("[name=new-password]")).to_have_attribute("type", "text")
    answer(visitor, "Save the password")

    visitor.sees("Your password is saved.")
    expect(visitor.find(".reminder")).to_have_count(0)
    assert opens(server, player, "hunter2hunter2")
    kept = visitor.page.evaluate("JSON.stringify([localStorage, sessionStorage, location.href])")
    assert "hunter2" not in str([said, kept, visitor.page.content()])


@pytest.mark.slow
def test_nobody_is_asked_before_an_upload_and_its_owner_is_asked_from_then_on(server, visit):
    player, host = Player(server), Player(server)
    player.post(f"/v1/tournaments/{host.post('/v1/tournaments', **TOURNAMENT)['id']}/join")
    visitor = visit("lab", player=player)
    cookie_of(visitor)
    with visitor.page.expect_request_finished(lambda it: "/tournaments?player=" in it.url):
        visitor.page.reload()
    visitor.sees("Working on")
    expect(visitor.find(".reminder")).to_have_count(0)

    file = {"name": "cards.csv", "mimeType": "text/csv", "buffer": SHEET}
    visitor.find("input[type=file]").set_input_files(file)

    expect(visitor.find(".reminder")).to_be_visible()
    visitor.page.reload()
    expect(visitor.find(".reminder")).to_be_visible()


@pytest.mark.slow
def test_a_newcomer_who_makes_a_tournament_is_asked_at_once(visit):
    visitor = visit("tournaments/new")
    visitor.page.get_by_label("Your name").press("Enter")
    expect(visitor.find(".reminder")).to_be_visible()


@pytest.mark.slow
def test_a_rated_player_is_asked_but_never_over_a_live_match(server, visit):
    player = ranked_player(server)
    visitor = visit(player=player, device=PHONE)
    expect(visitor.find(".reminder")).to_be_visible()
    match = against_a_bot(player)
    visitor.open(f"matches/{match['id']}").match_id()
    expect(visitor.find(".reminder")).to_have_count(0)
    player.resign(match)
    expect(visitor.find(".reminder")).to_be_in_viewport(ratio=1)
    visitor.button("Rematch").click(trial=True)


@pytest.mark.slow
def test_later_lasts_through_a_reload_but_less_than_a_week(server, visit):
    visitor = visit(player=organiser(server), keyboard=True)
    visitor.press(visitor.button("Later"))
    expect(visitor.find(".reminder")).to_have_count(0)
    with visitor.page.expect_response("**/v1/sessions/cookie"):
        visitor.page.reload()
    visitor.page.evaluate("ownModule('account/reminder.js').then((it) => it.noteSomethingToLose())")
    visitor.open("watch").sees("Live matches")
    expect(visitor.find(".reminder")).to_have_count(0)

    visitor.page.clock.set_system_time(time.time() + 4 * 86400)
    visitor.page.reload()

    expect(visitor.find(".reminder")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("everywhere", [False, True])
def test_changing_the_password_signs_the_others_out_only_if_asked(server, visit, everywhere):
    player = give_password(Player(server))
    other = with_key(player, scopes=["read"])
    visitor = visit("account", player=player)
    visitor.excuse("403")
    visitor.button("Change the password").click()
    visitor.page.get_by_label("New password").fill("another one")
    visitor.page.get_by_label("Sign out everywhere else").set_checked(everywhere)
    type_password(visitor, PASSWORD.strip())
    visitor.sees("That is not your password.", "dialog")

    type_password(visitor)

    visitor.sees("Your password is saved.")
    expect(visitor.find(".keys .entry")).to_have_count(1 if everywhere else 2)
    assert (works(server, player.token), works(server, other.token)) == (True, not everywhere)
    assert (opens(server, player, PASSWORD), opens(server, player, "another one")) == (False, True)
