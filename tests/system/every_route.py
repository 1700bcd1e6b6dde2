"""The dearest legal request that we could make for each route, and what it costs and is charged."""

import re
import secrets
import time
from contextlib import closing
from dataclasses import dataclass
from urllib.parse import urlencode

import orjson
from authlib.oauth2.rfc8628 import DEVICE_CODE_GRANT_TYPE
from prometheus_client import REGISTRY
from werkzeug.test import EnvironBuilder, run_wsgi_app

from tachiai_matchmaker.players.tokens import program_token, seat_token
from tachiai_operating.services import ServiceName, build_app
from tachiai_shared.games.records import make_record
from tachiai_shared.http.bodies import FORM
from tachiai_shared.settings import Settings
from tachiai_shared.sheets import export
from tests.harness.costly_rulesets import LARGE, WORDY, stalling
from tests.harness.waiting import wait_until
from tests.system import costly_requests as costly
from tests.system.costly_requests import SUMO


@dataclass
class Cost:
    #: Processor seconds on the loop, and bytes of both bodies.
    seconds: float
    size: int
    #: What the budget counted.
    loop: float
    heavy: float


def app_beside(server):
    """All three services in this process, on the stores of a `tachiai up`."""
    settings = Settings(server.redis_url, server.database_url, server.secret, server.url)
    return build_app(list(ServiceName), settings)[0]


class Walker:
    """Sends each request from a new address, and keeps each route's dearest."""

    def __init__(self, app, secret):
        self.secret = secret
        self.app, self.costs, self.requests, self._sent = app, {}, {}, 0
        self.routes = {
            operation["operationId"]: (method.upper(), path)
            for path, methods in app.test_client().get("/openapi.json").json["paths"].items()
            for method, operation in methods.items()
        }

    def __call__(self, operation, *parts, by=None, body=None, form=None, expect="20", **query):
        method, template = self.routes[operation]
        data = body if isinstance(body, bytes) else orjson.dumps(body) if body else b""
        data = urlencode(form).encode() if form else data
        self._sent += 1
        request = {
            "path": re.sub(r"{\w+}", "%s", template) % parts,
            "method": method,
            "query_string": query,
            "data": data,
            "content_type": FORM if form else costly.content_type(data),
            "headers": {"Origin": "http://localhost"}
            | ({"Authorization": f"Bearer {by['token']}"} if by else {}),
            "environ_base": {"REMOTE_ADDR": f"2001:db8:{self._sent:x}::1"},
        }
        environ, route = EnvironBuilder(**request).get_environ(), f"{method} {template}"
        before, started = _charged(route), time.thread_time()
        chunks, status, headers = run_wsgi_app(self.app, environ)
        with closing(chunks):
            is_endless = "event-stream" in headers.get("Content-Type", "")
            answer = b"".join(iter(chunks.__next__, b": heartbeat\n\n") if is_endless else chunks)
        seconds = time.thread_time() - started
        assert status.startswith(expect), (operation, status, answer[:500])
        charged = [now - then for now, then in zip(_charged(route), before, strict=True)]
        cost = Cost(seconds, len(data) + len(answer), *charged)
        dearest = self.costs.get(operation)
        if dearest is None or seconds + cost.heavy > dearest.seconds + dearest.heavy:
            self.costs[operation], self.requests[operation] = cost, request
        return orjson.loads(answer) if headers.get("Content-Type") == "application/json" else None

    def walk(self):
        ada, bob, eve = (self._sign_up() for _ in range(3))
        _rules(self)
        self("open_socket", expect="400")  # What follows a handshake is in test_socket_limits.py.
        _lobby(self, ada, bob)
        match = _matches(self, ada, bob)
        _links(self, ada, bob)
        _tournaments(self, ada, bob)
        _programs(self, ada)
        _lab(self, ada, match)
        _accounts(self, ada, eve)

    def _sign_up(self):
        return self("create_player", body={"name": f"w{secrets.token_hex(11)}", "label": "x" * 100})


def _charged(route):
    def of(route, allowance):
        labels = {"route": route, "allowance": allowance}
        return REGISTRY.get_sample_value("tachiai_budget_seconds_total", labels) or 0

    return [of(route, it) + of(f"{route} (heavy)", it) for it in ("loop", "heavy")]


def _rules(ask):
    largest = costly.largest_ruleset()
    ask("list_games", limit=200)
    ask("get_ruleset", "sumo", "standard", format="pdf")
    printable = largest | {"moves": largest["moves"][:100], "extras": largest["extras"][:100]}
    ask("export_ruleset", "sumo", body={"ruleset": printable}, format="pdf")
    ask("export_ruleset", "sumo", body={"ruleset": largest}, format="xlsx")
    ask("check_ruleset", "sumo", body=_sheet())
    ask("compare_rulesets", "sumo", body={"before": LARGE, "after": largest})
    for ruleset, most in ((largest, 5000), (WORDY, 500)):
        state = ask("new_game", "sumo", body={"seed": "costly", "ruleset": ruleset})["state"]
        view = ask("view_state", "sumo", body={"state": state, "seat": 0})["view"]
        ask("check_actions", "sumo", body={"view": view, "actions": []})
        ask("sample_state", "sumo", body={"view": view})
        actions = costly.longest_game(ruleset)[:most]
        ask("apply_actions", "sumo", body={"state": state, "actions": actions})
        ask("replay_record", "sumo", body=make_record("sumo", ruleset, "costly", [], actions, None))


def _sheet():
    return costly.form("a.xlsx", export(SUMO, costly.largest_ruleset(), "xlsx"))


def _lobby(ask, ada, bob):
    ticket = ask("create_ticket", by=ada, body={"game": "sumo", "humans_only": True})["id"]
    ask("get_ticket", ticket, by=ada)
    ask("list_queues")
    ask("cancel_ticket", ticket, by=ada)
    table = ask("create_challenge", by=ada, body={"game": "sumo-tag", "ruleset": LARGE})["id"]
    ask("get_challenge", table)
    ask("accept_challenge", table, by=bob)
    ask("leave_table", table, by=bob)
    ask("give_seat", table, by=ada, body={"player": "master", "seat": 1})
    ask("free_seat", table, 1, by=ada)
    ask("cancel_challenge", table, by=ada)
    offer = {"game": "sumo", "ruleset": LARGE, "opponent": bob["name"]}
    ask("decline_challenge", ask("create_challenge", by=ada, body=offer)["id"], by=bob)


def _matches(ask, ada, bob):
    """Returns the id of a match that is over."""
    for ruleset, most in ((LARGE, 1), (WORDY, 300)):
        offer = ask("create_challenge", by=ada, body={"game": "sumo", "ruleset": ruleset})
        id = ask("accept_challenge", offer["id"], by=bob)["match"]
        seats = {ask("get_match", id, by=player)["seat"]: player for player in (ada, bob)}
        match = ask("get_match", id)
        while match["status"] == "live" and match["version"] <= most:
            mover = seats[match["to_move"]]
            action = stalling(ask("get_match", id, by=mover)["legal_actions"])
            body = {"version": match["version"], "actions": [action]}
            match = ask("take_actions", id, by=mover, body=body)
        ask("follow_me", by=ada)
        ask("get_me", by=ada)
        if match["status"] == "live":
            ask("resign", id, by=ada)
        ask("list_events", id, by=ada, limit=5000)
        ask("get_record", id)
        ask("ask_for_rematch", id, by=ada)
    moment = {"match": id, "index": match["version"] - 2}
    again = ask("create_match", by=bob, body={"game": "sumo", "bot": "random", "from": moment})
    ask("resign", again["id"], by=bob)
    ask("list_matches", by=ada, player=ada["name"], limit=200)
    ask("export_records", by=ada, player=ada["name"])
    return id


def _links(ask, ada, bob):
    rules = {"game": "sumo", "ruleset": costly.largest_ruleset()}
    id = ask("create_link", by=ada, body=rules)["id"]
    ask("list_links", by=ada)
    ask("get_link", id)
    ask("get_link_qr_code", id)
    ask("play_by_link", id, by=ada)
    match = ask("play_by_link", id, by=bob)["match"]
    ask("resign", match, by=bob)
    ask("give_feedback", match, by=bob, body={"fun": 5, "comment": "x" * 200})
    for asked in (rules, rules | {"ruleset": LARGE}):
        ask("count_real_matches", by=ada, body=asked)
        ask("export_real_matches", by=ada, body=asked)
    ask("close_link", id, by=ada)


def _tournaments(ask, ada, bob):
    terms = {"name": "x" * 80, "game": "sumo", "system": "gauntlet", "games": 2500, "open": True}
    id = ask("create_tournament", by=ada, body=terms | {"entrants": ["random", "greedy"]})["id"]
    ask("join_tournament", id, by=bob)
    ask("start_tournament", id, by=ada)
    ask("list_tournaments", limit=200)
    ask("get_tournament", id, player="random")
    ask("edit_tournament", id, by=ada, body={"name": "y" * 80, "break_seconds": 3600})
    for form in ("report", "standings", "qr_code"):
        ask(f"get_tournament_{form}", id)
    ask("leave_tournament", id, by=bob)
    ask("join_tournament", id, by=bob)
    ask("remove_tournament_entrant", id, bob["name"], by=ada)
    ask("invite_tournament_entrant", id, by=ada, body={"name": bob["name"]})
    ask("get_me", by=bob)
    ask("cancel_tournament", id, by=ada)


def _programs(ask, ada):
    """A worker's own requests never wait for a budget, so its routes are asked with ada's token."""

    def as_a_worker(path, token, body):
        ask.app.test_client().post(path, json=body, headers={"Authorization": f"Bearer {token}"})

    source = {f"f{it}.txt": secrets.token_hex(4200) for it in range(30)}
    source["main.py"] = "def choose(view, legal_actions, context):\n    return legal_actions[0]\n"
    upload = {"name": f"b{secrets.token_hex(11)}", "games": ["sumo"], "language": "python"}
    upload |= {"source": source, "accept": ["x" * 24] * 100}
    id = ask("create_program", by=ada, body=upload)["id"]
    verdict = {"error": "x" * 8000, "seconds": 1}
    ask("give_verdict", id, by=ada, body=verdict, expect="404")
    path, token = f"/v1/programs/{id}/verdict", program_token(ask.secret, id)
    as_a_worker(path, token, verdict | {"error": None})
    ask("get_program", id, by=ada, wait=30)
    ask("get_program_source", id, by=ada)
    ask("list_programs", by=ada)
    offer = ask("create_challenge", by=ada, body={"game": "sumo", "opponent": upload["name"]})
    match = ask("get_match", offer["match"], by=ada)
    while match["legal_actions"]:
        body = {"version": match["version"], "actions": match["legal_actions"][:1]}
        match = ask("take_actions", match["id"], by=ada, body=body)
    fault = {"kind": "raised", "detail": "x" * 1000, "traceback": "x" * 8000}
    decision = {"version": match["version"], "seconds": 1, "fault": fault}
    decision["output"] = secrets.token_hex(32 * 1024)
    ask("report_decision", match["id"], by=ada, body=decision, expect="403")
    token = seat_token(ask.secret, match["id"], 1 - match["seat"])
    as_a_worker(f"/v1/matches/{match['id']}/decisions", token, decision)
    ask(
        "resign", match["id"], by=ada, expect=("200", "409")
    )  # The real worker may have been first.
    ask("get_program_log", id, by=ada, match=match["id"])
    ask("delete_program", id, by=ada)


def _lab(ask, ada, match):
    ask("list_bots")
    id = ask("create_upload", by=ada, body=_sheet())["id"]
    for operation in ("get_upload", "get_upload_file"):
        ask(operation, id, by=ada)
    ask("list_uploads", by=ada)
    ask("rename_upload", id, by=ada, body={"name": "x" * 60})
    ask("delete_upload", id, by=ada)
    fix = {"origin": "fix", "parent": "standard"}
    ask("create_upload", by=ada, body={"ruleset": costly.largest_ruleset()}, **fix)
    ask("set_goals", "sumo", by=ada, body={"goals": ["skill_gap>=now"] * 8})
    ask("get_goals", "sumo", by=ada)
    test = {"kind": "playtest", "game": "sumo", "bots": ["random"], "games": 2}
    test |= {"rulesets": [LARGE, *["standard"] * 3], "real_matches": True}
    id = ask("create_simulation", by=ada, body=test)["id"]
    wait_until(lambda: ask("get_simulation", id, by=ada, wait=1)["report"], "the playtest")
    ask("get_answers", id, by=ada)
    ask("create_report_cookie", id, by=ada)
    ask("share_simulation", id, by=ada, body={"shared": True})
    ask("delete_goals", "sumo", by=ada)
    duel = {"kind": "duel", "game": "sumo", "bots": ["random"] * 2, "games": 2, "shared": True}
    id = ask("create_simulation", by=ada, body=duel | {"ruleset": LARGE})["id"]
    wait_until(lambda: ask("get_simulation", id, wait=1)["report"], "the report")
    ask("get_report_page", id, download="true")
    ask("list_simulations", by=ada, mine="true", limit=200)
    ask("cancel_simulation", id, by=ada, forget="true")
    ask("get_review", ask("create_review", by=ada, body={"match": match})["id"])


def _accounts(ask, ada, eve):
    ask("list_players", limit=200)
    ask("get_leaderboard", "sumo", limit=200)
    ask("change_me", by=ada, body={"bot_version": "x" * 64})
    ask("get_player", ada["name"])
    ask("get_own_profile", by=ada)
    ask("find_deleted_players", body={"ids": [eve["id"]] * 200})
    ask("delete_token", ask("create_token", by=ada)["id"], by=ada)
    ask("list_tokens", by=ada)
    _oauth(ask, ada)
    secret = {"password": "\ufdfa" * 1024}  # It grows eighteen times when normalised.
    ask("set_password", by=ada, body=secret)
    ask("create_session", body=secret | {"name": ada["name"]})
    ask("create_sign_in_link", by=ada, body=secret)
    ask("use_cookie", by=ada)
    ask("get_access", by=ada)
    ask("delete_me", by=ada, body=secret)


def _oauth(ask, ada):
    ask("get_oauth_metadata")
    request = {"client_id": "x" * 100, "scope": "play"}
    device = ask("create_device_code", form=request | {f"n{it}": "x" for it in range(2000)})
    typed = {"user_code": device["user_code"]}
    ask("preview_device_consent", by=ada, body=typed)
    ask("answer_device", by=ada, body=typed | {"allow": True})
    grant = {"grant_type": DEVICE_CODE_GRANT_TYPE, "device_code": device["device_code"]}
    token = ask("create_oauth_token", form=request | grant)["access_token"]
    ask("revoke_token", form={"token": token})
    request |= {"response_type": "code", "redirect_uri": "https://a.example/?" + "a=b&" * 400}
    query = urlencode(request | {"code_challenge": "x" * 43, "code_challenge_method": "S256"})
    ask("preview_app_consent", body={"query": query})
    ask("allow_app", by=ada, body={"query": query})
