"""The screens on which a player lets an application or a device use the account."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.web.accessibility import faults_on
from tests.web.accounts import CHALLENGE, VERIFIER, answer, give_password, sign_in, with_key
from tests.web.players import HTTP, Player, new_name
from tests.web.visitor import DESKTOP, PHONE, Visitor, centre_of

STATE = "a b/c&d=%é"
LONG_HOST = f"tachiai.example.{'sign-in' * 8}.{'secure' * 9}.stranger.test"
MARKUP = "<img src=x onerror=alert(1)><b>Official"
#: Playwright keeps every page focused and visible, so these two are stand-ins.
SET_FOCUS = """(isFocused) => {
  document.hasFocus = () => isFocused;
  dispatchEvent(new Event(isFocused ? "focus" : "blur"));
}"""
SET_VISIBLE = """(isVisible) => {
  Object.defineProperty(document, "hidden", { value: !isVisible, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


class EmptyPage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b'<link rel="icon" href="data:,"><h1>The application</h1>')

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def app():
    """The origin of an application."""
    with ThreadingHTTPServer(("127.0.0.1", 0), EmptyPage) as site:
        threading.Thread(target=site.serve_forever, args=[0.05]).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


class Asked(Visitor):
    """A visitor who may also go to the application, and whose requests to it are kept."""

    def __init__(self, browser, url, app, **options):
        self._app, self.sent_to_app = app, []
        super().__init__(browser, url, **options)

    def back_with(self):
        """Returns the parameters with which the browser has come back to the application."""
        self.page.wait_for_url(f"{self._app}/back?*")
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def stop_the_clock(self):
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)

    def _inspect(self, request):
        if request.url.startswith(f"{self._app}/"):
            self.sent_to_app.append(request.url)
        else:
            super()._inspect(request)


@pytest.fixture
def arrive(browser, server, app):
    """As `visit`, for a path."""
    visitors = []

    def arrive(path, *, stopped_clock=False, **options):
        visitors.append(visitor := Asked(browser, server.url, app, **options))
        if stopped_clock:
            visitor.stop_the_clock()
        visitor.page.goto(server.url + path)
        return visitor

    yield arrive
    assert [fault for visitor in visitors for fault in visitor.leave()] == []


def authorize(app, **changes):
    query = {
        "response_type": "code",
        "client_id": "Dohyo",
        "redirect_uri": f"{app}/back",
        "scope": "play",
        "state": STATE,
        "code_challenge": CHALLENGE,
        "code_challenge_method": "S256",
    } | changes
    return f"/oauth/authorize?{urlencode({k: v for k, v in query.items() if v is not None})}"


def exchange(server, app, code):
    form = {"grant_type": "authorization_code", "client_id": "Dohyo", "code": code}
    form |= {"redirect_uri": f"{app}/back", "code_verifier": VERIFIER}
    return HTTP.post(f"{server.url}/oauth/token", data=form).json()


def owner_of(server, grant):
    headers = {"Authorization": f"Bearer {grant['access_token']}"}
    return HTTP.get(f"{server.url}/v1/me", headers=headers).json()["name"]


def start_device(server, scope="play", name="Terminal"):
    form = {"client_id": name, "scope": scope}
    return HTTP.post(f"{server.url}/oauth/device", data=form).json()


def poll(server, device):
    form = {"grant_type": "urn:ietf:params:oauth:grant-type:device_code", "client_id": "Terminal"}
    form["device_code"] = device["device_code"]
    return HTTP.post(f"{server.url}/oauth/token", data=form).json()


def type_code(visitor, code):
    visitor.find("#user-code").fill(code)
    visitor.page.keyboard.press("Enter")


@pytest.mark.parametrize("path", ["/", "/oauth/authorize?redirect_uri=x", "/device"])
def test_the_page_is_served_in_place_unframeable_and_open_to_a_popups_opener(server, path):
    answer = HTTP.get(server.url + path)
    assert (answer.status_code, answer.text) == (200, HTTP.get(f"{server.url}/").text)
    assert answer.headers["X-Frame-Options"] == "DENY"
    assert "frame-ancestors 'none'" in answer.headers["Content-Security-Policy"]
    assert "Cross-Origin-Opener-Policy" not in answer.headers


def test_a_page_of_another_origin_cannot_frame_the_consent_page(browser, server, app):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(app)
        with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
            page.set_content(f'<iframe src="{server.url}{authorize(app)}"></iframe>')
        assert page.frames[1].locator("#page").count() == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        pytest.param(
            {"keyboard": True},
            ["Allow", "(unverified)", "See your cards", "manage or delete", "revoke"],
            id="English by keyboard",
        ),
        pytest.param(
            {"locale": "it-IT", "device": PHONE},
            ["Consenti", "(non verificato)", "le tue carte", "gestire o eliminare", "revocare"],
            id="Italian by touch",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_the_screen_says_who_asks_for_what_and_allow_sends_a_code(
    server, app, arrive, options, words
):
    player = Player(server)
    visitor = arrive(authorize(app), player=player, **options)
    expect(visitor.find(".origin")).to_have_text(app)
    for text in ("Dohyo", player.name, *words):
        visitor.sees(text, ".consent")
    expect(visitor.find(".asked li")).to_have_count(2)
    assert visitor.sent_to_app == []

    visitor.press(visitor.button(words[0]))

    back = visitor.back_with()
    assert (back["state"], back["iss"]) == (STATE, server.url)
    assert owner_of(server, exchange(server, app, back["code"])) == player.name


def test_deny_goes_back_with_no_code_and_needs_no_account(server, app, arrive):
    visitor = arrive(authorize(app))
    visitor.button("Deny").click()
    back = visitor.back_with()
    back.pop("error_description", None)
    assert back == {"error": "access_denied", "state": STATE, "iss": server.url}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"response_type": '"é'}, "unsupported_response_type"),
        ({"scope": "play account"}, "invalid_scope"),
        ({"scope": "everything"}, "invalid_scope"),
        ({"code_challenge": None}, "invalid_request"),
        ({"code_challenge_method": None}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
    ],
    ids=str,
)
def test_a_faulty_request_is_shown_and_goes_back_only_by_a_click(app, arrive, changes, error):
    visitor = arrive(authorize(app, **changes), stopped_clock=True)
    visitor.sees(error, ".consent code")
    visitor.page.clock.run_for(60_000)
    expect(visitor.find(".consent button")).to_have_text(["Go back to the application"])
    expect(visitor.find(".origin")).to_have_text(app)
    assert visitor.sent_to_app == []
    visitor.button("Go back").click()
    assert visitor.back_with()["error"] == error


@pytest.mark.slow
@pytest.mark.parametrize(
    "address",
    [
        None,
        "javascript:alert(1)",
        "data:text/html,hi",
        "/back",
        "{app}/back#part",
        "https://1.2.3.4.5/",
    ],
)
def test_a_request_with_no_fit_address_offers_no_way_there(server, app, arrive, address):
    path = authorize(app, redirect_uri=address and address.format(app=app))
    visitor = arrive(path, stopped_clock=True)
    visitor.sees("redirect_uri", ".consent code")
    visitor.page.clock.run_for(60_000)
    expect(visitor.find(".consent :is(a, button)")).to_have_count(0)
    assert visitor.page.url.startswith(f"{server.url}/#/authorize/")
    assert visitor.sent_to_app == []


@pytest.mark.slow
@pytest.mark.parametrize("name", [None, "Dohyo\u202e", "x" * 101], ids=["none", "bidi", "long"])
def test_a_request_with_no_fit_name_cannot_be_allowed(server, app, arrive, name):
    visitor = arrive(authorize(app, client_id=name), player=Player(server))
    visitor.sees("request is faulty", ".consent h1")
    expect(visitor.button("Allow")).to_have_count(0)
    assert visitor.sent_to_app == []


@pytest.mark.slow
@pytest.mark.parametrize("query", ["", "%ff=%&&", "x" * 4001], ids=["empty", "garbled", "long"])
def test_a_request_that_cannot_be_read_is_a_fault(arrive, query):
    visitor = arrive(f"/oauth/authorize?{query}", locale="it-IT")
    visitor.excuse("422")
    visitor.sees("non è valida", ".consent h1")
    expect(visitor.find(".consent :is(a, button)")).to_have_count(0)


def test_markup_in_a_name_stays_text_and_a_long_host_shows_its_end(app, arrive):
    path = authorize(app, client_id=MARKUP, redirect_uri=f"https://{LONG_HOST}/")
    visitor = arrive(path, device=PHONE)
    expect(visitor.find("bdi.claimed")).to_have_text(MARKUP)
    expect(visitor.find(".claimed *")).to_have_count(0)
    origin = visitor.find(".origin")
    expect(origin).to_have_text(f"https://{LONG_HOST}")
    assert origin.evaluate(
        "(it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight"
    )
    assert visitor.sideways_scroll() == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "shown", "remarks"),
    [
        ("https://app.test:8443/a?b=c", "https://app.test:8443", []),
        ("http://app.test/", "http://app.test", ["plain http"]),
        ("http://localhost.app.test/", "http://localhost.app.test", ["plain http"]),
        ("http://[::1]:5000/", "http://[::1]:5000", ["on this device"]),
        ("com.example.app:/back", "com.example.app:", ["on this device"]),
    ],
)
def test_the_screen_remarks_on_plain_http_and_on_a_local_program(
    app, arrive, address, shown, remarks
):
    visitor = arrive(authorize(app, redirect_uri=address))
    expect(visitor.find(".origin")).to_have_text(shown)
    visitor.sees(f"Allow sends you to {shown} with a code")
    expect(visitor.find(".origin ~ p")).to_contain_text(remarks)
    expect(visitor.find(".origin ~ p")).to_have_count(len(remarks))


@pytest.mark.parametrize("set_present", [SET_FOCUS, SET_VISIBLE], ids=["focus", "visibility"])
def test_allow_takes_no_press_until_the_page_has_been_in_front_for_a_moment(
    server, app, arrive, set_present
):
    visitor = arrive(authorize(app), player=Player(server), stopped_clock=True)
    page, allow, consents = visitor.page, visitor.button("Allow"), []
    page.on("request", lambda it: it.url.endswith("/consents/app") and consents.append(it))
    expect(allow).to_be_disabled()
    expect(allow).not_to_be_focused()
    allow.scroll_into_view_if_needed()
    page.clock.run_for(1000)
    expect(allow).to_be_enabled()

    page.evaluate(set_present, False)
    page.clock.run_for(5000)
    expect(allow).to_be_disabled()
    page.evaluate(set_present, True)
    for _ in range(4):
        page.mouse.click(*centre_of(allow))
        page.clock.run_for(500)
    expect(allow).to_be_focused()
    for _ in range(4):
        page.keyboard.down("Enter")
        page.clock.run_for(500)
    page.keyboard.up("Enter")
    assert consents == []

    page.clock.run_for(500)
    page.keyboard.press("Enter")
    assert "code" in visitor.back_with()
    assert len(consents) == 1


@pytest.mark.slow
def test_a_newcomer_signs_up_on_the_spot_and_is_still_asked(server, app, arrive):
    visitor, name = arrive(authorize(app), keyboard=True), new_name()
    visitor.page.get_by_label("Your name").fill(name)
    expect(visitor.button("Allow")).to_have_count(0)
    visitor.page.keyboard.press("Enter")
    visitor.sees(name, ".answerer .identity")
    assert visitor.sent_to_app == []
    visitor.press(visitor.button("Allow"))
    assert owner_of(server, exchange(server, app, visitor.back_with()["code"])) == name


@pytest.mark.slow
@pytest.mark.parametrize("way_in", ["I have an account", "Switch account"])
def test_a_player_signs_in_over_the_request_and_answers_it(server, app, arrive, way_in):
    player = give_password(Player(server))
    before = give_password(Player(server)) if way_in == "Switch account" else None
    visitor = arrive(authorize(app), player=before)
    visitor.find(".consent").get_by_text(way_in).click()
    sign_in(visitor, player.name)
    if before:
        answer(visitor, "Switch accounts")
    visitor.sees(player.name, ".answerer .identity")
    visitor.press(visitor.button("Allow"))
    assert owner_of(server, exchange(server, app, visitor.back_with()["code"])) == player.name


@pytest.mark.slow
def test_a_key_that_lacks_the_account_scope_is_offered_the_sign_in(server, app, arrive):
    player = Player(server)
    visitor = arrive(authorize(app), player=with_key(player))
    visitor.excuse("403")
    expect(visitor.button("Allow")).to_be_enabled()
    give_password(player)  # It takes that scope from every other key.

    visitor.press(visitor.button("Allow"))

    visitor.sees("cannot give others access", ".consent")
    expect(visitor.button("Allow")).to_have_count(0)
    visitor.press(visitor.find(".consent").get_by_role("button", name="Sign in"))
    sign_in(visitor, player.name)
    visitor.press(visitor.button("Allow"))
    assert "code" in visitor.back_with()


@pytest.mark.slow
def test_the_request_outlasts_a_reload_and_a_revoked_key(server, app, arrive):
    player = Player(server)
    visitor = arrive(authorize(app), player=player)
    visitor.excuse("401")
    visitor.sees(player.name, ".answerer")
    HTTP.post(f"{server.url}/oauth/revoke", data={"token": player.token})
    visitor.page.reload()
    visitor.sees("You need an account first")
    expect(visitor.find(".origin")).to_have_text(app)


@pytest.mark.slow
def test_a_tournament_match_is_announced_and_the_request_stays(server, app, arrive):
    player, other = Player(server), Player(server)
    visitor = arrive(authorize(app), player=player)
    expect(visitor.button("Allow")).to_be_enabled()
    place = centre_of(visitor.button("Allow"))
    made = other.post("/v1/tournaments", name=new_name("Cup"), game="sumo", system="swiss")
    for each in (player, other):
        each.post(f"/v1/tournaments/{made['id']}/join")
    other.post(f"/v1/tournaments/{made['id']}/start")

    visitor.sees("Your match is ready", ".bar")

    expect(visitor.find(".inbox a")).to_have_count(1)
    assert centre_of(visitor.button("Allow")) == place
    visitor.press(visitor.button("Allow"))
    assert "code" in visitor.back_with()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        pytest.param(
            {"keyboard": True},
            ["Allow", "(unverified)", "will see your cards", "yourself just now", "Access allowed"],
            id="English by keyboard",
        ),
        pytest.param(
            {"locale": "it-IT", "device": PHONE},
            ["Consenti", "(non verificato)", "vedrà le tue carte", "proprio ora", "consentito"],
            id="Italian by touch",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_device_gets_a_token_once_its_code_is_typed_and_allowed(server, arrive, options, words):
    allow, *warnings, ending = words
    player, device = Player(server), start_device(server)
    visitor = arrive(device["verification_uri"].removeprefix(server.url), player=player, **options)
    type_code(visitor, device["user_code"].lower().replace("-", " "))
    for text in ("Terminal", player.name, *warnings):
        visitor.sees(text, ".consent")
    visitor.press(visitor.button(allow))
    visitor.sees(ending, ".consent h1")
    assert owner_of(server, poll(server, device)) == player.name


@pytest.mark.slow
def test_a_denied_device_gets_nothing_and_its_code_is_spent(server, arrive):
    device = start_device(server, scope="lab")
    visitor = arrive("/device")
    visitor.excuse("404")
    visitor.page.get_by_label("Your name").fill(new_name())
    visitor.button("Create the account").click()
    type_code(visitor, device["user_code"])
    visitor.sees("run playtests")
    expect(visitor.find(".consent")).not_to_contain_text("your cards")
    visitor.press(visitor.button("Deny"))
    visitor.sees("The device got no access")
    assert poll(server, device)["error"] == "access_denied"
    visitor.page.reload()
    type_code(visitor, device["user_code"])
    visitor.sees("wrong, used or expired")


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/device?user_code={}", "/device#{}", "/#/device/{}"])
def test_a_code_in_the_address_is_ignored(server, arrive, path):
    code = start_device(server)["user_code"]
    visitor = arrive(path.format(code), player=Player(server))
    expect(visitor.page.get_by_label("Code")).to_have_value("")
    expect(visitor.button("Allow")).to_have_count(0)
    assert code not in visitor.find("main").inner_text()


@pytest.mark.slow
def test_too_many_wrong_codes_are_worded(own_server, browser):
    """On a server of its own, since guesses also count against the address."""
    player = Player(own_server)
    visitor = Visitor(browser, own_server.url, player).open("device")
    visitor.excuse("404", "429")
    for _ in range(100):
        with visitor.page.expect_response("**/consents/device/preview") as guess:
            type_code(visitor, "BBBB-BBBB")
        if guess.value.status == 429:
            break
        visitor.sees("wrong, used or expired", ".fault")
    visitor.sees("Too many wrong codes. Try again in", ".fault")
    expect(visitor.page.get_by_label("Code")).to_be_focused()
    assert visitor.leave() == []


@pytest.mark.slow
@pytest.mark.parametrize(("device", "locale"), [(PHONE, "it-IT"), (DESKTOP, "en-GB")])
def test_no_consent_screen_scrolls_sideways_or_has_small_print_or_an_axe_finding(
    server, app, arrive, device, locale
):
    found = []

    def check(visitor, selector):
        expect(visitor.find(f".consent {selector}")).to_be_visible()
        found.extend(f"{selector}: {fault}" for fault in faults_on(visitor))

    ready = ".end .primary:not([aria-disabled])"
    widest = authorize(app, client_id="W" * 60, redirect_uri=f"http://{LONG_HOST}/")
    check(arrive(widest, device=device, locale=locale), "#name")
    visitor = arrive(widest, player=Player(server), device=device, locale=locale)
    visitor.excuse("404")
    check(visitor, ready)
    visitor.page.goto(server.url + authorize(app, scope="account"))
    check(visitor, "code")
    visitor.page.goto(f"{server.url}/device")
    type_code(visitor, "BBBB-BBBB")
    check(visitor, ".fault")
    type_code(visitor, start_device(server, "play organise lab programs", "W" * 60)["user_code"])
    check(visitor, ready)
    visitor.press(visitor.find(ready))
    check(visitor, "h1 + p")
    assert not found, "\n".join(found)
