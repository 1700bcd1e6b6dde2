"""Older browsers, and a server that refuses for a while."""

import time

import pytest
from playwright.sync_api import expect

from tests.harness.waiting import wait_until
from tests.web.players import Player
from tests.web.playing import play_on
from tests.web.visitor import PHONE, Visitor

pytestmark = pytest.mark.slow

AS_IOS_16 = "delete AbortSignal.any; delete window.Notification; delete Promise.withResolvers;"


def test_a_browser_that_is_too_old_is_told_so_and_the_page_does_not_start(browser, server):
    def without_has(route):
        styles = route.fetch().text().replace("selector(:has(", "selector(:unknown(")
        route.fulfill(body=styles, content_type="text/css")

    visitor = Visitor(browser, server.url)
    visitor.page.route("**/main.css", without_has)
    visitor.open("")
    expect(visitor.page.get_by_text("This browser is too old")).to_be_visible()
    visitor.page.wait_for_load_state("networkidle")
    expect(visitor.find("#page")).to_be_empty()
    assert visitor.leave() == []


def test_without_newer_features_a_match_goes_on_through_a_429_and_a_proxys_503(browser, server):
    player = Player(server)
    match = player.post("/v1/matches", game="face-to-face", bot="steady")
    refusals = [
        {"status": 503, "content_type": "text/html", "body": "<h1>No server</h1>"},
        {"status": 429, "headers": {"Retry-After": "2"}, "json": {"code": "rate_limited"}},
    ]
    asked_at = []

    def refuse(route):
        asked_at.append(time.monotonic())
        route.fulfill(**refusals.pop(0)) if refusals else route.continue_()

    visitor = Visitor(browser, server.url, player, PHONE)
    visitor.context.add_init_script(AS_IOS_16)
    visitor.excuse("503", "429")
    visitor.open(f"matches/{match['id']}").match_id()
    expect(visitor.find("#too-old")).to_be_hidden()
    visitor.page.route(lambda url: url.partition("?")[0].endswith(match["id"]), refuse)
    play_on(player, match["id"], {player.name: visitor}, decisions=3)
    # A short match can be over while the page still waits to ask again.
    wait_until(lambda: visitor.page.wait_for_timeout(20) or len(asked_at) > 2, "a third request")
    assert asked_at[2] - asked_at[1] >= 2
    assert visitor.leave() == []


def test_an_upload_waits_out_a_busy_server_but_shows_a_full_quota(server, visit):
    full = {"code": "rate_limited", "limit": "address_uploads"}
    refusals = [{"status": 503}, {"status": 429, "headers": {"Retry-After": "3600"}, "json": full}]

    def refuse(route):
        is_upload = route.request.method == "POST"
        route.fulfill(**refusals.pop(0)) if is_upload else route.continue_()

    visitor = visit("lab", player=Player(server))
    visitor.excuse("503", "429")
    visitor.page.route("**/v1/uploads*", refuse)
    sheet = {"name": "cards.csv", "mimeType": "text/csv", "buffer": b"kind,name\nmove,Push\n"}
    visitor.find("input[type=file]").first.set_input_files(sheet)
    visitor.sees("Your network keeps as many versions as one may.", "body")
