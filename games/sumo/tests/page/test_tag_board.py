"""Tag Sumo's board, on a phone with the settings that it comes with."""

import pytest
from playwright.sync_api import expect

from tests.web.listening import heard, listen
from tests.web.phone import PLACES, WITH_STRATAGEMS, double_tap, seated, sumo_rules
from tests.web.players import Player, Spectator, four_at_a_table, meekest, own
from tests.web.playing import MISFITS, await_turn, play_on
from tests.web.tour import longest_name
from tests.web.visitor import AS_IT_COMES, PHONE


def act(players, match, action=None):
    mover = players[match["to_move"]]
    match = mover.match(match["id"])
    return mover.act(match, action or meekest(match))


def assert_shows_the_corners(visitor, match):
    """The scoreboard has the ring's row and then the corners', with the reader's side first."""
    view, near = match["view"], match["seat"] % 2
    ring = [view["in_ring"][side] for side in (near, 1 - near)]
    seats = visitor.find(".side").evaluate_all("(all) => all.map((it) => +it.dataset.seat)")
    assert seats == [*ring, *(seat ^ 2 for seat in ring)]
    can_tag = visitor.find(".tag-state").evaluate_all(
        "(all) => all.map((it) => it.matches('.ready'))"
    )
    assert can_tag == [
        not view["tagged"][seat % 2] and view["players"][seat ^ 2]["hand_count"] > 0
        for seat in ring
    ]


@pytest.mark.slow
def test_four_friends_meet_by_one_link_play_a_whole_match_and_play_again(server, visit):
    names, locales = [longest_name() for _ in range(4)], ["en-GB", "it-IT"] * 2
    host = visit(**AS_IT_COMES)
    host.page.get_by_label("Your name").fill(names[0])
    host.press(host.page.get_by_role("radio", name="Tag Sumo"))
    host.press(host.button("Invite by link"))
    link = host.page.get_by_label("The link to send").input_value().partition("#/")[2]
    visitors = {names[0]: host}
    for seat in (3, 2, 1):
        guest = visitors[names[seat]] = visit(link, locale=locales[seat], **AS_IT_COMES)
        guest.find("#name").fill(names[seat])
        guest.press(guest.find(f"[data-seat='{seat}'] button"))
        expect(guest.find("#name")).to_have_count(0)
    (id,) = {visitor.match_id() for visitor in visitors.values()}
    spectator, layouts = Spectator(server), {}

    def look(mover):
        match = spectator.match(id)
        for seat, name in enumerate(names):
            visitor = visitors[name]
            expect(visitor.find(f".match[data-version='{match['version']}']")).to_be_visible()
            assert visitor.page.evaluate(MISFITS) == []
            places = visitor.page.evaluate(PLACES)
            assert layouts.setdefault(name, places) == places
            assert_shows_the_corners(visitor, match | {"seat": seat})
            expect(visitor.find(".prompt.asking")).to_have_count(int(visitor is mover))

    match = play_on(spectator, id, visitors, look=look)

    assert match["result"]["reason"] == "reputation"
    events = spectator.get(f"/v1/matches/{id}/events", limit=200)["items"]
    assert {event["seat"] for event in events if event["type"] == "tagged"} >= {0, 2}
    verdicts = [["Your side lost", "Your side won"], ["coppia ha perso", "coppia ha vinto"]]
    for seat, name in enumerate(names):
        visitor = visitors[name]
        visitor.sees(verdicts[seat % 2][seat in match["result"]["winners"]], ".result")
        expect(visitor.find(".result")).to_be_in_viewport(ratio=1)
        if seat == 2:
            expect(visitor.button("Accept the rematch")).to_be_visible()
        visitor.press(visitor.find(".result .primary"))
        expect(visitor.find(".result")).to_have_count(0)
    (again,) = {visitor.match_id() for visitor in visitors.values()}
    assert again != id


@pytest.mark.slow
def test_a_whole_match_with_three_bots_starts_in_two_taps_and_fits_one_screen(server, visit):
    player = Player(server, longest_name())
    visitor = visit(player=player, locale="it-IT", **AS_IT_COMES)
    visitor.press(visitor.page.get_by_role("radio", name="Sumo a coppie"))
    expect(visitor.button("Solido")).to_be_in_viewport(ratio=1)
    visitor.press(visitor.button("Solido"))
    id = visitor.match_id()

    def look(visitor):
        assert visitor.page.evaluate(MISFITS) == []
        assert_shows_the_corners(visitor, player.match(id))

    match = play_on(player, id, {player.name: visitor}, look=look)

    assert match["result"]["reason"] == "reputation"
    assert sorted(visitor.find(".side bdi").all_inner_texts()) == [
        player.name,
        *(f"steady\N{NO-BREAK SPACE}{seat + 1}" for seat in range(4) if seat != match["seat"]),
    ]
    expect(visitor.find(".banner")).to_be_in_viewport(ratio=1)
    visitor.press(visitor.button("Rivincita"))
    expect(visitor.page).not_to_have_url(f"{server.url}/#/matches/{id}")
    assert player.match(visitor.match_id())["game"] == "sumo-tag"


@pytest.mark.slow
def test_a_tag_calls_the_partner_in_once_and_the_hit_is_told_of_the_newcomer(server, visit):
    players, match = four_at_a_table(server, ruleset=sumo_rules())
    attacker = players[match["to_move"]]
    match = act(players, match)
    leaver, partner = players[match["to_move"]], players[match["to_move"] ^ 2]
    tagger, newcomer = seated(visit, leaver, match), seated(visit, partner, match)
    newcomer.sees(f"You are in the corner. {leaver.name} to move", ".prompt")
    newcomer.press(newcomer.find(".stage"))
    listen(newcomer)
    await_turn(tagger, match)

    tagger.press(tagger.find("[data-action=tag]"))

    match = partner.next_version(match)
    await_turn(newcomer, match)
    assert heard(newcomer) == {"notes": 1, "notifications": ["Your turn"]}
    tagger.sees("You are in the corner.", ".prompt")
    newcomer.page.reload()
    await_turn(newcomer, match)
    expect(newcomer.find(".recap li").last).to_have_text(f"{leaver.name} tags {partner.name} in.")
    expect(newcomer.find(".tag-state")).to_have_text(["Tag used", "Can tag"])
    expect(newcomer.find("[data-action=tag]")).to_be_disabled()
    assert_shows_the_corners(newcomer, match)
    newcomer.press(newcomer.button("Take the hit"))
    tagger.sees(f"{attacker.name} hits, and drives {partner.name} to the edge.", ".recap")
    on_the_edge = tagger.page.get_by_role("img", name=f"{partner.name} is on the edge")
    expect(on_the_edge).to_be_visible()


@pytest.mark.slow
def test_a_double_tap_on_not_now_neither_tags_nor_takes_the_hit(server, visit):
    players, match = four_at_a_table(server, ruleset=WITH_STRATAGEMS)
    defender = players[match["to_move"]]
    visitor = seated(visit, defender, match)

    def attack():
        await_turn(visitor, act(players, defender.next_version(match)))

    double_tap(visitor, visitor.button("Not now"), attack)

    assert defender.match(match["id"])["version"] == match["version"] + 2
    expect(visitor.find("[data-action=tag]")).to_be_enabled()


def test_the_corner_sees_its_sides_stratagem_and_no_other_hand(server, visit):
    players, match = four_at_a_table(server, ruleset=WITH_STRATAGEMS)
    visitor = seated(visit, players[3], match)
    expect(visitor.find(".held[data-card=steal]")).to_be_visible()
    expect(visitor.find(".held")).to_have_count(len(own(players[3].match(match["id"]))["hand"]) + 1)
    expect(visitor.find(".held.ready, .corner-hand, .open-hand")).to_have_count(0)
    expect(visitor.find(".clock")).to_have_count(4)
    visitor.press(visitor.button("Rules"))
    visitor.sees("you may tag", "dialog")


def test_a_replay_shows_four_hands_and_who_was_thrown_out_from_any_seat(server, visit):
    rules = sumo_rules()
    rules["moves"][0]["impetus"] = 2
    players, match = four_at_a_table(server, ruleset=rules)
    match = act(players, act(players, match), {"type": "tag"})
    thrown = players[match["to_move"]]
    thrown.resign(act(players, match))
    visitor = visit(f"replays/{match['id']}", player=players[3], device=PHONE)

    visitor.button("To the end").tap()

    visitor.sees(f"throws {thrown.name} out!", ".recap")
    visitor.sees(f"{thrown.name} resigned.", ".recap")
    expect(visitor.find(".banner", has_text="Ring-out")).to_be_in_viewport()
    expect(visitor.find(".open-hand, .corner-hand")).to_have_count(4)
    for part in visitor.find(".open-hand.near, .transport").all():
        expect(part).to_be_in_viewport(ratio=1)
    assert visitor.sideways_scroll() == 0
    near = visitor.find(".scoreboard .near bdi")
    expect(near).to_have_text([players[3].name, players[1].name])
    visitor.page.get_by_label("Seen from the seat of").select_option(label=players[0].name)
    expect(near).to_have_text([players[2].name, players[0].name])
