"""The pages' examples, run as they stand but for the server's address and the player's name."""

import os
import re
import secrets
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

import tachiai
from examples.rollout_bot import choose
from tachiai_cli.main import COMMANDS

DOCS = Path(__file__).parents[2] / "docs"


def examples(page, language, url=""):
    blocks = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    code = "\n".join(blocks).replace("http://127.0.0.1:8000", url)
    return re.sub('"(ada|bea)"', rf'"\1-{secrets.token_hex(4)}"', code, flags=re.IGNORECASE)


def test_the_python_page_runs(up, capsys):
    exec(examples("python.md", "python", up.url), {})
    assert "winners" in capsys.readouterr().out


def test_the_page_on_tables_runs(up):
    names = {}
    exec(examples("client-guide.md", "python", up.url), names)
    assert names["table"]["status"] == "accepted"


@pytest.mark.skipif(
    not all(map(shutil.which, ("bash", "curl", "jq", "sha256sum"))),
    reason="the guide's examples need bash, curl, jq and sha256sum",
)
def test_the_client_guide_runs(up):
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", examples("client-guide.md", "sh", up.url)],
        env=os.environ | {"no_proxy": "*"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    lines = done.stdout.splitlines()
    assert '"winners"' in lines[0]
    assert "id: 4" in lines
    assert "id: 3" not in lines
    assert lines[-3:] == ["34 11 3 44 30 40", "true", "too_few_cards"]


def test_the_command_lines_page_has_every_command():
    page = (DOCS / "command-line.md").read_text("utf-8")
    documented = set(re.findall(r"`tachiai ([a-z][a-z-]*)", page))
    assert documented == {command for group in COMMANDS.values() for command in group}


@pytest.mark.parametrize("game", ["face-to-face", "sumo"])
def test_the_example_bot_chooses_a_legal_action_in_each_game(game):
    state = tachiai.game(game).new(seed="demo")
    legal = state.legal_actions()
    assert choose(state.view(state.to_move), legal, tachiai.Context(Random(0))) in legal
