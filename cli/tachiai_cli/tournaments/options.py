"""Reads the options of `tachiai tournament` that are more than a word or a number."""

import re
from datetime import datetime, time, timedelta
from urllib.parse import quote

from tachiai_cli.errors import CommandError
from tachiai_shared.games import Json


def path_of(tournament: str, rest: str = "") -> str:
    """From a tournament's id, or from its link on the web page."""
    found = re.search(r"/tournaments/([^/?#]+)", tournament)
    return (
        f"/v1/tournaments/{quote(found[1] if found else tournament.strip(), safe='') or '-'}{rest}"
    )


def read_clock(text: str) -> str | Json:
    if text in ("blitz", "rapid"):
        return text
    if found := re.fullmatch(r"([0-9]{1,7}(?:\.[0-9]+)?)(?:\+([0-9]{1,7}(?:\.[0-9]+)?))?", text):
        return {"initial": float(found[1]), "increment": float(found[2] or 0)}
    raise CommandError(f"--clock takes blitz, rapid, or seconds such as 60+2; not {text!r}.")


def read_start(text: str, now: datetime) -> str:
    """`now` is in local time, as is a time with no zone. A time of day means its next coming."""
    if text.lower() == "now":
        return now.astimezone().isoformat()
    try:
        if re.fullmatch(r"[0-9]{1,2}:[0-9]{2}", text):
            moment = datetime.combine(now.date(), time.fromisoformat(text.zfill(5)))
            moment += timedelta(days=moment <= now)
        else:
            moment = datetime.fromisoformat(text)
        return moment.astimezone().isoformat()
    except (ValueError, OverflowError):
        raise CommandError(
            f"--at takes now, a time such as 03:00, or '2027-03-05 20:00'; not {text!r}."
        ) from None
