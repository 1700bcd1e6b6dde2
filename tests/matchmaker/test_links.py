"""Play links: who is paired with whom, and what closing one ends."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tachiai_matchmaker import admin
from tachiai_matchmaker.lobby import links
from tachiai_matchmaker.players import quotas
from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_matchmaker.stores.sql import links as stored_links
from tests.matchmaker.driving import CUSTOM, TAG

BOT = {"bot": "random"}


def open_link(owner, ruleset=CUSTOM, game="sumo", expect=None):
    return owner.post("/v1/links", {"game": game, "ruleset": ruleset}, expect)


def visit(visitor, link, body=None, expect=None, key=None):
    return visitor.post(f"/v1/links/{link['id']}/play", body, expect, key)


def follow(visitor, challenge, wait=0):
    return visitor.get(f"/v1/challenges/{challenge['id']}?wait={wait}")


def seated(table):
    return [seat["player"]["name"] for seat in table["seats"] if seat["player"]]


@pytest.fixture
def owner(anyone):
    return anyone.sign_up("owner")


@pytest.fixture
def link(owner):
    return open_link(owner)


def test_an_account_has_one_open_link_on_the_same_rules_whatever_they_are_called(owner, ada, link):
    renamed = open_link(owner, CUSTOM | {"name": "v2"}, expect=200)
    assert (renamed["id"], renamed["ruleset_name"]) == (link["id"], "v2")
    assert ada.get(f"/v1/links/{link['id']}") == renamed
    others = [open_link(owner, "standard", expect=201), open_link(owner, game=TAG, expect=201)]
    assert open_link(ada, expect=201)["id"] != link["id"]
    listed = owner.get("/v1/links")["items"]
    assert {it["id"] for it in listed} == {it["id"] for it in (link, *others)}


def test_a_match_against_a_bot_starts_at_once_and_names_its_version_and_link(owner, ada, link):
    offer = visit(ada, link, BOT, 201)
    via = {"id": link["id"], "owner": link["owner"]}
    assert (offer["status"], offer["link"]) == ("accepted", via)
    live = ada.match(offer["match"])
    assert (live["clock"]["initial"], live["rated"]) == (link["clock"]["initial"], False)
    ada.resign(live["id"])
    (listed,) = ada.get("/v1/matches?player=ada")["items"]
    assert listed["ruleset"] == "custom"
    for shown in (offer, live, ada.match(live["id"]), listed):
        assert (shown["ruleset_name"], shown["link"]) == ("secret-draft", via)


def test_the_owner_sees_no_more_of_a_live_match_than_anybody(anyone, owner, ada, bob, link):
    visit(ada, link)
    id = visit(bob, link)["match"]
    assert (owner.match(id), owner.events(id)) == (anyone.match(id), anyone.events(id))
    owner.get(f"/v1/matches/{id}/record", "match_not_over")
    assert not owner.http.post(
        "/v1/real-matches/records",
        json={"game": "sumo", "ruleset": CUSTOM},
        headers=owner.headers(),
    ).content


def test_no_public_list_gives_a_link_away(anyone, owner, ada):
    id = visit(ada, open_link(owner, "standard"), BOT)["match"]
    assert anyone.get("/v1/matches")["items"] == []
    ada.resign(id)
    assert anyone.get("/v1/matches?player=ada")["items"] == []


def test_a_visitor_is_paired_with_the_next_and_never_with_itself(ada, bob, eve, link):
    waiting = visit(ada, link, expect=201)
    assert visit(ada, link, expect=200) == waiting
    joined = visit(bob, link)
    assert (joined["id"], follow(ada, waiting)["match"]) == (waiting["id"], joined["match"])
    assert {it["name"] for it in ada.match(joined["match"])["players"]} == {"ada", "bob"}
    assert visit(eve, link, expect=201)["status"] == "open"


@pytest.mark.slow
@pytest.mark.parametrize(("game", "visitors", "seats"), [("sumo", 30, 2), (TAG, 32, 4)])
def test_a_class_that_arrives_together_all_get_one_match(anyone, owner, game, visitors, seats):
    link, pupils = open_link(owner, game=game), [anyone.sign_up() for _ in range(visitors)]
    with ThreadPoolExecutor(visitors) as pool:
        offers = list(pool.map(lambda pupil: visit(pupil, link), pupils))
    ids = [follow(*it)["match"] for it in zip(pupils, offers, strict=True)]
    assert [ids.count(id) for id in ids] == [seats] * visitors
    for pupil, id in zip(pupils, ids, strict=True):
        assert [it["id"] for it in pupil.get("/v1/me")["matches"]] == [id]


def test_a_repeated_request_finds_its_match_and_starts_no_other(owner, ada, bob, eve, link):
    visit(ada, link, key="a")
    id = visit(bob, link, key="b")["match"]
    visit(eve, link)
    assert (
        visit(ada, link, None, 200, "a")["match"] == visit(bob, link, None, 200, "b")["match"] == id
    )
    assert visit(ada, link, BOT, 201, "c") == visit(ada, link, BOT, 200, "c")
    visit(ada, link, None, 422, "c")
    visit(ada, open_link(owner, "standard"), BOT, 422, "c")


def test_a_visitor_keeps_its_place_only_by_following_its_challenge(server, anyone, ada, bob, link):
    waiting = visit(ada, link)
    for _ in range(3):
        server.pass_time(10)
        assert follow(ada, waiting)["status"] == "open"
    for _ in range(2):
        follow(anyone, waiting), follow(bob, waiting)
        server.pass_time(10)
    assert visit(bob, link)["status"] == "open"
    assert follow(ada, waiting)["status"] == "expired"


def test_a_match_is_aborted_in_a_minute_if_the_visitor_who_waited_never_comes(
    server, ada, bob, link
):
    visit(ada, link)
    id = visit(bob, link)["match"]
    while (match := bob.match(id))["legal_actions"]:
        bob.act(match)
    server.pass_time(61)
    assert bob.match(id)["abort_reason"] == "no_show"


def test_a_table_drops_who_has_gone_and_gives_its_free_seats_to_bots(server, owner, four):
    ada, bob, eve, zoe = four
    link = open_link(owner, game=TAG)
    table = [visit(it, link) for it in (ada, bob, eve)][-1]
    ada.delete(f"/v1/challenges/{table['id']}/seats/1", "forbidden")
    server.pass_time(10)
    follow(ada, table), follow(eve, table)
    server.pass_time(10)
    assert seated(visit(zoe, link)) == ["ada", "zoe", "eve"]
    assert seated(visit(bob, link, BOT)) == ["bob", *["random"] * 3]
    filled = visit(eve, link, BOT)
    assert (filled["status"], seated(filled)) == ("accepted", ["ada", "zoe", "eve", "random"])


def test_asking_for_a_bot_ends_the_wait(ada, bob, link):
    waiting = visit(ada, link)
    assert visit(ada, link, BOT)["match"] == follow(ada, waiting)["match"] is not None
    assert visit(bob, link)["status"] == "open"


@pytest.mark.parametrize(("game", "count"), [("sumo", 2), (TAG, 4)])
def test_a_bot_that_is_asked_for_just_too_late_starts_no_second_match(owner, four, game, count):
    link = open_link(owner, game=game)
    *waits, full = [visit(it, link) for it in four[:count]]
    for visitor, wait in zip(four, waits, strict=False):
        late = visit(visitor, link, BOT | {"challenge": wait["id"]}, 200)
        assert late["match"] == full["match"] is not None


def test_a_named_wait_gets_the_bot_and_one_that_is_gone_or_not_yours_is_passed_over(ada, bob, link):
    waiting = visit(ada, link)
    named = BOT | {"challenge": waiting["id"]}
    assert visit(bob, link, named, 201)["id"] != waiting["id"]
    assert follow(ada, waiting)["status"] == "open"
    filled = visit(ada, link, named, 200)
    assert (filled["id"], filled["opponent"]["name"]) == (waiting["id"], "random")
    assert visit(ada, link, named, 200) == filled

    cancelled = ada.delete(f"/v1/challenges/{visit(ada, link)['id']}")
    for id in (cancelled["id"], "nonsense"):
        assert visit(ada, link, BOT | {"challenge": id}, 201)["match"] is not None


def test_a_visitor_who_can_start_no_match_holds_nobody_up(monkeypatch, ada, bob, link):
    monkeypatch.setattr(quotas, "MATCHES", replace(quotas.MATCHES, most=1))
    visit(ada, link)
    ada.post("/v1/matches", {"game": "sumo"} | BOT)
    assert visit(bob, link, expect=201)["status"] == "open"


def test_closing_hides_the_cards_and_ends_all_but_live_matches(owner, four, link):
    ada, bob, eve, zoe = four
    visit(ada, link)
    first = visit(bob, link)["match"]
    ada.resign(first)
    ada.post(f"/v1/matches/{first}/rematch")
    second = bob.post(f"/v1/matches/{first}/rematch")["match"]
    assert ada.resign(second)["link"]["id"] == link["id"]
    offered = ada.post(f"/v1/matches/{second}/rematch")
    live, waiting = visit(eve, link, BOT)["match"], visit(zoe, link)

    ada.delete(f"/v1/links/{link['id']}", "forbidden")
    closed = owner.delete(f"/v1/links/{link['id']}")
    assert (
        closed == ada.get(f"/v1/links/{link['id']}") == link | {"status": "closed", "ruleset": None}
    )
    assert (follow(zoe, waiting)["status"], eve.match(live)["status"]) == ("cancelled", "live")
    visit(zoe, link, BOT, "link_closed")
    bob.post(f"/v1/matches/{second}/rematch", expect="link_closed")
    bob.post(f"/v1/challenges/{offered['id']}/accept", expect="link_closed")
    assert owner.get("/v1/links")["items"] == []
    assert open_link(owner, expect=201)["id"] != link["id"]


@pytest.mark.parametrize("how", ["deleted", "banned"])
def test_a_closed_accounts_links_are_erased(server, owner, ada, bob, link, how):
    id, waiting = visit(ada, link, BOT)["match"], visit(bob, link)
    owner.delete("/v1/me") if how == "deleted" else admin.ban(server.settings, "owner")
    ada.get(f"/v1/links/{link['id']}", 404)
    ada.resign(id)
    ada.post(f"/v1/matches/{id}/rematch", expect="link_closed")
    cancelled, name = follow(bob, waiting), None if how == "deleted" else "owner"
    assert cancelled["status"] == "cancelled"
    assert cancelled["link"]["owner"]["name"] == ada.match(id)["link"]["owner"]["name"] == name


def test_the_visitor_pays_for_its_match_and_the_owner_for_the_link(server, owner, ada, link):
    def stored(player, field):
        return int(server.redis.hget(key("stored", player.id), field))

    spent = stored(owner, "spent")
    visit(ada, link, BOT)
    assert stored(ada, "held") > quotas.MATCH_ROOM
    assert (stored(owner, "held"), stored(owner, "spent")) == (0, spent)
    assert spent > 2000


def test_open_and_closed_links_and_their_size_are_limited(monkeypatch, owner, link):
    monkeypatch.setattr(quotas, "LINKS", replace(quotas.LINKS, most=1))
    monkeypatch.setattr(stored_links, "CLOSED_KEPT", 1)
    assert open_link(owner, "standard", expect=429)["limit"] == "links"
    open_link(owner, expect=200)
    owner.delete(f"/v1/links/{link['id']}")
    later = open_link(owner, "standard")
    owner.delete(f"/v1/links/{later['id']}")
    assert sorted(
        owner.send("GET", f"/v1/links/{it['id']}").status_code for it in (link, later)
    ) == [200, 404]
    monkeypatch.setattr(links, "RULESET_BYTES", 1000)
    assert "ruleset" in open_link(owner, expect=422)["errors"]


def test_bad_requests_are_refused(anyone, owner, link):
    open_link(owner, "no-such", expect=422)
    visit(owner, link, {"bot": "nobody"}, 422)
    visit(anyone, link, expect=401)
    for id in ("l_0000000000000000", "x"):
        visit(owner, {"id": id}, expect=404)
        anyone.get(f"/v1/links/{id}/qr.svg", 404)
    assert b"<svg" in anyone.http.get(f"/v1/links/{link['id']}/qr.svg").content
