"""Celery over Redis, as both the senders and the workers must set it up."""

import ssl
from typing import Any
from urllib.parse import quote

from celery import Celery
from redis.connection import parse_url

from tachiai_shared.house import LIVE_QUEUE, PLAY_TASK, BotTurn
from tachiai_shared.settings import SettingError

KEY_PREFIX = "celery:"


def celery_client(redis_url: str, timeout: float = 1.0) -> Celery:
    """An app that connects when first used, and raises `OperationalError` after `timeout`."""
    url, tls = _broker_address(redis_url)
    app = Celery("tachiai", set_as_current=False, fixups=[])
    app.conf.update(
        # Unlike broker_url, these two do not yield to a stray CELERY_BROKER_URL.
        broker_read_url=url,
        broker_write_url=url,
        broker_use_ssl=tls,
        broker_connection_timeout=timeout,
        broker_transport_options={
            "global_keyprefix": KEY_PREFIX,
            "socket_timeout": timeout,
            "socket_connect_timeout": timeout,
            "socket_keepalive": True,
            "max_retries": 0,
            # Lost tasks are sent again from our own records, far sooner than Celery would, and
            # its ledger of unacknowledged tasks would cost two more fsyncs each.
            "ack_emulation": False,
        },
        task_publish_retry=False,
        task_serializer="json",
        accept_content=["json"],
        task_ignore_result=True,
    )
    return app


def send_bot_turn(app: Celery, turn: BotTurn, expires: float) -> None:
    """Wake a house bot. The task is dropped if no worker starts it within `expires` seconds."""
    app.send_task(
        PLAY_TASK,
        args=[turn],
        queue=LIVE_QUEUE,
        expires=expires,
        ignore_result=True,
        # What Celery shows in place of the arguments, which hold a token.
        argsrepr=f"({turn['bot']} in {turn['match']})",
    )


def _broker_address(redis_url: str) -> tuple[str, dict[str, Any] | None]:
    """The URL in kombu's dialect, and the TLS options: left alone, kombu checks no certificate."""
    try:
        parts: dict[str, Any] = parse_url(redis_url)  # type: ignore[no-untyped-call]
    except ValueError:
        raise SettingError(
            "TACHIAI_REDIS_URL must be a redis://, rediss:// or unix:// URL."
        ) from None
    user, password = (quote(parts.get(name, ""), safe="") for name in ("username", "password"))
    login = f"{user}:{password}@" if user or password else ""
    database = parts.get("db", 0)
    if "path" in parts:
        return f"redis+socket://{login}{quote(parts['path'])}?virtual_host={database}", None
    host = parts.get("host", "localhost")
    address = f"[{host}]" if ":" in host else host
    url = f"redis://{login}{address}:{parts.get('port', 6379)}/{database}"
    if not redis_url.startswith("rediss://"):
        return url, None
    given = {name: value for name, value in parts.items() if name.startswith("ssl_")}
    return url, {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True, **given}
