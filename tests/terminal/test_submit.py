"""`tachiai submit`, from a file to a daily report on a whole server."""

import json
import re
import shlex
import sys
from pathlib import Path

import httpx
import pytest

from tachiai import Client
from tachiai_lab.seats.versions import version_of
from tachiai_terminal import saved_tokens
from tests.cli.test_league import EAGER, TIMID
from tests.harness.ports import free_port
from tests.harness.up import Up

FAILS_IN_MATCHES = """
def choose(view, legal_actions, context):
    assert not context.match.startswith("m_")
    return legal_actions[0]
"""


@pytest.fixture
def run(terminal):
    def run(*words):
        streams = sys.stdout, sys.stderr
        try:
            return terminal.run(*words)
        finally:
            sys.stdout, sys.stderr = streams

    return run


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("gone.py", "no file or folder gone.py"),
        ("empty.py", "is empty"),
        (".", "needs a main.py or a main.js"),
        ("bot.py --name MyBot", "--name is your own name"),
    ],
)
def test_bad_input_is_refused_before_any_request(run, arguments, said):
    Path("bot.py").write_text(EAGER)
    Path("empty.py").touch()
    options = "--game", "sumo", "--bot-name", "mybot", "--url", f"http://127.0.0.1:{free_port()}"
    status, output = run("submit", *arguments.split(), *options)
    assert (status, said in output) == (2, True)


@pytest.mark.slow
def test_two_commands_give_a_daily_report_and_a_rejected_version_changes_nothing(
    run, tmp_path, monkeypatch
):
    def submit(source, *more):
        Path("bot.py").write_text(source)
        terms = "--game", "sumo", "--bot-name", "mybot", "--url", up.url
        return *run("submit", "bot.py", *terms, *more), version_of("sandbox:bot.py")

    def checked(*more):
        status, said = run("tournament", "check", link, "--url", up.url, "--json", *more)
        assert status == 0, said
        tournament = json.loads(said.splitlines()[0])
        (row,) = [row for row in tournament["standings"] if row["name"] == "mybot"]
        assert (tournament["status"], row["games"]) == ("finished", 4)
        return tournament, row["bot_version"]

    with Up(tmp_path) as up:
        status, said, first = submit(EAGER)
        assert (status, f"Version {first} of mybot is accepted" in said) == (0, True), said
        status, address = run(*shlex.split(re.search("tachiai (login .*)", said)[1]))
        assert (status, "/#/sign-in/guest/" in address) == (0, True), address
        advised = re.search("tachiai (tournament create .*)", said)[1]
        create = shlex.split(advised.replace("--games 200", "--games 2"))
        status, said = run(*create, "--follow")
        assert (status, "Signed up" in said) == (0, False), said
        link = re.search(r"Page: +(\S+)", said)[1]
        tournament, version = checked()
        assert (version, tournament["repeat"]) == (first, "daily")
        assert "mybot" in httpx.get(re.search(r"Report: +(\S+)", said)[1], trust_env=False).text

        status, said, second = submit(f"{EAGER}# improved\n", "--json")
        assert (status, json.loads(said.splitlines()[0])["version"]) == (0, second)
        status, said, _ = submit(TIMID.replace("legal_actions,", "legal_action,"))
        assert (status, "rejected" in said, "NameError" in said) == (1, True, True)
        assert checked("--run")[1] == second != first

        assert submit(FAILS_IN_MATCHES)[0] == 0
        link = re.search(r"Page: +(\S+)", run(*create, "--follow")[1])[1]
        status, said = run("tournament", "check", link, "--url", up.url)
        assert (status, "mybot lost 4 games by its own errors" in said) == (3, True), said

        status, said = run(*create, "--name", "mybot")
        assert (status, "leave out --name, or give --name guest" in said) == (2, True)
        with Client(up.url, saved_tokens.load(up.url, "guest").token) as owner:
            token = owner.new_token(scopes=["play"])
        monkeypatch.setenv("TACHIAI_TOKEN", token["token"])
        status, said, _ = submit(EAGER)
        assert (status, "lacks the scope programs" in said) == (2, True)
