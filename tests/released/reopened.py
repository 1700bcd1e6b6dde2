"""Today's `tachiai up` on what a release left."""

from concurrent.futures import ThreadPoolExecutor

from tests.harness.http_player import HttpPlayer
from tests.harness.up import Up
from tests.released.kept import NamedPlayer, unpack
from tests.released.planting import NIGHTLY


class Reopened(Up):
    """It runs on the release's data folder, or on a new one that has its backup restored."""

    def __init__(self, folder, release, *, is_restored):
        super().__init__(folder, rate_limits="off", keep_simulations_days=0)
        self.release, self.is_restored = release, is_restored
        self.index = release.read("index.json")
        if is_restored:
            done = self.admin("restore", release.folder / "backup.gz")
            assert done.returncode == 0, done.stderr
        else:
            unpack((release.folder / "data.tar.gz").read_bytes(), self.data)
        tokens = self.index["tokens"]
        self.players = {name: NamedPlayer(self.url, name, tokens[name]) for name in tokens}

    def start(self, wait=True):
        """Asks the kept questions again before any test has played, and does what cannot wait."""
        super().start(wait)
        self.answers = [
            (each, self.players[each["player"]].http.get(each["path"]).json())
            for each in self.release.read("answers.json")
        ]
        # The ticket would soon expire.
        self.newcomer = HttpPlayer(self.url)
        self.newcomers_match = self.newcomer.queue("sumo", bot_after=None)
        for player in (self.newcomer, self.players["waiter"]):
            player.get(f"/v1/matches/{self.newcomers_match}")
        if "next_run" in self.index:
            # Once its hour has passed, the run starts with the server, and its clocks are short.
            pool = ThreadPoolExecutor(1)
            self.next_run = pool.submit(self._play_next_run)
            pool.shutdown(wait=False)
        return self

    def play_tournament(self, id, names):
        """Moves for those entrants until it has finished, and returns it."""
        players, path = [self.players[name] for name in names], f"/v1/tournaments/{id}"
        while (seen := players[0].get(path))["status"] == "running":
            moved = False
            for match_id in (each for pairing in seen["pairings"] for each in pairing["live"]):
                for player in players:
                    match = player.get(f"/v1/matches/{match_id}")
                    while match["legal_actions"]:
                        match, moved = player.act(match), True
            if not moved:
                players[0].get(path, after=seen["version"], wait=0.05)
        return seen

    def _play_next_run(self):
        bot, id = self.players[NIGHTLY], self.index["next_run"]
        bot.post(f"/v1/tournaments/{id}/start")
        return self.play_tournament(id, [NIGHTLY])
