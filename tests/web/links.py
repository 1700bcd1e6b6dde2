"""A designer's link, and the pupils who come by it."""

from playwright.sync_api import expect

from tests.web.players import new_name
from tests.web.visitor import PHONE

#: Its name is as long as a designer's is likely to be.
VERSION = {"extends": "standard", "name": "circolo-del-venerdi-v12", "target": 9}


def open_link(designer, game="sumo", ruleset=VERSION):
    return designer.post("/v1/links", game=game, ruleset=ruleset)


def newcomer(visit, link, **options):
    """Has scanned the link's code with a phone, and typed a name."""
    pupil = visit(f"links/{link['id']}", **{"device": PHONE} | options)
    pupil.name = new_name("pupil")
    pupil.find("#name").fill(pupil.name)
    return pupil


def ask_for_a_visitor(pupil):
    pupil.press(pupil.find(".visiting > .level:not([data-bot])"))


def resign(pupil):
    pupil.press(pupil.find(".tools button:has([data-icon=flag])"))
    pupil.press(pupil.find("dialog .primary"))
    expect(pupil.find(".result")).to_be_visible()
