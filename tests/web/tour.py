"""Every screen of the page, each with something on it, in whichever language the visitor reads."""

from urllib.parse import quote

from playwright.sync_api import expect

from tachiai_matchmaker.model.ratings import REQUESTS_IN_A_CONTEST
from tests.harness.waiting import wait_until
from tests.web.accounts import PASSWORD, asking, give_password, grant, sign_in_link, with_key
from tests.web.hosting import BROKEN, FIRST, FLAKY, gauntlet, upload
from tests.web.players import (
    HTTP,
    Player,
    against_a_bot,
    deal_until,
    four_at_a_table,
    meekest,
    new_name,
    own,
)
from tests.web.playing import await_turn, play_card
from tests.web.tour_lessons import as_a_pupil
from tests.web.tour_links import by_a_link
from tests.web.tour_review import at_a_review
from tests.web.tour_tournaments import at_a_tournament


def longest_name():
    return new_name("Wakanohana_MMWW")


def ranked_player(server):
    """One who has lost enough rated matches to have a chart, and a place on the leaderboard."""
    player = Player(server, longest_name())
    while player.name not in str(player.get("/v1/leaderboards/sumo", limit=200)):
        match = against_a_bot(player)
        # A match that is given up sooner proves nothing, and gets nobody listed.
        while match["status"] == "live" and match["version"] <= REQUESTS_IN_A_CONTEST:
            is_mine = match["to_move"] == match["seat"]
            match = player.act(match, meekest(match)) if is_mine else player.next_version(match)
        if match["status"] == "live":
            player.resign(match)
        id = match["id"]
        wait_until(lambda id=id: player.match(id)["players"][0]["rating_change"] is not None)
    return player


def shows(visitor, selector, address=None):
    if address is not None:
        visitor.open(address)
    expect(visitor.find(selector).first).to_be_visible()


def as_a_newcomer(server, visit):
    visitor = visit()
    shows(visitor, ".ways")
    yield "lobby", visitor
    visitor.find(".setup > .button").click()
    shows(visitor, "dialog")
    yield "how-to-play", visitor
    visitor.page.keyboard.press("Escape")
    visitor.find(".masthead .me").click()
    shows(visitor, "dialog form")
    yield "sign-in-dialog", visitor
    shows(visitor, ".sign-in", "account")
    visitor.find("summary").click()
    visitor.find(".sign-in .primary").first.click()
    shows(visitor, ".fault")
    yield "sign-in", visitor
    challenge = Player(server, longest_name()).post("/v1/challenges", game="sumo")
    shows(visitor, ".alone #name", f"challenges/{challenge['id']}")
    yield "invitation", visitor
    shows(visitor, "[data-screen=nowhere] .alone", "nowhere")
    yield "not-found", visitor


def as_a_player(player, visit):
    visitor = visit(player=player)
    visitor.find(".ways .tick input").check()
    visitor.find(".ways .primary").click()
    shows(visitor, ".waited")
    yield "queue", visitor
    shows(visitor, ".figures", "leaderboards")
    yield "leaderboards", visitor
    shows(visitor, ".chart", f"players/{player.name}")
    yield "history", visitor
    visitor.find(".reminder .primary").click()
    shows(visitor, "dialog form")
    yield "first-password", visitor
    challenge = player.post("/v1/challenges", game="face-to-face")
    shows(visitor, "#invitation", f"challenges/{challenge['id']}")
    yield "invite", visitor
    shows(visitor, ".inbox", "")
    yield "lobby-signed-in", visitor
    player.call("DELETE", f"/v1/challenges/{challenge['id']}")
    ticket = player.post("/v1/tickets", game="sumo", bot_after=None)
    shows(visitor, ".ticket")
    yield "ticket", visitor
    player.call("DELETE", f"/v1/tickets/{ticket['id']}")


def at_the_account(server, visit):
    player = Player(server, longest_name())
    visitor = visit(sign_in_link(Player(server, longest_name())), player=player)
    shows(visitor, ".by-link form")
    yield "sign-in-link", visitor
    visitor.find(".by-link .primary").click()
    shows(visitor, "dialog .fault")
    yield "replace-account", visitor
    limited = with_key(player, scopes=["read", "play"], expires_in=3600, label="w" * 100)
    give_password(player)
    grant(server, player, "W" * 60, f"https://{'tachiai' * 8}.example:8443", "play organise lab")
    shows(visitor, ".applications", "account")
    visitor.find(".panel:has(#label) > .button").click()
    shows(visitor, "#new-key")
    visitor.find(".columns > :first-child > :nth-child(2) > .button").click()
    visitor.find("dialog [type=password]").fill(PASSWORD)
    yield "password-needed", visitor
    visitor.page.keyboard.press("Enter")
    shows(visitor, ".sign-in-code")
    expect(visitor.find("dialog")).to_have_count(0)
    yield "account", visitor
    visitor.find(".columns .button").first.click()
    shows(visitor, "dialog [name=everywhere]")
    yield "change-password", visitor
    visitor = visit("account", player=limited)
    shows(visitor, ".columns .primary")
    yield "account-limited", visitor


def at_a_consent(server, visit):
    visitor = visit(f"authorize/{quote(asking('Dohyo', 'https://dohyo.example', 'play lab'), '')}")
    shows(visitor, ".consent #name")
    yield "consent-newcomer", visitor
    address = visitor.page.url.partition("#/")[2]
    visitor = visit(address, player=Player(server, longest_name()))
    shows(visitor, ".consent .asked")
    yield "consent-application", visitor
    shows(visitor, "[data-screen=device] .consent input", "device")
    yield "consent-code", visitor
    form = {"client_id": "tachiai on a laptop", "scope": "play"}
    code = HTTP.post(f"{server.url}/oauth/device", data=form).json()["user_code"]
    visitor.find(".consent input").fill(code)
    visitor.page.keyboard.press("Enter")
    shows(visitor, ".consent .asked")
    yield "consent-device", visitor


def at_face_to_face(server, visit):
    mover, _, match = deal_until(server, "face-to-face", lambda match: True, name=longest_name)
    visitor, hand = visit("watch", player=mover), own(match)["hand"]
    shows(visitor, ".entries")
    yield "watch", visitor
    await_turn(visitor.open(f"matches/{match['id']}"), match)
    play_card(visitor, hand[0], "own_up")
    play_card(visitor, hand[-1], "own_down")
    visitor.find(f"[data-card='{hand[2]}']").click()
    expect(visitor.find(".fresh li")).to_have_count(2)
    yield "face-to-face", visitor
    visitor.find(".f2f-controls .primary").click()
    visitor.find(".tools button").last.click()
    shows(visitor, "dialog")
    yield "resign", visitor
    visitor.find("dialog .primary").click()
    shows(visitor, ".result")
    yield "result", visitor


def at_sumo(server, visit):
    def opens_with_an_attack(match):
        return match["view"]["phase"] == "attack" and match["view"]["judges"]

    attacker, defender, match = deal_until(
        server, "sumo", opens_with_an_attack, name=longest_name, ruleset="external-judge"
    )
    match = attacker.act(match, match["legal_actions"][0])
    visitor = visit(f"matches/{match['id']}", player=defender)
    await_turn(visitor, match)
    yield "sumo", visitor
    for index, tool in enumerate(visitor.find(".tools button:visible").all()[:-1]):
        tool.click()
        shows(visitor, "dialog")
        for folded in visitor.find("dialog summary").all():
            folded.click()
        yield f"sumo-tool-{index}", visitor
        visitor.page.keyboard.press("Escape")
    visitor.find(".attack").click(button="right")
    shows(visitor, ".card-reading")
    yield "sumo-card", visitor
    attacker.resign(match)


def at_tag_sumo(server, visit):
    host = Player(server, longest_name())
    seats = [host.name, Player(server, longest_name()).name, "steady", None]
    address = f"challenges/{host.post('/v1/challenges', game='sumo-tag', seats=seats)['id']}"
    for screen, player in (("table-invitation", None), ("table", host)):
        visitor = visit(address, player=player)
        shows(visitor, ".seating")
        yield screen, visitor
    players, match = four_at_a_table(server, longest_name)
    mover = players[match["to_move"]]
    visitor = visit(f"matches/{match['id']}", player=mover)
    await_turn(visitor, match)
    yield "sumo-tag", visitor
    mover.resign(match)
    shows(visitor, ".result")
    yield "sumo-tag-result", visitor
    shows(visitor, ".outcome", f"players/{mover.name}")
    yield "sumo-tag-history", visitor


def with_a_hosted_bot(server, visit):
    owner, name = Player(server, longest_name()), longest_name()
    upload(owner, name, FLAKY)
    run = gauntlet(owner, name, runs=2)
    upload(owner, name, FIRST)
    upload(owner, name, BROKEN)
    visitor = visit("bots", player=owner)
    shows(visitor, "#code")
    yield "my-bots", visitor
    visitor.open(f"bots/{name}").find(".programs button").first.click()
    for part in (".editor .faults", ".nightly .chart", ".versions", ".recent .entry"):
        shows(visitor, part)
    yield "my-bot", visitor
    shows(visitor, ".losses", f"tournaments/{run['id']}")
    yield "lost-matches", visitor
    visitor.find(".losses a").first.click()
    shows(visitor, ".prints .faults")
    yield "prints", visitor
    owner.call("DELETE", f"/v1/tournaments/{run['next']}")


def in_the_lab(player, playtest, visit):
    visitor = visit("lab", player=player)
    visitor.excuse("422")
    worded = b"kind,name,colours,copies,impetus,art\nmove,oshi,A B C,9,1,Draw a move\n"
    file = {"name": "week 1.csv", "mimeType": "text/csv", "buffer": worded}
    visitor.find("input[type=file]").set_input_files(file)
    shows(visitor, ".version .warnings")
    sheet = b"kind,name,colours,copies,impetus\nmove,oshi,mauve,2,1\nmove,yori,red,many,1\n"
    file = {"name": "cards.csv", "mimeType": "text/csv", "buffer": sheet}
    visitor.find("input[type=file]").set_input_files(file)
    shows(visitor, ".faults")
    for folded in visitor.find(".steps summary").all():
        folded.click()
    yield "lab", visitor
    shows(visitor, ".verdict", f"playtests/{playtest}")
    visitor.find(".rival summary").first.click()
    yield "playtest", visitor
    visitor.open("lab").find(".steps details:has(.settings) summary").click()
    visitor.find(".steps .settings select").first.select_option("2000")
    visitor.find(".steps > li > .primary").first.click()
    shows(visitor, "progress")
    try:
        yield "playtest-running", visitor
    finally:
        player.call("DELETE", f"/v1/simulations/{visitor.page.url.rpartition('/')[2]}")


def small_playtest(player):
    rulesets = ["standard", "no-impetus", "overtime"]
    asked = {"kind": "playtest", "game": "sumo", "rulesets": rulesets, "bots": ["steady"]}
    id = player.post("/v1/simulations", **asked, games=10, seed="tour")["id"]
    # Playtests run at a low priority, so on a busy machine they are the last to be served.
    wait_until(lambda: player.get(f"/v1/simulations/{id}", wait=20)["report"], timeout=400)
    return id


def tour(server, player, playtest, visit):
    """Yields each screen's name and its visitor, who stays there until the next is asked for."""
    yield from as_a_newcomer(server, visit)
    yield from as_a_player(player, visit)
    yield from at_the_account(server, visit)
    yield from at_a_consent(server, visit)
    yield from at_face_to_face(server, visit)
    yield from at_sumo(server, visit)
    yield from at_tag_sumo(server, visit)
    yield from as_a_pupil(visit)
    yield from by_a_link(server, visit)
    yield from at_a_review(server, visit)
    yield from at_a_tournament(server, visit)
    yield from with_a_hosted_bot(server, visit)
    yield from in_the_lab(player, playtest, visit)
