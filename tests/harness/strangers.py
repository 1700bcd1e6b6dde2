"""Five accounts and an anonymous client, all at one address, do the worst that the limits allow."""

import asyncio
import multiprocessing
import os
import secrets
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import count

import orjson

from tachiai_operating.http_server import allow_many_connections
from tachiai_shared.games.records import make_record
from tachiai_shared.sheets import export
from tests.harness.costly_rulesets import ENDLESS, LARGE, WORDY, stalling
from tests.harness.waiting import PATIENCE
from tests.system import costly_requests as costly

ACCOUNTS = 5
#: Just under the 64 KiB that a tournament's ruleset may have.
MEDIUM = LARGE | {"extras": LARGE["extras"][:10]}
DUEL = {"kind": "duel", "game": "sumo", "bots": ["steady", "greedy"], "ruleset": ENDLESS}
PRACTICE = {"game": "sumo", "bot": "random", "clock": {"initial": 3600}}
_PDF = "/v1/games/sumo/rulesets/standard?format=pdf"


@contextmanager
def strangers(port, seconds):
    """Runs them in a process of their own, which stops by itself after so many seconds.

    It has a low priority, since real ones would not share the server's processor. The counter that
    this yields is filled at the end, with their answers by status and the limits that they met.
    """
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_run, args=(port, seconds, theirs), daemon=True)
    process.start()
    theirs.close()
    try:
        ours.recv()
        yield (answers := Counter())
        ours.send("stop")
        answers.update(ours.recv())
    finally:
        process.kill()
        process.join()


def _run(port, seconds, pipe):
    os.nice(19)
    allow_many_connections()
    attack = _Attack(port)

    async def until_stopped():
        await attack.prepare()
        pipe.send("ready")
        async with asyncio.TaskGroup() as attack.tasks:
            attack.begin()
            await asyncio.to_thread(pipe.poll, seconds)
            pipe.send(attack.answers)

    asyncio.run(until_stopped())


class _Client:
    """One connection, with a client light enough to leave the processor to the server."""

    def __init__(self, attack, token=None):
        self._attack, self._token, self._writer = attack, token, None

    async def send(self, method, path, body=None, accept="*/*"):
        if self._writer is None:
            self._reader, self._writer = await asyncio.open_connection(
                "127.0.0.1", self._attack.port, limit=2**24
            )
        data = body if isinstance(body, bytes) else orjson.dumps(body) if body else b""
        head = [f"{method} {path} HTTP/1.1", "Host: tachiai", f"Accept: {accept}"]
        head += [f"Content-Length: {len(data)}", f"Content-Type: {costly.content_type(data)}"]
        head += [f"Authorization: Bearer {self._token}"] if self._token else []
        self._writer.write("\r\n".join([*head, "", ""]).encode() + data)

    async def ask(self, method, path, body=None, accept="*/*"):
        """Returns the body of a success, and else None. It ignores `Retry-After`."""
        try:
            await self.send(method, path, body, accept)
            head = await self._reader.readuntil(b"\r\n\r\n")
            status, content = int(head[9:12]), b""
            if length := head.partition(b"Content-Length: ")[2].partition(b"\r")[0]:
                content = await self._reader.readexactly(int(length))
            while b"chunked" in head and length != 0:
                length = int(await self._reader.readline(), 16)
                await self._reader.readexactly(length + 2)
        except (OSError, EOFError, ValueError):
            head, status = b"Connection: close", "cut"
        if b"Connection: close" in head:
            self.hang_up()
        self._attack.answers[status] += 1
        if status == 429:
            self._attack.answers[orjson.loads(content)["limit"]] += 1
        return content or b"{}" if status in range(200, 300) else None

    async def json(self, method, path, body=None):
        return orjson.loads(await self.ask(method, path, body) or b"null")

    async def insist(self, method, path, body=None):
        async with asyncio.timeout(3 * PATIENCE):
            while not (answer := await self.json(method, path, body)):
                pass
        return answer

    def hang_up(self):
        if self._writer is not None:
            self._writer.close()
        self._writer = None


class _Attack:
    def __init__(self, port):
        self.port, self.answers, self.tasks = port, Counter(), None
        actions = costly.longest_game(WORDY)
        self._record = orjson.dumps(make_record("sumo", WORDY, "costly", [], actions, None))
        self._sheet = export(costly.SUMO, costly.largest_ruleset(), "xlsx")

    async def prepare(self):
        """Signs up, and plays one match until it is as large as a match may be."""
        names = [{"name": f"s{secrets.token_hex(8)}"} for _ in range(ACCOUNTS)]
        anybody = _Client(self)
        self._tokens = [(await anybody.insist("POST", "/v1/players", it))["token"] for it in names]
        client = _Client(self, self._tokens[0])
        self._long = await client.insist("POST", "/v1/matches", PRACTICE | {"ruleset": WORDY})
        while self._long["status"] == "live":
            self._long = await self._move(client, self._long["id"])
        assert self._long["result"]["reason"] == "action_limit"

    def begin(self):
        for token in self._tokens:
            self.tasks.create_task(self._account(token))
        self._flood(40, "GET", f"/v1/matches/{self._long['id']}/record")
        self._flood(10, "GET", f"/v1/matches/{self._long['id']}/events?limit=5000")
        self._flood(60, "GET", _PDF)
        self._flood(10, "POST", "/v1/games/sumo/replay", self._record)
        self._flood(50, "GET", "/v1/games")
        self._flood(50, "GET", "/static/main.js")
        self._repeat(1, None, self._hang_up_on_a_pdf)
        self.tasks.create_task(self._idle_sockets())

    def _repeat(self, times, token, work):
        async def again_and_again():
            client = _Client(self, token)
            while True:
                await work(client)
                await asyncio.sleep(0)

        for _ in range(times):
            self.tasks.create_task(again_and_again())

    def _flood(self, times, *request, token=None):
        self._repeat(times, token, lambda client: client.ask(*request))

    async def _hang_up_on_a_pdf(self, client):
        await client.send("GET", _PDF)
        await asyncio.sleep(0.05)
        client.hang_up()

    async def _idle_sockets(self):
        held = []
        for _ in range(10_050):
            with suppress(OSError):
                held.append(await asyncio.open_connection("127.0.0.1", self.port))
        await asyncio.Event().wait()

    async def _account(self, token):
        moment = {"match": self._long["id"], "index": self._long["version"] - 3}
        self._flood(2, "POST", "/v1/matches", PRACTICE | {"from": moment}, token=token)
        large = PRACTICE | {"ruleset": LARGE}
        large = await _Client(self, token).insist("POST", "/v1/matches", large)
        self._flood(100, "GET", "/v1/me/events", None, "text/event-stream", token=token)
        self._repeat(1, token, lambda client: self._move(client, large["id"]))
        self.tasks.create_task(self._gauntlets(token))
        self.tasks.create_task(self._uploads(token))
        self._flood(1, "POST", "/v1/simulations", DUEL | {"games": 200}, token=token)
        self._flood(2, "GET", "/v1/records", token=token)
        self._repeat(1, token, self._change_token)
        self._repeat(1, token, self._keep_master_thinking)

    async def _move(self, client, id):
        """Returns the match as it was."""
        match = await client.json("GET", f"/v1/matches/{id}?wait=5")
        if match and match["legal_actions"]:
            body = {"version": match["version"], "actions": [stalling(match["legal_actions"])]}
            await client.ask("POST", f"/v1/matches/{id}/actions", body)
        return match

    async def _gauntlets(self, token):
        client = _Client(self, token)
        terms = {"name": "x", "game": "sumo", "system": "gauntlet", "games": 5000}
        for number in range(10):
            entrants = ["master", "steady"] if number % 2 else ["random", "greedy"]
            body = terms | {"ruleset": MEDIUM, "entrants": entrants}
            path = f"/v1/tournaments/{(await client.insist('POST', '/v1/tournaments', body))['id']}"
            await client.ask("POST", f"{path}/start")
            if number == 0:
                self._flood(2, "GET", f"{path}/report.html")

    async def _uploads(self, token):
        client = _Client(self, token)
        for number in count():
            await client.ask("POST", "/v1/uploads", costly.form(f"{number}.xlsx", self._sheet))

    async def _change_token(self, client):
        if made := await client.json("POST", "/v1/me/tokens"):
            await client.ask("DELETE", f"/v1/me/tokens/{made['id']}")

    async def _keep_master_thinking(self, client):
        await client.ask("POST", "/v1/matches", PRACTICE | {"bot": "master"})
        me = await client.json("GET", "/v1/me")
        for match in me["matches"] if me else ():
            if match["to_move"] == match["seat"] and match["ruleset"] != "custom":
                await self._move(client, match["id"])
