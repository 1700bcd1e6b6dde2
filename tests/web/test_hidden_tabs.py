"""A hidden tab listens on the socket, and asks only for what it needs."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.harness.waiting import wait_until
from tests.web.accounts import answer, give_password, is_signed_in_as, is_signed_out, sign_in
from tests.web.listening import heard, listen
from tests.web.players import Player, Spectator, deal_until, meekest, new_name
from tests.web.proxy import Proxy
from tests.web.tabs import Tab
from tests.web.visitor import Visitor

pytestmark = pytest.mark.slow

YOUR_TURN = re.compile("Your turn")
NOTE_NOTICES = """() => {
  window.notices = [];
  const note = () => notices.push(...document.querySelectorAll(".notice"));
  new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
}"""


@pytest.fixture(scope="module")
def server(own_server):
    return own_server


def hidden(visitor):
    """Returns its tab, hidden and listening."""
    expect(visitor.find("main")).not_to_have_attribute("aria-busy", "true")
    listen(visitor)
    return Tab(visitor.page).hide().listens()


def pass_the_turn(mover, match):
    while match["to_move"] == match["seat"]:
        match = mover.act(match, meekest(match))


def is_challenged(visitor, player, server):
    rival = Player(server)
    rival.post("/v1/challenges", game="sumo", opponent=player.name)
    visitor.sees(rival.name, ".inbox")


def test_an_idle_tab_asks_nothing_goes_offline_and_still_hears_of_a_match(server, visit):
    player, friend = Player(server), Player(server)
    visitor = visit(player=player)
    tab = hidden(visitor).falls_silent()
    asked = len(tab.asked)
    wait_until(lambda: not friend.get(f"/v1/players/{player.name}")["online"], "being offline")
    tab.until(lambda: tab.sent[-1]["type"] == "ping", "a ping")
    assert (tab.asks_within(2), len(tab.asked), len(tab.sockets)) == ([], asked, 1)

    player.meet(friend, "sumo")

    visitor.sees(friend.name, ".inbox")
    tab.until(lambda: heard(visitor)["notifications"] == ["Your match has begun"], "the alert")


def test_a_running_tab_keeps_its_ticket_and_shows_up_and_a_frozen_one_does_neither(server, visit):
    def queued(game, clock):
        player = Player(server)
        ticket = player.post("/v1/tickets", game=game, clock=clock, bot_after=None)
        visitor = visit(f"queue/{ticket['id']}", player=player)
        visitor.sees("Nobody else is waiting")
        return visitor, hidden(visitor)

    def freeze(visitor):
        """Its scripts stop, and the browser goes on answering the server's pings."""
        session = visitor.context.new_cdp_session(visitor.page)
        session.send("Debugger.enable")
        session.send("Debugger.pause")
        return lambda: session.send("Debugger.disable")

    def waiting():
        queues = Spectator(server).get("/v1/queues")["items"]
        return [(it["game"], it["clock"]) for it in queues if it["waiting"]]

    def match_for_a_rival(game, clock):
        rival = Player(server)
        ticket = rival.post("/v1/tickets", game=game, clock=clock, bot_after=None)
        id = wait_until(lambda: rival.get(f"/v1/tickets/{ticket['id']}", wait=20)["match"])
        return rival, rival.match(id)

    running, tab = queued("sumo", "rapid")
    frozen = [queued("sumo", "blitz")[0], queued("face-to-face", "rapid")[0]]
    thaws = [freeze(visitor) for visitor in frozen]
    rival, missed = match_for_a_rival("face-to-face", "rapid")

    # The running tab's ticket is the oldest, so it would have been the first to expire.
    wait_until(lambda: waiting() == [("sumo", "rapid")], "the frozen tab's ticket to expire")
    assert wait_until(lambda: rival.match(missed["id"])["abort_reason"]) == "no_show"
    rival, match = match_for_a_rival("sumo", "rapid")

    assert running.match_id() == match["id"]
    assert "hidden" not in [seat["id"] for seat in rival.match(match["id"])["players"]]
    assert heard(running)["notifications"][0] == "Your match has begun"
    assert not [url for url in tab.asked if "wait=" in url]
    for thaw in thaws:
        thaw()
    expect(frozen[0].link("To the lobby")).to_be_visible()


def test_every_tab_of_a_player_hears_its_turn_its_own_move_elsewhere_and_the_end(server, visit):
    mover, waiter, match = deal_until(server, "face-to-face", bool)
    visitor = visit(f"matches/{match['id']}", player=waiter)
    visitor.match_id()
    visitor.page.evaluate("document.body.click()")  # A page is mute until it has been touched.
    tab = hidden(visitor).falls_silent()
    lobby = visitor.context.new_page()
    lobby.goto(server.url)
    expect(lobby.locator(".inbox")).to_contain_text(mover.name)
    Tab(lobby).hide().listens()

    pass_the_turn(mover, match)
    expect(tab.page).to_have_title(YOUR_TURN)
    expect(lobby.locator(".inbox")).to_contain_text("It is your turn")
    assert heard(visitor) == {"notes": 1, "notifications": ["Your turn"]}

    pass_the_turn(waiter, waiter.match(match["id"]))
    expect(tab.page).to_have_title(re.compile("to move"))

    mover.resign(match)
    expect(tab.page).to_have_title(re.compile("You won"))
    expect(lobby.locator(".inbox")).to_have_count(0)


def test_a_spectator_and_an_organiser_ask_nothing_and_catch_up_when_shown(server, visit):
    mover, waiter, match = deal_until(server, "face-to-face", bool)
    host = Player(server)
    cup = host.post("/v1/tournaments", name=new_name("Cup"), game="sumo", system="swiss")
    spectator = visit(f"matches/{match['id']}")
    organiser = visit(f"tournaments/{cup['id']}", player=host)
    spectator.match_id()
    tabs = [Tab(spectator.page).hide(), hidden(organiser)]
    for tab in tabs:
        tab.falls_silent()
    spectator.page.evaluate(NOTE_NOTICES)

    pass_the_turn(mover, match)
    mover.post(f"/v1/tournaments/{cup['id']}/join")
    for tab in tabs:
        tab.show()

    expect(spectator.page).to_have_title(re.compile(f"{waiter.name} to move"))
    organiser.sees(mover.name)
    assert tabs[0].sockets == []
    assert spectator.page.evaluate("notices.length") == 0


def test_a_tournament_calls_in_the_title_and_keeps_the_player_online_but_away(server, visit):
    player, rival = Player(server), Player(server)
    cup = rival.post("/v1/tournaments", name=new_name("Cup"), game="sumo", system="swiss")
    for each in (player, rival):
        each.post(f"/v1/tournaments/{cup['id']}/join")
    visitor = visit(player=player)
    tab = hidden(visitor)

    rival.post(f"/v1/tournaments/{cup['id']}/start")

    expect(tab.page).to_have_title(re.compile("Your match is ready"))
    tab.falls_silent(3)
    asked = len(tab.asked)
    tab.until(lambda: tab.asked[asked:], "a request with no news")
    assert tab.asked[asked:] == [f"{server.url}/v1/me"]
    assert not [url for url in tab.asked if "/matches/" in url]
    tab.show()
    visitor.match_id()


def test_an_accepted_invitation_opens_its_match(server, visit):
    player = Player(server)
    id = player.post("/v1/challenges", game="sumo")["id"]
    visitor = visit(f"challenges/{id}", player=player)
    hidden(visitor).falls_silent()
    match = Player(server).post(f"/v1/challenges/{id}/accept")["match"]
    assert visitor.match_id() == match
    assert heard(visitor)["notifications"][0] == "Your match has begun"


def test_the_title_tells_of_the_end_of_a_lab_run(server, visit):
    player = Player(server)
    terms = {"game": "sumo", "rulesets": ["standard"], "bots": ["steady"], "games": 50_000}
    run = player.post("/v1/simulations", kind="playtest", **terms)
    visitor = visit(f"playtests/{run['id']}", player=player)
    tab = hidden(visitor).falls_silent(3)
    player.call("DELETE", f"/v1/simulations/{run['id']}")
    expect(tab.page).to_have_title(re.compile("Cancelled"))


def test_a_revoked_token_signs_the_tab_out(server, visit):
    player = Player(server)
    visitor = visit(player=player)
    visitor.excuse("401")
    tab = hidden(visitor).falls_silent()
    player.call("DELETE", f"/v1/me/tokens/{player.get('/v1/me/access')['token']['id']}")
    visitor.sees("This device is no longer signed in", ".notice")
    tab.falls_silent()
    assert [socket.is_closed() for socket in tab.sockets] == [True]


def test_a_hidden_tab_follows_another_tabs_signing_out_and_in(server, visit):
    first, second = Player(server), give_password(Player(server))
    visitor = visit("account", player=first)
    visitor.excuse("401")
    other = visitor.context.new_page()
    other.goto(server.url)
    expect(other.locator(".masthead .me")).to_have_text(first.name)
    tab = Tab(other).hide().listens()

    visitor.button("Sign out").click()
    answer(visitor, "Sign out")
    is_signed_out(visitor)
    tab.until(tab.sockets[0].is_closed, "the socket to close")
    visitor.find(".masthead .me").click()
    sign_in(visitor, second.name)
    is_signed_in_as(visitor, second.name)

    tab.listens().falls_silent()
    rival = Player(server)
    rival.post("/v1/challenges", game="sumo", opponent=second.name)
    expect(other.locator(".inbox")).to_contain_text(rival.name)
    assert [socket.is_closed() for socket in tab.sockets] == [True, False]


def test_the_socket_comes_back_after_a_restart(server, visit):
    mover, waiter, match = deal_until(server, "face-to-face", bool)
    visitor = visit(f"matches/{match['id']}", player=waiter)
    visitor.excuse("ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "ERR_SOCKET", "closed", "503")
    tab = hidden(visitor)

    server.stop()
    tab.until(lambda: len(tab.sockets) > 1, "another attempt")
    server.start()

    tab.listens().falls_silent()
    pass_the_turn(mover, match)
    expect(tab.page).to_have_title(YOUR_TURN)
    expect(visitor.find(".notice")).to_have_count(0)


def test_a_dead_line_is_found_and_the_ending_that_it_lost_is_caught_up(browser, server):
    mover, waiter, match = deal_until(server, "face-to-face", bool)
    with Proxy(server) as proxy:
        visitor = Visitor(browser, proxy.url, waiter)
        visitor.excuse("403")  # The cookie is only for the server's public address.
        visitor.page.clock.install()
        tab = hidden(visitor.open(f"matches/{match['id']}")).falls_silent(3)

        proxy.dead = 1
        mover.resign(match)
        assert tab.asks_within(2) == []
        for _ in range(2):
            tab.page.clock.fast_forward(30_000)

        expect(tab.page).to_have_title(re.compile("You won"))
        tab.listens()
        assert (len(proxy.handshakes), visitor.leave()) == (2, [])


def test_with_no_upgrade_the_tab_polls_quietly_and_tries_ever_less_often(browser, server):
    mover, waiter, match = deal_until(server, "face-to-face", bool)
    with Proxy(server) as proxy:
        proxy.drops_upgrade = True
        visitor = Visitor(browser, proxy.url, waiter)
        visitor.excuse("400", "403")
        visitor.open(f"matches/{match['id']}").match_id()
        visitor.page.evaluate(NOTE_NOTICES)
        tab = Tab(visitor.page).hide()
        tab.until(lambda: len(proxy.handshakes) >= 3, "three attempts")

        pass_the_turn(mover, match)

        expect(tab.page).to_have_title(YOUR_TURN)
        is_challenged(visitor, waiter, server)
        proxy.drops_upgrade = False
        tab.listens()
        gaps = [later - earlier for earlier, later in pairwise(proxy.handshakes)]
        assert all(gap >= 2**failures for failures, gap in enumerate(gaps)), gaps
        assert (visitor.page.evaluate("notices.length"), visitor.leave()) == (0, [])


def test_over_https_the_socket_is_secure_and_no_other_origin_is_allowed(browser, server, tmp_path):
    player = Player(server)
    blocked = """(url) => new Promise((resolve) => {
      addEventListener("securitypolicyviolation", (it) => resolve(it.effectiveDirective));
      new WebSocket(url).onopen = () => resolve("opened");
    })"""
    with Proxy(server, tls=tmp_path) as proxy, Proxy(server, tls=tmp_path) as elsewhere:
        visitor = Visitor(browser, proxy.url, player, ignore_https_errors=True)
        visitor.excuse("403")
        tab = hidden(visitor.open(""))
        is_challenged(visitor, player, server)
        assert tab.sockets[0].url == f"wss://127.0.0.1:{proxy.port}/v1/socket"

        url = f"wss://127.0.0.1:{elsewhere.port}/v1/socket"
        assert tab.page.evaluate(blocked, url) == "connect-src"
        assert elsewhere.handshakes == []
        assert [fault for fault in visitor.leave() if url not in fault] == []
