"""Hosted bots that set a scene for a browser."""

from tests.harness.waiting import wait_until

#: A machine's first check waits for the sandbox's runners to be built.
CHECK_SECONDS = 400
FIRST = "def choose(view, legal_actions):\n    return legal_actions[0]\n"
BROKEN = "def choose(view, legal_actions):\n    return legal_actions[0] +\n"
#: It passes its trial games. In a match, whose id is the server's, it fails after its first card.
FLAKY = """def choose(view, legal_actions, context):
    print("<b>thinking</b>", "x" * 300, *range(60), sep="\\n")
    own = {it["type"] for it in context.events if it["seat"] == view["seat"]}
    if context.match.startswith("m_") and own & {"attacked", "parried"}:
        raise ValueError("my secret plan")
    return max(legal_actions, key=lambda it: it["type"] in ("attack", "parry"))
"""


def upload(owner, name, source, games=("sumo",), **more):
    """Returns the program once it has been checked."""
    asked = {"name": name, "games": games, "language": "python", "source": source, **more}
    path = f"/v1/programs/{owner.post('/v1/programs', **asked)['id']}"

    def checked():
        program = owner.get(path, wait=20)
        return program["status"] != "checking" and program

    return wait_until(checked, "the check", timeout=CHECK_SECONDS)


def finished(player, id):
    def over():
        tournament = player.get(f"/v1/tournaments/{id}")
        return tournament["status"] == "finished" and tournament

    return wait_until(over, "the gauntlet", timeout=CHECK_SECONDS)


def gauntlet(owner, bot, runs=1):
    """Returns the last of so many finished runs of a short nightly gauntlet."""
    terms = {"name": "Nightly", "game": "sumo", "system": "gauntlet", "games": 2, "repeat": "daily"}
    id = owner.post("/v1/tournaments", **terms, entrants=[bot, "greedy"])["id"]
    for _ in range(runs):
        owner.post(f"/v1/tournaments/{id}/start")
        run = finished(owner, id)
        id = run["next"]
    return run
