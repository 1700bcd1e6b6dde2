import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from axe_playwright_python.sync_playwright import Axe

from tachiai_matchmaker.model import entries
from tachiai_matchmaker.model.match import HOUSE_PLAYERS
from tachiai_matchmaker.model.times import DAY
from tachiai_matchmaker.model.tournament import Fixture
from tachiai_matchmaker.tournaments import report
from tachiai_shared.strength import scale
from tests.harness.outside_games import register
from tests.matchmaker.tournaments.on_paper import tournament_of
from tests.matchmaker.tournaments.test_tiebreaks import from_table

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


def club_night():
    """Player 3 has a bye, forfeits, and is gone for the last round."""
    night = from_table("swiss", 3, "1>2 3:1\n1F3 2:1\n2=1")
    for entrant in night.entrants.values():
        entrant.player = replace(entrant.player, bot=False)
    night.conditions = replace(night.conditions, time_zone="Europe/Rome")
    night.started_ms = round(datetime(2027, 7, 2, 18, 30, tzinfo=UTC).timestamp() * 1000)
    return night


def test_a_clubs_report_has_no_alert_is_in_its_zone_and_shows_sums_that_are_right():
    page = report.page(club_night(), [], "en").decode()
    assert 'class="alert"' not in page
    assert "Games lost by forfeit: <bdi>3</bdi> (1)." in page
    assert "2027-07-02 20:30 Europe/Rome" in page
    assert (
        "2027-07-03 03:30 Asia/Tokyo" in report.page(club_night(), [], "it", "Asia/Tokyo").decode()
    )
    sums = re.findall(r"<td>([^<]+) = <b>(.+?)</b>", page)
    assert sums[0] == ("1.5 + 1.5* + 1.5", "4.5")
    assert [sum(map(float, re.findall(r"[\d.]+", it))) for it, _ in sums] == [
        float(total) for _, total in sums
    ]


def test_a_repeats_report_dates_each_run_and_marks_the_weaker():
    def run(day, elo, regressions):
        made = tournament_of("gauntlet", [OWN], repeat="daily")
        made.status, made.started_ms, made.regressions = "finished", day * DAY, regressions
        made.ratings = [{"bot": OWN, "elo": elo, "elo_interval": [0, 999], "version": None}]
        return made

    flagged = run(1, 700, [{"bot": OWN, "opponent": OWN}])
    page = report.page(run(2, 900, []), [flagged], "en").decode()
    rows = re.findall(r'row">(1970.+?)</th>\s*<td>(.+?)</td>', page)
    assert rows == [("1970-01-03 00:00", "900"), ("1970-01-02 00:00", "<b>▼ weaker</b> 700")]


@pytest.mark.slow
def test_the_page_fits_a_phone_and_breaks_no_rule_of_accessibility(browser):
    tab = browser.new_page(viewport={"width": 360, "height": 700})
    pages = [page_of("sumo", system, lang="it") for system in ("gauntlet", "swiss")]
    for page in (*pages, report.page(club_night(), [], "it").decode()):
        tab.set_content(page)
        assert tab.evaluate("document.documentElement.scrollWidth") == 360
        assert [found["id"] for found in Axe().run(tab).response["violations"]] == []
