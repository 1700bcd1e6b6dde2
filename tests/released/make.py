"""Makes the kept files with a release: `python -m tests.released.make COMMIT ITS_VENV/bin`.

They stand for what users have on their disks, so run this for a new release, and never to make
a test pass. An earlier release's files were made by this file as it was then, and hold less.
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
from tests.released.kept import BOT, LATER_REPORTS, LEAGUE, REPORTS, SURFACE, NamedPlayer, play_out
from tests.released.planting import NIGHTLY, RUNNING, SWISS, Tournaments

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
CLAUSES = CUSTOM | {
    "moves": [
        *CUSTOM["moves"],
        {
            "name": "Utchari",
            "colours": ["red", "blue"],
            "copies": 4,
            "impetus": 1,
            "clauses": [
                {"if": "own_edge", "effect": {"push": 2}},
                {"on": "parry", "if": "behind", "effect": {"draw": 1}},
            ],
        },
    ]
}
#: Two of its cards have their effects only in words.
WORDY_SHEET = Path(__file__).parents[3] / "shared" / "cases" / "sheets" / "effects-in-words.csv"
SIMULATIONS = {
    "duel": {"game": "face-to-face", "bots": ["steady", "random"], "games": 24},
    "playtest": {"game": "sumo", "bots": ["steady"], "rulesets": ["standard", CUSTOM], "games": 6},
    "balance": {
        "game": "sumo",
        "goals": ["drawn_bout_rate<35%"],
        "locks": ["cards"],
        "max_changes": 1,
        "bots": ["steady", "greedy"],
        "games": 3000,
    },
}
ENCODINGS = """
import json, tachiai
found = {}
for game in ("face-to-face", "sumo", "sumo-tag"):
    encoding, state = tachiai.encoding(game), tachiai.game(game).new("kept")
    view, actions = state.view(state.to_move), state.legal_actions()
    found[game] = {
        "version": encoding.version,
        "action_names": list(encoding.action_names),
        "layout": {name: [part.start, part.stop] for name, part in encoding.layout.items()},
        "view": view,
        "legal_actions": actions,
        "encoded": {name: row.tolist() for name, row in encoding.encode(view, actions).items()},
    }
print(json.dumps(found))
"""
#: No command plays only some of a run's chunks.
PLAY_SOME_CHUNKS = """
import sys
from tachiai_bots.runs.worker import work
from tachiai_shared.storage.sql import create_engine
for _ in range(12):
    work(create_engine(sys.argv[1]))
"""


class Maker:
    def __init__(self, kept, programs, folder):
        self.kept, self.programs, self.folder = kept, programs, folder
        self.up = Up(folder, program=[programs / "tachiai"], rate_limits="off")
        self.players = {}
        #: The ids of what the tests go on with.
        self.index = {"finished": {}, "live": {}, "simulations": {}, "unfinished": {}}

    def run(self, program, *arguments):
        env = environment() | {"XDG_CONFIG_HOME": str(self.folder / "config")}
        command = [self.programs / program, *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=env, text=True)

    def keep(self, name, value):
        (path := self.kept / name).parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(value, ensure_ascii=False) + "\n", encoding="utf-8")

    def make(self):
        self.keep_offline_files()
        with self.up:
            self.sign_up()
            self.finish_matches()
            self.hold_tournaments()
            self.use_the_lab()
            self.leave_things_open()
            self.leave_work_undone()
            self.keep_answers()
            self.run("tachiai", "admin", "backup", self.kept / "backup.gz", "--data", self.up.data)
            self.keep_data_folder()
        tokens = {name: player.token for name, player in self.players.items()}
        self.keep("index.json", self.index | {"tokens": tokens})

    def keep_offline_files(self):
        self.keep("surface.json", json.loads(self.run("python", SURFACE)))
        for name, command in (REPORTS | LATER_REPORTS).items():
            self.keep(f"reports/{name}.json", json.loads(self.run("tachiai", *command.split())))
        self.keep("encodings.json", json.loads(self.run("python", "-c", ENCODINGS)))
        (self.kept / "rulesets").mkdir()
        sheets = {"custom.json": "en", "cards.csv": "it", "cards.xlsx": "en"}
        for prefix, ruleset in (("", CUSTOM), ("clauses-", CLAUSES)):
            (source := self.folder / "custom.json").write_text(json.dumps(ruleset))
            for name, lang in sheets.items():
                path = self.kept / "rulesets" / f"{prefix}{name}"
                self.run("tachiai", "ruleset", source, "--out", path, "--lang", lang)
                self.keep(
                    f"rulesets/{path.name}.read", json.loads(self.run("tachiai", "ruleset", path))
                )
        (self.folder / "firstbot.py").write_text(BOT)
        for seed in ("monday", "tuesday"):
            report = self.run("tachiai", *LEAGUE.split(), "--seed", seed)
        self.keep("reports/league.json", json.loads(report))
        shutil.copy(self.folder / "history.jsonl", self.kept)

    def sign_up(self):
        bots = (*SWISS, *RUNNING, NIGHTLY)
        for name in ("ada", "Zoë", "waiter", "leaver", "cheat", "hasty", *bots):
            body = {"name": name, "bot": name in bots}
            answer = httpx.post(f"{self.up.url}/v1/players", json=body, trust_env=False)
            self.players[name] = NamedPlayer(self.up.url, name, answer.json()["token"])
        options = ["--url", self.up.url, "--game", "sumo", "--matches", "1", "--bot-after", "0"]
        self.run("tachiai", "connect", "firstbot.py:choose", *options)
        shutil.copytree(self.folder / "config" / "tachiai" / "tokens", self.kept / "tokens")
        saved = json.loads(next((self.kept / "tokens").iterdir()).read_text())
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
        for name, terms in {
            "custom": {"game": "sumo", "ruleset": CUSTOM},
            "clauses": {"game": "sumo", "ruleset": CLAUSES},
            "sumo-tag": {"game": "sumo-tag"},
            "taken-up": {"game": "sumo", "from": {"match": finished["sumo"], "index": 6}},
        }.items():
            finished[name] = ada.play(ada.post("/v1/matches", bot="greedy", **terms)["id"])["id"]
        finished["resigned"] = self.pair("sumo", "ada", "leaver")
        leaver.post(f"/v1/matches/{finished['resigned']}/resign")
        self.players.pop("leaver").send("DELETE", "/v1/me")
        finished["aborted"] = ada.post("/v1/matches", game="face-to-face", bot="random")["id"]
        self.run("tachiai", "admin", "abort", finished["aborted"], "--data", self.up.data)
        self.run("tachiai", "admin", "ban", "cheat", "--data", self.up.data)
        self.index["banned"] = self.players.pop("cheat").token
        for name, id in finished.items():
            self.keep(f"records/{name}.json", ada.get(f"/v1/matches/{id}/record"))

    def hold_tournaments(self):
        held = Tournaments(self.players)
        ids = self.index["tournaments"] = {"swiss": held.finished_swiss()}
        ids["gauntlet"], self.index["next_run"] = held.repeating_gauntlet()
        self.index["running"], self.index["running_match"] = held.running_swiss()
        for name, id in ids.items():
            answer = self.players["ada"].send("GET", f"/v1/tournaments/{id}/standings.csv")
            (self.kept / "reports" / f"{name}.csv").write_bytes(answer.content)

    def simulate(self, kind, **plan):
        plan = plan or SIMULATIONS[kind]
        return self.players["ada"].post("/v1/simulations", kind=kind, seed="kept", **plan)["id"]

    def use_the_lab(self):
        ada, runs = self.players["ada"], self.index["simulations"]
        files = {"file": (WORDY_SHEET.name, WORDY_SHEET.read_bytes())}
        wordy = ada.send("POST", "/v1/uploads", files=files).json()
        clauses = ada.post("/v1/uploads", ruleset=CLAUSES)
        self.index["uploads"] = {"wordy": wordy["id"], "clauses": clauses["id"]}
        runs |= {kind: self.simulate(kind) for kind in SIMULATIONS}
        warnings = [[each["messages"] for each in wordy["warnings"]]]
        plan = {"game": "sumo", "rulesets": [wordy["ruleset"]], "warnings": warnings, "games": 4}
        runs["upload"] = self.simulate("playtest", **plan)
        review = ada.post("/v1/reviews", match=self.index["finished"]["clauses"])
        self.index["review"] = review["id"]
        paths = [f"/v1/reviews/{review['id']}", *(f"/v1/simulations/{id}" for id in runs.values())]
        for path in paths:
            wait_until(lambda path=path: ada.get(path, wait=5)["report"], path)

    def leave_work_undone(self):
        """Stops the workers, and first `up` itself, which would replace them."""
        workers = [self.up.part(name) for name in ("simulation-worker", "live-worker")]
        self.up.family()[0].suspend()
        for worker in workers:
            for process in (worker, *worker.children(recursive=True)):
                process.suspend()
        self.index["unfinished"] = {kind: self.simulate(kind) for kind in SIMULATIONS}
        self.run("python", "-c", PLAY_SOME_CHUNKS, self.up.database_url)
        hasty = self.players["hasty"]
        for id in self.index["unfinished"].values():
            progress = hasty.get(f"/v1/simulations/{id}")["progress"]
            assert 0 < progress["done"] < progress["total"], progress
        match = hasty.post("/v1/matches", game="sumo", bot="greedy")
        while match["legal_actions"]:
            match = hasty.act(match)
        self.index["house_bot_to_move"] = match["id"]

    def leave_things_open(self):
        ada, zoe, bot = (self.players[name] for name in ("ada", "Zoë", "firstbot"))
        live = self.index["live"]
        for game in GAMES:
            live[self.pair(game, "ada", "Zoë")] = ["ada", "Zoë"]
        live[ada.post("/v1/matches", game="sumo", bot="steady", ruleset=CUSTOM)["id"]] = ["ada"]
        live[zoe.post("/v1/matches", game="face-to-face", bot="greedy")["id"]] = ["Zoë"]
        live[ada.post("/v1/matches", game="sumo", bot="greedy", ruleset=CLAUSES)["id"]] = ["ada"]
        moment = {"from": {"match": self.index["finished"]["sumo"], "index": 4}}
        live[zoe.post("/v1/matches", game="sumo", bot="random", **moment)["id"]] = ["Zoë"]
        table = ada.post(
            "/v1/challenges", game="sumo-tag", seats=["ada", "Zoë", "random", "greedy"]
        )
        tag = self.index["tag"] = zoe.post(f"/v1/challenges/{table['id']}/accept")["match"]
        live[tag] = ["ada", "Zoë"]
        for id, names in live.items():
            for _ in range(3):
                for player in (self.players[name] for name in names):
                    if (match := player.get(f"/v1/matches/{id}"))["legal_actions"]:
                        player.act(match)
            self.await_a_person(id, names)
        table = ada.post("/v1/challenges", game="sumo-tag")
        self.index["table"] = zoe.post(f"/v1/challenges/{table['id']}/accept", seat=2)["id"]
        self.index["bots_match"] = bot.post("/v1/matches", game="sumo", bot="random")["id"]
        bot.await_turn(self.index["bots_match"])
        challenge = zoe.post("/v1/challenges", game="sumo", opponent="ada", ruleset="edge-loses")
        self.index["challenge"] = challenge["id"]

    def await_a_person(self, id, names):
        path = f"/v1/matches/{id}"
        wait_until(lambda: any(self.players[name].get(path)["legal_actions"] for name in names))

    def keep_answers(self):
        index, ada = self.index, self.players["ada"]
        ticket = self.players["waiter"].post("/v1/tickets", game="sumo", bot_after=None)
        index["ticket"] = ticket["id"]
        asked = [("waiter", f"/v1/tickets/{index['ticket']}")]
        asked += [(name, "/v1/me") for name in ("ada", "Zoë", "waiter", "firstbot")]
        paths = ["/v1/me/tokens", "/v1/players/ada", "/v1/matches?player=ada"]
        paths += [f"/v1/challenges/{index[name]}" for name in ("challenge", "table")]
        paths += ["/v1/uploads", *(f"/v1/uploads/{id}" for id in index["uploads"].values())]
        paths += [f"/v1/reviews/{index['review']}"]
        for id in index["tournaments"].values():
            paths += [f"/v1/tournaments/{id}{query}" for query in ("", "?round=1")]
            paths += [f"/v1/matches?tournament={id}"]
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
        self.keep("answers.json", answers)
        # These move on by themselves, or are changed by a restore.
        moving = {
            "running": ada.get(f"/v1/tournaments/{index['running']}"),
            "next_run": ada.get(f"/v1/tournaments/{index['next_run']}"),
            "house_bot_to_move": self.players["hasty"].get(
                f"/v1/matches/{index['house_bot_to_move']}"
            ),
        }
        path = f"/v1/matches/{index['running_match']}"
        moving["running_match"] = {name: self.players[name].get(path) for name in RUNNING}
        self.keep("moving.json", moving)
        self.keep("openapi.json", ada.get("/openapi.json"))
        for game in (*GAMES, "sumo-tag"):
            state = ada.post(f"/v1/games/{game}/new", seed="kept")["state"]
            view = ada.post(f"/v1/games/{game}/view", state=state, seat=0)["view"]
            self.keep(f"states/{game}.json", {"state": state, "view": view})

    def keep_data_folder(self):
        """As a power cut leaves it, but with Redis's log as commands, which any Redis reads."""
        with redis.Redis.from_url(self.up.redis_url) as client:
            client.config_set("aof-use-rdb-preamble", "no")
            client.bgrewriteaof()
            wait_until(lambda: not client.info("persistence")["aof_rewrite_in_progress"])
        self.up.kill()
        with tarfile.open(self.kept / "data.tar.gz", "w:gz") as packed:
            for path in sorted(self.up.data.iterdir()):
                if path.name not in ("logs", "run"):
                    packed.add(path, path.name)


if __name__ == "__main__":
    commit, programs = sys.argv[1:]
    (kept := Path(__file__).with_name(commit)).mkdir()
    with tempfile.TemporaryDirectory() as folder:
        Maker(kept, Path(programs).absolute(), Path(folder)).make()
