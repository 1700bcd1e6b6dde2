"""One account that does all that its quotas allow, at once, until it is told to stop."""

import secrets
import threading
from collections import Counter
from contextlib import ExitStack, suppress

import httpx

from tests.harness.http_player import HttpPlayer
from tests.harness.waiting import wait_until

WALL = {"name": "wall", "colours": ["wild"], "copies": 60, "impetus": 1}
#: A legal ruleset whose bouts all run to their 200th attack.
ENDLESS = {
    "extends": "standard",
    "target": 4,
    "hand_limit": [10],
    "overtime": 10,
    "max_bouts": 100,
    "extras": [],
    "moves": [WALL | {"effect": {"draw": 2, "peek": 2}}],
}
_NAMES = [f"{number:040}" for number in range(100)]
LARGE = {
    "extends": "standard",
    "moves": [WALL | {"name": name, "copies": 1} for name in _NAMES],
    "extras": [
        {"kind": "judge", "name": name, "copies": 1, "effect": {"ban": _NAMES}} for name in _NAMES
    ],
}
PRACTICE = {"game": "face-to-face", "bot": "master", "clock": {"initial": 3600}}
DUEL = {"kind": "duel", "game": "sumo", "bots": ["steady", "greedy"], "ruleset": ENDLESS}


class GreedyAccount(ExitStack):
    """A context manager. `limits` has the quotas that it ran into, and `done` counts its work."""

    def __init__(self, url):
        super().__init__()
        self.player = HttpPlayer(url)
        self.http = httpx.Client(
            base_url=url,
            headers=self.player.http.headers,
            timeout=60,
            trust_env=False,
            limits=httpx.Limits(max_connections=None),
        )
        self.limits, self.done, self.errors = set(), Counter(), []
        self._stopping, self._runs = threading.Event(), []

    def __enter__(self):
        self.enter_context(self.http)
        self._fill("/v1/me/tokens", {})
        self._fill("/v1/challenges", {"game": "sumo", "ruleset": LARGE})
        self._fill("/v1/challenges", {"game": "sumo"})
        self._runs = self._fill("/v1/simulations", DUEL | {"games": 200})
        self._matches = self._fill("/v1/matches", PRACTICE)
        self._open_streams()
        for work in (self._play, self._export):
            thread = threading.Thread(target=self._repeat, args=(work,))
            thread.start()
            self.callback(thread.join)
        self.callback(self._stop)
        wait_until(lambda: self.errors or self.done["turns"] >= len(self._matches), "its turns")
        return self

    def _stop(self):
        self._stopping.set()
        for run in self._runs:
            self.player.send("DELETE", f"/v1/simulations/{run['id']}")

    def _fill(self, path, body):
        """Makes such things until a quota refuses."""
        made = []
        while True:
            answer = self.player.send(
                "POST", path, body, headers={"Idempotency-Key": secrets.token_hex(8)}
            )
            if answer.is_success:
                made.append(answer.json())
            elif self._is_a_quota(answer):
                return made

    def _is_a_quota(self, answer):
        assert answer.status_code in (429, 503), answer.text
        if limit := answer.json().get("limit"):
            self.limits.add(limit)
        else:
            self._stopping.wait(float(answer.headers["Retry-After"]))
        return bool(limit)

    def _open_streams(self):
        for match in self._matches * 2:
            path, accept = f"/v1/matches/{match['id']}/events", {"Accept": "text/event-stream"}
            stream = self.enter_context(self.http.stream("GET", path, headers=accept))
            if stream.is_error and stream.read() and self._is_a_quota(stream):
                return

    def _repeat(self, work):
        try:
            while not self._stopping.is_set():
                with suppress(httpx.HTTPStatusError):
                    work()
        except Exception as error:
            self.errors.append(error)

    def _ask(self, method, path, body=None):
        answer = self.http.request(method, path, json=body)
        if answer.is_error and answer.status_code != 409:
            self._is_a_quota(answer)
        return answer.raise_for_status()

    def _play(self):
        """Answers every turn at once, so that the house bot is to move in all its matches."""
        live = self._ask("GET", "/v1/me?wait=1").json()["matches"]
        if len(live) < len(self._matches):
            self._ask("POST", "/v1/matches", PRACTICE)
        for summary in live:
            if summary["to_move"] == summary["seat"] and not self._stopping.is_set():
                path = f"/v1/matches/{summary['id']}"
                match = self._ask("GET", path).json()
                while legal := match["legal_actions"]:
                    body = {"version": match["version"], "actions": [_cautious(legal)]}
                    match = self._ask("POST", f"{path}/actions", body).json()
                self.done["turns"] += 1

    def _export(self):
        self._ask("GET", "/v1/records")
        self.done["exports"] += 1


def _cautious(legal):
    """Ends the turn as soon as it may, and else keeps its piles open."""

    def cost(action):
        card = action.get("card", -1)
        return card if action.get("pile", "own_up") == "own_up" else 61 - card

    return min(legal, key=cost)
