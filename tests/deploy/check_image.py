"""`make test-image`: every Deployment runs from the image, as its user and on a read-only root.

The build takes minutes and needs root, so this file has a name that pytest does not collect.
"""

import gzip
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.deploy.image import build
from tests.deploy.local_cluster import Ingress, LocalCluster
from tests.deploy.manifests import render
from tests.harness.http_player import HttpPlayer
from tests.harness.parts import SECRET
from tests.harness.postgres import PostgresServer
from tests.harness.redis_server import RedisServer
from tests.harness.waiting import PATIENCE, wait_until

pytestmark = pytest.mark.timeout(3600)


@pytest.fixture(scope="module")
def cluster():
    missing = [name for name in ("buildah", "bwrap", "debootstrap") if not shutil.which(name)]
    assert not missing, "Install Debian's buildah, bubblewrap and debootstrap"
    assert os.geteuid() == 0, "debootstrap needs root"
    # Not under pytest's folder, which the image's user cannot enter.
    with tempfile.TemporaryDirectory(prefix="tachiai-image-") as name:
        folder = Path(name)
        folder.chmod(0o755)
        image = build(folder)
        with RedisServer() as redis, PostgresServer() as postgres:
            database = postgres.url.replace("+psycopg", "")
            secret = {"redis-url": redis.tcp_url, "database-url": database, "secret": SECRET}
            with LocalCluster(render("managed"), secret, folder, image) as cluster:
                for deployment in cluster.deployments:
                    cluster.add(deployment)
                yield cluster


@pytest.fixture(scope="module")
def player(cluster):
    return HttpPlayer("http://ingress", Ingress(cluster))


def test_each_pod_is_the_manifests_user_on_a_read_only_root_and_passes_its_probes(cluster):
    for [pod] in cluster.pods.values():
        assert int(pod.execute("id", "-u").stdout) == pod.spec["securityContext"]["runAsUser"]
        assert b"Read-only file system" in pod.execute("touch", "at-home").stderr
        probes = [probe for name, probe in pod.container.items() if name.endswith("Probe")]
        assert len(probes) >= 2
        assert all(map(pod.passes, probes))


@pytest.mark.parametrize("game", ["face-to-face", "sumo"])
def test_a_match_against_a_house_bot_is_played_out(player, game):
    player.verified_record(player.play(player.post("/v1/matches", game=game, bot="greedy")["id"]))


def test_the_page_a_printed_deck_and_a_playtests_report_are_served(player):
    terms = {"game": "sumo", "rulesets": ["standard"], "bots": ["greedy"], "games": 40}
    run = player.post("/v1/simulations", kind="playtest", **terms)
    path = f"/v1/simulations/{run['id']}"
    wait_until(lambda: player.get(path, wait=5)["report"], "the playtest")
    deck = "/v1/games/sumo/rulesets/standard?format=pdf"
    for page in ("/", "/static/main.js", "/docs", deck, f"{path}/report.html"):
        assert player.send("GET", page).status_code == 200, page


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "def choose(view, legal):\n    return legal[0]"),
        ("javascript", "export const choose = (view, legal) => legal[0];"),
    ],
)
def test_an_upload_is_checked_and_plays_with_no_build(cluster, player, language, source):
    asked = {"name": f"in-{language}", "games": ["sumo"], "language": language, "source": source}
    program = player.post("/v1/programs", **asked)
    assert player.get(f"/v1/programs/{program['id']}", wait=30)["status"] == "accepted"
    match = player.post("/v1/challenges", game="sumo", opponent=asked["name"])["match"]
    assert "fault" not in player.verified_record(player.play(match))
    assert "building_runners" not in cluster.pods["hosted-worker"][0].log()


def test_a_backup_is_taken_in_a_matchmakers_pod(cluster, player):
    done = cluster.pods["matchmaker"][0].execute("tachiai", "admin", "backup", "-")
    assert done.returncode == 0, done.stderr
    assert player.name.encode() in gzip.decompress(done.stdout)


def test_each_pod_ends_cleanly_on_sigterm_and_has_logged_no_fault(cluster):
    for [pod] in cluster.pods.values():
        pod.family()[1].terminate()  # Process 1, under the sandbox.
        assert pod.popen.wait(PATIENCE) == 0
        for fault in ("Traceback", "Read-only", "Permission denied"):
            assert fault not in pod.log()
