import pytest
from playwright.sync_api import expect

from tests.web.phone import long_press
from tests.web.players import Player, deal_until, own
from tests.web.playing import await_turn, play_card, play_on
from tests.web.visitor import AS_IT_COMES, PHONE

GAME = "face-to-face"


def seated(server, visit, suits=lambda match: True, **options):
    mover, other, match = deal_until(server, GAME, suits)
    visitor = visit(f"matches/{match['id']}", player=mover, **options)
    await_turn(visitor, match)
    return visitor, other, match


def offers(visitor):
    lit = visitor.find("[data-offer]").all()
    return {pile.get_attribute("data-pile"): pile.locator(".offer").inner_text() for pile in lit}


def ten_apart(match):
    hand = own(match)["hand"]
    return next((card for card in hand if card + 10 in hand), None)


def test_the_two_piles_differ_in_word_arrow_and_shape(server, visit):
    visitor, _, _ = seated(server, visit)
    up, down = (visitor.find(f"[data-pile=own_{way}]") for way in ("up", "down"))
    expect(up).to_contain_text("Rising")
    expect(down).to_contain_text("Falling")
    for drawing in (".outline path", ".icon path"):
        assert up.locator(drawing).get_attribute("d") != down.locator(drawing).get_attribute("d")


def test_a_picked_card_lights_its_piles_and_a_ten_back_is_marked(server, visit):
    visitor, _, match = seated(server, visit, ten_apart)
    low = ten_apart(match)
    play_card(visitor, low + 10, "own_up")
    visitor.sees("Pick a second card")
    assert offers(visitor) == {}
    visitor.find(f"[data-card='{low}']").click()
    assert offers(visitor) == {"own_up": "Ten back!", "own_down": "Play here"}


def test_a_turn_shows_its_draw_and_can_be_undone_until_it_is_sent(server, visit):
    visitor, other, match = seated(server, visit)
    hand = own(match)["hand"]
    for card in hand[:3]:
        play_card(visitor, card, "own_up")
    expect(visitor.find(".tally.near .laid")).to_have_text([str(card) for card in hand[:3]])
    expect(visitor.button("End turn, draw 2")).to_be_enabled()

    for _ in range(2):
        visitor.button("Undo").click()
    expect(visitor.find("[data-pile=own_up] .top")).to_have_text(str(hand[0]))
    expect(visitor.button("End turn")).to_be_disabled()
    assert other.match(match["id"])["version"] == match["version"]

    play_card(visitor, hand[-1], "own_down")
    visitor.button("End turn, draw 2").click()
    sent = other.next_version(match)["view"]["players"][match["seat"]]
    assert sent["played"] == [hand[0], hand[-1]]
    expect(visitor.find(".deck")).to_have_text(["52", "50"])


@pytest.mark.slow
def test_the_opponents_cards_land_one_by_one_and_helping_shows_the_larger_draw(server, visit):
    # Whatever six cards the helper holds, the lowest of them is under 55.
    mover, helper, match = deal_until(server, GAME, lambda match: own(match)["hand"][-1] >= 55)
    highest = own(match)["hand"][-2:]
    plays = [{"type": "play", "card": card, "pile": "own_up"} for card in highest]
    visitor = visit(f"matches/{match['id']}", player=helper, reduced_motion="no-preference")
    visitor.sees(f"{mover.name} to move")
    visitor.page.evaluate(
        """() => {
          const pile = document.querySelector("[data-pile=opponent_up]");
          window.tops = [];
          new MutationObserver(() => tops.push(+pile.querySelector(".top").textContent))
            .observe(pile, { attributeFilter: ["aria-label"] });
        }"""
    )
    await_turn(visitor, mover.act(match, *plays, {"type": "end_turn"}))
    expect(visitor.find("[data-pile=opponent_up] .top")).to_have_text(str(highest[-1]))
    assert visitor.page.evaluate("tops") == highest

    hand = own(helper.match(match["id"]))["hand"]
    visitor.find(f"[data-card='{hand[0]}']").click()
    assert offers(visitor)["opponent_up"] == "Help"
    visitor.find("[data-pile=opponent_up]").click()
    for card in hand[1:4]:
        play_card(visitor, card, "own_up")
    expect(visitor.button("End turn, draw 4")).to_be_enabled()


def test_a_refused_play_says_why_in_the_readers_language(server, visit):
    visitor, _, match = seated(
        server, visit, lambda match: not ten_apart(match), locale="it-IT", device=PHONE
    )
    low, high = own(match)["hand"][:2]
    play_card(visitor, high, "own_up")
    visitor.sees("Scegli una seconda carta")
    play_card(visitor, low, "own_up")
    visitor.sees(f"La carta {low} non va lì: quella pila sale. Gioca più di {high}", "[role=alert]")


@pytest.mark.slow
def test_a_turn_made_with_no_connection_is_sent_when_it_returns(server, visit):
    visitor, other, match = seated(server, visit)
    visitor.excuse("ERR_INTERNET_DISCONNECTED")
    for card in own(match)["hand"][:2]:
        play_card(visitor, card, "own_up")
    expect(visitor.button("End turn, draw 2")).to_be_enabled()
    visitor.context.set_offline(True)
    visitor.button("End turn").click()
    visitor.sees("The server is not answering")

    visitor.context.set_offline(False)

    visitor.sees(f"{other.name} to move", ".prompt")
    assert other.match(match["id"])["version"] == match["version"] + 1


@pytest.mark.slow
def test_a_whole_match_against_a_bot_is_played_by_keyboard_alone(server, visit):
    player = Player(server)
    visitor = visit(player=player, keyboard=True)
    visitor.press(visitor.button("Easy"))
    first = visitor.match_id()

    match = play_on(player, first, {player.name: visitor})

    assert match["result"]["reason"] in ("blocked", "all_cards_played")
    expect(visitor.find(".result")).to_be_focused()
    visitor.press(visitor.button("Rematch"))
    expect(visitor.button("Resign")).to_be_visible()
    assert visitor.match_id() != first


@pytest.mark.slow
def test_a_reload_keeps_the_cards_laid_this_turn(server, visit):
    visitor, other, match = seated(server, visit, **AS_IT_COMES)
    hand = own(match)["hand"]
    for card in hand[:3]:
        play_card(visitor, card, "own_up")
    visitor.press(visitor.button("Undo"))

    visitor.page.reload()

    expect(visitor.find(".fresh li")).to_have_text([str(card) for card in hand[:2]])
    visitor.press(visitor.button("End turn, draw 2"))
    assert other.next_version(match)["view"]["players"][match["seat"]]["played"] == hand[:2]


@pytest.mark.slow
def test_on_a_slow_line_each_step_shows_at_once_and_waits_its_turn(server, visit):
    visitor, other, match = seated(server, visit, **AS_IT_COMES)
    hand = own(match)["hand"]
    last = visitor.find(f"[data-card='{hand[-1]}']")
    place = last.bounding_box()
    release = visitor.hold("**/check")

    for card in hand[:2]:
        play_card(visitor, card, "own_up")

    expect(visitor.find(".fresh .pending")).to_have_text([str(card) for card in hand[:2]])
    expect(visitor.find(".number-card")).to_have_count(4)
    assert last.bounding_box() == place
    visitor.press(visitor.button("End turn"))
    visitor.sees("Sending your move", ".prompt")
    release()
    visitor.sees(f"{other.name} to move", ".prompt")
    assert other.next_version(match)["view"]["players"][match["seat"]]["played"] == hand[:2]


@pytest.mark.slow
def test_a_refused_step_takes_back_those_queued_behind_it(server, visit):
    visitor, other, match = seated(server, visit, lambda it: not ten_apart(it), **AS_IT_COMES)
    low, middle, high, highest = own(match)["hand"][:4]
    release = visitor.hold("**/check")
    for card in (middle, high, low, highest):
        play_card(visitor, card, "own_up")
    visitor.press(visitor.button("End turn"))

    release()

    visitor.sees(f"{low} cannot go there", "[role=alert]")
    expect(visitor.find(".fresh li")).to_have_text([str(middle), str(high)])
    assert other.match(match["id"])["version"] == match["version"]


@pytest.mark.slow
def test_the_turn_that_lays_the_last_card_says_that_it_wins(server, visit):
    """Few games get that far, so the server's answer is given a position that has."""
    mover, _, match = deal_until(server, GAME, bool)
    last_two = {"up": 20, "down": 40, "hand": [25, 30], "deck": []}
    state = {"game": GAME, "ruleset": "standard", "to_move": match["seat"], "result": None}
    state |= {"turn": {"played": 0, "helped": False}, "players": [last_two, last_two]}
    match |= mover.post(f"/v1/games/{GAME}/view", state=state, seat=match["seat"])
    visitor = visit("watch", player=mover)
    visitor.page.route(f"**/v1/matches/{match['id']}", lambda route: route.fulfill(json=match))
    visitor.hold("**/v1/matches/*wait=*")
    visitor.open(f"matches/{match['id']}")

    for card in (25, 30):
        play_card(visitor, card, "own_up")

    visitor.sees("End your turn to win.", ".prompt")
    expect(visitor.button("End turn and win")).to_be_enabled()


@pytest.mark.slow
def test_the_next_turns_first_card_is_one_tab_away(server, visit):
    visitor, other, match = seated(server, visit, keyboard=True)
    for card in own(match)["hand"][:2]:
        play_card(visitor, card, "own_up")
    visitor.press(visitor.button("End turn, draw 2"))
    asked = other.next_version(match)
    await_turn(visitor, other.act(asked, *laying(own(asked)["hand"][:2])))

    visitor.page.keyboard.press("Tab")

    expect(visitor.find(".at-hand .number-card").first).to_be_focused()


def laying(cards):
    plays = [{"type": "play", "card": card, "pile": "own_up"} for card in cards]
    return [*plays, {"type": "end_turn"}]


@pytest.mark.slow
def test_the_opponents_turn_is_a_row_of_cards_and_a_long_press_reads_one(server, visit):
    mover, other, match = deal_until(server, GAME, ten_apart)
    low = ten_apart(match)
    match = mover.act(match, *laying([low + 10, low]))
    visitor = visit(f"matches/{match['id']}", player=other, device=PHONE)
    await_turn(visitor, match)
    expect(visitor.find(".happening")).to_have_text(f"{mover.name}Rising{low + 10}{low}Ten back!")

    long_press(visitor, visitor.find(".small-number").last)
    visitor.sees(f"less than {low}. On {low + 10}, it is a ten-back.", "dialog")
    visitor.press(visitor.find("dialog p").first)
    expect(visitor.find("dialog")).to_have_count(0)
    long_press(visitor, visitor.find(".number-card").first)
    visitor.press(visitor.find("dialog p").first)

    expect(visitor.find("dialog, [aria-pressed=true]")).to_have_count(0)
