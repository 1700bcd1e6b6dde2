"""What one decision in the sandbox may use. A unit of fuel is about one WebAssembly instruction."""

from typing import Final

#: The sandbox's clock counts fuel at this rate, which is about that of a modest core.
FUEL_PER_SECOND: Final = 5_000_000_000
DECISION_SECONDS: Final = 2
#: For compiling a program, which is done once and is no part of any decision.
COMPILE_SECONDS: Final = 10
MEMORY_BYTES: Final = 128 << 20
#: Of an answer, and of a request for playouts.
MESSAGE_BYTES: Final = 64 << 10
#: Of prints: how much is kept, and how much makes a flood.
KEPT_BYTES: Final = 60 << 10
FLOOD_BYTES: Final = 1 << 20

#: Fuel does not count the host's work, so each request pays: for itself, for each byte, and for
#: each action of its playouts.
REQUEST_FUEL: Final = 200_000
BYTE_FUEL: Final = 10
ACTION_FUEL: Final = 20_000

#: Behind the fuel, the process is killed after so much processor time for one decision.
PROCESSOR_SECONDS: Final = 30
