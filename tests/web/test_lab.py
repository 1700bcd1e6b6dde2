import csv
import io
import json
import re

import openpyxl
import pytest
from playwright.sync_api import expect

import tachiai
from tests.web.designers import BOTS_MS, download, unfold, upload
from tests.web.players import Player
from tests.web.visitor import PHONE

MARKUP = "<script>alert(1)</script>"
SHEET = "tipo;nome;colori;copie;impeto;disegno\nmossa;Spinta;A B C;{};1\nmossa;Sale;X;2;2;Acceca\n"
pytestmark = pytest.mark.timeout(900)


@pytest.mark.slow
def test_a_designer_edits_the_sheet_playtests_it_reads_the_report_and_plays_it(server, visit):
    player = Player(server)
    visitor = visit("lab", player=player)
    book = openpyxl.load_workbook(io.BytesIO(download(visitor, "Excel sheet")))
    next(cell for row in book.active for cell in row if cell.value == "oshi").value = MARKUP
    book.save(edited := io.BytesIO())
    upload(visitor, "my cards.xlsx", edited.getvalue())
    visitor.sees("Working on: my cards")
    unfold(visitor, "Rule changes", "Bots:")
    visitor.page.get_by_role("checkbox", name="Overtime").check()
    visitor.find(".rivals").get_by_label("Standard").uncheck()
    visitor.page.get_by_label("Games for each ruleset").select_option("20")
    visitor.page.reload()
    visitor.sees(MARKUP, ".card-list")

    visitor.button("Run the playtest").click()

    rulesets = visitor.find(".findings tbody th bdi")
    expect(rulesets).to_have_text(["Unchanged rules", "Overtime"], timeout=BOTS_MS)
    report = player.get(f"/v1/simulations/{visitor.page.url.rpartition('/')[2]}")["report"]
    assert [(row["bot"], row["games"]) for row in report["results"]] == [("steady", 20)] * 2
    shown = visitor.find(".findings td").first.inner_text().removesuffix("%")
    assert abs(int(shown) - 100 * report["results"][0]["metrics"]["drawn_bout_rate"]["value"]) < 0.6
    visitor.link("Read the report").click()
    visitor.page.wait_for_url("**/report.html?lang=en")
    visitor.sees(MARKUP, "body")
    visitor.page.go_back()
    assert download(visitor, "Cards and rules to print").startswith(b"%PDF")

    visitor.page.get_by_role("combobox", name="Ruleset").select_option(label="Overtime")
    visitor.button("Easy").click()
    ruleset = player.match(visitor.match_id())["view"]["ruleset"]
    assert ruleset["overtime"] == 2
    assert MARKUP in [move["name"] for move in ruleset["moves"]]


@pytest.mark.slow
def test_a_ruleset_is_playtested_printed_and_played_for_four(server, visit):
    player = Player(server)
    visitor = visit("lab", player=player)
    visitor.page.get_by_role("radio", name="4 players").check()
    unfold(visitor, "Rule changes", "Bots:")
    visitor.button("Untick all").click()
    visitor.page.get_by_label("Games for each ruleset").select_option("20")

    visitor.button("Run the playtest").click()

    expect(visitor.find(".findings thead")).to_contain_text("Seats in a bout", timeout=BOTS_MS)
    with visitor.page.expect_request("**/v1/games/sumo-tag/rulesets/export?*"):
        assert download(visitor, "Cards and rules to print").startswith(b"%PDF")
    visitor.link("Back to the lab").click()
    visitor.sees("Tag Sumo", ".entries")
    visitor.button("Easy").click()
    assert len(player.match(visitor.match_id())["players"]) == 4


@pytest.mark.slow
def test_on_a_phone_he_learns_in_italian_whether_his_second_version_is_better(server, visit):
    visitor = visit("lab", locale="it-IT", device=PHONE)
    upload(visitor, "carte.csv", SHEET.format(6).encode())
    visitor.sees('restano senza effetto: "Sale"', ".version .warnings")
    upload(visitor, "carte.csv", SHEET.format(9).encode())
    visitor.sees("Stai lavorando su: carte (2)")
    visitor.button("Rinomina").click()
    visitor.page.keyboard.type(f"{MARKUP}\n")
    visitor.sees(f"Stai lavorando su: {MARKUP}")
    visitor.sees("Obiettivo10", ".read-options")
    expect(visitor.find(".differences li")).to_have_text([re.compile("Spinta.*6.*9")])
    unfold(visitor, "Carte, opzioni e file", "Modifiche alle regole", "Bot:")
    assert download(visitor, "Il tuo file") == SHEET.format(9).encode()

    for name in ("Supplementari", "Il bordo perde", "Calibrato"):
        visitor.page.get_by_role("checkbox", name=re.compile(f"^{name}")).check()
    visitor.page.get_by_label("Provale").select_option(label="Insieme")
    visitor.page.get_by_label("Misura i cambiamenti da").select_option(label="carte")
    visitor.page.get_by_label("Partite per regolamento").select_option("20")
    assert visitor.sideways_scroll() == 0
    visitor.button("Avvia il playtest").click()

    expect(visitor.find(".findings tbody th bdi")).to_have_text(
        ["carte", "Calibrato", MARKUP, f"{MARKUP} + Il bordo perde + Supplementari"],
        timeout=BOTS_MS,
    )
    visitor.sees("colonna F (disegno)", ".warnings")
    visitor.sees("Spinta", ".changes")
    tables = visitor.find(".narrow-figures .scroller")
    assert (
        tables.evaluate_all("(all) => all.map((it) => it.scrollWidth - it.clientWidth)") == [0] * 4
    )
    report = download(visitor, "Salva il rapporto").decode()
    assert "colonna F (disegno)" in report
    assert "Spinta" in report


@pytest.mark.slow
def test_signing_out_takes_the_cards_out_of_the_browser(server, visit):
    player = Player(server)
    visitor = visit("lab", player=player)
    cards = tachiai.game("sumo").ruleset({"extends": "standard", "target": 7})
    old = {"format": 1, "cards": cards, "file": "old.xlsx", "bots": ["steady", "greedy"]}
    visitor.page.evaluate("(it) => localStorage.setItem('tachiai.lab', it)", json.dumps(old))
    visitor.page.reload()
    visitor.sees("Target7", ".read-options")
    visitor.sees("Bots: Solid · 500 games")
    visitor.button("Keep under my account").click()
    expect(visitor.button("Rename")).to_be_visible()
    assert [item["name"] for item in player.get("/v1/uploads")["items"]] == ["old"]
    visitor.button("Delete").click()
    visitor.find("dialog .primary").click()
    visitor.sees("Working on: Standard")
    assert player.get("/v1/uploads")["items"] == []
    visitor.page.evaluate("(it) => localStorage.setItem('tachiai.lab', it)", json.dumps(old))
    visitor.page.reload()

    visitor.open("account").button("Sign out").click()
    visitor.find("dialog").get_by_role("button", name="Sign out").click()

    visitor.page.wait_for_function("() => !localStorage['tachiai.lab'].includes('oshi')")
    visitor.open("lab").sees("Working on: Standard")


@pytest.mark.slow
def test_a_new_browser_opens_on_his_newest_version_with_its_parent_as_the_rival(server, visit):
    player = Player(server)
    visitor = visit("lab", player=player)
    for name, copies, parent in (("one", 6, "Standard"), ("two", 7, "one"), ("three", 8, "one")):
        visitor.page.get_by_role("radio", name=re.compile(f"^{parent}")).check()
        visitor.sees(f"Working on: {parent}")
        upload(visitor, f"{name}.csv", SHEET.format(copies).encode())
        visitor.sees(f"Working on: {name}")

    visitor = visit("lab", player=player)

    expect(visitor.find(".versions .note")).to_contain_text(
        ["made from one", "made from one", "made from Standard"]
    )
    expect(visitor.find(".step-version")).to_have_text(["Version: three"] * 6)
    expect(visitor.find(".rivals .tick:has(:checked)")).to_have_text(["one"])
    expect(visitor.find(".differences li")).to_have_text([re.compile("Spinta.*6.*8")])
    visitor.page.get_by_role("radio", name=re.compile("^one")).check()
    expect(visitor.find(".rivals .tick:has(:checked)")).to_have_text(["Standard"])


@pytest.mark.slow
def test_back_to_the_lab_leads_to_the_game_of_the_run(server, visit):
    player = Player(server)
    terms = {"game": "face-to-face", "rulesets": ["standard"], "bots": ["random"], "games": 2}
    id = player.post("/v1/simulations", kind="playtest", **terms)["id"]
    visitor = visit(f"playtests/{id}", player=player)
    visitor.link("Read the report").click(timeout=BOTS_MS)
    visitor.page.wait_for_url("**/report.html?*")

    visitor.link("Back to the lab").click()

    visitor.sees("The Face to Face lab", "h1")


def test_a_faulty_sheet_is_refused_row_by_row_in_italian(visit):
    visitor = visit("lab", locale="it-IT")
    visitor.excuse("422")
    rows = list(
        csv.reader(download(visitor, "CSV").decode("utf-8-sig").splitlines(), delimiter=";")
    )
    rows[2][rows[0].index("copie")] = "tante"
    rows[5][rows[0].index("impeto")] = "9"
    csv.writer(faulty := io.StringIO(), delimiter=";").writerows(rows)

    upload(visitor, "carte.csv", faulty.getvalue().encode("cp1252"))

    expect(visitor.find(".faults li")).to_contain_text(["Riga 3", "Riga 6"])
    visitor.sees("Stai lavorando su: Standard")
    upload(visitor, "enorme.csv", bytes(2**20 + 1))
    visitor.sees("troppo grande", ".faults")


def test_a_playtest_shows_its_progress_and_can_be_stopped(server, visit):
    player = Player(server)
    visitor = visit("lab", player=player)
    unfold(visitor, "Bots:")
    visitor.page.get_by_label("Games for each ruleset").select_option("2000")
    visitor.button("Run the playtest").click()
    bar = visitor.page.get_by_role("progressbar")
    expect(bar).to_have_attribute("value", re.compile("^[1-9]"), timeout=BOTS_MS)
    visitor.sees("Standard, compared with", ".subject")
    id = visitor.page.url.rpartition("/")[2]

    visitor.button("Stop the playtest").click()

    visitor.sees("Cancelled", "h1")
    assert player.get(f"/v1/simulations/{id}")["status"] == "cancelled"


@pytest.mark.slow
def test_a_friend_is_invited_to_play_the_ticked_proposals(server, visit):
    visitor, friend = visit("lab", player=Player(server)), Player(server)
    visitor.page.get_by_role("combobox", name="Ruleset", exact=True).select_option(
        label="No judges"
    )
    visitor.button("Invite by link").click()
    id = visitor.page.get_by_label("The link to send").input_value().rpartition("/")[2]
    friend.post(f"/v1/challenges/{id}/accept")
    assert friend.match(visitor.match_id())["ruleset"] == "standard+no-judges"
