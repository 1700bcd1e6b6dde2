"""Tournaments that set a scene for a browser."""

from tests.harness.waiting import wait_until
from tests.web.players import new_name


class Evening:
    """A Swiss that `players` have joined. Its breaks, and its time to show up, outlast a test."""

    def __init__(self, organiser, *players, **terms):
        usual = {"name": new_name("Cup"), "game": "sumo", "system": "swiss", "break_seconds": 600}
        usual |= {"clock": {"initial": 3000}}
        made = organiser.post("/v1/tournaments", **usual | terms)
        self.organiser, self.name = organiser, made["name"]
        self.address = f"tournaments/{made['id']}"
        self.path = f"/v1/{self.address}"
        for player in players:
            player.post(f"{self.path}/join")

    def start(self):
        self.organiser.post(f"{self.path}/start")
        return self

    def change(self, **terms):
        self.organiser.call("PATCH", self.path, terms)

    def latest(self):
        return self.organiser.get(self.path)

    def standing(self, player):
        return next(row for row in self.latest()["standings"] if row["name"] == player.name)

    def match_of(self, player):
        """Waits for the player's live match, and returns its id without showing up for it."""

        def live():
            pairings = self.latest()["pairings"]
            own = (it for it in pairings if player.name in [one["name"] for one in it["players"]])
            return next((id for pairing in own for id in pairing["live"]), None)

        return wait_until(live, f"a match of {player.name}")

    def lose(self, player):
        player.resign({"id": self.match_of(player)})
