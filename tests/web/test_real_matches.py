"""The matches that people play on a version come back to its designer's lab."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.designers import BOTS_MS, download, start, unfold
from tests.web.players import Player, meekest
from tests.web.visitor import PHONE

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]
MARKUP = "<b>bello</b>"


def play_by_link(link, pupils):
    match_id = [pupil.post(f"/v1/links/{link}/play") for pupil in pupils][-1]["match"]
    while (match := pupils[0].match(match_id))["status"] == "live":
        mover = pupils[match["to_move"] != match["seat"]]
        match = mover.match(match_id)
        mover.act(match, meekest(match))
    return match_id


def test_he_opens_a_link_counts_its_matches_saves_them_and_sees_them_beside_the_bots(server, visit):
    designer, pupils = Player(server), [Player(server), Player(server)]
    designer.post("/v1/uploads", ruleset={"extends": "standard", "name": "short", "target": 2})
    visitor = visit("lab", player=designer, device=PHONE)
    visitor.sees("Nobody has finished a match", ".played")
    visitor.find(".play-link .primary").click()
    visitor.find("dialog .primary").click()
    link = visitor.find("#play-link").input_value().rpartition("/")[2]
    matches = [play_by_link(link, pupils) for _ in range(2)]
    pupils[0].call("PUT", f"/v1/matches/{matches[0]}/feedback", {"fun": 4, "comment": MARKUP})
    pupils[1].resign({"id": pupils[1].post(f"/v1/links/{link}/play", bot="random")["match"]})
    visitor.page.reload()
    visitor.sees("2 matches between people · 1 against a bot", ".played")
    records = download(visitor, "Download the matches").splitlines()
    assert [json.loads(line)["ruleset"]["target"] for line in records] == [2] * 3
    unfold(visitor, "Bots:")
    visitor.page.get_by_label("Games for each ruleset").select_option("20")

    start(visitor, "See what they showed")

    figures = visitor.find(".narrow-figures")
    expect(figures.get_by_role("columnheader")).to_have_text(
        ["Measure", "Solid bot 20 games", "Between people 2 games", "People against bots 1 game"],
        timeout=BOTS_MS,
    )
    minutes, draws = (figures.locator("tbody tr").nth(row) for row in (0, 1))
    expect(minutes).to_contain_text(re.compile(r"Minutes a game\d"))
    with_range = re.compile(r"\d+% \d+% to\s\d+%")
    expect(draws.locator("td")).to_have_text([with_range, with_range, "–"])
    assert figures.locator(".scroller").evaluate("(it) => it.scrollWidth <= it.clientWidth")
    expect(visitor.find(".findings tbody th")).to_contain_text(["Solid", "Between", "against"])
    unfold(visitor, "What the players wrote (1)")
    visitor.sees(MARKUP, ".real")
    assert visitor.sideways_scroll() == 0
