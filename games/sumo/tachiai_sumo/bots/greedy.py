"""A beginner: it attacks with its hardest push, parries whenever it can, and plans nothing."""

from tachiai.bots import Context
from tachiai_shared.games import Json
from tachiai_sumo.rules.foresight import push_of
from tachiai_sumo.rules.rulesets import read_rules


def choose(view: Json, legal_actions: list[Json], context: Context) -> Json:
    cards = read_rules(view["ruleset"]).by_id

    def appeal(action: Json) -> int:
        if action["type"] == "attack":
            # Even the worst push beats everything that is no attack.
            return 100 + push_of(cards[action["card"]], view, view["seat"])
        return {"parry": 2, "pass": 1, "decline_draw": 1}.get(action["type"], 0)

    best = max(map(appeal, legal_actions))
    return context.rng.choice([action for action in legal_actions if appeal(action) == best])
