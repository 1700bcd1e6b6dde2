"""Plays the tournaments that `make.py` keeps. Their entrants are bots, which take no breaks."""

from itertools import pairwise

from tests.harness.waiting import wait_until
from tests.released.kept import play_out

SWISS = ("aki", "botan", "chiyo", "daigo", "enho")
RUNNING = ("fuji", "goei", "haku")
NIGHTLY = "nightbot"
_NO_HURRY = {"initial": 604_800}


class Tournaments:
    def __init__(self, players):
        self.players = players

    def start(self, names, house_bots=(), **terms):
        """Returns the tournament's path. The first of `names` organises it."""
        organiser = self.players[names[0]]
        entrants = [*names, *house_bots]
        made = organiser.post("/v1/tournaments", game="sumo", entrants=entrants, **terms)
        path = f"/v1/tournaments/{made['id']}"
        for name in names[1:]:
            self.players[name].post(f"{path}/join")
        if not terms.get("repeat"):
            organiser.post(f"{path}/start")
        return path

    def read(self, path):
        return self.players["ada"].get(path)

    def live_matches(self, path, count):
        """Waits for that many, and returns each one's id and players, who have all seen it."""

        def started():
            ids = [id for pairing in self.read(path)["pairings"] for id in pairing["live"]]
            return len(ids) == count and ids

        found = []
        for id in wait_until(started, "the matches"):
            names = [each["name"] for each in self.read(f"/v1/matches/{id}")["players"]]
            seated = [self.players[name] for name in names if name in self.players]
            for player in seated:
                player.get(f"/v1/matches/{id}")
            found.append((id, seated))
        return found

    def finished(self, path):
        wait_until(lambda: self.read(path)["status"] == "finished", "the tournament to end")
        return self.read(path)

    def finished_swiss(self):
        """Every pairing ends level. It has a bye, a leaver's forfeit and a dead tie."""
        terms = {"system": "swiss", "rounds": 2, "games": 2, "clock": _NO_HURRY}
        path = self.start(SWISS, name="Città di Castello", **terms)
        *others, (_, (_, leaver)) = self.live_matches(path, 4)
        self._second_seats_resign(others)
        wait_until(lambda: self.read(path)["progress"]["done"] >= 3)
        self.live_matches(path, 1)
        leaver.post(f"{path}/leave")
        wait_until(lambda: self.read(path)["round"] == 2, "the second round")
        self._second_seats_resign(self.live_matches(path, 4))
        ended = self.finished(path)
        rows = ended["standings"]
        assert any(row["byes"] for row in rows), rows
        assert any(row["forfeits"] for row in rows), rows
        scores = [(row["points"], row["tiebreaks"]) for row in rows]
        assert any(one == other for one, other in pairwise(scores)), rows
        return ended["id"]

    def repeating_gauntlet(self):
        """Returns the ids of its finished run, which has a loss on time, and of the next."""
        bot = self.players[NIGHTLY]
        bot.send("PATCH", "/v1/me", {"bot_version": "first"})
        terms = {"system": "gauntlet", "games": 2, "clock": {"initial": 30, "increment": 5}}
        path = self.start([NIGHTLY], ["random", "greedy"], name="Nightly", repeat="daily", **terms)
        bot.post(f"{path}/start")
        (stalled, _), *others = self.live_matches(path, 4)
        bot.act(bot.await_turn(stalled))
        live = [id for id, _ in others]
        while live := [id for id in live if bot.get(f"/v1/matches/{id}")["status"] == "live"]:
            for id in live:
                if (match := bot.await_turn(id))["legal_actions"]:
                    bot.act(match)
        ended = self.finished(path)
        [row] = [row for row in ended["standings"] if row["name"] == NIGHTLY]
        assert (row["timeouts"], row["elo"] is None) == (1, False), row
        return ended["id"], ended["next"]

    def running_swiss(self):
        """Returns its id, and its live match's. Its first round has a bye and a finished game."""
        terms = {"system": "swiss", "rounds": 3, "games": 2, "clock": _NO_HURRY}
        path = self.start(RUNNING, name="Under way", **terms)
        played, (live, seated) = self.live_matches(path, 2)
        play_out(*played)
        for player in seated * 2:
            if (match := player.get(f"/v1/matches/{live}"))["legal_actions"]:
                player.act(match)
        self.live_matches(path, 1)
        return self.read(path)["id"], live

    def _second_seats_resign(self, matches):
        for id, (_, second) in matches:
            second.post(f"/v1/matches/{id}/resign")
