"""As much of orjson as the games use, since it has no build for WebAssembly."""

import json
from typing import Any, Final

OPT_NON_STR_KEYS: Final = 0
OPT_SERIALIZE_NUMPY: Final = 0

loads = json.loads


def dumps(value: Any, option: int = 0) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
