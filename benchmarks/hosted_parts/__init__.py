"""The parts of the hosted bots' benchmark."""

from tachiai import Client, Json

#: The first bot of the docs.
FIRST = """
def choose(view, legal_actions):
    for action in legal_actions:
        if action["type"] in ("attack", "parry"):
            return action
    return legal_actions[0]
"""


def host(owner: Client, name: str, source: str) -> None:
    """Uploads a Python bot for Sumo, and waits until it is accepted."""
    asked = {"name": name, "games": ["sumo"], "language": "python", "source": source}
    program = owner.request("POST", "/v1/programs", asked)
    while program["status"] == "checking":
        program = owner.request("GET", f"/v1/programs/{program['id']}", wait=20)
    assert program["status"] == "accepted", program["error"]


def new_gauntlet(organiser: Client, entrants: list[str], games: int, **terms: object) -> str:
    """Returns the path of a gauntlet of Sumo, once all its entrants have joined."""
    asked = {"name": "Test", "game": "sumo", "system": "gauntlet", "games": games}
    made = organiser.request("POST", "/v1/tournaments", asked | terms | {"entrants": entrants})
    path = f"/v1/tournaments/{made['id']}"
    while made["invited"]:
        made = organiser.request("GET", path, after=made["version"], wait=20)
    return path


def played_out(organiser: Client, path: str) -> Json:
    """Starts the tournament, and returns it once every game has ended by the rules."""
    tournament = organiser.request("POST", f"{path}/start")
    while tournament["status"] == "running":
        tournament = organiser.request("GET", path, after=tournament["version"], wait=20)
    assert tournament["status"] == "finished"
    assert not tournament["progress"]["unscored"]
    for row in tournament["standings"]:
        assert row["forfeits"] + row["timeouts"] + row["abandoned"] == 0, row
    return tournament
