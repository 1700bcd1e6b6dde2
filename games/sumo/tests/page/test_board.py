import pytest
from playwright.sync_api import expect

from tests.web.players import Player, deal_until, own, play_until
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
    visitor.sees("<i>Gyōji</i> The winner gains 3 more.", ".judge")
    red = own(match)["hand"][-1]

    match = attacker.act(match, {"type": "attack", "card": red})

    visitor.sees(f"attacks with red {MARKUP}. Parry, or take the hit.", ".prompt")
    effect = f"{defender.name} shows 5. +2 reputation."
    visitor.sees(f"red {MARKUP} Impetus 1 {effect}", ".attack")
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
    visitor.button("Rules").click()
    visitor.sees("Lead with 7 or more", "dialog")
    visitor.sees(MARKUP, "dialog table")
    expect(visitor.find("img, main i")).to_have_count(0)


def test_a_clause_is_on_its_card_and_its_push_moves_the_wrestlers(server, visit):
    clauses = [{"on": "parry", "if": "centre", "effect": {"push": 1}}]
    moves = [move("henka", "red") | {"copies": 10, "clauses": clauses}]
    rules = ruleset() | {"moves": moves, "bout_reward": [2, 3]}
    attacker, defender, match = deal_until(server, "sumo", bool, ruleset=rules)
    visitor = visit(f"matches/{match['id']}", player=defender, device=PHONE)
    attacker.act(match, {"type": "attack", "card": "red-henka"})
    visitor.sees("When it parries, at the centre: Pushes 1.", ".attack")

    visitor.press(visitor.find(".held.ready").first)

    visitor.sees(
        f"{defender.name} pushes 1 with red henka. {attacker.name} is on the edge.", ".recap"
    )
    expect(visitor.page.get_by_role("img", name=f"{attacker.name} is on the edge")).to_be_visible()
    visitor.button("Rules").click()
    visitor.sees("and 2/3 reputation", "dialog")
    visitor.sees("even by their own card", "dialog")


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


@pytest.mark.slow
def test_a_bout_is_fought_by_keyboard_alone_with_its_animations(server, visit):
    players = [Player(server), Player(server)]
    match = players[0].meet(players[1], "sumo")
    address = f"matches/{match['id']}"
    options = {"keyboard": True, "reduced_motion": "no-preference"}
    visitors = {player.name: visit(address, player=player, **options) for player in players}
    played = play_on(players[0], match["id"], visitors, decisions=6)
    assert played["version"] == match["version"] + 6


@pytest.mark.slow
def test_a_preparation_is_told_with_its_effect_and_a_draw_with_its_reach(server, visit):
    spy = {"name": "spy", "kind": "preparation", "copies": 2, "effect": {"peek": 1}}
    rules = ruleset(spy) | {"deal": [1]}
    mover, other, match = deal_until(server, "sumo", bool, ruleset=rules)
    visitor = visit(f"matches/{match['id']}", player=mover)
    visitor.sees(f"{other.name} prepares with “spy”. {mover.name} shows 1.", ".recap")
    visitor.button("Offer to draw this bout").click()
    visit(f"matches/{match['id']}", player=other).sees("a draw. The match goes on.", ".prompt")


def test_a_replay_shows_a_ring_out_with_both_hands_and_its_controls(server, visit):
    def follows_a_ring_out(match):
        return match["view"]["bout"] == 2

    moves = [move("oshi", "red") | {"copies": 20, "impetus": 2}]
    rules = ruleset() | {"moves": moves}
    loser, _, match = play_until(server, "sumo", follows_a_ring_out, ruleset=rules)
    loser.resign(match)
    visitor = visit(f"replays/{match['id']}", device=PHONE)

    for _ in range(2):
        visitor.button("One step forward").tap()

    visitor.sees(f"throws {loser.name} out!", ".recap")
    expect(visitor.find(".banner", has_text="Ring-out")).to_be_in_viewport()
    expect(visitor.page.get_by_role("img", name=f"{loser.name} is out")).to_have_count(0)
    expect(visitor.find(".open-hand")).to_have_count(2)
    for part in visitor.find(".open-hand, .transport").all():
        expect(part).to_be_in_viewport(ratio=1)
