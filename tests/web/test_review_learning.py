"""Learn from your mistakes."""

import pytest
from playwright.sync_api import expect

from tests.web.reviewed import missed_win
from tests.web.test_review import is_at, report_of
from tests.web.visitor import PHONE

pytestmark = pytest.mark.slow


def learning(visit, loser, match, **options):
    visitor = visit(f"reviews/{match['id']}", player=loser, **options)
    visitor.press(visitor.button("Learn from your mistakes"))
    visitor.sees("Find a better choice", ".review-verdict")
    return visitor


def play(visitor, card):
    visitor.press(visitor.find(f"button[data-card='{card}']"))


def test_a_question_shows_only_what_the_seat_saw_also_after_a_reload(visit, server):
    loser, match = missed_win(server)
    visitor = learning(visit, loser, match)
    is_at(visitor, f"reviews/{match['id']}/0/{match['seat']}/learn")

    for _ in range(2):
        visitor.sees("In the match: Attack with red tap", ".review-verdict")
        expect(visitor.find("[data-marks], .review-list, .review-chart")).to_have_count(0)
        assert "throw" not in visitor.find("main").inner_html().lower()
        visitor.page.reload()

    visitor.press(visitor.button("See the answer"))
    visitor.sees("Better: Attack with blue", ".review-verdict")
    expect(visitor.find("[data-marks]")).to_have_count(2)
    visitor.press(visitor.button("Finish"))
    visitor.sees("You put 0 of 1 right", ".review-verdict")
    visitor.press(visitor.button("Back to the review"))
    visitor.sees("throw", ".open-hand.far")


def test_a_choice_as_good_as_the_best_is_accepted_and_can_be_played_on(visit, server):
    loser, match = missed_win(server)
    (best,) = report_of(loser, match=match["id"])["decisions"][0]["best"]
    (other,) = {"blue-shove", "blue-heave"} - {best["card"]}
    visitor = learning(visit, loser, match, device=PHONE)

    play(visitor, other)

    visitor.sees("Well found!", ".review-verdict")
    visitor.press(visitor.button("Play on"))
    visitor.press(visitor.find("dialog .primary"))
    visitor.match_id()
    visitor.sees("You won", ".result")


def test_a_wrong_try_gets_its_reason_and_not_the_answer_and_may_be_tried_again(visit, server):
    loser, match = missed_win(server, heave="red")
    visitor = learning(visit, loser, match, keyboard=True)

    for card, verdict in (("red-heave", "There is a better choice"), ("red-tap", "the mistake")):
        play(visitor, card)
        visitor.sees(verdict, ".review-verdict")
        visitor.sees(" in 10", ".review-verdict .reason")
        expect(visitor.find(".review-verdict")).not_to_contain_text("shove")
        expect(visitor.find("[data-marks~=better]")).to_have_count(0)
        visitor.press(visitor.button("Try again"))

    play(visitor, "blue-shove")
    visitor.press(visitor.button("Finish"))
    visitor.sees("You put 1 of 1 right", ".review-verdict")


def test_a_visitor_with_no_account_gives_a_name_only_to_have_a_try_weighed(visit, server):
    loser, match = missed_win(server, heave="red")
    report_of(loser, match=match["id"])
    visitor = visit(f"reviews/{match['id']}/0/{match['seat']}/learn")

    play(visitor, "red-heave")
    visitor.press(visitor.button("Continue"))

    visitor.sees("There is a better choice", ".review-verdict")
