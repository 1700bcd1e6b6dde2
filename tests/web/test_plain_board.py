"""Games from other packages, which bring no board."""

import pytest
from playwright.sync_api import expect

from tests.web.accessibility import faults_on
from tests.web.players import Player, deal_until
from tests.web.playing import MISFITS, finish_plain_match, play_plain_match
from tests.web.visitor import PHONE


@pytest.fixture(scope="module")
def server(chromium_path, request):
    return request.getfixturevalue("up_with_games")


def test_kuhn_poker_is_played_to_the_end_on_a_phone(server, visit):
    player = Player(server)
    visitor = visit(player=player, device=PHONE)
    match = player.match(play_plain_match(visitor))
    winners = match["result"]["winners"]
    verdict = "You won" if match["seat"] in winners else "You lost" if winners else "A draw"
    visitor.sees(verdict, ".result")
    visitor.sees("More chips." if winners else "Level chips.", ".result")
    expect(visitor.find(".scoreboard .far .rating")).to_have_text("")
    assert visitor.sideways_scroll() == 0


@pytest.mark.slow
def test_only_ones_own_card_is_shown_until_the_replay_shows_both(server, visit):
    mover, other, match = deal_until(server, "kuhn-poker", bool)
    cards = [each.match(match["id"])["view"]["card"] for each in (mover, other)]
    visitor = visit(f"matches/{match['id']}", player=mover, device=PHONE, locale="it-IT")
    expect(visitor.find(".plain-actions button")).to_have_text(["Check", "Bet"])
    visitor.sees(f"{mover.name} is dealt a card. (card {cards[0]})", ".recap")
    visitor.sees(cards[0], ".plain-view")
    expect(visitor.find(".match")).not_to_contain_text(cards[1])
    assert visitor.page.evaluate(MISFITS) + faults_on(visitor) == []

    spectator = visit("watch")
    spectator.press(spectator.link(mover.name))
    spectator.sees(f"{other.name} is dealt a card.", ".recap")
    assert not any(card in spectator.find(".board").inner_text() for card in cards)

    mover.resign(match)
    spectator.press(spectator.link("Review"))
    expect(spectator.find(".plain-seat dd")).to_have_text(cards)
    spectator.sees("The deal verifies")
    assert faults_on(spectator) == []


@pytest.mark.slow
def test_the_queue_gives_an_unrated_bot_and_the_match_has_a_review(server, visit):
    player = Player(server)
    visitor = visit(player=player)
    visitor.page.get_by_role("radio", name="Kuhn poker").check()
    visitor.sees("steady · unrated")
    assert faults_on(visitor) == []
    ticket = player.post("/v1/tickets", game="kuhn-poker", bot_after=3)
    visitor.open(f"queue/{ticket['id']}").sees("the match is unrated")
    visitor.match_id()
    finish_plain_match(visitor)
    visitor.press(visitor.link("Review"))
    expect(visitor.find(".review-chart")).to_be_visible()
    expect(visitor.find(".review .plain-seat")).to_have_count(2)
    visitor.open(f"players/{player.name}").sees("Kuhn poker · Unrated")
    visitor.open("players/steady").sees("Rated kuhn")
    visitor.open("leaderboards").sees("Kuhn poker")


@pytest.mark.slow
def test_three_sit_at_a_table_each_for_itself(server, visit):
    visitor = visit(player=Player(server), device=PHONE)
    visitor.page.get_by_role("radio", name="High card").check()
    visitor.sees("Play with bots")
    visitor.press(visitor.button("Invite by link"))
    expect(visitor.find(".seating section")).to_have_count(3)
    visitor.press(visitor.button("Fill empty seats with bots"))
    visitor.match_id()
    expect(visitor.find(".scoreboard .far")).to_have_count(2)
    assert visitor.page.evaluate(MISFITS) == []
    finish_plain_match(visitor)
    visitor.sees("High card.", ".result")
    expect(visitor.find(".result")).not_to_contain_text("side")


@pytest.mark.slow
def test_a_match_whose_game_fails_says_so(server, visit):
    visitor = visit(player=Player(server))
    visitor.excuse("500")
    play_plain_match(visitor, "Brittle")
    visitor.sees("The game’s own code failed.", ".result")
    expect(visitor.find("main")).not_to_contain_text("secret")


@pytest.mark.slow
def test_the_lab_offers_a_playtest_and_nothing_that_needs_cards(server, visit):
    visitor = visit("lab", player=Player(server))
    visitor.page.get_by_role("combobox", name="Game", exact=True).select_option("kuhn-poker")
    steps = ["Your goals", "Playtest", "Real matches", "Play it yourself"]
    expect(visitor.find(".steps h2")).to_have_text(steps)
    expect(visitor.button("to print")).to_have_count(0)
    visitor.page.get_by_text("Bots: Solid").click()
    visitor.page.get_by_role("checkbox", name="Solid").uncheck()
    visitor.page.get_by_role("checkbox", name="Easy").check()
    visitor.page.get_by_label("Games for each ruleset").select_option("20")
    visitor.press(visitor.button("Run the playtest"))
    visitor.sees("First player’s wins")


@pytest.mark.slow
def test_a_tournament_is_made_for_it(server, visit):
    visitor = visit("tournaments/new", player=Player(server), device=PHONE)
    visitor.page.get_by_role("radio", name="Kuhn poker").check()
    assert visitor.sideways_scroll() == 0
    visitor.press(visitor.find(".new-tournament .primary"))
    visitor.sees("Kuhn poker · Swiss")
