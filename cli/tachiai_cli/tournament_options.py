"""Reads the options of `tachiai tournament` that are more than a word or a number."""

import re
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from tzlocal import get_localzone_name

from tachiai_shared.command_error import CommandError
from tachiai_shared.games import Json


def read_clock(text: str) -> str | Json:
    if text in ("blitz", "rapid"):
        return text
    if found := re.fullmatch(r"([0-9]{1,7}(?:\.[0-9]+)?)(?:\+([0-9]{1,7}(?:\.[0-9]+)?))?", text):
        return {"initial": float(found[1]), "increment": float(found[2] or 0)}
    raise CommandError(f"--clock takes blitz, rapid, or seconds such as 60+2; not {text!r}.")


def read_zone(name: str | None, repeats: bool) -> ZoneInfo | None:
    """Returns the zone of that name, or else this computer's. Only a repeat must have one."""
    try:
        if name := name or get_localzone_name():
            return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        found = repr(name) if name else "what this computer is set to"
        raise CommandError(f"--time-zone takes a name such as Europe/Rome; not {found}.") from None
    if repeats:
        raise CommandError("This computer's time zone has no name. Add --time-zone Europe/Rome.")
    return None


def read_start(text: str, now: datetime, zone: ZoneInfo | None) -> str:
    """A time with no offset is in `zone`, or else local. A time of day means its next coming."""
    now = now.astimezone(zone)
    if text.lower() == "now":
        return now.isoformat()
    try:
        if re.fullmatch(r"[0-9]{1,2}:[0-9]{2}", text):
            moment = datetime.combine(now.date(), time.fromisoformat(text.zfill(5)), zone)
            moment += timedelta(days=moment.timestamp() <= now.timestamp())
        else:
            moment = datetime.fromisoformat(text)
        # An hour that the clocks skip is sent as it was written, for later runs to keep.
        moment = moment.replace(tzinfo=moment.tzinfo or zone or moment.astimezone().tzinfo)
    except (ValueError, OverflowError):
        raise CommandError(
            f"--at takes now, a time such as 03:00, or '2027-03-05 20:00'; not {text!r}."
        ) from None
    if moment.timestamp() < now.timestamp() - 60:
        raise CommandError(f"--at takes a time that is still to come, or now; {text!r} has passed.")
    return moment.isoformat()
