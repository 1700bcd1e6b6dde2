"""Tells whether two rulesets are the same rules, whatever each is called."""

from hashlib import sha256

import orjson

from tachiai_shared.games import Game


def rules_key(game: Game, ruleset: object) -> str:
    """Returns a digest of the rules without their name. Raises `InvalidInput` for bad ones.

    A later release may spell a ruleset out otherwise, so the key is not for storing.
    """
    rules = {name: value for name, value in game.ruleset(ruleset).items() if name != "name"}
    return sha256(orjson.dumps(rules, option=orjson.OPT_SORT_KEYS)).hexdigest()
