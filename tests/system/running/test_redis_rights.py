"""Redis users with few rights: each is refused at start by what it lacks, or everything works."""

import pytest

from tachiai_operating.requirements import check_redis
from tachiai_shared.settings import SettingError, Settings
from tests.harness.http_player import HttpPlayer
from tests.harness.parts import SECRET, run_tachiai
from tests.harness.redis_server import RedisServer
from tests.harness.up import Up
from tests.harness.waiting import wait_until


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as server:
        yield server


def user_with(redis, rights):
    """Returns the user's URL."""
    redis.client.execute_command("ACL", "SETUSER", "few", "reset", "on", ">pass", *rights.split())
    return redis.tcp_url.replace("//", "//few:pass@")


def lacking(url, **settings):
    try:
        check_redis(Settings(url, **settings))
    except SettingError as refusal:
        return str(refusal).partition("rights: ")[2].partition(". Grant")[0]
    return ""


@pytest.mark.parametrize(
    ("rights", "named"),
    [
        ("~* &* +@all -@dangerous", ""),
        ("~* +@all", "&matchmaker:1:*"),
        ("~matchmaker:* ~tachiai:* &* +@all", "~celery:*"),
        ("%R~matchmaker:* ~celery:* ~tachiai:* &* +@all", "~matchmaker:1:*"),
        ("~* &* +@all -@scripting", "+eval +evalsha"),
        ("~* &* +@all -hincrby -time -brpop", "+brpop +hincrby +time"),
        ("~* &* +@all -multi", "+multi"),
        ("~* &* +@all -exec", "+exec"),
    ],
)
def test_the_rights_that_a_user_lacks_are_named_and_nothing_is_written(redis, rights, named):
    redis.client.flushall()
    assert lacking(user_with(redis, rights)) == named
    assert redis.client.dbsize() == 0


def test_some_rights_are_needed_only_with_another_database_or_with_replicas(redis):
    url = user_with(redis, "~* &matchmaker:* +@all -select -wait")
    assert lacking(url) == ""
    assert lacking(url.removesuffix("0") + "1") == "+select"
    assert lacking(url, redis_replicas=1) == "&tachiai:nothing +wait"


@pytest.mark.slow
def test_every_part_refuses_a_user_with_no_channels(redis, tmp_path):
    stores = {"redis_url": user_with(redis, "~* +@all"), "database_url": f"sqlite:///{tmp_path}/a"}
    serving = [["serve", name, "--port", 0] for name in ("matchmaker", "bots")]
    for command in (["up", "--port", 0, "--data", tmp_path], *serving, ["worker"], ["beat"]):
        done = run_tachiai(*command, secret=SECRET, **stores)
        assert done.returncode != 0
        assert "lacks these rights: &matchmaker:1:*" in done.stderr
        assert "Traceback" not in done.stderr


@pytest.mark.slow
def test_a_user_with_only_the_rights_that_were_named_is_never_refused(redis, tmp_path):
    rights = ""
    while more := lacking(url := user_with(redis, rights)):
        rights += f" {more}"
    redis.client.acl_log_reset()
    with Up(tmp_path, redis_url=url) as up:
        ada, bea = HttpPlayer(up.url), HttpPlayer(up.url)
        match = ada.queue("face-to-face", bot_after=0)
        ada.verified_record(ada.play(match))
        challenge = ada.post("/v1/challenges", game="sumo", opponent=bea.name)
        match = bea.post(f"/v1/challenges/{challenge['id']}/accept")["match"]
        bea.post(f"/v1/matches/{match}/resign")
        run = ada.post("/v1/simulations", kind="duel", game="sumo", bots=["random"] * 2, games=2)
        wait_until(lambda: ada.get(f"/v1/simulations/{run['id']}", wait=5)["report"], "the duel")
        ada.send("DELETE", "/v1/me").raise_for_status()
    optional = {"info", "config|get", "client|setinfo"}
    assert {refusal["object"] for refusal in redis.client.acl_log(100)} <= optional
