"""Nobody forfeits unawares: the bar, on a phone and on the projector."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.harness.waiting import wait_until
from tests.web.evenings import Evening
from tests.web.listening import heard, listen
from tests.web.players import Player, Spectator
from tests.web.playing import MISFITS
from tests.web.visitor import PHONE

pytestmark = pytest.mark.slow
BAR = "#page > .bar"


def in_the_bar(visitor, name):
    return visitor.find(BAR).locator(".button", has_text=name)


def is_whole(visitor):
    """Whether the bar is in view, and what it says of the moment is not cut."""
    expect(visitor.find(BAR)).to_be_in_viewport(ratio=1)
    return visitor.find(f"{BAR} .state span").evaluate("(it) => it.scrollWidth <= it.clientWidth")


def test_one_who_plays_a_bot_between_rounds_is_called_and_chooses_when_to_go(server, visit):
    player, rival = Player(server), Player(server)
    evening = Evening(rival, player, rival, rounds=2, name="Il torneo del venerdì sera al circolo")
    evening.start().lose(rival)
    pastime = player.post("/v1/challenges", game="sumo", opponent="greedy")["match"]
    visitor = visit(f"matches/{pastime}", player=player, device=PHONE, locale="it-IT")
    visitor.sees(re.compile(r"1º.*Il turno 2 inizia tra \d+:\d\d"), BAR)
    visitor.match_id()
    assert is_whole(visitor)
    listen(visitor)
    visitor.press(visitor.button("Regole"))

    evening.change(break_seconds=0)

    visitor.sees(re.compile(r"La tua partita è pronta \d:\d\d"), BAR)
    expect(visitor.find("[aria-live=assertive]")).to_contain_text("La tua partita è pronta")
    expect(visitor.find("dialog")).to_have_count(0)
    assert heard(visitor)["notes"] >= 3
    assert visitor.match_id() == pastime
    assert is_whole(visitor)
    assert visitor.find(BAR).bounding_box()["height"] <= 28
    assert visitor.page.evaluate(MISFITS) == []
    visitor.press(in_the_bar(visitor, "Gioca"))
    expect(visitor.page).to_have_url(re.compile(evening.match_of(player)))
    visitor.sees("Turno 2 di 2", BAR)
    evening.lose(rival)
    visitor.sees(re.compile("1º.*Concluso"), BAR)


def test_a_playing_organisers_projector_starts_the_evening_and_never_shows_a_hand(server, visit):
    host, rival = Player(server), Player(server)
    evening = Evening(host, host, rival)
    screen = visit(f"{evening.address}/projector", player=host)
    asked = []
    screen.page.on("request", lambda it: asked.append(it.url))

    screen.press(screen.button("Start now"))

    screen.sees("Your match is ready", BAR)
    screen.sees("playing", ".pairings")
    expect(screen.find("a[href*=matches]")).to_have_count(0)
    screen.press(screen.button("Play elsewhere"))
    with screen.page.expect_popup() as opening:
        screen.press(screen.button("Open another window"))
    window = opening.value
    expect(window.locator(".now")).to_contain_text("shows your hand only when you press Play")
    window.locator(BAR).get_by_role("link", name="Play").click()
    expect(window.locator(".held").first).to_be_visible()
    screen.sees("Your match is under way", BAR)

    screen.press(screen.link("Organiser\N{RIGHT SINGLE QUOTATION MARK}s desk"))
    screen.page.reload()
    screen.sees("shows your hand only when you press Play")
    screen.sees("Your match is under way", BAR)
    screen.page.evaluate("async () => (await ownModule('tournaments/summons.js')).answerSummons()")
    assert screen.page.url.endswith(evening.address)
    assert not [url for url in asked if "/v1/matches" in url]


def test_twelve_rows_fit_the_projector_under_the_bar(server, visit):
    host = Player(server)
    players = [host, *(Player(server) for _ in range(11))]
    evening = Evening(host, *players, name="Il torneo del venerdì sera al circolo").start()
    device = {"viewport": {"width": 1280, "height": 720}}
    screen = visit(f"{evening.address}/projector", player=host, device=device, locale="it-IT")
    screen.sees("La tua partita è pronta", BAR)
    expect(screen.find(".standings tbody tr").nth(11)).to_be_in_viewport(ratio=1)
    host.call("DELETE", evening.path)


def test_after_a_walkover_each_is_told_and_the_absent_one_is_back_with_one_tap(server, visit):
    pair = [Player(server), Player(server)]
    evening = Evening(pair[0], *pair, rounds=2, clock={"initial": 10}).start()
    match = Spectator(server).match(evening.match_of(pair[0]))
    is_first = match["players"][match["to_move"]]["name"] == pair[0].name
    absent, winner = pair if is_first else reversed(pair)
    winner.match(match["id"])
    waiting = visit(f"matches/{match['id']}", player=winner)

    expect(waiting.find(".result h2")).to_have_text("You won by forfeit")
    waiting.sees(f"{absent.name} did not turn up in time.", ".result")
    expect(waiting.find("main")).not_to_contain_text("called off")
    visitor = visit("leaderboards", player=absent, device=PHONE)
    visitor.sees("You were marked absent", BAR)
    visitor.press(in_the_bar(visitor, "I am back"))
    visitor.sees("Round 2 starts in", BAR)
    assert evening.standing(absent)["entry"] == "joined"


def test_an_invitation_is_answered_and_a_round_sat_out_from_the_top_of_any_screen(server, visit):
    host, player = Player(server), Player(server)
    evening = Evening(host, host, entrants=[player.name], rounds=3)
    visitor = visit(player=player, device=PHONE)
    visitor.sees("You are invited", BAR)
    visitor.find(".footer").scroll_into_view_if_needed()
    assert is_whole(visitor)
    visitor.press(in_the_bar(visitor, "Join"))
    visitor.sees("Waiting for the start", BAR)
    visitor.open("lessons/sumo").sees("Waiting for the start", BAR)

    evening.start()
    expect(visitor.page).to_have_url(re.compile(evening.match_of(player)))
    evening.lose(host)
    visitor.open(evening.address).sees("Round 2 starts in", BAR)
    assert is_whole(visitor)

    visitor.press(in_the_bar(visitor, "Sit out a round"))
    visitor.sees("You sit out a round", BAR)
    assert evening.standing(player)["sits_out"]
    visitor.press(in_the_bar(visitor, "Play after all"))
    visitor.sees("Round 2 starts in", BAR)
    assert not evening.standing(player)["sits_out"]
    evening.change(paused=True)
    visitor.sees("Paused", BAR)


def test_the_most_urgent_of_several_comes_first_and_a_nightly_run_is_left_out(server, visit):
    host, player = Player(server), Player(server)
    tonight = (datetime.now(UTC) + timedelta(hours=6)).isoformat()
    nightly = {"system": "gauntlet", "repeat": "daily", "starts_at": tonight}
    Evening(player, entrants=[player.name, "random"], **nightly)
    later = Evening(host, player, starts_at=tonight)
    invitation = Evening(host, entrants=[player.name])
    visitor = visit(player=player, device=PHONE)

    visitor.sees(invitation.name, BAR)
    visitor.press(visitor.button("One more tournament"))
    expect(visitor.find("dialog .name")).to_have_text([invitation.name, later.name])
    visitor.press(visitor.find("dialog .button", has_text="Decline"))

    visitor.sees(re.compile(f"{later.name}.*Starts in 5:5"), BAR)
    wait_until(lambda: invitation.latest()["declined"])
