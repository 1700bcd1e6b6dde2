"""A playtest's screen opens with its verdict, and belongs to whoever ran it."""

import re

import pytest
from playwright.sync_api import expect

from tachiai_shared.games.registry import GAMES
from tachiai_shared.sheets import export
from tests.harness.up import Up
from tests.released.kept import RELEASES, unpack
from tests.web.designers import BOTS_MS, download, start, unfold, upload
from tests.web.players import Player
from tests.web.visitor import PHONE, Visitor

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]
SUMO = GAMES["sumo"]
OLD, NEW = "circolo-del-venerdi-v11", "circolo-del-venerdi-v12"
WARNING = {"en": "Sale does nothing.", "it": "Sale resta senza effetto."}


def fills_the_first_screen(visitor):
    verdict = visitor.find(".verdict")
    expect(verdict).to_be_visible(timeout=BOTS_MS)
    assert visitor.page.evaluate("scrollY") == visitor.sideways_scroll() == 0
    expect(verdict).to_be_in_viewport(ratio=1)
    return verdict


def test_a_phone_shows_the_whole_verdict_first_and_the_warnings_once_after_it(server, visit):
    player = Player(server)
    old, new = ({"extends": "standard", "name": name} for name in (OLD, NEW))
    player.post("/v1/uploads", ruleset=old)
    terms = {"rulesets": [old, new | {"overtime": 2}], "warnings": [[], [WARNING]], "seed": "s"}
    id = player.post("/v1/simulations", kind="playtest", game="sumo", games=60, **terms)["id"]

    visitor = visit(f"playtests/{id}", player=player, device=PHONE, locale="it-IT")

    expect(visitor.find(".reminder")).to_be_visible()
    verdict = fills_the_first_screen(visitor)
    [answer] = player.get(f"/v1/simulations/{id}/answers", lang="it")["items"]
    expect(verdict.locator("h2")).to_have_text(f"{answer['question']} {answer['headline']}")
    expect(verdict.locator("h2")).to_contain_text(re.compile(f"{NEW}.*{OLD}"))
    expect(verdict.locator("li")).to_contain_text([it["text"] for it in answer["findings"]])
    expect(visitor.page.get_by_text(WARNING["it"])).to_be_hidden()
    unfold(visitor, "1 avviso")
    expect(visitor.page.get_by_text(WARNING["it"])).to_be_visible()
    expect(visitor.find("main")).not_to_contain_text(re.compile("steady|[Pp]areggi"))
    visitor.page.get_by_label("Lingua").select_option("en")
    visitor.sees("better than", ".verdict")


def test_too_few_games_are_followed_by_more_of_the_same_pair(server, visit):
    player = Player(server)
    new = {"extends": "standard", "name": NEW, "variants": ["overtime"]}
    terms = {"rulesets": ["standard", "no-judges", new], "warnings": [[], [], [WARNING]]}
    terms |= {"under_test": 2, "goals": ["comeback_rate>now"], "games": 4, "seed": "few"}
    id = player.post("/v1/simulations", kind="playtest", game="sumo", **terms)["id"]
    visitor = visit(f"playtests/{id}", player=player, device=PHONE, locale="it-IT")
    expect(fills_the_first_screen(visitor).get_by_role("button")).to_be_visible()
    expect(visitor.find(".rival")).to_have_count(1)

    asked, path = start(visitor, "Fai giocare altre partite")

    visitor.sees(f"{NEW} + Supplementari, a confronto con Standard", ".subject")
    run = player.call("DELETE", path)
    assert (run["ruleset_names"], run["seed"]) == (["standard", f"{NEW}+overtime"], "few")
    assert (asked["games"], asked["goals"]) == (500, terms["goals"])
    assert (asked["warnings"], run["shared"]) == ([[], [WARNING]], False)


def test_a_run_on_his_cards_is_private_until_he_shares_it_and_again_after(server, visit):
    visitor = visit("lab", player=Player(server))
    upload(visitor, "secret.csv", export(SUMO, SUMO.ruleset("standard+target=4"), "csv", "en"))
    visitor.sees("Working on: secret")
    unfold(visitor, "Bots:")
    visitor.page.get_by_label("Games for each ruleset").select_option("20")
    _, path = start(visitor, "Run the playtest")
    visitor.sees("Only you", ".run-heading")
    expect(visitor.find(".verdict")).to_be_visible(timeout=BOTS_MS)
    assert b"secret" in download(visitor, "Save the report")
    stranger = visit(f"playtests/{path.rpartition('/')[2]}")
    stranger.excuse("404")
    expect(stranger.find(".alone")).to_be_visible()

    visitor.button("Share").click()
    visitor.sees("the results and all the cards", "dialog")
    visitor.find("dialog .primary").click()

    expect(visitor.page.get_by_label("The link to send")).to_have_value(stranger.page.url)
    stranger.page.reload()
    stranger.sees("secret", ".verdict")
    expect(stranger.find(".sharing")).to_have_count(0)
    visitor.button("Make it private").click()
    visitor.sees("Only you", ".run-heading")
    stranger.page.reload()
    expect(stranger.find(".alone")).to_be_visible()


def test_a_playtest_of_the_oldest_release_shows_its_verdict_and_figures(browser, server, tmp_path):
    release = RELEASES[0]
    unpack((release.folder / "data.tar.gz").read_bytes(), tmp_path / "data")
    id = release.read("index.json")["simulations"]["playtest"]
    with Up(tmp_path, keep_simulations_days=0) as up:
        visitor = Visitor(browser, up.url, device=PHONE, locale="it-IT").open(f"playtests/{id}")
        fills_the_first_screen(visitor)
        expect(visitor.find(".narrow-figures td").first).to_contain_text(re.compile(r"\d"))
        assert visitor.leave() == []
