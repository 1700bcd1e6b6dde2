"""The plain board with an unruly game, and in the place of boards that fail."""

import pytest
from playwright.sync_api import expect

from tests.harness.outside_games import installed_beside
from tests.harness.up import Up
from tests.web.accessibility import faults_on
from tests.web.odd_games import MARKUP, lay_out
from tests.web.players import Player, deal_until
from tests.web.playing import MISFITS, finish_plain_match
from tests.web.visitor import PHONE, Visitor

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(chromium_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd-games")
    up = Up(tmp_path_factory.mktemp("up"))
    up.popen_options["env"] |= installed_beside(folder, lay_out(folder))
    with up:
        yield up


@pytest.fixture
def visit(browser, server):
    visitors = []

    def arrive(path, player):
        visitors.append(Visitor(browser, server.url, player, PHONE).open(path))
        return visitors[-1]

    yield arrive
    faults = [fault for visitor in visitors for fault in visitor.leave()]
    # The browser reports the two faulty scripts, and nothing else.
    expected = ("The game bad-script gets", "The game throwing gets", "SyntaxError")
    assert [fault for fault in faults if fault and not fault.startswith(expected)] == []


@pytest.fixture
def at_a_match(server, visit):
    """Opens a new match of a game. Gives the mover's visitor, the other player and the match."""

    def arrive(game):
        mover, other, match = deal_until(server, game, bool)
        return visit(f"matches/{match['id']}", mover), other, match

    return arrive


def test_a_decision_of_several_steps_is_built_from_hundreds_of_actions(at_a_match):
    visitor, other, match = at_a_match("market")
    visitor.sees("Search to see 101 more.")
    visitor.sees(MARKUP, ".plain-view")
    expect(visitor.find(".plain-view dd dd dd").first).to_have_text("tea")
    assert visitor.page.evaluate(MISFITS) + faults_on(visitor) == []
    for number in (299, 250):
        visitor.page.get_by_role("textbox", name="Search").fill(f"pick {number}")
        visitor.press(visitor.button(f"Pick up: item (number {number})"))
        visitor.sees(str(number), ".plain-view")
    assert visitor.page.evaluate(MISFITS) == []
    visitor.press(visitor.button("Undo"))
    visitor.press(visitor.button("Done"))
    visitor.sees(f"{other.name} to move")
    match = other.match(match["id"])
    assert match["view"]["picks"] == [[299], []]
    other.act(match, {"done": True})
    visitor.sees("Higher sum.", ".result")
    visitor.sees(f"{other.name} chooses {MARKUP}.", ".recap")
    expect(visitor.find("img")).to_have_count(0)


def test_four_sit_at_a_table_each_for_itself(server, visit):
    visitor = visit("", Player(server))
    visitor.page.get_by_role("radio", name="Foursome").check()
    visitor.press(visitor.button("Invite by link"))
    expect(visitor.find(".seating section")).to_have_count(4)
    visitor.press(visitor.button("Fill empty seats with bots"))
    visitor.match_id()
    expect(visitor.find(".scoreboard .far")).to_have_count(3)
    assert visitor.page.evaluate(MISFITS) + faults_on(visitor) == []
    finish_plain_match(visitor)
    visitor.sees("High card.", ".result")
    expect(visitor.find(".result")).not_to_contain_text("side")


@pytest.mark.parametrize(
    "game", ["unimportable", "bad-words", "bad-styles", "bad-script", "throwing"]
)
def test_a_game_whose_board_fails_is_played_on_the_plain_one(at_a_match, game):
    visitor, other, _ = at_a_match(game)
    visitor.press(visitor.button("Done"))
    visitor.sees(f"{other.name} to move")


def test_a_sound_board_keeps_its_script_styles_and_words_beside_faulty_ones(at_a_match):
    visitor, _, _ = at_a_match("well-drawn")
    expect(visitor.find(".own")).to_have_text("My own board")
    expect(visitor.find(".own")).to_have_css("color", "rgb(1, 2, 3)")
