"""What a bot cannot do in the sandbox, and what it is told when it tries."""

import json
import os
import resource
import signal

import psutil
import pytest
from wasmtime.component import Component

from tachiai_lab.sandbox import decisions, limits
from tachiai_lab.sandbox.engine import new_engine
from tachiai_lab.sandbox.runners import runner_file
from tachiai_lab.seats.players import Prompt
from tachiai_shared.programs import read_program
from tests.harness.waiting import wait_until
from tests.lab.sandbox.asking import (
    ask,
    close_processes,
    javascript,
    needs_node,
    printed,
    prompt,
    python,
)

PYTHON = {
    "loops": ("while True: pass", "overran", "endless loop"),
    "sleeps": ("time.sleep(3600)", "raised", "cannot sleep in the sandbox"),
    "recurses": ("choose(view, legal, context)", "raised", "calls itself without end"),
    "recurses in C": ("x = []\nfor _ in range(10**5): x = [x]\nrepr(x)", "exited", "too deeply"),
    "hoards": ("a = []\nwhile True: a.append(bytes(10**6))", "raised", "all its memory"),
    "floods": ("while True: print('x' * 9999)", "illegal_action", "Print less"),
    "reads": ("open('/etc/hostname')", "raised", "no files but the bot's own data"),
    "writes": ("open('notes.txt', 'w')", "raised", "notes.txt (main.py, line 3)"),
    "lists": ("os.listdir('/')", "raised", "no files"),
    "goes round": ("import posix\nposix.listdir('/')", "exited", "reach a file"),
    "makes a socket": ("import socket\nsocket.socket()", "raised", "no network"),
    "runs": ("import subprocess\nsubprocess.run('true')", "raised", "does not support processes"),
    "exits": ("os._exit(0)", "exited", "tried to exit"),
    "needs NumPy": ("import numpy", "raised", "only the standard library"),
    "borrows": ("import tachiai\ntachiai.house_bot('master', 'sumo')", "raised", "no house bots"),
    "searches on": ("context.playouts(legal * 99, 10_000)", "overran", "fewer deals"),
    "tries nonsense": ("context.playouts([{'type': 'x'}], 1)", "raised", "choices.0.0.type"),
    "answers at length": ("return ['x' * 70_000]", "illegal_action", "over 64 KiB"),
    "answers with a set": ("return {1}", "illegal_action", "not JSON"),
    "raises no text": ("raise ValueError('\\ud800')", "raised", "ValueError: ?"),
}
JAVASCRIPT = {
    "loops": ("for (;;);", "overran", "endless loop"),
    "sleeps": ("setTimeout(() => 1, 5);", "raised", "cannot wait in the sandbox"),
    "recurses": ("choose(view, legal, context);", "exited", "calls itself without end"),
    "hoards": ("for (const a = []; ; ) a.push(new ArrayBuffer(1e6));", "raised", "all its memory"),
    "floods": ("for (;;) console.log('x'.repeat(9999));", "illegal_action", "Print less"),
    "reads": ("require('fs');", "raised", "require is not defined (main.js, line 2)"),
    "fetches": ("fetch('');", "raised", "fetch is not defined"),
    "promises": ("return Promise.resolve(legal[0]);", "illegal_action", "cannot be async"),
    "throws nothing": ("throw Object.create(null);", "exited", "stopped it"),
    "throws no text": ("throw new Error('\\ud800');", "raised", "Error: \ufffd"),
}
CASES = [pytest.param(python, *case, id=f"python {name}") for name, case in PYTHON.items()] + [
    pytest.param(javascript, *case, id=f"javascript {name}", marks=needs_node)
    for name, case in JAVASCRIPT.items()
]


def process():
    [conversation] = decisions._idle["python"]
    return psutil.Process(conversation.group._leader.pid)


@pytest.mark.parametrize(("bot", "body", "kind", "advice"), CASES)
def test_a_misdeed_is_a_fault_with_advice_and_the_next_bot_plays(bot, body, kind, advice):
    failed = ask(bot(body))
    assert failed.fault.kind == kind
    assert advice in failed.fault.detail
    assert len(failed.output) < 64 * 1024
    assert ask(bot("")).answer == prompt().legal_actions[0]


@pytest.mark.parametrize("language", ["python", pytest.param("javascript", marks=needs_node)])
def test_a_runner_imports_one_function_and_nothing_of_wasi(language):
    engine = new_engine()
    runner = Component.deserialize_file(engine, str(runner_file(language)))
    assert list(runner.type.imports(engine)) == ["ask"]


def test_prints_outlast_a_bot_that_runs_out_of_fuel():
    failed = ask(python("print('got here')\ncontext.playouts(legal * 99, 10_000)"))
    assert (failed.fault.kind, failed.output) == ("overran", "got here\n")
    assert failed.fuel == limits.DECISION_SECONDS * limits.FUEL_PER_SECOND


def test_playouts_that_take_too_much_real_time_use_up_the_fuel(monkeypatch):
    monkeypatch.setattr(limits, "PROCESSOR_SECONDS", 0)
    assert "fewer deals" in ask(python("context.playouts(legal, 1)")).fault.detail


def test_nothing_is_remembered_from_one_decision_to_the_next():
    bot = python("print(getattr(sys, 'note', None))\nsys.note = view")
    assert [printed(bot), printed(bot)] == ["None", "None"]


def test_a_bot_sees_no_environment_and_no_real_time_or_seed():
    body = "import datetime\nprint(dict(os.environ), datetime.date.today(), time.time() < 1)"
    assert printed(python(body)) == "{} 1970-01-01 True"
    assert "secret" not in printed(python("print(sys._getframe(1).f_locals)"), seed="secret")


@pytest.mark.parametrize(
    "forged",
    ["[]", "nonsense", '{"fault": ["game_error", "x"]}', '{"fault": ["raised", 1]}', '{"id": 1}'],
)
def test_a_forged_answer_is_only_a_bad_answer(forged):
    decision = ask(python(f"import json\njson.dumps = lambda *_, **__: {forged!r}"))
    assert decision.answer is None
    assert decision.fault is None or decision.fault.kind == "illegal_action"


@pytest.mark.parametrize("text", ["", "[]", '{"choices": 1, "deals": 1, "seed": "x"}'])
def test_a_forged_request_for_playouts_is_refused(text):
    bot = python(f"import wit_world\nprint(wit_world.ask('playouts', {text!r}))")
    assert list(json.loads(printed(bot))) == ["error"]


def test_its_process_has_no_settings_and_can_open_nothing(monkeypatch):
    close_processes()
    monkeypatch.setenv("PGPASSWORD", "hidden")
    ask(python(""))
    assert "PGPASSWORD" not in process().environ()
    assert process().rlimit(resource.RLIMIT_NOFILE) == (0, 0)
    assert os.getsid(process().pid) == os.getsid(0)


def test_floods_leave_no_memory_behind():
    flood = python("import wit_world\nwit_world.ask('print', 'x' * 45_000_000)")
    ask(python(""))
    before = process().memory_info().rss
    for _ in range(3):
        assert ask(flood).fault.kind == "illegal_action"
    assert process().memory_info().rss - before < 40_000_000


def test_a_process_that_is_lost_while_idle_costs_nothing():
    ask(python(""))
    lost = process()
    lost.kill()
    wait_until(lambda: lost.status() == psutil.STATUS_ZOMBIE, "its end")
    assert ask(python("")).fault is None


def ask_and_signal(number):
    ask(python(""))
    running, asked = process(), prompt()

    def events():
        running.send_signal(number)
        return []

    signalling = Prompt(asked.view, asked.legal_actions, events, "g1")
    return decisions.decide(python("context.events\nwhile True: pass"), signalling, "")


def test_a_process_that_is_killed_from_outside_is_not_the_bots_fault():
    with pytest.raises(decisions.SandboxFailed):
        ask_and_signal(signal.SIGKILL)


def test_the_end_of_its_processor_time_is_the_bots_fault():
    assert ask_and_signal(signal.SIGPROF).fault.kind == "overran"


@needs_node
def test_javascript_can_import_no_package():
    fault = decisions.load(read_program("javascript", 'import fs from "node:fs";')).fault
    assert "Cannot import node:fs: the sandbox has no packages" in fault.detail
