"""One player's uploads in SQL. Another player's do not exist here."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from typing import Any, Final

from sqlalchemy import ColumnElement, Connection, Engine, Row, delete, func, insert, select, update

from tachiai_bots.runs.reading import timestamp
from tachiai_bots.tables import uploads
from tachiai_bots.uploads.reading import MAX_NAME, Upload, tidy_name
from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.games.reading import shown
from tachiai_shared.games.registry import GAMES
from tachiai_shared.games.sumo.cards import name_id
from tachiai_shared.http.problems import Problem
from tachiai_shared.sheets import Checked
from tachiai_shared.storage.sql import writing

MAX_UPLOADS: Final = 100
MAX_BYTES: Final = 20 * 2**20
MAX_BYTES_IN_ALL: Final = 2**30

_FIELDS: Final = ("id", "name", "game", "filename", "created_at", "size", "warning_count")
_SUMMARY: Final = uploads.c[_FIELDS]
_AN_HOUR: Final = 3600


class Shelf:
    def __init__(self, engine: Engine, owner: str) -> None:
        self._engine = engine
        self._owner = owner
        self._is_own = uploads.c.owner == owner

    def add(self, upload: Upload, name: str | None, quotas: bool) -> tuple[str, bool]:
        """Its id, and whether it is new: the same file sent again is the same upload.

        A name that is taken gets a number.
        """
        ruleset, warnings = upload.checked
        with self._changing() as connection:
            kept = connection.execute(
                select(*uploads.c["id", "name", "digest", "size"]).where(self._is_own)
            ).all()
            for id in (row.id for row in kept if row.digest == upload.digest):
                # An earlier release may have read the same file as other cards.
                if (
                    connection.scalar(select(uploads.c.ruleset).where(uploads.c.id == id))
                    == ruleset
                ):
                    return id, False
            if quotas:
                _require_room(connection, [row.size for row in kept], upload.size)
            id, taken = f"u_{secrets.token_hex(12)}", {row.name for row in kept}
            connection.execute(
                insert(uploads).values(
                    id=id,
                    owner=self._owner,
                    name=_free_name(upload.game, tidy_name(name or ruleset["name"]), taken),
                    game=upload.game.id,
                    filename=upload.filename,
                    digest=upload.digest,
                    created_at=time.time(),
                    size=upload.size,
                    warning_count=len(warnings),
                    warnings=warnings,
                    ruleset=ruleset,
                    file=upload.file,
                )
            )
        return id, True

    def summaries(self) -> list[Json]:
        """The newest first."""
        query = select(*_SUMMARY).where(self._is_own).order_by(uploads.c.created_at.desc())
        with self._engine.connect() as connection:
            return [_summary(row) for row in connection.execute(query)]

    def whole(self, id: str, lang: str) -> Json:
        row = self._find(id, *_SUMMARY, uploads.c.ruleset, uploads.c.warnings)
        checked = Checked(row.ruleset | {"name": row.name}, row.warnings)
        return _summary(row) | checked.in_language(lang)

    def file(self, id: str) -> tuple[str, bytes]:
        row = self._find(id, uploads.c.filename, uploads.c.file)
        return row.filename, row.file

    def rename(self, id: str, name: str) -> None:
        game, name = GAMES[self._find(id, uploads.c.game).game], tidy_name(name)
        with self._changing() as connection:
            others = select(uploads.c.name).where(self._is_own, uploads.c.id != id)
            if _free_name(game, name, set(connection.scalars(others))) != name:
                detail = f"{shown(name)} is the name of another upload, or of a built-in ruleset."
                raise Problem("name_taken", f"{detail} Choose another.")
            connection.execute(update(uploads).where(uploads.c.id == id).values(name=name))

    def remove(self, id: str) -> Json:
        summary = _summary(self._find(id, *_SUMMARY))
        with writing(self._engine) as connection:
            connection.execute(delete(uploads).where(uploads.c.id == id))
        return summary

    def _find(self, id: str, *columns: ColumnElement[Any]) -> Row[Any]:
        with self._engine.connect() as connection:
            row = connection.execute(
                select(*columns).where(self._is_own, uploads.c.id == id)
            ).first()
        if row is None:
            raise Problem("not_found", "You have no upload with that id.")
        return row

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        """One change at a time for each player, so that names and quotas hold."""
        with writing(self._engine) as connection:
            if self._engine.dialect.name == "postgresql":
                connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(self._owner))))
            yield connection


def _require_room(connection: Connection, sizes: list[int], size: int) -> None:
    if len(sizes) >= MAX_UPLOADS or sum(sizes) + size > MAX_BYTES:
        detail = (
            f"A player may keep {MAX_UPLOADS} uploads, of {MAX_BYTES >> 20} MiB in all. "
            "Delete an old one with `DELETE /v1/uploads/ID`."
        )
        raise Problem("rate_limited", detail, retry_after=_AN_HOUR, limit="uploads")
    if (connection.scalar(select(func.sum(uploads.c.size))) or 0) + size > MAX_BYTES_IN_ALL:
        detail = "The server has no room for more uploads. Tell its operator."
        raise Problem("rate_limited", detail, retry_after=_AN_HOUR, limit="all_uploads")


def _free_name(game: Game, name: str, taken: set[str]) -> str:
    numbered = (f"{name[: MAX_NAME - 6]} ({number})" for number in count(2))
    names = chain([] if _is_built_in(game, name) else [name], numbered)
    return next(candidate for candidate in names if candidate not in taken)


def _is_built_in(game: Game, name: str) -> bool:
    """Other cards under such a name would be called "custom" in a report."""
    try:
        game.ruleset_reference(name_id(name))
    except InvalidInput:
        return False
    return True


def _summary(row: Row[Any]) -> Json:
    fields = {name: getattr(row, name) for name in _FIELDS}
    return fields | {"created_at": timestamp(row.created_at)}
