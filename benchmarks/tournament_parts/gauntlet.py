"""The matchmaker's processor time for an action, in a gauntlet and in ordinary matches.

Both figures include starting and settling the matches, and the gauntlet's includes a follower.
"""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random
from typing import Any

import orjson

from benchmarks.load.servers import Matchmaker, matchmaker, random_decisions
from benchmarks.load.wire import Connection, request
from benchmarks.tournament_parts import new_player, verdict
from tachiai import Json
from tachiai_matchmaker.play import views
from tachiai_shared.games.registry import GAMES

AT_ONCE = 8
TARGET = 1.5


def measure(folder: Path, quick: bool) -> None:
    games = 100 if quick else 1000
    with matchmaker(folder) as server:
        pair = _Pair(server)
        before = pair.cost(lambda: pair.ordinary(games // 8))
        in_gauntlet = pair.cost(lambda: pair.gauntlet(games))
        ordinary = (before + pair.cost(lambda: pair.ordinary(games // 8))) / 2
    ratio = in_gauntlet / ordinary
    print(
        f"an action in a gauntlet of {games:,} games: {in_gauntlet * 1e6:.0f} µs, {ratio:.2f} times"
        f" an ordinary match's {ordinary * 1e6:.0f} µs"
        f" (target {TARGET} or less: {verdict(ratio <= TARGET)})"
    )


class _Pair:
    """Two bots that play at random, as fast as the server answers."""

    def __init__(self, server: Matchmaker) -> None:
        self._server, self._actions = server, 0
        clients = [new_player(server.process.url, name) for name in ("one", "other")]
        self._tokens = {client.me()["name"]: client.token for client in clients}

    def cost(self, play: Callable[[], Any]) -> float:
        def used() -> float:
            return float(sum(sum(it.cpu_times()[:2]) for it in self._server.process.family()))

        self._actions, before = 0, used()
        asyncio.run(play())
        return (used() - before) / self._actions

    async def ordinary(self, games: int) -> None:
        left = iter(range(games))

        async def one_after_another() -> None:
            for _ in left:
                offer = await self._ask("POST", "/v1/challenges", {"game": "sumo"})
                path = f"/v1/challenges/{offer['id']}/accept"
                await self._play((await self._ask("POST", path, {}, "other"))["match"])

        await asyncio.gather(*(one_after_another() for _ in range(AT_ONCE)))

    async def gauntlet(self, games: int) -> None:
        terms = {"name": "Test", "game": "sumo", "system": "gauntlet", "games": games}
        made = await self._ask("POST", "/v1/tournaments", terms | {"entrants": ["one", "other"]})
        path = f"/v1/tournaments/{made['id']}"
        await self._ask("POST", f"{path}/join", {}, "other")
        tournament = await self._ask("POST", f"{path}/start", {})
        playing: dict[str, Awaitable[None]] = {}
        while tournament["status"] == "running":
            for id in set(tournament["pairings"][0]["live"]) - playing.keys():
                playing[id] = asyncio.create_task(self._play(id))
            tournament = await self._ask("GET", f"{path}?after={tournament['version']}&wait=20")
        await asyncio.gather(*playing.values())
        assert [row["games"] for row in tournament["standings"]] == [games, games]

    async def _ask(self, method: str, path: str, body: Json | None = None, by: str = "one") -> Any:
        connection = await Connection.open(self._server.port)
        answer = await connection.ask(request(method, path, body, self._tokens[by]))
        connection.writer.close()
        return orjson.loads(answer)

    async def _play(self, id: str) -> None:
        found = self._server.context.matches.find(id, None)
        assert found is not None
        tokens = [self._tokens[seat.player.name] for seat in found[0].summary.terms.seats]
        connection = await Connection.open(self._server.port)
        for token in tokens:
            await connection.ask(request("GET", f"/v1/matches/{id}", token=token))
        decisions = random_decisions(GAMES["sumo"], views.state_of(found[0]), Random(id))
        for version, (seat, actions) in enumerate(decisions, 1):
            body = {"version": version, "actions": actions}
            await connection.ask(request("POST", f"/v1/matches/{id}/actions", body, tokens[seat]))
            self._actions += 1
        connection.writer.close()
