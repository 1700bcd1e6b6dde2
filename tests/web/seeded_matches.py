"""Shows seeded matches on the match screen. A server picks its own seeds, so the game's rules
play each one here, and the page gets it in the server's answers about a real match."""

import random
from urllib.parse import parse_qs, urlsplit

from tachiai_shared.games.registry import GAMES

SHOWS = """(count) => document.querySelector(`.board[data-events="${count}"]`)"""
SETTLED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def positions(game, ruleset, seed, seat):
    """Yields (the match's changing fields, all events, those since the seat's last decision).

    Nobody thinks, but a move is played four times in five if one can be, as people do.
    """
    rng, (state, fresh) = random.Random(seed), game.start(str(seed), ruleset)
    events, known, version = [], 0, 1
    while True:
        stamp = {"version": version, "to_move": state.to_move}
        events += [
            game.event_for(event, seat) | stamp | {"seq": seq}
            for seq, event in enumerate(fresh, len(events) + 1)
        ]
        is_mine = state.to_move == seat
        match = stamp | {
            "view": state.view(seat),
            "legal_actions": state.legal_actions() if is_mine else [],
            "result": state.result,
            "status": "finished" if state.result else "live",
        }
        yield match, list(events), events[known:]
        if state.result:
            return
        known, version, fresh = len(events) if is_mine else known, version + 1, []
        while True:
            legal = state.legal_actions()
            cards = [action for action in legal if "card" in action and rng.random() < 0.8]
            action = rng.choice(cards or legal)
            fresh += state.apply(action)
            if game.ends_decision(action):
                break


def show_seeded(visitor, real, seed, is_wanted):
    """Yields (match, events, recent events) at each wanted position, once the screen shows it."""
    game, address = GAMES[real["game"]], f"/v1/matches/{real['id']}"
    polls, shown = [], {}

    def answer(route):
        url = urlsplit(route.request.url)
        after = int(parse_qs(url.query).get("after", [0])[0])
        if url.path.endswith("/events"):
            route.fulfill(json={"items": shown["events"][after:], "next": None})
        elif "wait=" in url.query and after >= shown["match"]["version"]:
            polls.append(route)
        else:
            route.fulfill(json=shown["match"])

    visitor.page.route(f"**{address}**", answer)
    visitor.page.route(f"**{address}/events*", answer)
    for fields, events, recent in positions(game, real["ruleset"], seed, real["seat"]):
        if not is_wanted(fields, recent):
            continue
        is_first = not shown
        shown.update(match=real | fields, events=events)
        if is_first:
            visitor.open(f"matches/{real['id']}")
        while polls:
            polls.pop().fulfill(json=shown["match"])
        visitor.page.wait_for_function(SHOWS, arg=len(events), polling=5)
        visitor.page.evaluate(SETTLED)
        yield shown["match"], events, recent
    visitor.open("watch").page.unroute_all(behavior="ignoreErrors")
