"""The guided first matches, and how they are offered."""

import json
import re

import pytest
from playwright.sync_api import expect

from tachiai_web.files import page_files
from tests.web.lessons import HINT, TAUGHT, at_step, take_lesson, take_step
from tests.web.phone import long_press
from tests.web.players import Player, Spectator
from tests.web.playing import play_card
from tests.web.visitor import AS_IT_COMES, PHONE

WORDS_A_SECOND = 200 / 60
SECONDS_A_TAP = 2
#: A larger body is heavy work, of which an address gets little.
LIGHT_BYTES = 16 * 1024
HIDDEN = """() => [
  ...[...document.querySelectorAll(".coach > *, .prompt, .result, [data-marks]")].filter((it) => {
    const { top, bottom } = it.getBoundingClientRect();
    return top < 0 || bottom > innerHeight;
  }),
  ...[...document.querySelectorAll("html, .coach")].filter(
    (it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1),
].map((it) => it.outerHTML.slice(0, 80))"""
#: What the board must show while the note says so, by step.
CLAIMS = {
    "sumo": {
        1: (".recap", "spinge Rivale sul bordo"),
        4: (".prompt", "Nessuna tua mossa para"),
        8: (".corner.near", "6 / 10"),
        9: (".prompt", "Giochi prima uno stratagemma?"),
        10: (".prompt", "Nessuna tua mossa para"),
        13: (".corner.near", "10 / 10"),
    },
    "sumo-tag": {
        1: (".prompt", "Nessuna tua mossa para"),
        3: (".banner", "6–1"),
        6: (".corner.near", "10 / 10"),
    },
    "face-to-face": {
        3: (HINT, "pesca 2"),
        7: (HINT, "pesca 3"),
        10: (".f2f-side.far", re.compile(r"55.*\D5\D")),
        11: (".recap", "Rivale non poteva giocare due carte"),
    },
}


def reading_seconds(game, language):
    """For every note of the lesson, and every answer to another move."""
    words = json.loads(page_files()[f"all-words/{language}.json"])
    notes = [text for key, text in words.items() if key.startswith(f"{game}.lesson.")]
    return len(" ".join(notes).split()) / WORDS_A_SECOND


@pytest.mark.slow
@pytest.mark.parametrize("game", TAUGHT)
def test_a_lesson_is_won_by_touch_on_one_screen_in_three_minutes_and_stores_nothing(visit, game):
    visitor = visit("watch", locale="it-IT", **AS_IT_COMES)
    expect(visitor.find("main[aria-busy=false]")).to_be_visible()
    sent = []
    visitor.page.on("request", lambda request: sent.append(request))

    def look(step):
        assert visitor.page.evaluate(HIDDEN) == []
        if step in CLAIMS.get(game, {}):
            visitor.sees(*reversed(CLAIMS[game][step]))

    taps = take_lesson(visitor.open(f"lessons/{game}"), look)

    visitor.sees("vinto", ".result h2")
    for language in ("en", "it"):
        assert reading_seconds(game, language) + taps * SECONDS_A_TAP < 180
    posts = [request for request in sent if request.method != "GET"]
    assert [it.url for it in posts if f"/v1/games/{game}/" not in it.url] == []
    assert len(posts) <= 40
    assert max(len(it.post_data_buffer) for it in posts) < LIGHT_BYTES


@pytest.mark.slow
def test_a_lesson_is_taken_by_keyboard_and_leads_to_a_match_with_the_easy_bot(server, visit):
    visitor = visit("lessons/sumo-tag", keyboard=True)
    take_lesson(visitor)
    expect(visitor.find(".result")).to_be_focused()
    visitor.sees("You win together!", ".coach [role=status]")

    visitor.press(visitor.button("Play an easy bot"))

    match = Spectator(server).match(visitor.match_id())
    assert match["game"] == "sumo-tag"
    assert [player["name"] for player in match["players"]].count("greedy") == 3


@pytest.mark.slow
def test_another_move_is_explained_and_changes_nothing(visit):
    visitor = visit("lessons/sumo", device=PHONE)
    at_step(visitor, 0)
    visitor.press(visitor.find("[data-card=red-nage]"))
    visitor.sees("A fair move, but this lesson needs the marked one.", "[role=alert]")
    take_lesson(visitor, until=2)
    visitor.press(visitor.find("[data-card=red-nage]"))
    visitor.sees("You need the same colour, the same name, or a wild move.", "[role=alert]")
    visitor.press(visitor.button("Take the hit"))
    visitor.sees("You could, but a parry stops the push.", "[role=alert]")

    take_lesson(visitor, start=2, until=5)
    long_press(visitor, visitor.find(HINT))
    visitor.sees("Draw", "dialog")
    visitor.press(visitor.button("Close"))

    take_lesson(visitor, start=5, until=9)
    expect(visitor.find("main")).not_to_contain_text("withdraw", ignore_case=True)
    visitor.press(visitor.button("Not until I choose"))
    take_lesson(visitor, start=10)
    visitor.sees("You won", ".result")


@pytest.mark.slow
def test_undo_takes_a_step_back_and_a_slow_line_lets_no_other_card_through(visit):
    visitor = visit("lessons/face-to-face", device=PHONE)
    take_lesson(visitor, until=2)
    visitor.press(visitor.button("Undo"))
    visitor.sees("Tap 24", ".coach")

    release = visitor.hold("**/check")
    take_step(visitor, 1)
    play_card(visitor, 17, "own_down")
    visitor.sees("One moment", "[role=alert]")
    take_step(visitor, 2)
    release()

    take_lesson(visitor, start=3)
    visitor.sees("You won", ".result")


@pytest.mark.slow
def test_the_offer_ends_for_a_game_once_declined_or_taken_and_the_rules_still_lead_there(visit):
    visitor = visit(device=PHONE)
    offer = visitor.find(".lesson-offer")

    def choose(game):
        visitor.page.get_by_role("radio", name=game).check()

    choose("Face to Face")
    visitor.press(visitor.button("No guided match"))
    choose("Sumo!")
    visitor.press(offer.get_by_role("link"))
    visitor.press(visitor.link("Leave"))
    visitor.page.reload()
    for game, offers in (("Tag Sumo", 1), ("Sumo!", 0), ("Face to Face", 0)):
        choose(game)
        expect(offer).to_have_count(offers)

    visitor.press(visitor.button("How to play"))
    visitor.press(visitor.link("Play a guided match"))
    visitor.sees("Be first to lay all your cards", ".coach")


@pytest.mark.slow
def test_a_game_that_the_account_has_played_on_any_device_is_not_offered(server, visit):
    player = Player(server)
    player.resign(player.meet(Player(server), "sumo"))
    visitor = visit(player=player)
    offer = visitor.find(".lesson-offer")
    for game, offers in (("Sumo!", 0), ("Face to Face", 1)):
        visitor.page.get_by_role("radio", name=game).check()
        expect(offer).to_have_count(offers)

    player.meet(Player(server), "face-to-face")

    expect(offer).to_have_count(0)
    visitor.press(visitor.button("How to play"))
    visitor.sees("and so does its clock", "dialog")


@pytest.mark.slow
def test_a_guest_is_offered_the_lesson_and_comes_back_to_the_invitation(server, visit):
    challenge = Player(server).post("/v1/challenges", game="sumo-tag")
    visitor = visit(f"challenges/{challenge['id']}", device=PHONE)
    visitor.press(visitor.link("First time?"))
    visitor.press(visitor.link("First learn Sumo!"))
    visitor.sees("push your rival out of the ring", ".coach")
    visitor.press(visitor.link("Leave"))
    visitor.sees("Two against two.", ".coach")
    take_lesson(visitor)

    visitor.press(visitor.link("Go back"))

    expect(visitor.find(".seating")).to_be_visible()
    expect(visitor.find(".lesson-offer")).to_have_count(0)
