"""Wall time, which is stored as whole milliseconds since 1970."""

import time
from datetime import UTC, datetime
from typing import Final

DAY: Final = 86_400_000


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def rfc3339(milliseconds: int) -> str:
    moment = datetime.fromtimestamp(milliseconds // 1000, UTC)
    return f"{moment.isoformat()[:19]}.{milliseconds % 1000:03}Z"
