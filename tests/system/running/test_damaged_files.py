"""Starting on Redis's files as a power cut, or something worse, has left them."""

import subprocess

import pytest

from tachiai_operating.data_folder import DataFolder
from tachiai_operating.stores import supervise_stores
from tachiai_shared.command_error import CommandError
from tachiai_shared.storage.redis import create_redis
from tests.harness.http_player import HttpPlayer
from tests.harness.up import Up

ZEROS = bytes(4096)


def file_of(data, pattern="*.incr.aof"):
    [path] = (data / "redis" / "appendonlydir").glob(pattern)
    return path


def on_redis(data, work=lambda client: sorted(client.keys()), **options):
    folder = DataFolder(data)
    with (
        folder.claim() as lock,
        supervise_stores(folder, lock, **options) as supervisor,
        create_redis(supervisor.env["TACHIAI_REDIS_URL"]) as client,
    ):
        return work(client)


@pytest.fixture
def data(tmp_path):
    """A data folder whose Redis has had one command, and then one transaction."""
    script = "redis.call('SET', 'b', 'second') redis.call('SET', 'c', 'third')"
    path = tmp_path / "it's data"
    on_redis(path, lambda client: (client.set("a", "first"), client.eval(script, 0)))
    return path


@pytest.mark.slow
def test_up_cuts_a_torn_tail_keeps_a_copy_and_says_so(tmp_path):
    with Up(tmp_path) as up:
        player = HttpPlayer(up.url)
        match = player.post("/v1/matches", game="face-to-face", bot="greedy")
        player.act(player.await_turn(match["id"]))
        up.kill()
        torn = file_of(up.data).read_bytes() + ZEROS
        file_of(up.data).write_bytes(torn)
        up.start()
        player.verified_record(player.play(match["id"]))
        [copy] = up.data.glob("redis-damaged-*")
        assert "Cut a torn tail of 4096 bytes" in up.output()
        assert str(copy) in up.output()
        assert (copy / "appendonlydir" / file_of(up.data).name).read_bytes() == torn


@pytest.mark.parametrize("unwritten", [1, 7, 14, 18])
def test_a_transaction_torn_anywhere_is_dropped_whole(data, unwritten):
    file_of(data).write_bytes(file_of(data).read_bytes()[:-unwritten] + 20 * ZEROS)
    assert on_redis(data) == [b"a"]


def test_sound_files_are_left_alone(data, capsys):
    assert on_redis(data) == [b"a", b"b", b"c"]
    assert (capsys.readouterr().err, list(data.glob("redis-*"))) == ("", [])


def command_to(aim, data):
    with pytest.raises(CommandError) as refusal:
        on_redis(data)
    lines = str(refusal.value).splitlines()
    return next(lines[n + 1] for n, line in enumerate(lines) if aim in line)


def test_damage_before_later_writes_gets_a_command_that_works(data):
    damaged = file_of(data).read_bytes().replace(b"*1\r\n$5", b"\0\0\0\0\0\0")
    file_of(data).write_bytes(damaged)
    command = command_to("after the damage", data)
    assert file_of(data).read_bytes() == damaged
    subprocess.run(command, shell=True, input=b"y\n", check=True)
    assert on_redis(data) == [b"a"]


@pytest.mark.parametrize("pattern", ["*.base.*", "*.manifest"])
def test_other_damage_gets_a_command_that_works(data, pattern):
    file_of(data, pattern).write_bytes(ZEROS)
    subprocess.run(command_to("give up the live matches", data), shell=True, check=True)
    assert on_redis(data) == []


def test_files_that_are_to_be_replaced_are_set_aside(data, capsys):
    file_of(data, "*.base.*").write_bytes(ZEROS)
    assert on_redis(data, discard_damaged=True) == []
    [kept] = data.glob("redis-damaged-*")
    assert str(kept) in capsys.readouterr().err
    assert b"first" in next(kept.rglob("*.incr.aof")).read_bytes()
