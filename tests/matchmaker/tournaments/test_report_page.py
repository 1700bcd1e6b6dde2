import re
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe

from tachiai_matchmaker.model import entries
from tachiai_matchmaker.model.match import HOUSE_PLAYERS
from tachiai_matchmaker.model.tournament import Fixture
from tachiai_matchmaker.tournaments import report
from tachiai_shared.strength import scale
from tests.harness.outside_games import register
from tests.matchmaker.tournaments.on_paper import tournament_of

HOUSE, OWN = HOUSE_PLAYERS["random"], "a-bot-with-a-very-long-name-indeed"


def page_of(game, system="gauntlet", anchors=None, lang="en"):
    tournament = tournament_of(system, [OWN])
    tournament.conditions = replace(tournament.conditions, game=game)
    entries.join(tournament, HOUSE)
    tournament.fixtures.append(Fixture(0, 1, OWN, HOUSE.id, "played", 1, "m", 1, 0))
    duel = {"bots": [OWN, HOUSE.id], "bot_versions": {}, "wins": 1, "draws": 0, "losses": 0}
    tournament.round, tournament.status = 1, "finished"
    tournament.ratings = scale.standings([duel], anchors)
    return report.page(tournament, [], lang).decode()


def test_the_scale_is_the_house_bots_only_if_their_ratings_were_fixed(monkeypatch):
    register(monkeypatch, "kuhn-poker")
    unrated, rated = page_of("kuhn-poker"), page_of("kuhn-poker", anchors={HOUSE.id: 1000})
    assert "Kuhn poker" in unrated
    assert ("the mean Elo is 0" in unrated, "the mean Elo is 0" in rated) == (True, False)
    assert ("<td>fixed</td>" in unrated, "<td>fixed</td>" in rated) == (False, True)


def test_a_game_that_is_no_longer_installed_goes_by_its_id():
    assert "kuhn-poker ·" in page_of("kuhn-poker", lang="it")


def test_a_bots_lost_matches_are_links_and_those_lost_by_a_fault_come_first():
    tournament = tournament_of("gauntlet", [OWN])
    entries.join(tournament, HOUSE)
    tournament.entrants[OWN].player = replace(tournament.entrants[OWN].player, bot=True)
    tournament.fixtures = [
        Fixture(n, 1, OWN, HOUSE.id, "played", 1, f"m_{n}", int(n == 0), int(n > 0))
        for n in range(30)
    ]
    tournament.fixtures[-1].fault = "overran"
    tournament.round = 1

    page = report.page(tournament, [], "en").decode()

    links = re.findall(r'href="/#/replays/(.+?)"', page)
    assert links == ["m_29/fault", *(f"m_{n}" for n in range(1, 10))]
    assert ("Lost: 29." in page, page.count("Too much work")) == (True, 1)


@pytest.mark.slow
def test_the_page_fits_a_phone_and_breaks_no_rule_of_accessibility(browser):
    tab = browser.new_page(viewport={"width": 360, "height": 700})
    for system in ("gauntlet", "swiss"):
        tab.set_content(page_of("sumo", system, lang="it"))
        assert tab.evaluate("document.documentElement.scrollWidth") == 360
        assert [found["id"] for found in Axe().run(tab).response["violations"]] == []
