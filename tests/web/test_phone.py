"""A live match at 360 x 640, by touch, with the settings that a phone comes with."""

import pytest
from playwright.sync_api import expect

from tests.web.listening import heard, listen
from tests.web.phone import PLACES, WITH_STRATAGEMS, double_tap, seated, sumo_rules
from tests.web.players import Player, deal_until, four_at_a_table, meekest, own
from tests.web.playing import MISFITS, await_turn, play_on
from tests.web.tour import longest_name
from tests.web.visitor import AS_IT_COMES, PHONE


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "locale", "bot"), [("Sumo!", "it-IT", "Solido"), ("Face to Face", "en-GB", "Easy")]
)
def test_a_whole_match_fits_one_screen_on_which_nothing_moves(server, visit, game, locale, bot):
    player = Player(server, longest_name())
    visitor = visit(player=player, locale=locale, **AS_IT_COMES)
    visitor.press(visitor.page.get_by_role("radio", name=game))
    visitor.press(visitor.button(bot))
    layouts = []

    def look(visitor):
        assert visitor.page.evaluate(MISFITS) == []
        layouts.append(visitor.page.evaluate(PLACES))

    match = play_on(player, visitor.match_id(), {player.name: visitor}, look=look)

    assert match["result"]["reason"] not in ("resigned", "timeout")
    assert [layout for layout in layouts if layout != layouts[0]] == []
    expect(visitor.find(".result")).to_be_in_viewport(ratio=1)
    assert visitor.page.evaluate("scrollY") == 0


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("sumo", "standard"),
        ("sumo", "tuned"),
        ("sumo", "tuned+escalation"),
        ("sumo-tag", "tuned+escalation"),
    ],
)
@pytest.mark.slow
def test_the_largest_and_wordiest_hand_of_a_built_in_ruleset_fits(server, visit, game, name):
    """No deal is sure to give that hand, so it is put into the server's answer."""
    if game == "sumo":
        mover, _, match = deal_until(server, game, bool, name=longest_name, ruleset=name)
    else:
        players, match = four_at_a_table(server, longest_name, ruleset=name)
        mover = players[match["to_move"]]
        match = mover.match(match["id"])
    rules = mover.get(f"/v1/games/sumo/rulesets/{name}")
    hand = ["red-buchikamashi", "red-henka", "wild-hatakikomi", *["green-harite"] * 7]
    hand = hand[: max(rules["hand_limit"])]
    match["view"] |= {"phase": "parry", "attack": "green-harite", "bout": 12}
    match["view"] |= {"judges": ["strict-judge", "generous-judge"], "initiative": 1 - match["seat"]}
    match["view"]["players"][1 - match["seat"]] |= {"revealed": hand[:4], "stratagem_count": 1}
    match["legal_actions"] = [{"type": "parry", "card": "wild-hatakikomi"}, {"type": "pass"}]
    if game == "sumo-tag":
        match["legal_actions"].append({"type": "tag"})
    for locale, stratagem in (("en-GB", "withdraw"), ("it-IT", "feint")):
        own(match).update(hand=hand, stratagems=[stratagem], hand_count=10, stratagem_count=1)
        visitor = visit("watch", player=mover, device=PHONE, locale=locale)
        visitor.page.route(f"**/v1/matches/{match['id']}", lambda route: route.fulfill(json=match))
        visitor.hold("**/v1/matches/*wait=*")
        await_turn(visitor.open(f"matches/{match['id']}"), match)
        expect(visitor.find(".held")).to_have_count(len(hand) + 1)
        assert visitor.page.evaluate(MISFITS) == []


@pytest.mark.parametrize("size", [(640, 360), (915, 412)])
@pytest.mark.slow
def test_a_phone_on_its_side_shows_the_hand_beside_the_table(server, visit, size):
    mover, _, match = deal_until(server, "face-to-face", bool, name=longest_name)
    device = PHONE | {"viewport": dict(zip(("width", "height"), size, strict=True))}
    visitor = seated(visit, mover, match, device=device, locale="it-IT")
    await_turn(visitor, match)
    assert visitor.page.evaluate(MISFITS) == []


@pytest.mark.slow
def test_with_ones_own_network_cut_the_page_says_that_the_clock_may_be_running(server, visit):
    mover, _, match = deal_until(server, "sumo", bool, ruleset=sumo_rules())
    visitor = seated(visit, mover, match)
    visitor.excuse("ERR_INTERNET_DISCONNECTED")
    await_turn(visitor, match)

    visitor.context.set_offline(True)
    visitor.press(visitor.find(".held.ready").first)

    visitor.sees("Your clock may still be running", ".notice")
    expect(visitor.find(".moving .clock [data-icon=help]")).to_be_visible()


def test_the_log_the_cards_the_rules_and_resign_are_one_tap_away(server, visit):
    mover, _, match = deal_until(server, "face-to-face", bool)
    visitor = seated(visit, mover, match)
    await_turn(visitor, match)
    assert visitor.page.evaluate(MISFITS) == []
    for tool, text in [
        ("Log", f"{mover.name} moves first."),
        ("Cards", "Cards already played"),
        ("Rules", "Your rising pile"),
        ("Resign", "Resign this match?"),
    ]:
        expect(visitor.button(tool).first).to_be_in_viewport(ratio=1)
        visitor.press(visitor.button(tool).first)
        visitor.sees(text, "dialog")
        visitor.press(visitor.button("Close"))


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
@pytest.mark.slow
def test_a_ring_out_can_be_read_until_the_next_decision_and_delays_nothing(server, visit, motion):
    rules = sumo_rules()
    rules["moves"][0]["impetus"] = 2
    winner, loser, match = deal_until(server, "sumo", bool, ruleset=rules)
    match = winner.act(match, meekest(match))
    visitor = visit("watch", player=loser, device=PHONE, reduced_motion=motion)
    visitor.page.clock.install()
    await_turn(visitor.open(f"matches/{match['id']}"), match)
    visitor.page.clock.pause_at(visitor.page.evaluate("Date.now() / 1000 + 3"))

    visitor.press(visitor.button("Take the hit"))

    # With the page's timers stopped no animation can end, and yet the loser is asked to attack.
    await_turn(visitor, loser.next_version(match))
    throw = visitor.find(".banner")
    expect(throw).to_have_text(f"{winner.name}wins bout 1Ring-out withred oshi0–4")
    expect(throw).to_be_in_viewport(ratio=1)
    expect(visitor.find(".pose.out")).to_have_count(0 if motion == "reduce" else 1)
    visitor.page.clock.resume()
    expect(visitor.find(".pose.out")).to_have_count(0)
    visitor.page.reload()
    expect(throw).to_be_in_viewport(ratio=1)
    visitor.press(visitor.find(".held.ready").first)
    expect(throw).to_have_count(0)


def test_a_double_tap_parries_and_attacks_with_nothing(server, visit):
    attacker, defender, match = deal_until(server, "sumo", bool, ruleset=sumo_rules())
    match = attacker.act(match, meekest(match))
    visitor = seated(visit, defender, match)
    await_turn(visitor, match)

    second = visitor.find(".sumo-hand > *").nth(1)
    double_tap(visitor, second, lambda: await_turn(visitor, defender.next_version(match)))

    assert defender.match(match["id"])["version"] == match["version"] + 1
    expect(second).to_have_class("gap")


@pytest.mark.slow
def test_a_double_tap_on_not_now_does_not_take_the_hit(server, visit):
    defender, attacker, match = deal_until(server, "sumo", bool, ruleset=WITH_STRATAGEMS)
    visitor = seated(visit, defender, match)

    def attack():
        asked = attacker.next_version(match)
        await_turn(visitor, attacker.act(asked, meekest(asked)))

    double_tap(visitor, visitor.button("Not now"), attack)

    assert defender.match(match["id"])["view"]["phase"] == "parry"
    expect(visitor.button("Take the hit")).to_be_visible()


@pytest.mark.slow
def test_not_until_i_choose_holds_for_the_bout_and_through_a_reload(server, visit):
    player, other, match = deal_until(server, "sumo", bool, ruleset=WITH_STRATAGEMS)
    visitor = seated(visit, player, match)

    def asked_next(match):
        """The other's answers, and any that the page gives by itself, until the page asks."""
        while True:
            match = other.next_version(match)
            if match["to_move"] == match["seat"]:
                other.act(match, meekest(match))
            elif match["view"]["phase"] != "interrupt" or not is_hushed(match):
                await_turn(visitor, match)
                return match

    def is_hushed(match):
        return hushed and match["view"]["bout"] == 1

    def exchange(match):
        visitor.press(visitor.button("Take the hit"))
        match = asked_next(match)
        visitor.press(visitor.find(".held.ready").first)
        return asked_next(match)

    hushed = True
    visitor.press(visitor.button("Not until I choose"))
    match = asked_next(match)
    visitor.page.reload()
    match = exchange(match)
    assert match["view"]["phase"] == "parry"
    visitor.sees(f"{player.name} hits", ".recap")

    hushed = False
    visitor.press(visitor.button("Ask about my stratagem again"))
    match = exchange(match)
    assert match["view"]["phase"] == "interrupt"

    hushed = True
    visitor.press(visitor.button("Not until I choose"))
    while (match := asked_next(match))["view"]["bout"] == 1:
        visitor.press(visitor.find("[data-action=pass], .held.ready").first)
    expect(visitor.button("Ask about my stratagem again")).to_have_count(0)


@pytest.mark.slow
def test_ones_turn_sounds_and_notifies_until_each_is_switched_off(server, visit):
    mover, waiter, match = deal_until(server, "sumo", bool, ruleset=sumo_rules())
    visitor = seated(visit, waiter, match)
    visitor.match_id()
    listen(visitor)

    def switch_off(label):
        visitor.press(visitor.button("Alerts"))
        if label:
            visitor.page.get_by_label(label).uncheck()
        visitor.press(visitor.button("Close"))

    def attack():
        asked = mover.match(match["id"])
        await_turn(visitor, mover.act(asked, meekest(asked)))
        return heard(visitor)

    def exchange_blows():
        for player in (waiter, waiter, mover):
            asked = player.match(match["id"])
            player.act(asked, meekest(asked))
        visitor.sees(f"{mover.name} to move", ".prompt")

    switch_off(None)
    assert attack() == {"notes": 1, "notifications": ["Your turn"]}
    switch_off("Play a sound")
    exchange_blows()
    assert attack() == {"notes": 1, "notifications": ["Your turn"] * 2}
    switch_off("Notify me")
    exchange_blows()
    assert attack() == {"notes": 1, "notifications": ["Your turn"] * 2}
