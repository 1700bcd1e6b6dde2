"""The rows of pictures and the bout's banner, judged by what is inside the viewport."""

import pytest
from playwright.sync_api import expect

from tests.web.phone import long_press, seated, sumo_rules
from tests.web.players import deal_until, four_at_a_table, meekest
from tests.web.playing import MISFITS, await_turn
from tests.web.seeded_matches import show_seeded
from tests.web.tour import longest_name
from tests.web.visitor import PHONE

#: Each row's text and cards. Whatever is cut off or covered counts as `hidden`.
ROWS = """() => [...document.querySelectorAll(".recap .happening")].map((row) => {
  const within = row.closest(".recap").getBoundingClientRect();
  const isHidden = (it) => {
    const { left, top, right, bottom } = it.getBoundingClientRect();
    const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return top < within.top - 1 || bottom > Math.min(within.bottom + 1, innerHeight) ||
      right > row.getBoundingClientRect().right + 1 || !row.contains(onTop);
  };
  const cards = [...row.querySelectorAll(".small-card bdi")];
  const parts = [row, ...row.querySelectorAll("span:not(.unseen), bdi, b")];
  const isCut = (it) => it.scrollWidth > it.clientWidth + 1 && it.clientWidth < 40;
  return {
    isBanner: row.matches(".banner"),
    text: row.textContent,
    cards: cards.map((it) => it.textContent),
    hidden: [...parts.filter(isHidden), ...cards.filter(isCut)].map((it) => it.outerHTML),
  };
})"""
PAST_THE_SCREEN = """() => Math.max(0, ...[...document.querySelectorAll(".recap .happening")]
  .map((row) => row.getBoundingClientRect().bottom - innerHeight))"""
#: What a tournament's bar leaves of the screen.
UNDER_A_BAR = PHONE | {"viewport": {"width": 360, "height": 612}}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}


def real_match(server, game, ruleset):
    if game == "sumo":
        player, _, match = deal_until(server, game, bool, name=longest_name, ruleset=ruleset)
        return player, match
    (player, *_), match = four_at_a_table(server, longest_name, ruleset=ruleset)
    return player, player.match(match["id"])


def score_at(end, events, seat):
    totals = {
        event["seat"] % 2: event["total"]
        for event in events[: events.index(end)]
        if event["type"] == "reputation_changed"
    }
    return f"{totals.get(seat % 2, 0)}–{totals.get(1 - seat % 2, 0)}"


def assert_tells(rows, match, events, recent):
    """Returns how the bout ended, if one has since the seat's last decision."""
    assert [row["hidden"] for row in rows if row["hidden"]] == []
    banners = [row["text"] for row in rows if row["isBanner"]]
    news = [it for it in recent if it["type"] in ("hit", "parried", "bout_started", "bout_ended")]
    if news and "card" in news[-1]:
        later = recent[recent.index(news[-1]) :]
        if not any(
            it["type"] in ("tagged", "stratagem_played", "draw_offered", "overtime") for it in later
        ):
            assert news[-1]["card"].partition("-")[2] in rows[-1]["cards"]
    end = next((event for event in reversed(recent) if event["type"] == "bout_ended"), None)
    if end is None:
        assert banners == []
        return None
    (banner,) = banners
    assert banner.endswith(score_at(end, events, match["seat"]))
    if end["outcome"] == "drawn":
        assert "finisce patta" in banner
        return "drawn"
    plays = [it for it in events[: events.index(end)] if it["type"] == "stratagem_played"]
    seat, own, other, how = {
        "ring_out": (end["winner"], "Vinci tu", "vince", "Fuori con"),
        "edge": (end["winner"], "Vinci tu", "vince", "rivale sul bordo"),
        "withdrawn": (plays and plays[-1]["seat"], "Lasci", "lascia", "Nessuno vince"),
    }[end["outcome"]]
    name = match["players"][seat]["name"]
    assert banner.startswith(own if seat == match["seat"] else name + other)
    assert how in banner
    return end["outcome"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "ruleset", "device", "seeds"),
    [
        ("sumo", "standard", UNDER_A_BAR, range(8)),
        ("sumo", "tuned+escalation", UNDER_A_BAR, range(3)),
        ("sumo", "standard+edge-loses+overtime", SIDEWAYS, range(2)),
        ("sumo-tag", "standard", PHONE, range(6)),
        ("sumo-tag", "tuned+escalation", PHONE, range(2)),
        ("sumo-tag", "tuned", SIDEWAYS, range(1)),
    ],
)
def test_the_banner_and_the_newest_rows_are_in_view_all_through_seeded_matches_in_italian(
    server, visit, game, ruleset, device, seeds
):
    player, real = real_match(server, game, ruleset)
    visitor = visit("watch", player=player, device=device, locale="it-IT")
    outcomes = set()

    def is_wanted(match, recent):
        return match["legal_actions"] or match["result"] or match["version"] % 7 == 0

    for seed in seeds:
        for match, events, recent in show_seeded(visitor, real, seed, is_wanted):
            if not match["result"]:
                assert visitor.page.evaluate(MISFITS) == [], (seed, match["version"])
            outcomes.add(assert_tells(visitor.page.evaluate(ROWS), match, events, recent))
    assert {"ring_out", None} <= outcomes


@pytest.mark.slow
def test_rows_that_are_yet_to_be_folded_do_not_make_the_page_scroll(server, visit):
    """A scroll bar that came and went would change the room while it is being measured."""
    player, real = real_match(server, "sumo-tag", "standard")
    visitor = visit("watch", player=player, device=PHONE)
    visitor.page.add_init_script("ResizeObserver.prototype.observe = () => {}")
    visitor.page.reload()
    excesses = []

    def is_crowded(match, recent):
        return match["legal_actions"] and len(recent) > 30

    for seed in range(8):
        for _ in show_seeded(visitor, real, seed, is_crowded):
            assert visitor.page.evaluate(MISFITS) == []
            excesses.append(visitor.page.evaluate(PAST_THE_SCREEN))

    assert max(excesses) > 0


def test_an_exchange_is_one_row_with_its_cards_its_push_and_its_effects(server, visit):
    rules = sumo_rules() | {"deal": [3]}
    rules["moves"][0]["effect"] = {"draw": 2, "discard": 1, "reputation": 2, "again": True}
    attacker, defender, match = deal_until(server, "sumo", bool, ruleset=rules)
    match = attacker.act(match, meekest(match))
    visitor = seated(visit, defender, match)

    visitor.press(visitor.button("Take the hit"))

    row = visitor.find(".happening")
    expect(row).to_have_text(f"{attacker.name}red oshiedge12+2")
    symbols = row.locator("[data-symbol]").evaluate_all("all => all.map((it) => it.dataset.symbol)")
    assert symbols == ["discard", "draw", "reputation", "again"]
    told = f"{attacker.name} hits, and drives {defender.name} to the edge."
    expect(visitor.page.get_by_role("log")).to_contain_text(told)
    visitor.press(visitor.button("Show this in words"))
    visitor.sees(told, "dialog")
    visitor.press(visitor.button("Close"))

    asked = attacker.match(match["id"])
    await_turn(visitor, attacker.act(asked, meekest(asked)))
    visitor.press(visitor.find(".held.ready").first)
    expect(row.locator("[data-symbol=parry]")).to_be_visible()
    expect(row).to_have_text(f"{attacker.name}red oshired oshi")


@pytest.mark.slow
def test_a_long_press_reads_a_card_anywhere_and_plays_nothing(server, visit):
    rules = sumo_rules()
    rules["moves"][0]["effect"] = {"peek": 1}
    attacker, defender, match = deal_until(server, "sumo", bool, ruleset=rules)
    match = attacker.act(match, meekest(match))
    visitor = seated(visit, defender, match)

    def read(selector):
        long_press(visitor, visitor.find(selector).first)
        visitor.sees("Parried by any red move, any oshi, or a wild move.", "dialog:last-of-type")
        visitor.press(visitor.find("dialog:last-of-type p").first)
        expect(visitor.find(".card-reading")).to_have_count(0)

    await_turn(visitor, match)
    read(".held.ready")
    read(".attack")
    assert defender.match(match["id"])["version"] == match["version"]
    visitor.press(visitor.button("Take the hit"))
    read(".happening .small-card")
    read(".known .small-card")
    visitor.press(visitor.button("Cards"))
    read("dialog .chip")
    expect(visitor.find("dialog")).to_have_count(1)


@pytest.mark.slow
def test_a_mouse_and_a_keyboard_read_a_card_too(server, visit):
    mover, _, match = deal_until(server, "sumo", bool, ruleset=sumo_rules())
    visitor = visit(f"matches/{match['id']}", player=mover)
    card, reading = visitor.find(".held.ready").first, visitor.find(".card-reading")

    def by_menu_key():
        card.focus()
        visitor.page.keyboard.press("ContextMenu")

    for read in (lambda: card.click(delay=700), lambda: card.click(button="right"), by_menu_key):
        read()
        expect(reading).to_have_count(1)
        visitor.page.keyboard.press("Escape")
        expect(reading).to_have_count(0)

    assert mover.match(match["id"])["version"] == match["version"]
    card.click()
    assert mover.next_version(match)["view"]["attack"] == "red-oshi"
