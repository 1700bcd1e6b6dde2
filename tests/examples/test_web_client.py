"""The example web client, served from another origin as its first lines say."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.harness.ports import free_port
from tests.harness.process import Process
from tests.harness.waiting import PATIENCE, wait_until
from tests.web.players import HTTP, new_name
from tests.web.visitor import Visitor

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "web-client"
TOKEN = "JSON.parse(sessionStorage.session).token"
CALL = f"""async ([method, url]) => {{
  const headers = {{ Authorization: `Bearer ${{{TOKEN}}}` }};
  const answer = await fetch(url, {{ method, headers, body: "{{}}" }});
  return [answer.status, (await answer.json()).code];
}}"""
REDEEM = """(url) => fetch(url, { method: "POST", credentials: "include" })
  .then((answer) => answer.json(), () => null)
"""

expect.set_options(timeout=PATIENCE * 1000)


class Site(Process):
    def is_ready(self):
        return "Serving HTTP" in self.output()


class Guest(Visitor):
    """A visitor whose browser may ask the client's origin as well as the server's, and no other."""

    def __init__(self, browser, url, site, **options):
        self.site = site
        super().__init__(browser, url, **options)

    def ask_to_sign_in(self):
        self.page.goto(self.site)
        self.page.get_by_label("Server").fill(self.url)
        self.button("Sign in").click()
        expect(self.find(".consent .origin")).to_have_text(self.site)

    def status(self):
        return self.find("#status")

    def _inspect(self, request):
        if not request.url.startswith(f"{self.site}/"):
            super()._inspect(request)


@pytest.fixture(scope="module")
def site(chromium_path, tmp_path_factory):
    """The client's origin. The repository's own packages stand in for its `npm install`."""
    if not ((ROOT / "node_modules").is_dir() or os.environ.get("CI")):
        pytest.skip("this needs Node and npm, and then `make install`")
    folder = shutil.copytree(
        EXAMPLE,
        tmp_path_factory.mktemp("example") / "client",
        ignore=shutil.ignore_patterns("node_modules"),
    )
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    port = free_port()
    told = re.search(r"//   python3 (.+)", (EXAMPLE / "client.js").read_text())[1]
    command = [sys.executable, "-u", *told.replace("8080", str(port)).split()]
    with Site(command, folder.parent / "site.log", cwd=folder):
        yield f"http://127.0.0.1:{port}"


@pytest.fixture
def guest(browser, site, up):
    """A newcomer who has signed up on the consent page, and has not answered it yet."""
    guest = Guest(browser, up.url, site)
    guest.name = new_name()
    guest.ask_to_sign_in()
    guest.page.get_by_label("Your name").fill(guest.name)
    with guest.page.expect_response(
        lambda it: it.url.endswith("/v1/sessions/cookie") and "authorization" in it.request.headers
    ):
        guest.button("Create the account").click()
    yield guest
    assert guest.leave() == []


def allow(guest):
    guest.press(guest.button("Allow"))
    guest.sees(guest.name, "#account")


def test_the_client_asks_for_the_version_of_its_library_that_is_tested():
    asked = json.loads((EXAMPLE / "package.json").read_text())["dependencies"]
    tested = json.loads((ROOT / "package.json").read_text())["devDependencies"]
    assert asked == {"oauth4webapi": tested["oauth4webapi"]}


@pytest.mark.slow
@pytest.mark.parametrize("game", ["Sumo!", "Face to Face"])
def test_the_client_signs_in_queues_and_plays_a_match_to_its_end(up, guest, game):
    allow(guest)
    assert guest.page.url == f"{guest.site}/"
    guest.button(game).click()
    guest.sees("Your turn", "#status")
    guest.page.reload()

    while True:
        expect(guest.status()).to_have_text(re.compile("Your turn|Choose a game"))
        if "Choose a game" in guest.status().inner_text():
            break
        first = guest.find("#choices button").first.element_handle()
        first.click()
        first.wait_for_element_state("hidden")

    [match] = HTTP.get(f"{up.url}/v1/matches", params={"player": guest.name}).json()["items"]
    assert (match["status"], match["rated"], match["left_by"]) == ("finished", True, None)
    guest.sees(f"({match['result']['reason']})", "#status")


def test_the_client_can_neither_make_a_token_nor_delete_the_account_nor_redeem_the_cookie(
    up, guest
):
    allow(guest)
    page, cookie_url = guest.page, f"{up.url}/v1/sessions/cookie"
    guest.excuse("403", "ERR_FAILED")
    guest._excuses.append("Access to fetch at .* has been blocked by CORS policy")

    for method, path in [("POST", "/v1/me/tokens"), ("DELETE", "/v1/me")]:
        assert page.evaluate(CALL, [method, up.url + path]) == [403, "insufficient_scope"]
    # The browser hides this answer whatever it is, so the wire must show that the server refuses.
    wire, sent, answered = guest.context.new_cdp_session(page), [], []
    wire.on("Network.requestWillBeSentExtraInfo", lambda it: sent.append(it["headers"]))
    wire.on("Network.responseReceivedExtraInfo", lambda it: answered.append(it["statusCode"]))
    wire.send("Network.enable")
    assert page.evaluate(REDEEM, cookie_url) is None
    wait_until(lambda: page.title() and sent and answered, "the browser's report")
    assert ("Cookie" in sent[0], sent[0]["Origin"], answered) == (True, guest.site, [403])

    guest.open("")
    assert page.evaluate(REDEEM, cookie_url)["name"] == guest.name


@pytest.mark.slow
def test_signing_out_revokes_the_clients_token(up, guest):
    allow(guest)
    headers = {"Authorization": f"Bearer {guest.page.evaluate(TOKEN)}"}
    assert HTTP.get(f"{up.url}/v1/me", headers=headers).status_code == 200
    guest.button("Sign out").click()
    expect(guest.button("Sign in")).to_be_visible()
    assert HTTP.get(f"{up.url}/v1/me", headers=headers).status_code == 401


@pytest.mark.slow
def test_the_client_reports_a_denial_and_refuses_an_answer_that_it_did_not_ask_for(up, guest):
    guest.press(guest.button("Deny"))
    expect(guest.status()).to_have_text("access_denied")
    guest.page.goto(f"{guest.site}/?code=planted&state=other&iss={up.url}")
    guest.sees('unexpected "state"', "#status")
    expect(guest.button("Sign in")).to_be_visible()
