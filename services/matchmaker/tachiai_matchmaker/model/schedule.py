"""When the runs of a repeating tournament start: at one hour on the clocks of its time zone."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from tachiai_matchmaker.model.tournament import PERIODS_MS, Conditions


def local_time(moment: datetime, conditions: Conditions) -> str:
    """Returns that moment on the zone's clocks. An hour that they skip stays as it was written."""
    zone = _zone(conditions)
    is_local = moment.replace(tzinfo=zone).utcoffset() == moment.utcoffset()
    return (moment if is_local else moment.astimezone(zone)).replace(tzinfo=None).isoformat()


def next_start(first: str, conditions: Conditions, after_ms: int) -> int:
    """Returns the first start after that time, of a repeat that began at the local time `first`.

    A skipped 02:30 is 03:30 on that day only. Of a 02:30 that comes twice, it is the earlier.
    """
    assert conditions.repeat is not None
    period = PERIODS_MS[conditions.repeat]
    began = datetime.fromisoformat(first).replace(tzinfo=_zone(conditions))

    def start(run: int) -> int:
        # Python adds to the time on the zone's clocks, and not to the instant.
        return round((began + timedelta(milliseconds=run * period)).timestamp() * 1000)

    run = max(1, (after_ms - start(0)) // period)
    while start(run) <= after_ms:
        run += 1
    return start(run)


def _zone(conditions: Conditions) -> ZoneInfo:
    return ZoneInfo(conditions.time_zone or "UTC")
