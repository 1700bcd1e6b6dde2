"""A class plays a designer's version by its link."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.harness.waiting import wait_until
from tests.web.lessons import at_step, take_lesson
from tests.web.links import VERSION, ask_for_a_visitor, newcomer, open_link, resign
from tests.web.players import HTTP, Player, new_name
from tests.web.playing import MISFITS
from tests.web.visitor import PHONE

NAME = VERSION["name"]
MARKUP = "<img src=x onerror=alert(1)> & <b>bello</b>"


@pytest.fixture
def designer(server):
    return Player(server, new_name("Wakanohana_MMWW"))


def answers_read_by(server, designer):
    asked = {"game": "sumo", "ruleset": VERSION}
    headers = {"Authorization": f"Bearer {designer.token}"}
    lines = HTTP.post(f"{server.url}/v1/real-matches/records", json=asked, headers=headers).text
    seats = (seat for line in lines.splitlines() for seat in json.loads(line)["players"])
    return [seat["feedback"] for seat in seats if seat.get("feedback")]


def waiting_at(pupil):
    expect(pupil.find(".waiting-mark.waiting, .gathering")).to_be_visible()
    return f"/v1/challenges/{pupil.page.url.rpartition('/')[2]}"


def test_a_phones_first_screen_says_who_will_see_the_match_and_has_both_ways_in(visit, designer):
    pupil = newcomer(visit, open_link(designer), locale="it-IT")
    pupil.sees(NAME, "h1")
    pupil.sees(f"{designer.name} vedrà la tua partita", ".seen-by")
    for part in pupil.find(".seen-by, #name, .visiting > .level, .to-lesson").all():
        expect(part).to_be_in_viewport(ratio=1)
    pupil.press(pupil.button("Tutte le carte"))
    expect(pupil.find("dialog .card-list")).to_be_visible()


@pytest.mark.slow
def test_a_pupil_plays_a_bot_and_the_designer_gets_the_answer_and_the_line(server, visit, designer):
    pupil = newcomer(visit, open_link(designer))
    pupil.press(pupil.button("Play a bot"))
    resign(pupil)
    pupil.sees(f"Only {designer.name} reads it", ".feedback")

    pupil.press(pupil.button("4 A lot"))
    pupil.sees("Saved", ".feedback")
    wait_until(lambda: [it["fun"] for it in answers_read_by(server, designer)] == [4])
    pupil.page.get_by_label("Add a line").fill(MARKUP)
    pupil.press(pupil.button("Send"))
    pupil.sees("Sent", ".feedback")
    expect(pupil.link("Play again")).to_be_in_viewport(ratio=1)

    pupil.page.reload()
    expect(pupil.button("4 A lot")).to_have_attribute("aria-pressed", "true")
    expect(pupil.page.get_by_label("Add a line")).to_have_value(MARKUP)
    pupil.press(pupil.button("5 Loads"))
    pupil.page.get_by_label("Add a line").fill("Never sent")
    pupil.press(pupil.link("Play again"))
    pupil.sees(f"Playing as {pupil.name}", ".visiting")
    wait_until(lambda: answers_read_by(server, designer) == [{"fun": 5, "comment": "Never sent"}])
    pupil.open(f"players/{pupil.name}").sees(f"Rules: {NAME}", ".entry")
    pupil.find("a.entry").click()
    pupil.sees(f"Rules: {NAME}", ".match .heading")


@pytest.mark.slow
def test_two_visitors_meet_and_their_rematch_says_who_will_see_it(visit, designer):
    link = open_link(designer)
    first, second = newcomer(visit, link), newcomer(visit, link)
    ask_for_a_visitor(first)
    first.sees("Waiting for the next visitor")
    first.page.reload()
    first.sees(f"Rules: {NAME}", ".alone")
    ask_for_a_visitor(second)
    id = first.match_id()
    assert second.match_id() == id

    resign(first)
    first.press(first.button("Rematch"))
    first.sees(f"{designer.name} will see your match", ".alone")
    second.press(second.button("Accept the rematch"))
    expect(second.find("[data-status=live]")).to_be_visible()
    assert designer.match(second.match_id())["link"]["id"] == link["id"]

    first.open("")
    onlooker = visit(f"matches/{id}")
    onlooker.sees(NAME, ".result")
    expect(onlooker.find(".feedback")).to_have_count(0)


@pytest.mark.slow
def test_the_lesson_ends_a_wait_and_leads_back_to_the_link(visit, designer):
    pupil = newcomer(visit, open_link(designer, "sumo-tag"))
    ask_for_a_visitor(pupil)
    wait = waiting_at(pupil)
    pupil.press(pupil.button("How to play"))
    pupil.press(pupil.link("Play a guided match"))
    wait_until(lambda: designer.get(wait)["status"] != "open")
    at_step(pupil, 0)
    pupil.page.reload()
    take_lesson(pupil)
    expect(pupil.button("Play an easy bot")).to_have_count(0)
    pupil.press(pupil.link("Go back"))
    pupil.sees(NAME, ".visiting h1")


@pytest.mark.slow
def test_a_bot_takes_a_visitors_place_and_the_match_fits_with_its_versions_name(visit, designer):
    pupil = newcomer(visit, open_link(designer), locale="it-IT")
    ask_for_a_visitor(pupil)
    pupil.press(pupil.button("Gioca invece contro un bot"))
    players = designer.match(pupil.match_id())["players"]
    assert {player["name"] for player in players} == {pupil.name, "steady"}
    pupil.sees(NAME, ".tools")
    assert pupil.page.evaluate(MISFITS) == []


@pytest.mark.slow
def test_a_pupil_who_asks_for_a_bot_as_another_arrives_plays_that_other(server, visit, designer):
    link = open_link(designer)
    pupil, other = newcomer(visit, link), Player(server)
    pupil.hold(news := re.compile(r"/v1/challenges/.*wait="))
    with pupil.page.expect_request(news):
        ask_for_a_visitor(pupil)
    match = other.post(f"/v1/links/{link['id']}/play")["match"]

    pupil.press(pupil.button("Play a bot instead"))

    assert pupil.match_id() == match


@pytest.mark.slow
def test_a_table_regroups_when_its_first_visitor_leaves_and_bots_fill_it_for_all(visit, designer):
    link = open_link(designer, "sumo-tag")
    first, second, third = pupils = [newcomer(visit, link) for _ in range(3)]
    for pupil, missing in zip(pupils, ("3", "2", "one"), strict=True):
        ask_for_a_visitor(pupil)
        pupil.sees(f"Waiting for {missing} more")

    first.press(first.link("Cancel"))
    first.sees(NAME, ".visiting h1")
    for pupil in (second, third):
        pupil.sees("Waiting for 2 more")

    third.press(third.button("Start now, with bots"))
    assert second.match_id() == third.match_id()
    names = [player["name"] for player in designer.match(third.match_id())["players"]]
    assert sorted(names) == sorted([second.name, third.name, "steady", "steady"])


@pytest.mark.slow
def test_a_closed_link_says_so_to_whoever_waits_is_about_to_play_or_comes_later(visit, designer):
    link = open_link(designer)
    waiter, late = newcomer(visit, link), newcomer(visit, link)
    for pupil in (waiter, late):
        pupil.excuse("409")
    ask_for_a_visitor(waiter)
    waiting_at(waiter)

    designer.call("DELETE", f"/v1/links/{link['id']}")

    waiter.sees("This link is closed", "h1")
    late.press(late.button("Play a bot"))
    late.sees("This link is closed", "h1")
    late.page.reload()
    late.sees(f"Ask {designer.name} for a new link.")


@pytest.mark.slow
def test_the_designer_is_warned_before_a_link_opens_and_can_close_any_of_his(visit, designer):
    forgotten = open_link(designer)
    visitor = visit("lab", player=designer, device=PHONE)
    visitor.press(visitor.button("Open a link to play"))
    visitor.sees("gets the whole card list", "dialog")
    visitor.press(visitor.button("Cancel"))
    assert len(designer.get("/v1/links")["items"]) == 1

    visitor.press(visitor.button("Open a link to play"))
    visitor.press(visitor.button("Open the link"))
    url = visitor.find("#play-link").input_value()
    visitor.press(visitor.button(f"Close the link: {NAME}"))
    visitor.press(visitor.find("dialog .primary"))
    expect(visitor.find(".play-link .entry")).to_have_count(0)
    assert designer.get(f"/v1/links/{forgotten['id']}")["status"] == "closed"
    [link] = designer.get("/v1/links")["items"]
    assert url == f"{visitor.url}/#/links/{link['id']}"

    visitor.press(visitor.link("Project or print"))
    visitor.sees(url, ".poster")
    wait_until(
        lambda: visitor.find(".poster .qr").evaluate("(it) => it.complete && it.naturalWidth")
    )
