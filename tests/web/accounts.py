"""What the tests of accounts share: passwords, keys and grants by the API, and the page's forms."""

import copy
import json
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect

from tests.harness.waiting import wait_until
from tests.web.players import HTTP

PASSWORD = " più forte 相撲 "
# The pair in RFC 7636, appendix B.
VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"
CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"


def give_password(player):
    player.call("PUT", "/v1/me/password", {"password": PASSWORD})
    return player


def with_key(player, **terms):
    """Returns the same player with a new key."""
    other = copy.copy(player)
    other.token = player.post("/v1/me/tokens", **terms)["token"]
    other._headers = {"Authorization": f"Bearer {other.token}"}
    return other


def works(server, token):
    headers = {"Authorization": f"Bearer {token}"}
    return {200: True, 401: False}[HTTP.get(f"{server.url}/v1/me", headers=headers).status_code]


def opens(server, player, password):
    answer = HTTP.post(
        f"{server.url}/v1/sessions", json={"name": player.name, "password": password}
    )
    return {201: True, 401: False}[answer.status_code]


def sign_in_link(player):
    """Returns the part after `#/`."""
    return player.post("/v1/me/sign-in-links")["url"].partition("#/")[2]


def asking(name, origin, scope):
    """Returns the query with which an application asks."""
    query = {"response_type": "code", "client_id": name, "redirect_uri": f"{origin}/back"}
    query |= {"scope": scope, "code_challenge": CHALLENGE, "code_challenge_method": "S256"}
    return urlencode(query)


def grant(server, player, name, origin, scope):
    """Returns an application's token. Nothing is sent to its origin."""
    redirect = player.post("/v1/consents/app", query=asking(name, origin, scope))["redirect"]
    form = {"grant_type": "authorization_code", "client_id": name, "code_verifier": VERIFIER}
    form |= {"redirect_uri": f"{origin}/back", "code": parse_qs(urlsplit(redirect).query)["code"]}
    return HTTP.post(f"{server.url}/oauth/token", data=form).json()["access_token"]


def held_token(visitor):
    return json.loads(visitor.page.evaluate("localStorage['tachiai.account']"))["token"]


def cookie_of(visitor):
    [cookie] = wait_until(visitor.context.cookies, "the cookie")
    return cookie


def erase_storage(page):
    """Leaves the mark that keeps a `Visitor` from being handed its key again."""
    page.evaluate("localStorage.clear(); localStorage.hasBeenHere = true")


def answer(visitor, label):
    """Presses a button of the topmost dialog."""
    visitor.press(visitor.find("dialog").last.get_by_role("button", name=label, exact=True))


def type_password(visitor, password=PASSWORD, which="current"):
    field = visitor.find(f"[autocomplete={which}-password]").last
    field.fill(password)
    field.press("Enter")


def sign_in(visitor, name, password=PASSWORD):
    visitor.find("[autocomplete=username]").fill(name)
    type_password(visitor, password)


def paste_key(visitor, key):
    if not visitor.find("details[open]").count():
        visitor.find("summary").last.click()
    visitor.find("[name=key]").fill(key)
    visitor.page.keyboard.press("Enter")


def is_signed_in_as(visitor, name):
    expect(visitor.find(".masthead .me")).to_have_text(name)


def is_signed_out(visitor):
    expect(visitor.find("#name")).to_be_visible()
