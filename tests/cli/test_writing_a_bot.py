"""Follows docs/writing-a-bot.md as its reader would."""

import re
import shlex
import subprocess
from pathlib import Path

import httpx
import pytest

from tests.harness.parts import TACHIAI, environment
from tests.harness.waiting import wait_until

PAGE = (Path(__file__).parents[2] / "docs" / "writing-a-bot.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL)
FILES = {text.split()[1]: text for _, text in BLOCKS if text.startswith("# ")}
STEPS = [text for kind, text in BLOCKS if kind == "bash" and not text.startswith("# ")]


@pytest.fixture
def run(tmp_path):
    """Runs a step beside the page's files. `extra` options go to `eval`, and override its own."""
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    command = tmp_path / "bin" / "tachiai"
    command.parent.mkdir()
    command.write_text(f'#!/bin/sh\nexec {shlex.join(TACHIAI)} "$@" $EXTRA\n')
    command.chmod(0o755)

    def run(step, extra=""):
        settings = environment()
        settings["PATH"] = f"{command.parent}:{settings['PATH']}"
        settings |= {"EXTRA": extra, "XDG_CONFIG_HOME": str(tmp_path / "config")}
        done = subprocess.run(
            ["sh", "-ec", step], cwd=tmp_path, env=settings, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_the_first_bot_gets_the_report_that_the_page_shows(run):
    shown = next(text for kind, text in BLOCKS if kind == "text")
    printed = run(STEPS[0], "--move-time 100")
    assert printed.splitlines()[:-1] == shown.splitlines()


def test_the_line_for_cron_holds_the_nightly_command():
    assert f"{STEPS[2].strip()} >league.log" in PAGE


@pytest.mark.slow
def test_the_searching_bot_passes_is_tested_nightly_and_plays_on_the_ladder(run, tmp_path, up):
    _, test, nightly, ladder = STEPS
    # Wider bounds than the page's, to be done in a few games.
    assert "H1 accepted" in run(test, "--sprt -600 400 --seed page --move-time 100")
    assert (tmp_path / "duel.html").exists()
    run(nightly, "--games 2 --move-time 100")
    assert "No bot is clearly weaker" in run(nightly, "--games 2 --move-time 100")
    assert "Trend" in (tmp_path / "league.html").read_text()
    run(ladder.replace("http://127.0.0.1:8000", up.url))
    player = httpx.get(f"{up.url}/v1/players/my-searcher", trust_env=False).json()
    assert player["bot"]
    matches = f"{up.url}/v1/matches?player=my-searcher&status=finished"
    (match,) = wait_until(lambda: httpx.get(matches, trust_env=False).json()["items"])
    assert (match["rated"], match["result"]["reason"]) == (True, "reputation")
