"""A person's rated matches and a Swiss evening, with the time that each of their requests takes."""

import http.client
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import orjson

from tests.harness.waiting import PATIENCE

MEMBERS = 8
_GAMES = ("sumo", "face-to-face")


class Club:
    """Any answer but a success raises. Nobody sends a request again."""

    def __init__(self, port, seconds):
        """Signs everybody up. A newcomer plays each rated match, and so meets the same bot."""
        self.port, self.seconds, self.requests = port, seconds, []
        self._people = [_Member(self) for _ in range(round(2 * seconds))]
        self._host, *self._members = (_Member(self) for _ in range(MEMBERS + 1))
        #: Seconds and route of each request that did not ask to wait.
        self.requests = []
        #: By game, seconds from the last action of a turn until the house bot's reply is seen.
        self.replies = {game: [] for game in _GAMES}
        self.swiss_moves = 0

    def play(self):
        self.until = time.monotonic() + self.seconds
        with ThreadPoolExecutor(MEMBERS + 2) as pool:
            for job in [pool.submit(self._rated_matches), pool.submit(self._evening, pool)]:
                job.result()
        return self

    @property
    def is_open(self):
        return time.monotonic() < self.until

    def _rated_matches(self):
        while self.is_open:
            game = min(_GAMES, key=lambda game: len(self.replies[game]))
            with closing(self._people.pop() if self._people else _Member(self)) as person:
                ticket = person.ask("POST", "/v1/tickets", body={"game": game, "bot_after": 0})
                self.replies[game] += person.play(ticket["match"], thinking=0.05)

    def _evening(self, pool):
        with closing(self._host) as host:
            terms = {"name": "Club", "game": "sumo", "system": "swiss", "rounds": 5}
            id = host.ask("POST", "/v1/tournaments", body=terms)["id"]
            for member in self._members:
                member.ask("POST", "/v1/tournaments/{}/join", id)
            host.ask("POST", "/v1/tournaments/{}/start", id)
            for job in [pool.submit(self._attend, member, id) for member in self._members]:
                job.result()
            host.ask("DELETE", "/v1/tournaments/{}", id)

    def _attend(self, member, tournament):
        with closing(member):
            while self.is_open:
                member.ask("GET", "/v1/tournaments/{}", tournament)
                for match in member.ask("GET", "/v1/me?wait=1")["matches"]:
                    self.swiss_moves += len(member.play(match["id"], thinking=0.5))


class _Member:
    def __init__(self, club):
        self._club, self._headers, self._random = club, {}, Random(0)
        self._connection = http.client.HTTPConnection("127.0.0.1", club.port, timeout=PATIENCE)
        token = self.ask("POST", "/v1/players", body={"name": f"m{secrets.token_hex(8)}"})["token"]
        self._headers = {"Authorization": f"Bearer {token}"}
        self.close()  # Its first request in play needs a new connection.

    def close(self):
        self._connection.close()

    def ask(self, method, route, *parts, body=None):
        request = (method, route.format(*parts), body and orjson.dumps(body), self._headers)
        started = time.perf_counter()
        try:
            self._connection.request(*request)
            answer = self._connection.getresponse()
        except (ConnectionResetError, BrokenPipeError):
            self.close()  # As any client does, when the server has closed an idle connection.
            self._connection.request(*request)
            answer = self._connection.getresponse()
        content = answer.read()
        if "wait=" not in route:
            self._club.requests.append((time.perf_counter() - started, f"{method} {route}"))
        assert answer.status < 300, (method, route, content)
        return orjson.loads(content)

    def play(self, id, thinking):
        """Plays as the page does. Returns how long each of the opponent's turns took."""
        match, sent, turns = self.ask("GET", "/v1/matches/{}", id), None, []
        while match["status"] == "live" and self._club.is_open:
            if not match["legal_actions"]:
                match = self.ask("GET", "/v1/matches/{}?after={}&wait=1", id, match["version"])
                turns += [time.perf_counter() - sent] if sent and match["legal_actions"] else []
                continue
            time.sleep(self._random.uniform(0.5, 1.5) * thinking)
            actions = [self._random.choice(match["legal_actions"])]
            view = {"view": match["view"], "actions": actions}
            self.ask("POST", "/v1/games/{}/check", match["game"], body=view)
            self.ask("GET", "/v1/matches/{}/events?after={}&limit=20", id, match["version"])
            sent, body = time.perf_counter(), {"version": match["version"], "actions": actions}
            match = self.ask("POST", "/v1/matches/{}/actions", id, body=body)
        return turns
