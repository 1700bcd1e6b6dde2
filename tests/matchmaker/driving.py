"""Plays the matchmaker over HTTP, and holds every answer to the OpenAPI document."""

import json
import re
import secrets
from functools import cache
from itertools import takewhile
from random import Random

import httpx
from jsonschema_rs import Draft202012Validator

from tachiai_matchmaker.service import API
from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_shared.games.records import replay
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.openapi import document
from tests.harness.waiting import wait_until

PASSWORD = "correct horse"
TAG = "sumo-tag"
CUSTOM = {"extends": "standard", "name": "secret-draft", "max_bouts": 3}


@cache
def _document():
    spec = json.loads(json.dumps(document([API])))
    for name, schema in spec["components"]["schemas"].items():
        if name != "Problem" and "properties" in schema:
            schema["additionalProperties"] = False  # So that an undocumented field fails.
    return spec


@cache
def _validator(template, method, status, media):
    answers = _document()["paths"][template][method]["responses"]
    answer = answers["default" if status == 500 else str(status)]
    schema = answer["content"][media]["schema"]
    return Draft202012Validator({**schema, "components": _document()["components"]})


def _check(response):
    method, media = response.request.method.lower(), response.headers["Content-Type"]
    for template, methods in _document()["paths"].items():
        pattern = re.sub(r"{\w+}", "[^/]+", template)
        if method in methods and re.fullmatch(pattern, response.request.url.path):
            _validator(template, method, response.status_code, media).validate(response.json())


class Visitor:
    """A client. Its calls return the body, once the status is as expected."""

    def __init__(self, http, token=None, name=None, id=None):
        self.http, self.token, self.name, self.id = http, token, name, id

    def at(self, http):
        return Visitor(http, self.token, self.name, self.id)

    def headers(self, **more):
        return more | ({"Authorization": f"Bearer {self.token}"} if self.token else {})

    def send_once(self, method, path, body=None, **headers):
        response = self.http.request(method, path, json=body, headers=self.headers(**headers))
        if response.status_code != 204:
            _check(response)
        return response

    def send(self, method, path, body=None, **headers):
        """Like any good client, it tries again after a 503, which a loaded machine can cause."""

        def answered():
            response = self.send_once(method, path, body, **headers)
            return response.status_code != 503 and response

        return wait_until(answered, f"{method} {path}", ignoring=httpx.TransportError)

    def call(self, method, path, body=None, expect=None, key=None):
        """`expect` is a status or a problem's code. By default any success will do."""
        response = self.send(method, path, body, **({"Idempotency-Key": key} if key else {}))
        answer = response.json() if response.content else None
        if isinstance(expect, str):
            assert response.is_error, answer
            assert answer["code"] == expect, answer
        else:
            assert response.status_code == expect if expect else response.is_success, answer
        return answer

    def get(self, path, expect=None):
        return self.call("GET", path, expect=expect)

    def post(self, path, body=None, expect=None, key=None):
        return self.call("POST", path, body, expect, key)

    def delete(self, path, expect=None):
        return self.call("DELETE", path, expect=expect)

    def sign_up(self, name=None, **more):
        made = self.post("/v1/players", {"name": name or f"p{secrets.token_hex(6)}", **more}, 201)
        return Visitor(self.http, made["token"], made["name"], made["id"])

    def with_token(self, token):
        return Visitor(self.http, token, self.name, self.id)

    def new_token(self, **terms):
        return self.with_token(self.post("/v1/me/tokens", terms, 201)["token"])

    def set_password(self, password=PASSWORD, expect=204, **more):
        return self.call("PUT", "/v1/me/password", {"password": password, **more}, expect)

    def sign_in(self, name, password=PASSWORD, **more):
        made = self.post("/v1/sessions", {"name": name, "password": password, **more}, 201)
        return Visitor(self.http, made["token"], name, made["player"]["id"])

    def form(self, path, expect=200, **fields):
        """`expect` is a status or OAuth's `error`."""
        response = self.http.post(path, data=fields)
        _check(response)
        assert expect in (response.status_code, response.json().get("error")), response.text
        return response.json()

    def queue(self, game="sumo", expect=None, key=None, **terms):
        return self.post("/v1/tickets", {"game": game, "bot_after": None, **terms}, expect, key)

    def ticket(self, ticket):
        return self.get(f"/v1/tickets/{ticket['id']}")

    def match(self, id):
        return self.get(f"/v1/matches/{id}")

    def events(self, id, after=0):
        return self.get(f"/v1/matches/{id}/events?after={after}")["items"]

    def act(self, match, *actions, expect=None):
        body = {"version": match["version"], "actions": actions or match["legal_actions"][:1]}
        return self.post(f"/v1/matches/{match['id']}/actions", body, expect)

    def resign(self, id, expect=None):
        return self.post(f"/v1/matches/{id}/resign", expect=expect)

    def rating(self, game="sumo"):
        return self.get("/v1/me")["ratings"][game]

    def stream(self, id, **headers):
        headers = self.headers(Accept="text/event-stream", **headers)
        return self.http.stream("GET", f"/v1/matches/{id}/events", headers=headers)


class AccountStream:
    """`GET /v1/me/events`, on a real server. A context manager."""

    def __init__(self, player):
        self._opening = player.http.stream("GET", "/v1/me/events", headers=player.headers())

    def __enter__(self):
        response = self._opening.__enter__()
        assert response.status_code == 200
        self._lines = response.iter_lines()
        return self

    def __exit__(self, *error):
        self._opening.__exit__(*error)

    def next(self):
        name = next(line for line in self._lines if line.startswith("event: "))[7:]
        event = json.loads(next(self._lines).removeprefix("data: "))
        assert event["type"] == name
        _validator("/v1/me/events", "get", 200, "text/event-stream").validate(event)
        return event

    def until(self, kind):
        while (event := self.next())["type"] != kind:
            pass
        return event

    def opening(self):
        """The events before the first heartbeat."""
        lines = takewhile(lambda line: line != ": heartbeat", self._lines)
        return [json.loads(line[6:]) for line in lines if line.startswith("data: ")]


def contest(id, loser, *others):
    """Ten requests, and then a resignation."""
    for _ in range(10):
        mover = mover_first(id, loser, *others)[0]
        mover.act(mover.match(id))
    return loser.resign(id)


def streamed_events(response):
    assert response.status_code == 200
    id = None
    for line in response.iter_lines():
        if line.startswith("id: "):
            id = int(line[4:])
        elif line.startswith("data: "):
            event = json.loads(line[6:])
            assert event["seq"] == id
            yield event


def challenge(first, second, game="sumo", **terms):
    """The id of a new unrated match."""
    offer = first.post("/v1/challenges", {"game": game, **terms})
    return second.post(f"/v1/challenges/{offer['id']}/accept")["match"]


def full_table(host, *guests, **terms):
    """The id of a new match of four, who have their seats in this order."""
    table = host.post("/v1/challenges", {"game": TAG, **terms})
    return [guest.post(f"/v1/challenges/{table['id']}/accept") for guest in guests][-1]["match"]


def longest(legal):
    """Returns the action that keeps a match on `WORDY` going: an attack, or a pass."""
    liked = (action for kind in ("attack", "pass") for action in legal if action["type"] == kind)
    return next(liked, legal[0])


def mover_first(id, *players):
    return sorted(players, key=lambda player: not player.match(id)["legal_actions"])


def play_out(id, *players, seed=0):
    """Plays at random to the end. Returns each request: who, the match answered, the action."""
    rng, requests = Random(seed), []
    seated = sorted(players, key=lambda player: player.match(id)["seat"])
    match = seated[0].match(id)
    while match["status"] == "live":
        player = seated[match["to_move"]]
        before = match if match["legal_actions"] else player.match(id)
        requests.append((player, before, rng.choice(before["legal_actions"])))
        match = player.act(before, requests[-1][2])
    return requests


def verified_record(visitor, id):
    record = visitor.get(f"/v1/matches/{id}/record")
    assert replay(GAMES[record["game"]], record).fault is None
    return record


def advance(redis, seconds):
    """Moves service time on."""
    redis.hincrby(key("time"), "now", round(seconds * 1000))
