"""Plays matches through the page, by what it shows and nothing else."""

from playwright.sync_api import expect


def play_card(visitor, card, pile):
    visitor.press(visitor.find(f"[data-card='{card}']"))
    visitor.press(visitor.find(f"[data-pile={pile}]"))


def face_to_face_turn(visitor):
    for _ in range(2):
        card = visitor.find(".number-card:not(.idle)").first.get_attribute("data-card")
        visitor.press(visitor.find(f"[data-card='{card}']"))
        visitor.press(visitor.find("[data-offer]").last)
        expect(visitor.find(f"[data-card='{card}']")).to_have_count(0)
    visitor.press(visitor.find(".f2f-controls .primary"))


def sumo_decision(visitor, resists):
    """One who does not resist takes every hit. Between equals, most bouts would be drawn."""
    choices = visitor.find(".asked button:not([data-action=offer_draw]), .held.ready")
    visitor.press(choices.last if resists else choices.first)


def await_turn(visitor, match):
    asking = f".match[data-version='{match['version']}'] .prompt.asking"
    expect(visitor.find(asking)).to_be_visible()


def play_on(spectator, id, visitors, decisions=None):
    """Let `visitors`, by name, decide until the match ends, or that many times."""
    match, made = spectator.match(id), 0
    while match["status"] == "live" and made != decisions:
        if visitor := visitors.get(match["players"][match["to_move"]]["name"]):
            await_turn(visitor, match)
            if match["game"] == "sumo":
                sumo_decision(visitor, resists=visitor is not next(iter(visitors.values())))
            else:
                face_to_face_turn(visitor)
            made += 1
        match = spectator.next_version(match)
    return match
