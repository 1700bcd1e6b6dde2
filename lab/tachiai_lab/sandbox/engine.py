"""wasmtime's settings, which compiling a runner and running it must share."""

import platform
import sys
from typing import Final

from wasmtime import Config, Engine

#: With any more, wasmtime gives no engine.
_STACK_BYTES: Final = 2 << 20


def new_engine() -> Engine:
    config = Config()
    config.consume_fuel = True
    config.max_wasm_stack = _STACK_BYTES
    # With these two, arithmetic gives the same bits on every processor.
    config.cranelift_nan_canonicalization = True
    config.wasm_relaxed_simd_deterministic = True
    if sys.platform == "linux":
        # Uses none of this processor's extensions, since an image runs on other machines.
        config.target = f"{platform.machine()}-unknown-linux-gnu"
    return Engine(config)
