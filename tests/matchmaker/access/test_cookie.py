"""The cookie, which only the server's own page can use."""

from dataclasses import replace

import pytest

from tachiai_matchmaker import admin
from tachiai_matchmaker.players.cookies import MOST_FOR_A_TOKEN
from tests.matchmaker.access.granting import application

ROUTE = "/v1/sessions/cookie"


class Page:
    def __init__(self, server, origin="http://club.example:8000"):
        self.visitor, self.origin = server.visitor_at(url=origin), origin
        self.cookies = self.visitor.http.cookies

    def send(self, token=None, **headers):
        headers = {"Origin": self.origin} | headers
        return self.visitor.with_token(token).send_once("POST", ROUTE, **headers)

    def keep(self, player):
        response = self.send(player.token)
        assert response.status_code == 204, response.text
        return response.headers["Set-Cookie"]

    def redeem(self):
        response = self.send()
        assert response.is_success, response.text
        return self.visitor.with_token(response.json()["token"]) if response.content else None


@pytest.fixture
def page(server, ada):
    page = Page(server)
    page.keep(ada)
    return page


def test_the_cookie_gives_a_new_token_that_is_listed_with_the_old_as_one(server, ada, page):
    assert Page(server).redeem() is None
    again = page.redeem()
    assert again.token != ada.token
    assert page.redeem().token == again.token
    for holder in (ada, again):
        (token,) = holder.get("/v1/me/tokens")["items"]
        assert (token["current"], token["session"]) == (True, True)


def test_no_other_route_takes_the_cookie_and_it_is_no_token(ada, page):
    ((name, value),) = page.cookies.items()
    sent = {"Cookie": f"{name}={value}", "Origin": page.origin}
    assert page.visitor.send_once("GET", "/v1/me", **sent).status_code == 401
    for token in (value, f"tachiai1.{value}"):
        ada.with_token(token).get("/v1/me", "unauthorized")


@pytest.mark.parametrize(
    "origin",
    ["", "null", "http://club.example", "http://club.example:8001", "http://a.club.example:8000"],
)
def test_any_other_origin_can_neither_set_nor_redeem_it(bob, page, origin):
    for token in (None, bob.token):
        response = page.send(token, Origin=origin)
        assert response.json()["code"] == "forbidden"
        assert "Set-Cookie" not in response.headers
        assert "Access-Control-Allow-Credentials" not in response.headers


def test_over_plain_http_it_goes_only_to_its_route_and_names_its_port(server, ada):
    cookie = Page(server).keep(ada)
    assert cookie.startswith("tachiai8000=")
    assert {"HttpOnly", "SameSite=Strict", f"Path={ROUTE}", "Max-Age=34560000"} < {
        *cookie.split("; ")
    }
    assert "Secure" not in cookie
    assert Page(server, "http://[::1]:9").keep(ada).startswith("tachiai9=")


def test_over_https_it_is_a_host_cookie_even_if_the_proxy_does_not_say_so(server, ada):
    behind_proxy = Page(server, "http://play.example")
    behind_proxy.origin = "https://play.example"
    for page in (Page(server, "https://play.example"), behind_proxy):
        cookie = page.keep(ada)
        assert cookie.startswith("__Host-tachiai=")
        assert {"Secure", "HttpOnly", "Path=/"} < {*cookie.split("; ")}
        assert "Domain" not in cookie


def test_the_public_url_is_the_address_for_the_issuer_links_and_the_cookie(server, ada):
    server.context.settings = replace(server.settings, public_url="https://play.example")
    page = Page(server, "http://matchmaker")
    assert page.send(ada.token).status_code == 403
    page.origin = "https://play.example"
    assert page.keep(ada).startswith("__Host-")
    assert ada.post("/v1/me/sign-in-links")["url"].startswith("https://play.example/#/")
    assert ada.get("/.well-known/oauth-authorization-server")["issuer"] == page.origin


@pytest.mark.parametrize("how", ["signed out", "revoked", "reset", "deleted", "password changed"])
def test_whatever_ends_the_token_ends_the_cookie(server, anyone, ada, page, how):
    other, again = ada.new_token(), page.redeem()
    if how == "signed out":
        anyone.form("/oauth/revoke", token=again.token)
    elif how == "revoked":
        other.delete(f"/v1/me/tokens/{ada.get('/v1/me/access')['token']['id']}")
    elif how == "reset":
        admin.reset_token(server.settings, "ada")
    elif how == "deleted":
        other.delete("/v1/me")
    else:
        other.set_password(sign_out_others=True)
    assert page.redeem() is None
    assert not page.cookies
    for holder in (ada, again):
        holder.get("/v1/me", "unauthorized")


def test_a_cookie_never_gives_more_than_its_token_has(server, ada, page):
    for narrow in (application(ada), ada.new_token(expires_in=60)):
        assert Page(server).send(narrow.token).status_code == 403
    ada.new_token().set_password()
    page.redeem().get("/v1/me/tokens", "insufficient_scope")
    assert Page(server).send(ada.token).json()["code"] == "insufficient_scope"


def test_a_visit_renews_the_cookie_and_another_account_replaces_it(ada, bob, page):
    held = dict(page.cookies)
    page.keep(ada)
    page.keep(page.redeem())
    assert dict(page.cookies) == held
    page.keep(bob)
    assert page.redeem().get("/v1/me")["name"] == "bob"


def test_browsers_that_share_a_key_have_a_cookie_each_and_the_stalest_goes(server, ada, later):
    pages = [Page(server) for _ in range(MOST_FOR_A_TOKEN + 1)]
    for page in (*pages[:-1], pages[0], pages[-1]):
        later(1)
        page.keep(ada)
    assert [page for page in pages if page.redeem() is None] == [pages[1]]
