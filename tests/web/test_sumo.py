from playwright.sync_api import expect

from tests.web.players import Player, deal_until, own
from tests.web.playing import await_turn, play_on
from tests.web.visitor import PHONE

MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


def move(name, colour, **effect):
    return {"name": name, "colours": [colour], "copies": 5, "impetus": 1, "effect": effect}


def ruleset(*extras):
    """All ten moves are dealt, so a hand with both colours means that the other has both too."""
    moves = [move(MARKUP, "red", peek=5, reputation=2), move("Große Welle", "blue")]
    return {"extends": "standard", "target": 7, "deal": [5], "moves": moves, "extras": list(extras)}


def has_both_colours(match):
    return len(set(own(match)["hand"])) == 2


def test_a_custom_ruleset_is_shown_from_its_data_and_a_name_full_of_html_stays_text(server, visit):
    judge = {"name": "<i>Gyōji</i>", "kind": "judge", "copies": 2, "effect": {"bonus": 3}}
    attacker, defender, match = deal_until(server, "sumo", has_both_colours, ruleset=ruleset(judge))
    visitor = visit(f"matches/{match['id']}", player=defender)
    visitor.sees("<i>Gyōji</i> This bout’s winner gains 3 more.", ".judge")
    red = own(match)["hand"][-1]

    match = attacker.act(match, {"type": "attack", "card": red})

    visitor.sees(f"attacks with red {MARKUP}. Parry, or take the hit.", ".prompt")
    visitor.sees(f"red {MARKUP} Impetus 1 Your rival shows 5 moves. Gain 2 reputation.", ".attack")
    parries = (
        visitor.find(
            ".held",
        )
        .filter(has_text="Parries")
        .locator(".name")
    )
    expect(parries).to_have_text([MARKUP] * own(defender.match(match["id"]))["hand"].count(red))
    visitor.button("Große Welle").first.click()
    visitor.sees("You need the same colour, the same name, or a wild move.", "[role=alert]")

    centre = visitor.find(".pair").bounding_box()["x"]
    visitor.button("Take the hit").click()
    expect(visitor.page.get_by_role("img", name=f"{defender.name} is on the edge")).to_be_visible()
    assert visitor.find(".pair").bounding_box()["x"] < centre
    visitor.sees("2 / 7", ".corner.far")
    visitor.sees("blue Große Welle", ".revealed")
    visitor.button("How to play").click()
    visitor.sees("Lead with 7 or more", "dialog")
    visitor.sees(MARKUP, "dialog table")
    expect(visitor.find("img, main i")).to_have_count(0)


def test_moves_are_picked_for_an_exchange_up_to_its_limit(server, visit):
    bath = {"name": "bath", "kind": "preparation", "copies": 2, "effect": {"exchange": 2}}
    mover, other, match = deal_until(server, "sumo", has_both_colours, ruleset=ruleset(bath))
    visitor = visit(f"matches/{match['id']}", player=mover)
    await_turn(visitor, match)
    cards = visitor.find(".held").all()
    for card in (cards[0], cards[1], cards[4]):
        card.click()
    visitor.button("Exchange 3 moves").click()
    visitor.sees("You may exchange 2 moves at most.", "[role=alert]")
    cards[1].click()
    visitor.button("Exchange 2 moves").click()

    other.next_version(match)
    visitor.sees(f"{mover.name} discards blue Große Welle and red {MARKUP}.", ".log")


def test_a_whole_match_against_a_bot_is_played_by_touch_at_360_pixels(server, visit):
    player = Player(server)
    visitor = visit(player=player, device=PHONE, locale="it-IT")
    visitor.press(visitor.page.get_by_role("radio", name="Sumo!"))
    visitor.press(visitor.button("Solido"))
    id = visitor.match_id()

    while (match := play_on(player, id, {player.name: visitor}, decisions=3))["status"] == "live":
        assert visitor.sideways_scroll() == 0

    assert match["result"]["reason"] in ("reputation", "bout_limit")
    expect(visitor.button("Rivincita")).to_be_in_viewport()


def test_a_bout_is_fought_by_keyboard_alone_with_its_animations(server, visit):
    players = [Player(server), Player(server)]
    match = players[0].meet(players[1], "sumo")
    address = f"matches/{match['id']}"
    options = {"keyboard": True, "reduced_motion": "no-preference"}
    visitors = {player.name: visit(address, player=player, **options) for player in players}
    played = play_on(players[0], match["id"], visitors, decisions=6)
    assert played["version"] == match["version"] + 6
