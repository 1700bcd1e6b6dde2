import csv
import io
import re

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.web.players import Player

MARKUP = "<script>alert(1)</script>"
# Playtests run at a low priority, so on a busy machine they are the last to be served.
BOTS_MS = 400_000
pytestmark = pytest.mark.timeout(900)


def download(visitor, label):
    with visitor.page.expect_download() as saving:
        visitor.link(label).click()
    return saving.value.path().read_bytes()


def upload(visitor, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    visitor.find("input[type=file]").set_input_files(file)


def test_a_designer_edits_the_sheet_playtests_it_reads_the_report_and_plays_it(server, visit):
    player = Player(server)
    visitor = visit("lab", player=player)
    book = openpyxl.load_workbook(io.BytesIO(download(visitor, "Excel sheet")))
    next(cell for row in book.active for cell in row if cell.value == "oshi").value = MARKUP
    book.save(edited := io.BytesIO())
    upload(visitor, "my cards.xlsx", edited.getvalue())
    visitor.sees("Using the cards of my cards.xlsx")
    visitor.button("Untick all").click()
    visitor.page.get_by_role("checkbox", name="Overtime").check()
    visitor.page.get_by_role("checkbox", name="greedy").uncheck()
    visitor.page.get_by_label("Games for each ruleset").select_option("20")
    visitor.page.reload()
    visitor.sees(MARKUP, ".card-list")

    visitor.button("Run the playtest").click()

    rulesets = visitor.find(".findings tbody th")
    expect(rulesets).to_have_text(["Unchanged rules", "Overtime"], timeout=BOTS_MS)
    report = player.get(f"/v1/simulations/{visitor.page.url.rpartition('/')[2]}")["report"]
    assert [(row["bot"], row["games"]) for row in report["results"]] == [("steady", 20)] * 2
    shown = visitor.find(".findings td").first.inner_text().removesuffix("%")
    assert abs(int(shown) - 100 * report["results"][0]["metrics"]["drawn_bout_rate"]["value"]) < 0.6
    visitor.link("Read the report").click()
    visitor.page.wait_for_url("**/report.html?lang=en")
    visitor.sees(MARKUP, "body")
    visitor.page.go_back()

    visitor.page.get_by_label("Ruleset").select_option(label="Overtime")
    visitor.button("Easy").click()
    ruleset = player.match(visitor.match_id())["view"]["ruleset"]
    assert ruleset["overtime"] == 2
    assert MARKUP in [move["name"] for move in ruleset["moves"]]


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
    visitor.sees("Sono in uso le carte standard")
    upload(visitor, "enorme.csv", bytes(2**20 + 1))
    visitor.sees("troppo grande", ".faults")


def test_a_playtest_shows_its_progress_and_can_be_stopped(server, visit):
    player = Player(server)
    visitor = visit("lab", player=player)
    visitor.page.get_by_label("Games for each ruleset").select_option("2000")
    visitor.button("Run the playtest").click()
    bar = visitor.page.get_by_role("progressbar")
    expect(bar).to_have_attribute("value", re.compile("^[1-9]"), timeout=BOTS_MS)
    id = visitor.page.url.rpartition("/")[2]

    visitor.button("Stop the playtest").click()

    visitor.sees("Cancelled", "h1")
    assert player.get(f"/v1/simulations/{id}")["status"] == "cancelled"


def test_a_friend_is_invited_to_play_the_ticked_proposals(server, visit):
    visitor, friend = visit("lab", player=Player(server)), Player(server)
    visitor.page.get_by_role("combobox", name="Ruleset", exact=True).select_option(
        label="No judges"
    )
    visitor.button("Invite by link").click()
    id = visitor.page.get_by_label("The link to send").input_value().rpartition("/")[2]
    friend.post(f"/v1/challenges/{id}/accept")
    assert friend.match(visitor.match_id())["ruleset"] == "standard+no-judges"
