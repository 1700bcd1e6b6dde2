import json
import re
import secrets
from pathlib import Path

import pytest

import tachiai
from tachiai_terminal import saved_tokens
from tests.harness.ports import free_port


@pytest.fixture
def name():
    return f"ada-{secrets.token_hex(4)}"


def connect(terminal, url, *more, bot="random", matches=0):
    options = ("--url", url, "--game", "face-to-face", "--bot-after", "0", "--matches", matches)
    return terminal.run("connect", bot, *options, *more)


def test_after_a_crash_it_resumes_a_live_match_with_its_saved_token(terminal, up, name):
    Path("crash.py").write_text("def choose(view, legal_actions):\n    return 1 / 0\n")
    status, said = connect(terminal, up.url, "--name", name, bot="crash.py:choose", matches=1)
    assert (status, "ZeroDivisionError" in said) == (1, True)
    client = tachiai.Client(up.url, saved_tokens.load(up.url, name).token)
    client.find_match("face-to-face", bot_after=0)
    status, said = connect(terminal, up.url + "/", "--name", name.upper(), matches=1)
    assert status == 0
    assert re.search(r"Resuming (\S+)\.\n\1: (won|lost) against .* Rating \d+", said)
    resumed, crashed = client.matches(player=name)
    assert resumed["result"]["reason"] != "resigned" == crashed["result"]["reason"]


def test_a_token_is_saved_privately_and_never_printed(terminal, up, name):
    _, said = connect(terminal, up.url, "--name", name)
    path = saved_tokens.path_of(up.url, name)
    saved = json.loads(path.read_text())
    assert (saved["format"], path.stat().st_mode & 0o777) == (1, 0o600)
    assert saved["token"] not in said
    assert tachiai.Client(up.url, saved["token"]).me()["bot"] is True
    assert connect(terminal, up.url)[1].startswith(f"Playing face-to-face as {name}")


def test_a_token_from_a_later_release_is_left_alone(terminal, up, name):
    saved_tokens.require_writable()
    saved_tokens.path_of(up.url, name).write_text('{"format": 2}')
    status, said = connect(terminal, up.url, "--name", name)
    assert (status, "has format 2" in said) == (2, True)


def test_a_token_that_the_server_has_forgotten_is_replaced(terminal, up, name):
    saved_tokens.require_writable()
    saved_tokens.save(saved_tokens.SavedToken(up.url, name, "of-an-earlier-server"), name)
    assert connect(terminal, up.url, "--name", name)[0] == 0
    assert tachiai.Client(up.url, saved_tokens.load(up.url, name).token).me()["name"] == name


def test_a_taken_name_needs_its_token(terminal, up, name, monkeypatch):
    token = tachiai.Client(up.url).register(name)["token"]
    status, said = connect(terminal, up.url, "--name", name)
    assert (status, "set TACHIAI_TOKEN" in said) == (2, True)
    monkeypatch.setenv("TACHIAI_TOKEN", token)
    assert connect(terminal, up.url) == (0, f"Playing face-to-face as {name} on {up.url}.\n")
    monkeypatch.setenv("TACHIAI_TOKEN", "wrong")
    assert connect(terminal, up.url)[0] == 2
    assert not list(saved_tokens.folder().iterdir())


def test_a_wrong_address_gets_one_line(terminal, up):
    for url, says in ((f"127.0.0.1:{free_port()}", "No answer"), (f"{up.url}/docs", "the path")):
        status, said = connect(terminal, url)
        assert (status, said.count("\n"), says in said) == (2, 1, True)


def test_a_person_leaves_a_match_and_comes_back_to_finish_it(terminal, up, name):
    command = ("play", "--url", up.url, "--game", "face-to-face", "--bot", "greedy")
    _, first = terminal.run(*command, "--name", name, typed=["quit"])
    _, second = terminal.run(*command, "--record", "r.json", typed=terminal.newcomer)
    assert "The match goes on" in first
    assert re.search(r"Match \S+", first)[0] in second
    assert "Clocks: you" in second
    assert terminal.run("replay", "r.json")[0] == 0
