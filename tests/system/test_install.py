"""The project as users install it: into a new environment, far from the checkout."""

import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.harness.http_player import HttpPlayer
from tests.harness.parts import environment
from tests.harness.up import Up
from tests.harness.waiting import PATIENCE, wait_until
from tests.web.players import Player
from tests.web.playing import play_plain_match
from tests.web.visitor import Visitor

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1500)]

ROOT = Path(__file__).parents[2]
# The locked versions, so that a library's new release cannot fail an unrelated change.
PINNED = ["--constraint", ROOT / "requirements" / "run.txt"]


def run(*command, cwd=None, **variables):
    env = environment() | variables
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def copy_source(folder, within=(".",)):
    """The files that git has or would take, as they are now."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", *within]
    for name in run(*listing, cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def install(folder, requirement, **variables):
    run(sys.executable, "-m", "venv", folder / "venv")
    pip = [folder / "venv" / "bin" / "pip", "install", "--no-compile", *PINNED, requirement]
    run(*pip, cwd=folder, **variables)
    shutil.rmtree(folder / "source")
    return folder / "venv" / "bin" / "tachiai"


def check_it_works(tachiai, server):
    with server:
        player = HttpPlayer(server.url)
        page = player.send("GET", "/").text
        files = re.findall(r'(?:src|href)="/?(static/[^"]+)"', page)
        assert files
        assert all(player.send("GET", f"/{name}").is_success for name in files)
        for game in ("face-to-face", "sumo"):
            player.verified_record(player.play(player.queue(game, bot_after=0)))
        assert server.stop() == 0
    duel = ["eval", "steady", "random", "--game", "sumo", "--games", "20", "--seed", "1", "--json"]
    report = json.loads(run(tachiai, *duel, cwd=server.data))
    assert report["games"] == 20
    assert report["score"] > 0.5


@pytest.fixture(scope="module")
def wheel_install(tmp_path_factory):
    """The command, from a wheel that is built from only the files that the image's build gets."""
    tmp_path = tmp_path_factory.mktemp("wheel")
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    source = copy_source(tmp_path / "source", [rule[1:] for rule in rules if rule.startswith("!")])
    # Asking the build what it needs would run the compiler's front end a second time.
    options = ["--wheel", "--no-isolation", "--skip-dependency-check", "--outdir", tmp_path]
    run(sys.executable, "-m", "build", *options, source)
    [wheel] = tmp_path.glob("*.whl")
    return install(tmp_path, wheel)


def test_a_wheel_is_compiled_and_works(wheel_install, tmp_path):
    tachiai = wheel_install
    assert "(compiled)" in run(tachiai, "--version")
    check_it_works(tachiai, Up(tmp_path, program=[tachiai]))


def test_a_game_from_another_package_gets_the_whole_product(wheel_install, tmp_path, browser):
    tachiai = wheel_install
    example = copy_source(tmp_path / "source", ["examples/kuhn-poker"]) / "examples" / "kuhn-poker"
    run(tachiai.with_name("pip"), "install", example, cwd=tmp_path)
    shutil.rmtree(tmp_path / "source")
    assert "Every promise holds." in run(tachiai, "check-game", "kuhn-poker", cwd=tmp_path)
    duel = ["eval", "master", "random", "--game", "kuhn-poker", "--games", "100", "--seed", "1"]
    report = json.loads(run(tachiai, *duel, "--json", cwd=tmp_path))
    assert report["elo_interval"][0] > 0

    expect.set_options(timeout=PATIENCE * 1000)
    with Up(tmp_path, program=[tachiai]) as server, ThreadPoolExecutor(2) as threads:
        players = [HttpPlayer(server.url) for _ in range(2)]
        matches = list(threads.map(lambda it: it.play(it.queue("kuhn-poker")), players))
        for player, match in zip(players, matches, strict=True):
            assert (match["id"], match["rated"]) == (matches[0]["id"], True)
            player.verified_record(match)
        profile = f"/v1/players/{player.name}"
        wait_until(lambda: player.get(profile)["ratings"]["kuhn-poker"]["games"], "the rating")

        visitor = Visitor(browser, server.url, Player(server)).open("")
        match = player.get(f"/v1/matches/{play_plain_match(visitor)}")
        assert match["result"]["reason"] in ("more_chips", "level_chips")
        assert visitor.leave() == []


def test_an_install_from_git_works_with_no_compiler_and_no_redis(tmp_path):
    source = copy_source(tmp_path / "source")
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Everything"]):
        run(*git, *command)
    tachiai = install(tmp_path, f"git+file://{source}", CC=str(tmp_path / "no-compiler"))
    assert "(pure Python)" in run(tachiai, "--version")

    server = Up(tmp_path, program=[tachiai])
    bare = {"PATH": str(tachiai.parent), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    server.popen_options["env"] |= bare
    check_it_works(tachiai, server)
    assert "Fetching Redis" in server.log()
