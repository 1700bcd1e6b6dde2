"""The `TACHIAI_*` environment variables, read once and checked."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import time

from tachiai_shared.origins import web_origin

MIN_SECRET_LENGTH = 32
_MIN_SECRET_VARIETY = 8


class SettingError(Exception):
    """A setting is missing or wrong. The message is one line for the operator."""


@dataclass(frozen=True)
class Settings:
    # URLs can hold passwords, so they stay out of the repr like the secret.
    redis_url: str | None = field(default=None, repr=False)
    database_url: str | None = field(default=None, repr=False)
    secret: str | None = field(default=None, repr=False)
    #: Where the workers and the bots API reach the matchmaker.
    matchmaker_url: str = "http://127.0.0.1:8000"
    #: The origin at which players reach the server. With None, each request says.
    public_url: str | None = None
    #: In UTC; None is off.
    nightly: time | None = time(3, 0)
    keep_simulations_days: int = 90
    #: Whether the budget and the quotas hold anybody back.
    rate_limits: bool = True
    #: Whether the server takes programs and runs them.
    hosting: bool = True
    trusted_proxies: int = 0
    #: Whether `/openapi.json` and `/docs` cover all three services.
    one_origin: bool = False
    log_level: str = "info"
    #: How many replicas must hold a write before it is acknowledged.
    redis_replicas: int = 0

    @classmethod
    def from_env(cls, env: Mapping[str, str] = os.environ) -> "Settings":
        def text(name: str, default: str = "") -> str:
            return env.get(f"TACHIAI_{name}", "").strip() or default

        def choice(name: str, default: str, choices: tuple[str, ...]) -> str:
            value = text(name, default).lower()
            if value not in choices:
                raise SettingError(f"TACHIAI_{name} must be {' or '.join(choices)}, not {value!r}.")
            return value

        def count(name: str, default: int) -> int:
            value = text(name, str(default))
            if not re.fullmatch(r"[0-9]{1,5}", value):
                raise SettingError(f"TACHIAI_{name} must be a whole number, not {value!r}.")
            return int(value)

        return cls(
            redis_url=text("REDIS_URL") or None,
            database_url=text("DATABASE_URL") or None,
            secret=text("SECRET") or None,
            matchmaker_url=text("MATCHMAKER_URL", cls.matchmaker_url).rstrip("/"),
            public_url=read_origin("TACHIAI_PUBLIC_URL", text("PUBLIC_URL")),
            nightly=_time_of_day(text("NIGHTLY")) if text("NIGHTLY") else cls.nightly,
            keep_simulations_days=count("KEEP_SIMULATIONS_DAYS", cls.keep_simulations_days),
            rate_limits=choice("RATE_LIMITS", "on", ("on", "off")) == "on",
            hosting=choice("HOSTING", "on", ("on", "off")) == "on",
            trusted_proxies=count("TRUSTED_PROXIES", cls.trusted_proxies),
            one_origin=choice("ONE_ORIGIN", "off", ("on", "off")) == "on",
            log_level=choice("LOG_LEVEL", cls.log_level, ("debug", "info", "warning", "error")),
            redis_replicas=count("REDIS_REPLICAS", cls.redis_replicas),
        )

    def require_redis_url(self) -> str:
        return _required(self.redis_url, "REDIS_URL", "redis://127.0.0.1:6379/0")

    def require_database_url(self) -> str:
        return _required(self.database_url, "DATABASE_URL", "sqlite:///tachiai.db")

    def require_secret(self) -> str:
        secret = _required(self.secret, "SECRET", "the output of `openssl rand -hex 32`")
        if len(secret) < MIN_SECRET_LENGTH or len(set(secret)) < _MIN_SECRET_VARIETY:
            raise SettingError(
                f"TACHIAI_SECRET is too weak: use {MIN_SECRET_LENGTH} or more random characters, "
                "such as the output of `openssl rand -hex 32`."
            )
        return secret


def _required(value: str | None, name: str, example: str) -> str:
    if value is None:
        raise SettingError(f"TACHIAI_{name} is not set. Set it, for example to {example}.")
    return value


def read_origin(name: str, value: str) -> str | None:
    """Returns None for no text. The error calls the setting or the option by that name."""
    if not value:
        return None
    if not re.fullmatch(r"[^/]*//[^/?#]*/?", value) or (origin := web_origin(value)) is None:
        raise SettingError(
            f"{name} must be an address with no path, such as https://play.example.org, "
            f"not {value!r}."
        )
    return origin


def _time_of_day(value: str) -> time | None:
    if value.lower() == "off":
        return None
    found = re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", value)
    if found is None:
        raise SettingError(f"TACHIAI_NIGHTLY must be HH:MM in UTC, or off, not {value!r}.")
    return time(int(found[1]), int(found[2]))
