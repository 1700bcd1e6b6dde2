"""The tournaments' screens, for the tour."""

from playwright.sync_api import expect

from tests.web.evenings import Evening
from tests.web.players import Player, new_name


def at_a_tournament(server, visit):
    def shows(selector, address=None):
        if address is not None:
            visitor.open(address)
        expect(visitor.find(selector).first).to_be_visible()

    host, refuser, *guests = (Player(server, new_name("Wakanohana_MMWW")) for _ in range(4))
    name = "Il torneo del venerdì sera al circolo"
    evening = Evening(host, *guests, name=name, entrants=[refuser.name, host.name], rounds=2)
    visitor = visit(player=refuser)
    shows("[data-screen=tournaments] .entries", "tournaments")
    shows(".bar[data-state=invited]")
    yield "tournaments", visitor
    refuser.post(f"{evening.path}/leave")
    visitor.open("tournaments/new").find("summary").click()
    yield "new-tournament", visitor
    visitor = visit(evening.address, player=host)
    visitor.find(".editing summary").click()
    shows(".desk #title")
    yield "tournament-desk", visitor
    shows(".projector .join", f"{evening.address}/projector")
    yield "projector-open", visitor
    evening.start()
    shows(".pairing.live")
    yield "projector", visitor
    shows(".standings", evening.address)
    yield "tournament", visitor
    visitor.find("button.leader").first.click()
    shows(".scorecard")
    yield "tournament-rounds", visitor
    host.call("DELETE", evening.path)
