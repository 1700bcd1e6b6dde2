"""How strong bots are, and whether one has weakened: for leagues, tournaments and nightly runs.

A *duel* is all the games between two bots, counted from the first one's side:

    {"game", "bots": [first, second], "bot_versions": {bot: version}, "wins", "draws", "losses"}

It also has a `pentanomial` if each deal was played twice, and may have a `ruleset`. A *run* is
`{"time", "duels", "standings", "regressions"}`, and runs are listed oldest first.
"""
