"""The screens of a finished match, for the accessibility tour."""

from playwright.sync_api import expect

from tests.web.players import Player
from tests.web.reviewed import missed_win, seeded_record, staged


def at_a_review(server, visit):
    def shown(selector):
        expect(visitor.find(selector).first).to_be_visible()
        return visitor

    loser, match = missed_win(server, heave="red")
    visitor = visit(f"replays/{match['id']}", player=loser)
    visitor.find(".proof summary").click()
    yield "replay", visitor
    visitor.find(".review-verdict button").click()
    yield "review", shown("[data-marks=better]")
    visitor.find(".extras > .primary").click()
    yield "learning", shown(".review-answers")
    visitor.find("button[data-card=red-tap]").click()
    yield "learning-wrong", shown(".reason")
    visitor.find(".review-answers button").first.click()
    shown("[data-marks=better]").find(".review-answers button").nth(1).click()
    yield "play-on", shown("dialog")

    player = Player(server)
    for game, seed in (("sumo-tag", "c"), ("face-to-face", "b")):
        visitor = visit(player=player)
        visitor.open(f"reviews/{staged(visitor, player, seeded_record(game, seed))}")
        yield f"{game}-review", shown("[data-marks~=better]")
