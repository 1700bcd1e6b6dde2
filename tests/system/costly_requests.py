"""The most expensive requests that we could think of, each with the status that it must get."""

import json
from functools import cache

from tachiai_shared.games.interface import MAX_ACTIONS
from tachiai_shared.games.records import make_record
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.bodies import MAX_BODY_BYTES
from tachiai_shared.sheets import export
from tests.harness.costly_rulesets import WORDY, stalling

SUMO = GAMES["sumo"]


def largest_ruleset():
    """Full decks and hands, the longest names, and moves that shuffle two hands at every hit."""
    effect = {"draw": 10, "discard": 5, "peek": 10}
    move = {"colours": ["red"], "copies": 1, "impetus": 1, "effect": effect}
    extra = {"kind": "preparation", "copies": 1, "effect": effect}
    return {
        "extends": "standard",
        "name": "largest",
        "max_bouts": 100,
        "deal": [10],
        "hand_limit": [10],
        "moves": [move | {"name": f"move {n} ".ljust(40, "m")} for n in range(500)],
        "extras": [extra | {"name": f"extra {n} ".ljust(40, "e")} for n in range(500)],
    }


def longest_game(ruleset):
    state, actions = SUMO.new("costly", ruleset), []
    while len(actions) < MAX_ACTIONS:
        actions.append(stalling(state.legal_actions()))
        state.apply(actions[-1])
    return actions


def filled(head, item, tail):
    """A body of the largest size, made of one item over and over."""
    return head + b",".join([item] * ((MAX_BODY_BYTES - 200) // (len(item) + 1))) + tail


def form(filename, data):
    head = f'--cut\r\nContent-Disposition: form-data; name="file"; filename="{filename}"\r\n\r\n'
    return head.encode() + data + b"\r\n--cut--\r\n"


@cache
def costly_requests():
    """By name: the path, the body, and the status. A body that starts with `--cut` is a form."""
    ruleset = largest_ruleset()
    actions, state = longest_game(ruleset), SUMO.new("costly", ruleset)
    record = make_record("sumo", ruleset, "costly", [], actions, None)
    wordy_game = {"state": SUMO.new("costly", WORDY).to_json(), "actions": longest_game(WORDY)}
    wordy_record = make_record("sumo", WORDY, "costly", [], wordy_game["actions"], None)
    unknown = json.dumps({f"f{n}": 0 for n in range(70_000)}).encode()
    check = "/v1/games/sumo/rulesets/check"

    def body(value):
        return json.dumps(value, ensure_ascii=False).encode()

    return {
        "the longest game": (
            "/v1/games/sumo/apply",
            body({"state": state.to_json(), "actions": actions}),
            200,
        ),
        "the longest record": ("/v1/games/sumo/replay", body(record), 200),
        "the wordiest game": ("/v1/games/sumo/apply", body(wordy_game), 422),
        "the wordiest record": ("/v1/games/sumo/replay", body(wordy_record), 422),
        "that record, verified": ("/v1/games/sumo/replay?until=0", body(wordy_record), 200),
        "the largest view": ("/v1/games/sumo/sample", body({"view": state.view(None)}), 200),
        "the largest ruleset": (check, body(ruleset | {"name": "another"}), 200),
        "the largest csv": (check, form("a.csv", export(SUMO, ruleset, "csv")), 200),
        "the largest xlsx": (check, form("a.xlsx", export(SUMO, ruleset, "xlsx")), 200),
        "empty actions": (
            "/v1/games/sumo/apply",
            filled(b'{"state":{},"actions":[', b"{}", b"]}"),
            422,
        ),
        "empty moves": (check, filled(b'{"extends":"standard","moves":[', b"{}", b"]}"), 422),
        "unknown fields": ("/v1/players", unknown, 422),
        "deep lists": ("/v1/players", b"[" * 400_000 + b"]" * 400_000, 400),
        "lists 1,000 deep": (
            "/v1/games/sumo/new",
            b'{"ruleset":{"moves":%s}}' % (b"[" * 1000 + b"]" * 1000),
            422,
        ),
        "endless variants": ("/v1/games/sumo/new", body({"ruleset": "overtime+" * 100_000}), 422),
        "one byte too many": ("/v1/players", b" " * (MAX_BODY_BYTES + 1), 413),
    }


def content_type(body):
    return "multipart/form-data; boundary=cut" if body.startswith(b"--cut") else "application/json"
