from playwright.sync_api import expect

from games.sumo.tests.positions import PASS, attack, custom, move
from tests.web.players import deal_until
from tests.web.visitor import PHONE

#: Each holds one move, which wins the game unless the other parries it.
ONE_SHOVE = custom(moves=[move("shove", copies=2, impetus=2)], extras=[], deal=[1], max_bouts=1)


def test_a_loser_finds_the_blunder_on_a_phone_and_tries_that_moment_again(visit, server):
    winner, loser, match = deal_until(server, "sumo", bool, ruleset=ONE_SHOVE)
    loser.act(winner.act(match, attack("red-shove")), PASS)

    stranger = visit(f"reviews/{match['id']}", locale="it-IT")
    stranger.excuse("401")
    stranger.sees("Scegli un nome per avviarla")

    visitor = visit(f"matches/{match['id']}", player=loser, device=PHONE)
    visitor.press(visitor.link("Review"))
    visitor.sees("Decision 1: a blunder", ".review-moments")
    visitor.sees("Better: parry with red shove. The chance fell from 50% to 0%.", ".review-moments")
    expect(visitor.find(".review-luck dd")).to_have_text(["−50", "0"])
    expect(visitor.find(".review-chart circle")).to_have_count(1)
    visitor.press(visitor.button("Show decision 1"))
    expect(visitor.find(".review-position[data-index='1'] .board")).to_be_in_viewport()
    assert visitor.sideways_scroll() == 0

    visitor.press(visitor.button("Try again from here"))
    again = loser.match(visitor.match_id())
    assert (again["rated"], again["view"]["attack"]) == (False, "red-shove")
    assert again["to_move"] == again["seat"] == 1 - match["seat"]

    stranger.open(f"replays/{match['id']}").press(stranger.link("Analisi"))
    stranger.sees("I momenti che hanno contato")
