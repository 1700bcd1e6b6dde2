from concurrent.futures import ThreadPoolExecutor

import pytest

import tachiai
from tachiai_shared.games.records import replay
from tests.harness.parts import Serve, migrate
from tests.harness.waiting import wait_until


@pytest.mark.slow
def test_two_bots_play_on_while_the_server_is_killed_and_comes_back(tmp_path, redis_url, caplog):
    stores = {"redis_url": redis_url, "database_url": f"sqlite:///{tmp_path / 'tachiai.db'}"}
    migrate(stores["database_url"])
    chosen = []

    def choose(view, legal_actions, context):
        chosen.append(context.rng.choice(legal_actions))
        if len(chosen) == 2:
            server.kill()
        return chosen[-1]

    def play(name):
        client = tachiai.Client(server.url, patience=200, timeout=60)
        client.register(name)
        return client.record(client.play("face-to-face", choose, bot_after=None)["id"])

    with ThreadPoolExecutor() as pool, Serve("matchmaker", tmp_path, **stores) as server:
        playing = [pool.submit(play, name) for name in ("ada", "bob")]
        wait_until(lambda: "Trying again" in caplog.text, "the clients to miss the server")
        server.start()
        first, second = (bot.result() for bot in playing)
    assert first == second
    assert first["actions"] == chosen
    assert replay(tachiai.game("face-to-face"), first).verified
