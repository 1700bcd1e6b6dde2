"""Finished matches whose mistakes are known: planted by their cards, or played from a seed."""

from random import Random

from games.sumo.tests.positions import PASS, attack, custom, move, parry
from tachiai_shared.games.records import make_record
from tachiai_shared.games.registry import GAMES
from tests.web.players import Player, deal_until, own

#: Each holds one move, which wins the game unless the other parries it.
ONE_SHOVE = custom(moves=[move("shove", copies=2, impetus=2)], extras=[], deal=[1], max_bouts=1)


def missed_parry(server):
    """Returns the loser, who took the hit at step 1 with a parry in hand, and the match."""
    winner, loser, match = deal_until(server, "sumo", bool, ruleset=ONE_SHOVE)
    return loser, loser.act(winner.act(match, attack("red-shove")), PASS)


def missed_win(server, heave="blue"):
    """Returns the loser, who opened with the red tap when a blue move won, and the match.

    All six cards are dealt, so the loser knew that the other held a red tap and two green throws.
    """
    moves = [
        move("shove", ["blue"], impetus=2),
        move("heave", [heave], impetus=2),
        move("tap", ["red"], copies=2),
        move("throw", ["green"], copies=2, impetus=2),
    ]
    pair, rules = [Player(server), Player(server)], ONE_SHOVE | {"deal": [3], "moves": moves}
    while True:
        match = pair[0].meet(pair[1], "sumo", ruleset=rules)
        loser, winner = pair if match["to_move"] == match["seat"] else pair[::-1]
        if set(own(loser.match(match["id"]))["hand"]) == {
            f"{heave}-heave",
            "blue-shove",
            "red-tap",
        }:
            break  # One deal in ten.
        loser.resign(match)
    match = winner.act(loser.act(match, attack("red-tap")), parry("red-tap"))
    return loser, loser.act(winner.act(match, attack("green-throw")), PASS)


def seeded_record(game, seed):
    """A match of random choices. In Face to Face each turn has the two cards that fit best."""
    random, state, actions = Random(seed), GAMES[game].new(seed, None), []

    def waste(action):
        if action["type"] != "play":
            return -1 if action["type"] == "end_turn" else random.random()
        whose, pile = action["pile"].split("_")
        top = state.view(state.to_move)["players"][state.to_move][pile]
        return random.uniform(0, 6) + (abs(action["card"] - top) if whose == "own" else 15)

    while state.result is None:
        actions.append(min(state.legal_actions(), key=waste))
        state.apply(actions[-1])
    return make_record(game, "standard", seed, [], actions, state.result)


def staged(visitor, player, record):
    """Returns the id of a match that the visitor gets with this record. No server takes a seed."""
    match = player.resign(player.post("/v1/matches", game=record["game"], bot="steady"))
    match["players"].sort(key=lambda it: it["bot"])
    match |= {"seat": 0, "result": record["result"], "commitment": record["commitment"]}
    route = visitor.page.route
    route(f"**/v1/matches/{match['id']}", lambda it: it.fulfill(json=match))
    route(f"**/v1/matches/{match['id']}/record", lambda it: it.fulfill(json=record))
    route("**/v1/reviews", lambda it: it.continue_(post_data={"record": record}))
    return match["id"]
