import base64
import json

import pytest
import redis
from kombu.exceptions import OperationalError

from tachiai_shared.broker import LIVE_LISTS, NORMAL, PATIENT, URGENT, celery_client, send_bot_turn
from tachiai_shared.settings import SettingError
from tests.harness.waiting import PATIENCE

TURN = {"bot": "steady", "match": "m_1", "token": "a-seat-token", "seed": "s", "request_id": None}


@pytest.mark.parametrize("address", ["unix://:a%3Bb%40@{socket}?db=2", "redis://:a%3Bb%40@{tcp}/2"])
def test_a_task_reaches_the_database_of_the_url_with_its_token_only_in_the_body(
    redis_server, address, monkeypatch
):
    monkeypatch.setenv("CELERY_BROKER_URL", "memory://")
    redis_server.client.config_set("requirepass", "a;b@")
    url = address.format(
        socket=redis_server.folder / "socket", tcp=f"127.0.0.1:{redis_server.port}"
    )
    send_bot_turn(celery_client(url, PATIENCE), TURN, expires=5)
    message = json.loads(redis.Redis.from_url(url).lpop(LIVE_LISTS[1]))
    assert json.loads(base64.b64decode(message.pop("body")))[0] == [TURN]
    assert TURN["token"] not in json.dumps(message)


def test_sending_fails_while_redis_is_down_and_works_at_once_when_it_is_back(redis_server):
    celery = celery_client(redis_server.url, PATIENCE)
    send_bot_turn(celery, TURN, expires=5)
    redis_server.restart()
    send_bot_turn(celery, TURN, expires=5)
    redis_server.kill()
    with pytest.raises(OperationalError):
        send_bot_turn(celery, TURN, expires=5)
    redis_server.start()
    send_bot_turn(celery, TURN, expires=5)
    assert redis_server.client.llen(LIVE_LISTS[1]) == 3


def test_urgent_turns_go_first_but_do_not_starve_the_others(redis_server):
    celery = celery_client(redis_server.url, PATIENCE)
    for match, priority, count in [("cup", PATIENT, 3), ("own", NORMAL, 4), ("rated", URGENT, 7)]:
        for _ in range(count):
            send_bot_turn(celery, {**TURN, "match": match}, 60, priority)
    assert list(map(redis_server.client.llen, LIVE_LISTS)) == [7, 4, 3]
    with celery.connection_for_read() as connection, connection.SimpleQueue("live") as queue:
        taken = [queue.get(timeout=PATIENCE).payload[0][0]["match"] for _ in range(14)]
    rated = ["rated"] * 3
    assert taken == [*rated, "own", *rated, "cup", "rated", "own", "own", "own", "cup", "cup"]


def test_a_url_that_is_not_of_redis_is_refused_without_being_shown():
    with pytest.raises(SettingError, match="TACHIAI_REDIS_URL") as refusal:
        celery_client("amqp://user:hunter2@127.0.0.1")
    assert "hunter2" not in str(refusal.value)
