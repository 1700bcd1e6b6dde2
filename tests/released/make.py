"""Makes the kept files with a release: `python -m tests.released.make ITS_VENV/bin`.

They stand for what users have on their disks, so run this for a new release, and never to make
a test pass.
"""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import httpx
import redis

from tests.harness.parts import environment
from tests.harness.up import Up
from tests.harness.waiting import wait_until
from tests.released.kept import BOT, KEPT, REPORTS, SURFACE, NamedPlayer, play_out

GAMES = ("face-to-face", "sumo")
CUSTOM = {
    "extends": "standard",
    "target": 8,
    "variants": ["overtime"],
    "moves": [
        {"name": "Spinta più", "colours": ["red", "blue", "green"], "copies": 8, "impetus": 1},
        {"name": "Heave", "colours": ["wild"], "copies": 6, "impetus": 2, "effect": {"peek": 1}},
    ],
    "extras": [{"kind": "stratagem", "name": "feint", "copies": 4, "effect": {"draw": 1}}],
}
SIMULATIONS = {
    "duel": {"game": "face-to-face", "bots": ["steady", "random"], "games": 24},
    "playtest": {"game": "sumo", "bots": ["steady"], "rulesets": ["standard", CUSTOM], "games": 6},
}
#: No command plays only some of a run's chunks.
PLAY_SOME_CHUNKS = """
import sys
from tachiai_bots.runs.working import work
from tachiai_shared.storage.sql import create_engine
for _ in range(10):
    work(create_engine(sys.argv[1]))
"""


class Maker:
    def __init__(self, programs, folder):
        self.programs, self.folder = programs, folder
        self.up = Up(folder, program=[programs / "tachiai"], rate_limits="off")
        self.players = {}
        #: The ids of what the tests go on with.
        self.index = {"finished": {}, "live": {}, "simulations": {}, "unfinished": {}}

    def run(self, program, *arguments):
        env = environment() | {"XDG_CONFIG_HOME": str(self.folder / "config")}
        command = [self.programs / program, *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=env, text=True)

    def make(self):
        self.keep_offline_files()
        with self.up:
            self.sign_up()
            self.finish_matches()
            self.simulate()
            self.leave_things_open()
            self.keep_answers()
            self.run("tachiai", "admin", "backup", KEPT / "backup.gz", "--data", self.up.data)
            self.keep_data_folder()
        tokens = {name: player.token for name, player in self.players.items()}
        keep("index.json", self.index | {"tokens": tokens})

    def keep_offline_files(self):
        keep("surface.json", json.loads(self.run("python", SURFACE)))
        for name, command in REPORTS.items():
            keep(f"reports/{name}.json", json.loads(self.run("tachiai", *command.split())))
        source = self.folder / "custom.json"
        source.write_text(json.dumps(CUSTOM))
        (KEPT / "rulesets").mkdir()
        for name, lang in (("custom.json", "en"), ("cards.csv", "it"), ("cards.xlsx", "en")):
            path = KEPT / "rulesets" / name
            self.run("tachiai", "ruleset", source, "--out", path, "--lang", lang)
            keep(f"rulesets/{name}.read", json.loads(self.run("tachiai", "ruleset", path)))

    def sign_up(self):
        for name in ("ada", "Zoë", "waiter", "leaver", "cheat"):
            answer = httpx.post(f"{self.up.url}/v1/players", json={"name": name}, trust_env=False)
            self.players[name] = NamedPlayer(self.up.url, name, answer.json()["token"])
        (self.folder / "firstbot.py").write_text(BOT)
        options = ["--url", self.up.url, "--game", "sumo", "--matches", "1", "--bot-after", "0"]
        self.run("tachiai", "connect", "firstbot.py:choose", *options)
        shutil.copytree(self.folder / "config" / "tachiai" / "tokens", KEPT / "tokens")
        saved = json.loads(next((KEPT / "tokens").iterdir()).read_text())
        self.players["firstbot"] = NamedPlayer(self.up.url, saved["name"], saved["token"])

    def pair(self, game, *names):
        """The id of a rated match that both have seen."""
        players = [self.players[name] for name in names]
        tickets = [player.post("/v1/tickets", game=game, bot_after=None) for player in players]
        path = f"/v1/tickets/{tickets[0]['id']}"
        id = wait_until(lambda: players[0].get(path, wait=5)["match"])
        for player in players:
            player.get(f"/v1/matches/{id}")
        return id

    def finish_matches(self):
        ada, zoe, leaver = (self.players[name] for name in ("ada", "Zoë", "leaver"))
        finished = self.index["finished"]
        for game in GAMES:
            finished[game] = play_out(self.pair(game, "ada", "Zoë"), [ada, zoe])["id"]
        finished["custom"] = ada.post("/v1/matches", game="sumo", bot="greedy", ruleset=CUSTOM)[
            "id"
        ]
        ada.play(finished["custom"])
        finished["resigned"] = self.pair("sumo", "ada", "leaver")
        leaver.post(f"/v1/matches/{finished['resigned']}/resign")
        self.players.pop("leaver").send("DELETE", "/v1/me")
        finished["aborted"] = ada.post("/v1/matches", game="face-to-face", bot="random")["id"]
        self.run("tachiai", "admin", "abort", finished["aborted"], "--data", self.up.data)
        self.run("tachiai", "admin", "ban", "cheat", "--data", self.up.data)
        self.index["banned"] = self.players.pop("cheat").token
        for name, id in finished.items():
            keep(f"records/{name}.json", ada.get(f"/v1/matches/{id}/record"))

    def simulate(self):
        ada = self.players["ada"]

        def start(kind):
            return ada.post("/v1/simulations", kind=kind, seed="kept", **SIMULATIONS[kind])["id"]

        for kind in SIMULATIONS:
            id = self.index["simulations"][kind] = start(kind)
            wait_until(lambda id=id: ada.get(f"/v1/simulations/{id}", wait=5)["report"])
        worker = self.up.part("simulation-worker")
        for process in (worker, *worker.children(recursive=True)):
            process.suspend()
        self.index["unfinished"] = {kind: start(kind) for kind in SIMULATIONS}
        self.run("python", "-c", PLAY_SOME_CHUNKS, self.up.database_url)

    def leave_things_open(self):
        ada, zoe, bot = (self.players[name] for name in ("ada", "Zoë", "firstbot"))
        live = self.index["live"]
        for game in GAMES:
            live[self.pair(game, "ada", "Zoë")] = ["ada", "Zoë"]
        live[ada.post("/v1/matches", game="sumo", bot="steady", ruleset=CUSTOM)["id"]] = ["ada"]
        live[zoe.post("/v1/matches", game="face-to-face", bot="greedy")["id"]] = ["Zoë"]
        for id, names in live.items():
            for _ in range(3):
                for player in (self.players[name] for name in names):
                    if (match := player.get(f"/v1/matches/{id}"))["legal_actions"]:
                        player.act(match)
            if len(names) == 1:
                self.players[names[0]].await_turn(id)
        self.index["bots_match"] = bot.post("/v1/matches", game="sumo", bot="random")["id"]
        bot.await_turn(self.index["bots_match"])
        challenge = zoe.post("/v1/challenges", game="sumo", opponent="ada", ruleset="edge-loses")
        self.index["challenge"] = challenge["id"]
        ticket = self.players["waiter"].post("/v1/tickets", game="sumo", bot_after=None)
        self.index["ticket"] = ticket["id"]

    def keep_answers(self):
        index, ada = self.index, self.players["ada"]
        asked = [("waiter", f"/v1/tickets/{index['ticket']}")]
        asked += [(name, "/v1/me") for name in self.players]
        paths = ["/v1/me/tokens", "/v1/players/ada", "/v1/matches?player=ada"]
        paths += [f"/v1/challenges/{index['challenge']}"]
        paths += [f"/v1/simulations/{id}" for id in index["simulations"].values()]
        for id in index["finished"].values():
            paths += [f"/v1/matches/{id}{part}" for part in ("", "/record", "/events?limit=40")]
        asked += [("ada", path) for path in paths]
        for id, names in index["live"].items():
            asked += [(n, f"/v1/matches/{id}{part}") for n in names for part in ("", "/events")]
        answers = [
            {"player": name, "path": path, "answer": self.players[name].http.get(path).json()}
            for name, path in asked
        ]
        keep("answers.json", answers)
        keep("openapi.json", ada.get("/openapi.json"))
        for game in GAMES:
            state = ada.post(f"/v1/games/{game}/new", seed="kept")["state"]
            view = ada.post(f"/v1/games/{game}/view", state=state, seat=0)["view"]
            keep(f"states/{game}.json", {"state": state, "view": view})

    def keep_data_folder(self):
        """As a power cut leaves it, but with Redis's log as commands, which any Redis reads."""
        with redis.Redis.from_url(self.up.redis_url) as client:
            client.config_set("aof-use-rdb-preamble", "no")
            client.bgrewriteaof()
            wait_until(lambda: not client.info("persistence")["aof_rewrite_in_progress"])
        self.up.kill()
        with tarfile.open(KEPT / "data.tar.gz", "w:gz") as packed:
            for path in sorted(self.up.data.iterdir()):
                if path.name not in ("logs", "run"):
                    packed.add(path, path.name)


def keep(name, value):
    (KEPT / name).parent.mkdir(exist_ok=True)
    (KEPT / name).write_text(json.dumps(value, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    KEPT.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        Maker(Path(sys.argv[1]).absolute(), Path(folder)).make()
