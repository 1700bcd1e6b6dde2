"""A sheet with its effects in words is played nowhere, until they are kept as flavour."""

from playwright.sync_api import expect

from tests.harness.http_player import HttpPlayer
from tests.web.players import Player
from tests.web.visitor import PHONE

WORDS = "<b>Draw a move</b>" + " and then another" * 9
SHEET = f"kind,name,colours,copies,impetus,effect\nmove,Slap,A B C,9,1,{WORDS}".encode()


def test_no_route_plays_or_prints_the_ruleset_that_a_check_gives(server):
    http = HttpPlayer(server.url).http
    checked = http.post("/v1/games/sumo/rulesets/check", files={"file": ("a.csv", SHEET)})
    draft = {"ruleset": checked.json()["ruleset"]}
    terms = draft | {"game": "sumo"}
    requests = [
        ("uploads", draft),
        ("games/sumo/rulesets/export?format=pdf", draft),
        ("games/sumo/new", draft),
        ("matches", terms | {"bot": "random"}),
        ("challenges", terms),
        ("challenges", terms | {"game": "sumo-tag"}),
        ("tournaments", terms | {"system": "swiss", "name": "Evening"}),
        ("simulations", terms | {"kind": "duel", "bots": ["random", "greedy"]}),
        ("simulations", terms | {"kind": "balance", "goals": ["drawn_bout_rate<0.1"]}),
        ("simulations", {"kind": "playtest", "game": "sumo", "rulesets": [draft["ruleset"]]}),
    ]
    for path, body in requests:
        answer = http.post(f"/v1/{path}", json=body)
        assert (answer.status_code, "Slap" in answer.text) == (422, True), (path, answer.text)
    assert WORDS in http.post("/v1/games/sumo/rulesets/export?format=csv", json=draft).text


def test_one_button_keeps_the_words_as_flavour_which_the_cards_then_show(server, visit):
    visitor = visit("lab", player=Player(server), device=PHONE)
    visitor.excuse("422")
    file = {"name": "week 1.csv", "mimeType": "text/csv", "buffer": SHEET}
    visitor.find("input[type=file]").set_input_files(file)
    visitor.sees('the effects of "Slap"', ".faults")
    visitor.sees("Working on: Standard")

    visitor.button("Keep the words as flavour").click()

    visitor.sees("Working on: week 1")
    visitor.sees(WORDS, ".card-list")
    expect(visitor.find(".faults, .warnings")).to_have_count(0)
    visitor.button("Easy").click()
    expect(visitor.find(".sumo-hand.own .flavour").first).to_have_text(WORDS)
    assert visitor.find(".sumo-hand.own").evaluate("(it) => it.scrollHeight <= it.clientHeight")
    assert visitor.sideways_scroll() == 0


def test_printing_names_the_letters_that_it_lacks_in_the_designers_language(server, visit):
    visitor = visit("lab", player=Player(server), locale="it-IT")
    visitor.excuse("422")
    sheet = "kind,name,colours,copies,impetus\nmove,押し,A B C,9,1".encode()
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": sheet}
    visitor.find("input[type=file]").set_input_files(file)
    visitor.sees("Stai lavorando su: a")

    visitor.button("Carte e regole da stampare").click()

    visitor.sees("Queste lettere non si possono stampare: 押, し.", "body")
    expect(visitor.find("body")).not_to_contain_text("in inglese")
