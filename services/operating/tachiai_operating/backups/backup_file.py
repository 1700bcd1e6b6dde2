"""A backup's format: gzipped lines of JSON, which depend on no one Redis or database.

The first line is a header. Then come `{"key", ...}` for each Redis key and `{"table", "rows"}`
for each batch of rows, and last `{"end": true}`. gzip's checksum covers them all.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import chain
from typing import IO, Any

from tachiai_shared.command_error import CommandError

FORMAT = 1
Entry = dict[str, Any]
_KIND = "tachiai backup"
_END = {"end": True}
_LONGEST_HEADER = 1 << 16


def write_backup(file: IO[bytes], revisions: dict[str, str], entries: Iterable[Entry]) -> None:
    header = {
        "kind": _KIND,
        "format": FORMAT,
        "release": version("tachiai"),
        "created_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "revisions": revisions,
    }
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as packed:
        for entry in chain([header], entries, [_END]):
            packed.write(json.dumps(entry).encode() + b"\n")


def check_backup(file: IO[bytes]) -> Entry:
    """Reads the whole file, and returns its header if all is well."""
    try:
        with _unpacked(file) as lines:
            header = _header(lines.readline(_LONGEST_HEADER))
            last = b"{}"
            while line := lines.readline():
                last = line
            if json.loads(last) != _END:
                raise EOFError
    except (EOFError, gzip.BadGzipFile, zlib.error, ValueError):
        raise CommandError("This backup is damaged or cut short. Nothing was changed.") from None
    return header


def read_entries(file: IO[bytes]) -> Iterator[Entry]:
    """Those of a file that has been checked."""
    with _unpacked(file) as lines:
        lines.readline()
        yield from (entry for entry in map(json.loads, lines) if entry != _END)


def _unpacked(file: IO[bytes]) -> gzip.GzipFile:
    file.seek(0)
    is_packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    if not is_packed:
        raise CommandError("This is not a tachiai backup, which is a gzip file.")
    return gzip.GzipFile(fileobj=file, mode="rb")


def _header(line: bytes) -> Entry:
    try:
        header = json.loads(line)
    except ValueError:
        header = None
    if not isinstance(header, dict) or header.get("kind") != _KIND:
        raise CommandError("This is not a tachiai backup.")
    if header.get("format") != FORMAT:
        raise CommandError("This backup was made by a later release of tachiai: upgrade first.")
    return header
