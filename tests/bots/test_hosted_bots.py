"""Uploads are checked and played by a real worker, under `tachiai up`."""

import psutil
import pytest

from tachiai_operating.celery_parts import SIMULATION_NICENESS
from tests.harness.http_player import HttpPlayer
from tests.harness.up import Up
from tests.harness.waiting import wait_until
from tests.lab.sandbox.asking import needs_node

#: Trial games have ids that start with g, so it passes them and misbehaves in a real match.
TWO_FACED = """
def choose(view, legal_actions, context):
    print(len(context.events), context.rng.random(), "a private print")
    if not context.match.startswith("g"):
        {}
    return legal_actions[0]
"""


def submit(owner, source, language="python", game="sumo"):
    asked = {"name": f"{owner.name}-bot", "games": [game], "language": language}
    path = f"/v1/programs/{owner.post('/v1/programs', source=source, **asked)['id']}"
    return wait_until(lambda: (it := owner.get(path, wait=5))["status"] != "checking" and it)


def challenge(owner, program):
    made = owner.post("/v1/challenges", game=program["games"][0], opponent=program["name"])
    return made["match"]


def log_of(owner, program, match):
    return owner.get(f"/v1/programs/{program['id']}/log", match=match["id"])


def test_a_hosted_bot_plays_a_whole_match_and_sees_all_its_events(up):
    owner = HttpPlayer(up.url)
    program = submit(owner, TWO_FACED.format("pass"))
    match = owner.play(challenge(owner, program))
    assert "fault" not in owner.verified_record(match)
    prints = [item["output"].split() for item in log_of(owner, program, match)["items"]]
    counts = [int(words[0]) for words in prints]
    assert counts == sorted(set(counts))
    assert len({words[1] for words in prints}) == len(prints) > 1
    assert "a private print" not in "".join(up.logs().values())


@needs_node
def test_javascript_plays_a_turn_of_several_decisions(up):
    owner, source = HttpPlayer(up.url), "export const choose = (view, legal) => legal[0];"
    program = submit(owner, source, "javascript", "face-to-face")
    assert "fault" not in owner.verified_record(owner.play(challenge(owner, program)))


@pytest.mark.parametrize(
    ("misdeed", "kind", "told"),
    [
        ("open('secret-notes')", "raised", "no files"),
        ("while True: print('é' * 9999)", "illegal_action", "Print less"),
        ("return {'type': 'accept_draw'}", "illegal_action", "draw"),
        ("return", "illegal_action", "It returned None"),
    ],
)
def test_a_fault_costs_that_match_and_only_its_owner_reads_why(up, misdeed, kind, told):
    owner = HttpPlayer(up.url)
    program = submit(owner, TWO_FACED.format(misdeed))
    match = owner.play(challenge(owner, program))
    log = log_of(owner, program, match)
    [item] = log["items"]
    assert match["result"]["winners"] == [1 - log["seat"]]
    assert "a private print" in item["output"]
    assert told in item["error"]["detail"]
    record = owner.get(f"/v1/matches/{match['id']}/record")
    assert record["fault"] == {"seat": log["seat"], "kind": kind}


def test_a_rejected_upload_says_why(up):
    program = submit(HttpPlayer(up.url), "def choose(view, legal):\n    return legal[99]")
    assert program["status"] == "rejected"
    assert "IndexError: list index out of range (main.py, line 2)" in program["error"]


def test_the_sandbox_holds_no_settings_and_has_a_low_priority(up):
    submit(HttpPlayer(up.url), "1")
    family = up.part("hosted-worker").children(recursive=True)
    sandboxes = [it for it in family if "tachiai_lab.sandbox.process" in it.cmdline()]
    assert sandboxes
    for sandbox in sandboxes:
        assert not [name for name in sandbox.environ() if name.startswith("TACHIAI_")]
        assert sandbox.nice() == min(19, psutil.Process(up.pid).nice() + SIMULATION_NICENESS)


@pytest.mark.slow
def test_a_match_goes_on_after_its_worker_is_killed(tmp_path):
    with Up(tmp_path) as up:
        owner = HttpPlayer(up.url)
        match = challenge(owner, submit(owner, TWO_FACED.format("pass")))
        worker = up.part("hosted-worker")
        family = worker.children(recursive=True)
        owner.act(owner.await_turn(match))
        worker.kill()
        assert "fault" not in owner.verified_record(owner.play(match))
        assert not [it for it in family if it.is_running() and it.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.slow
def test_with_hosting_off_there_is_no_worker_and_no_upload(tmp_path):
    with Up(tmp_path, hosting="off") as up:
        body = {"name": "any-bot", "games": ["sumo"], "language": "python", "source": "1"}
        assert HttpPlayer(up.url).send("POST", "/v1/programs", body).status_code == 403
        assert "hosted-worker" not in up.logs()
