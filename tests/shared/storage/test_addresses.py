"""Each form of TACHIAI_REDIS_URL, in our own client and in Celery's."""

import subprocess

import pytest
from kombu.exceptions import OperationalError

from tachiai_shared.broker import celery_client
from tachiai_shared.settings import SettingError
from tachiai_shared.storage import redis
from tachiai_shared.storage.sentinel import Sentinels
from tests.harness.ports import free_port
from tests.harness.waiting import PATIENCE


def test_a_sentinel_url_is_read_whole():
    url = "redis+sentinel://:p%40ss,1@one:1,[::1]:2,sentinel-2.sentinel/main/3"
    addresses = (("one", 1), ("::1", 2), ("sentinel-2.sentinel", 26379))
    assert Sentinels.from_url(url) == Sentinels(addresses, "main", 3, None, "p@ss,1")


@pytest.mark.parametrize(
    "rest", ["a:1", "a:1/", "a:1,/name", "a:99999/name", "a:1/name/x", "/name"]
)
@pytest.mark.parametrize("create", [redis.create_redis, celery_client])
def test_a_bad_sentinel_url_is_refused_without_its_password(create, rest):
    with pytest.raises(SettingError, match="NAME") as refusal:
        create(f"redis+sentinel://:hunter2@{rest}")
    assert "hunter2" not in str(refusal.value)


def test_a_tls_certificate_must_be_trusted_and_name_the_host(redis_server, tmp_path):
    key, certificate, port = tmp_path / "key", tmp_path / "certificate", free_port()
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    redis_server.command += ["--tls-port", str(port), "--tls-auth-clients", "no"]
    redis_server.command += ["--tls-key-file", str(key), "--tls-cert-file", str(certificate)]
    redis_server.restart()
    trusting = f"{port}?ssl_ca_certs={certificate}"

    assert redis.create_redis(f"rediss://localhost:{trusting}").ping()
    celery_client(f"rediss://localhost:{trusting}", PATIENCE).send_task("any")
    for url in (f"rediss://127.0.0.1:{trusting}", f"rediss://localhost:{port}"):
        with pytest.raises(redis.UNAVAILABLE, match="CERTIFICATE_VERIFY_FAILED"):
            redis.create_redis(url).ping()
        with pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"):
            celery_client(url, PATIENCE).send_task("any")
