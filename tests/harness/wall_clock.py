"""A wall clock that a test sets for the processes that it starts. The machine's is left alone.

Debian's libfaketime will not do: it breaks Python's `time.sleep` if the monotonic clock stays real.
"""

import struct
import subprocess

_SOURCE = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <time.h>

int clock_gettime(clockid_t clock, struct timespec *now) {
    static int (*real)(clockid_t, struct timespec *);
    static volatile long *ahead;
    if (!ahead) {
        real = dlsym(RTLD_NEXT, "clock_gettime");
        ahead = mmap(0, sizeof *ahead, PROT_READ, MAP_SHARED, open(OFFSET, O_RDONLY), 0);
    }
    int failed = real(clock, now);
    if (!failed && clock == CLOCK_REALTIME) now->tv_sec += *ahead;
    return failed;
}
"""


class WallClock:
    """Python processes read it if `library` is in their LD_PRELOAD."""

    def __init__(self, folder):
        self.library, self._offset = folder / "wall_clock.so", folder / "wall_clock.offset"
        self._offset.write_bytes(struct.pack("l", 0))
        build = ["gcc", "-shared", "-fPIC", f'-DOFFSET="{self._offset}"', "-o", self.library]
        subprocess.run([*build, "-xc", "-"], input=_SOURCE, text=True, check=True)

    def set(self, seconds_ahead):
        with self._offset.open("r+b") as file:
            file.write(struct.pack("l", seconds_ahead))
