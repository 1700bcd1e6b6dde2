"""Plays matches through the page, by what it shows and nothing else."""

from playwright.sync_api import expect

#: Nobody offers a draw or withdraws, since either can end a bout before all have had a turn.
SUMO_CHOICES = (
    ".answers button:not([data-action=offer_draw], .switch, [aria-disabled]), "
    ".held.ready:not([data-card=withdraw])"
)
#: Whatever a player of a live match would have to scroll to.
MISFITS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isOutside = (it) => {
    const { left, top, right, bottom, height } = it.getBoundingClientRect();
    return !height || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  };
  const overflows = (it) =>
    it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1;
  const needed = ".tools > *, .clock, .reputation, .ring, .pile, .deck, .recap, .prompt, " +
    ".answers > *, .held, .number-card, .role, .corner-line";
  return [
    ...all(needed).filter(isOutside),
    ...all("html, .sumo-hand, .attack, .corner p, .answers > *").filter(overflows),
    ...all("html").filter(() => scrollY),
  ].map((it) => `${it.tagName}.${it.className}: ${it.textContent.slice(0, 60)}`);
}"""


def play_card(visitor, card, pile):
    visitor.press(visitor.find(f"[data-card='{card}']"))
    visitor.press(visitor.find(f"[data-pile={pile}]"))


def face_to_face_turn(visitor):
    for _ in range(2):
        card = visitor.find(".number-card:not(.idle)").first.get_attribute("data-card")
        visitor.press(visitor.find(f"[data-card='{card}']"))
        visitor.press(visitor.find("[data-offer]").last)
        expect(visitor.find(f".f2f[aria-busy=true], [data-card='{card}']")).to_have_count(0)
    visitor.press(visitor.find(".f2f-controls .primary"))


def sumo_decision(visitor, resists):
    """One who does not resist tags and takes every hit. Between equals, most bouts are drawn."""
    choices = visitor.find(SUMO_CHOICES)
    visitor.press(choices.last if resists else choices.first)


def await_turn(visitor, match):
    asking = f".match[data-version='{match['version']}'] .prompt.asking"
    expect(visitor.find(asking)).to_be_visible()


def play_on(spectator, id, visitors, decisions=None, look=lambda visitor: None):
    """Let `visitors`, by name, `look` and decide until the match ends, or that many times."""
    match, made = spectator.match(id), 0
    yielding = [player["name"] for player in match["players"]].index(next(iter(visitors))) % 2
    while match["status"] == "live" and made != decisions:
        if visitor := visitors.get(match["players"][match["to_move"]]["name"]):
            await_turn(visitor, match)
            look(visitor)
            if match["game"] == "face-to-face":
                face_to_face_turn(visitor)
            else:
                sumo_decision(visitor, resists=match["to_move"] % 2 != yielding)
            made += 1
        match = spectator.next_version(match)
    return match


def play_plain_match(visitor, game_name="Kuhn poker", bot="random"):
    """From the lobby, plays a house bot to the end on the plain board. Returns the match's id."""
    visitor.open("").page.get_by_role("radio", name=game_name).check()
    visitor.press(visitor.find(f"[data-bot={bot}]"))
    id = visitor.match_id()
    finish_plain_match(visitor)
    return id


def finish_plain_match(visitor):
    """Takes the last action on offer, at each turn until the match is over."""
    while True:
        expect(visitor.find(".result, .plain-actions button").first).to_be_visible()
        if visitor.find(".result").count():
            return
        version = visitor.find(".match").get_attribute("data-version")
        visitor.press(visitor.find(".plain-actions button").last)
        expect(visitor.find(f".match[data-version='{version}']")).to_have_count(0)
