"""The one screen for a finished match: its replay, and its review."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.waiting import wait_until
from tests.web.players import Player
from tests.web.reviewed import missed_parry, seeded_record, staged
from tests.web.visitor import PHONE

#: In each, the costliest fault of seat 0 is not its first.
SEEDS = {"sumo": "c", "sumo-tag": "b", "face-to-face": "a"}
#: The marks and the lines of the verdict that are off the screen, or under the bar or the dock.
OUT_OF_VIEW = """() => {
  const dock = document.querySelector(".review-dock").getBoundingClientRect();
  const bar = document.querySelector(".tools").getBoundingClientRect();
  const beyond = (selector, floor) => [...document.querySelectorAll(selector)].filter((it) => {
    const { top, bottom, left, right } = it.getBoundingClientRect();
    return top < bar.bottom || bottom > floor + 1 || left < 0 || right > innerWidth;
  });
  const marks = beyond("[data-marks], .mark", dock.top);
  return [...marks, ...beyond(".review-verdict > *", innerHeight)]
    .map((it) => it.textContent);
}"""


def is_at(visitor, address):
    expect(visitor.page).to_have_url(f"{visitor.url}/#/{address}")


def report_of(player, **source):
    url = f"/v1/reviews/{player.post('/v1/reviews', **source)['id']}"
    return wait_until(lambda: player.get(url, wait=20)["report"], "the review")


def test_a_loser_is_shown_the_blunder_with_both_choices_marked(visit, server):
    loser, match = missed_parry(server)
    visitor = visit(f"matches/{match['id']}", player=loser, device=PHONE)
    expect(visitor.find(".result a[href*='#/re']")).to_have_text(["Review"])

    visitor.press(visitor.link("Review"))

    visitor.sees("Played: Take the hit", ".review-verdict")
    visitor.sees("Better: Parry with red shove", ".review-verdict")
    visitor.sees(re.compile("Blunder.*50% → 0%"), ".review-verdict")
    visitor.sees(" in 10", ".review-verdict .reason")
    visitor.sees("Take the hit", "[data-marks=played]")
    visitor.sees("shove", "[data-marks=better]")
    expect(visitor.find(".review-list a")).to_have_text([re.compile(r"\?\?Blunder Take the hit")])
    expect(visitor.find(".review-luck dd")).to_have_text(["−50", "0"])
    expect(visitor.find(".review-chart circle")).to_have_count(1)
    is_at(visitor, f"reviews/{match['id']}/1/{match['seat']}")
    assert visitor.sideways_scroll() == 0


@pytest.mark.slow
def test_the_address_keeps_the_place_and_the_seat_and_adds_no_history(visit, server):
    loser, match = missed_parry(server)
    other = 1 - match["seat"]
    visitor = visit(f"reviews/{match['id']}", player=loser)
    visitor.sees("Blunder", ".review-verdict")
    visits = visitor.page.evaluate("history.length")

    visitor.page.keyboard.press("End")
    visitor.page.get_by_label("Seen from the seat of").select_option(str(other))
    is_at(visitor, f"reviews/{match['id']}/2/{other}")
    assert visitor.page.evaluate("history.length") == visits

    visitor.page.reload()
    expect(visitor.find(".review-chart")).to_be_visible()
    visitor.sees("Step 2 of 2", ".transport")
    visitor.sees(loser.name, ".scoreboard .far")
    visitor.open(f"reviews/{match['id']}/nowhere/9/odd").sees("Blunder", ".review-verdict")
    visitor.open(f"reviews/{match['id']}/999").sees("Step 2 of 2", ".transport")


@pytest.mark.slow
def test_a_replay_starts_no_review_but_shows_one_that_exists(visit, server):
    loser, match = missed_parry(server)
    own = visit(f"replays/{match['id']}", player=loser)
    stranger = visit(f"reviews/{match['id']}", locale="it-IT")
    for visitor in (own, stranger):
        visitor.find(".transport").wait_for()
        visitor.page.keyboard.press("ArrowRight")
        visitor.sees(re.compile(r"1 \w+ 2"), ".transport")
    assert loser.post("/v1/reviews", match=match["id"], start=False) is None

    stranger.press(stranger.button("Analizza la partita"))
    stranger.press(stranger.button("Continua"))

    stranger.sees("Errore grave", ".review-verdict")
    own.page.reload()
    own.sees("Blunder", ".review-verdict")


@pytest.mark.slow
def test_the_replay_works_while_the_review_is_under_way_and_once_it_has_failed(visit, server):
    loser, match = missed_parry(server)
    visitor, held = visit(player=loser), []
    visitor.page.route("**/v1/reviews", lambda route: held.append(route), times=1)
    visitor.open(f"reviews/{match['id']}").sees("Reviewing…", ".review-verdict")
    visitor.press(visitor.button("One step forward"))
    visitor.sees(f"{loser.name} to move", ".review-verdict")

    held[0].fulfill(json={"finished_at": "2026-01-01T00:00:00Z", "report": None})
    visitor.sees("could not be made", ".review-verdict")
    visitor.press(visitor.button("One step back"))
    visitor.sees("Step 0 of 2", ".transport")

    visitor.press(visitor.button("Review the match"))
    visitor.sees("Blunder", ".review-verdict")


@pytest.mark.slow
@pytest.mark.parametrize("game", ["sumo", "sumo-tag", "face-to-face"])
def test_a_phone_opens_on_the_costliest_fault_and_shows_each_whole(visit, server, game):
    player, record = Player(server), seeded_record(game, SEEDS[game])
    report = report_of(player, record=record)
    faults = [it for it in report["decisions"] if it["seat"] == 0 and it["loss"] >= 0.03]
    costliest = faults.index(max(faults, key=lambda it: it["loss"]))
    assert costliest > 0
    visitor = visit(player=player, device=PHONE, locale="it-IT")
    id = staged(visitor, player, record)
    visitor.open(f"reviews/{id}")

    for fault in faults[costliest:] + faults[:costliest]:
        expect(visitor.find(f".review[data-step='{fault['index']}']")).to_be_visible()
        for kind in ("played", "better"):
            expect(visitor.find(f"[data-marks~={kind}]").first).to_be_visible()
        expect(visitor.find(".reason")).to_be_visible()
        wait_until(lambda: visitor.page.evaluate(OUT_OF_VIEW) == [], "all to be in view")
        visitor.press(visitor.button("Altro errore"))

    # The player's own cards would show in a question about another seat.
    expect(visitor.button("Impara")).to_have_count(2)
    visitor.page.get_by_label("Vista dal posto di").select_option("1")
    expect(visitor.button("Impara")).to_have_count(0)


@pytest.mark.slow
def test_luck_after_a_fault_opens_as_luck_where_it_fell(visit, server):
    loser, match = missed_parry(server)
    report = report_of(loser, match=match["id"])
    luck = {"kind": "luck", "index": 1, "until": 2, "before": 0.4, "after": 0.1}
    report["seats"][match["seat"]]["moments"].append(luck)
    visitor = visit(player=loser)
    review = {"finished_at": "2026-01-01T00:00:00Z", "report": report}
    visitor.page.route("**/v1/reviews", lambda route: route.fulfill(json=review))
    visitor.open(f"reviews/{match['id']}")

    visitor.press(visitor.link("Bad luck"))

    is_at(visitor, f"reviews/{match['id']}/2/{match['seat']}/moment")
    visitor.page.reload()
    visitor.sees(re.compile("Bad luck.*40% → 10%"), ".review-verdict")
    expect(visitor.find("[data-marks]")).to_have_count(0)
