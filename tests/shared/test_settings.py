from datetime import time

import pytest

from tachiai_shared.settings import SettingError, Settings


def test_an_empty_variable_is_an_unset_one():
    assert Settings.from_env({"TACHIAI_NIGHTLY": " ", "TACHIAI_REDIS_URL": ""}) == Settings()


@pytest.mark.parametrize(("text", "value"), [("4:30", time(4, 30)), ("OFF", None)])
def test_the_nightly_run_has_a_time_or_is_off(text, value):
    assert Settings.from_env({"TACHIAI_NIGHTLY": text}).nightly == value


@pytest.mark.parametrize(
    ("name", "value"),
    [("NIGHTLY", "24:00"), ("RATE_LIMITS", "no"), ("TRUSTED_PROXIES", "-1"), ("LOG_LEVEL", "all")],
)
def test_a_bad_setting_is_named_with_its_value(name, value):
    with pytest.raises(SettingError, match=f"TACHIAI_{name} must be .*'{value}'"):
        Settings.from_env({f"TACHIAI_{name}": value})


def test_the_public_url_is_read_as_a_browser_writes_an_origin():
    read = Settings.from_env({"TACHIAI_PUBLIC_URL": "HTTPS://Play.Example:443/"})
    assert read.public_url == "https://play.example"


@pytest.mark.parametrize("url", ["play.example", "https://a.example/club", "ftp://a", "http://a@b"])
def test_a_public_url_that_is_no_origin_is_refused(url):
    with pytest.raises(SettingError, match="TACHIAI_PUBLIC_URL must be"):
        Settings.from_env({"TACHIAI_PUBLIC_URL": url})


@pytest.mark.parametrize("secret", [None, "changeme", "ab" * 32])
def test_a_missing_or_weak_secret_is_refused(secret):
    with pytest.raises(SettingError, match="openssl rand"):
        Settings(secret=secret).require_secret()


def test_printing_the_settings_shows_no_secret():
    assert "hunter2" not in repr(
        Settings("redis://:hunter2@h", "postgresql://u:hunter2@h", "hunter2")
    )
