"""A play link's screens, for the tour."""

from playwright.sync_api import expect

from tests.web.links import ask_for_a_visitor, open_link, resign
from tests.web.players import Player, new_name


def by_a_link(server, visit):
    def shows(selector):
        expect(visitor.find(selector).first).to_be_visible()

    designer = Player(server, new_name("Wakanohana_MMWW"))
    link = open_link(designer)
    address = f"links/{link['id']}"
    visitor = visit(f"{address}/poster")
    shows(".poster .qr")
    yield "link-poster", visitor
    visitor.open(address).find("summary").click()
    yield "link", visitor
    ask_for_a_visitor(visitor)
    shows(".waiting-mark")
    yield "link-wait", visitor
    visitor.press(visitor.find(".alone > .primary"))
    resign(visitor)
    visitor.press(visitor.find(".steps-of-fun button").last)
    shows(".feedback input")
    yield "link-result", visitor
    designer.call("DELETE", f"/v1/links/{link['id']}")
    visitor.open(address)
    shows("[data-screen=links] .alone")
    yield "link-closed", visitor
