"""The organiser's desk, a player's rounds, and a gauntlet's form and trend."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.harness.waiting import wait_until
from tests.web.evenings import Evening
from tests.web.hosting import finished
from tests.web.players import Player, new_name
from tests.web.visitor import PHONE

IS_CUT = "(all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent)"


@pytest.mark.slow
def test_the_organiser_invites_again_removes_brings_back_and_changes_the_terms(server, visit):
    host, guest, rival = Player(server), Player(server), Player(server)
    evening = Evening(host, rival)
    desk = visit(evening.address, player=host, device=PHONE, timezone_id="Europe/Rome")
    desk.excuse("404")
    desk.find("#invitee").fill("nobody-at-all")
    desk.press(desk.button("Invite"))
    desk.sees("No player is called nobody-at-all.", ".desk")
    desk.find("#invitee").fill(guest.name)
    desk.find("#invitee").press("Enter")
    desk.sees("has not answered", ".desk")
    guest.post(f"{evening.path}/leave")
    desk.sees(f"{guest.name}Declined", ".desk")
    desk.press(desk.button(f"Invite again: {guest.name}"))
    desk.sees("has not answered", ".desk")
    guest.post(f"{evening.path}/join")

    desk.press(desk.find("summary", has_text="Remove a player"))
    desk.press(desk.button(f"Remove: {rival.name}"))
    desk.press(desk.find("dialog .primary"))
    visit(evening.address, player=rival).sees("The organiser has removed you")
    desk.press(desk.button(f"Bring back: {rival.name}"))
    expect(desk.button("Bring back")).to_have_count(0)
    rival.post(f"{evening.path}/join")

    start = (datetime.now(ZoneInfo("Europe/Rome")) + timedelta(days=9)).replace(hour=20)
    desk.page.get_by_label("Break between matches").select_option(label="2 min")
    wait_until(lambda: evening.latest()["break_seconds"] == 120)
    desk.press(desk.find(".editing summary"))
    desk.find("#title").fill("<b>Saturday</b>")
    desk.find("#starts").fill(f"{start:%Y-%m-%dT%H:%M}")
    desk.page.get_by_label("Rounds").select_option("4")
    desk.page.get_by_label("Only invited").check()
    desk.press(desk.button("Save"))
    desk.sees("<b>Saturday</b>", "h1")
    changed = evening.latest()
    assert (changed["rounds"], changed["open"]) == (4, False)
    assert datetime.fromisoformat(changed["starts_at"]) == start.replace(second=0, microsecond=0)

    desk.press(desk.button("Start now"))
    desk.sees("Round 1 of 4", ".now")
    desk.press(desk.button("Pause"))
    desk.sees("Paused", ".now")
    assert evening.latest()["paused"]
    desk.press(desk.button("Resume"))
    desk.sees("Round 1 of 4", ".now")
    assert desk.sideways_scroll() == 0


@pytest.mark.slow
def test_each_row_opens_to_rounds_that_add_up_and_no_name_is_cut_on_a_phone(server, visit):
    players = [Player(server, new_name("Wakanohana_MMWW")) for _ in range(3)]
    evening = Evening(players[0], *players, rounds=2, break_seconds=0).start()
    by_name = {player.name: player for player in players}
    for round in (1, 2):
        wait_until(lambda round=round: evening.latest()["round"] == round)
        (pair,) = (it["players"] for it in evening.latest()["pairings"] if it["status"] != "bye")
        evening.lose(by_name[pair[0]["name"]])
    visitor = visit(evening.address, device=PHONE)
    standings = finished(players[0], evening.latest()["id"])["standings"]
    visitor.sees("first place" if standings[1]["rank"] == 1 else "wins the tournament")
    assert visitor.find(".results bdi").evaluate_all(IS_CUT) == []
    assert visitor.sideways_scroll() == 0

    for row in standings:
        visitor.press(visitor.button(row["name"]))
        expect(visitor.find(".scorecard tbody tr")).to_have_count(3)
        texts = visitor.find(".scorecard td").all_inner_texts()
        cells = [float(text.replace("½", ".5")) for text in texts]
        sums = [first + second for first, second in zip(cells[:3], cells[3:6], strict=True)]
        assert sums == cells[6:] == [row["points"], *row["tiebreaks"].values()]
        expect(visitor.find("dialog li", has_text="not played")).to_have_count(row["byes"])
        visitor.press(visitor.button("Close"))


@pytest.mark.slow
def test_a_gauntlet_asks_which_bot_is_tested_is_closed_and_leaves_its_author_out(server, visit):
    author, bot = Player(server), Player(server)
    visitor = visit("tournaments/new", player=author)
    visitor.page.get_by_label("Gauntlet").check()
    visitor.press(visitor.button("Create the tournament"))
    visitor.sees("Type the name of the bot to test.")
    visitor.page.get_by_label("Which bot is tested").fill(bot.name)
    visitor.find("summary").click()
    visitor.find("#invited").fill(f"GREEDY {bot.name.upper()}")

    with visitor.page.expect_request(lambda it: it.method == "POST") as making:
        visitor.press(visitor.button("Create the tournament"))

    visitor.sees("has not answered", ".desk")
    assert making.value.post_data_json["entrants"][0].lower() == bot.name
    made = author.get(f"/v1/tournaments/{visitor.page.url.rpartition('/')[2]}")
    assert not made["open"]
    assert {row["name"] for row in made["standings"]} == {"random", "greedy", "steady"}


@pytest.mark.slow
def test_a_repeating_gauntlets_page_has_the_trend_with_dates_and_marks_a_weaker_run(server, visit):
    owner = Player(server)
    terms = {"system": "gauntlet", "games": 2, "repeat": "daily", "entrants": ["greedy", "random"]}
    id = Evening(owner, **terms).latest()["id"]
    for _ in range(2):
        owner.post(f"/v1/tournaments/{id}/start")
        last = finished(owner, id)
        id = last["next"]
    owner.call("DELETE", f"/v1/tournaments/{id}")

    # A real flag takes hundreds of games.
    def flagged(route):
        flag = {"bot": "greedy", "opponent": "x", "score": 0.1, "baseline": 0.9}
        route.fulfill(json=last | {"regressions": [flag]})

    visitor = visit(timezone_id="Asia/Tokyo")
    visitor.page.route(re.compile(f"/v1/tournaments/{last['id']}"), flagged)
    visitor.open(f"tournaments/{last['id']}")

    expect(visitor.find(".trend .chart circle")).to_have_count(2)
    began = datetime.fromisoformat(last["started_at"]).astimezone(ZoneInfo("Asia/Tokyo"))
    hour = f"{began.hour % 12 or 12}:{began:%M %p}"
    newest, oldest = visitor.find(".trend tbody th").all_text_contents()
    assert " ".join(newest.split()).endswith(f"{began.year}, {hour} weaker")
    assert "weaker" not in oldest
    assert "time_zone=Asia%2FTokyo" in visitor.link("Report").get_attribute("href")


def test_a_connected_bots_refusal_and_a_short_clock_read_right_in_italian(server, visit):
    player, bot = Player(server), Player(server)
    clock = {"initial": 15, "increment": 1}
    id = player.post("/v1/challenges", game="sumo", opponent=bot.name, clock=clock)["id"]
    bot.post(f"/v1/challenges/{id}/decline", reason="This bot plays only face-to-face.")
    visitor = visit(f"challenges/{id}", player=player, locale="it-IT")
    visitor.sees("Questo bot gioca solo a Face to Face.")
    visitor.sees("15 s + 1 s")
