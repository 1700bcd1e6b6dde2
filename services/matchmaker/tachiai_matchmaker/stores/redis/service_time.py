"""Service time, in milliseconds. It follows Redis's own clock, and stands still in an outage.

The scripts work it out for themselves (`lua/library/1_time.lua`). This is the same rule for reads,
which run no script.
"""

from typing import Any, Final, NamedTuple

#: Between two ticks service time runs on by itself, but no further than this.
COAST: Final = 300
#: A longer gap between two ticks is an outage.
LONGEST_STEP: Final = 2000
FIELDS: Final = ("now", "ticked_at", "held_until")


class ServiceTime(NamedTuple):
    now: int
    is_stopped: bool


def read_service_time(wall: list[bytes], stored: list[Any]) -> ServiceTime:
    """From the replies to `TIME`, and to `HMGET` of `FIELDS`."""
    real_now = int(wall[0]) * 1000 + int(wall[1]) // 1000
    counted, ticked_at, held_until = stored
    ticked_at = int(ticked_at or real_now)
    is_held = ticked_at < int(held_until or 0)
    since_tick = 0 if is_held else max(0, real_now - ticked_at)
    now = int(counted or 0) + min(since_tick, COAST)
    return ServiceTime(now, is_held or since_tick > LONGEST_STEP)
