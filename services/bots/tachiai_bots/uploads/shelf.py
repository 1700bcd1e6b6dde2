"""One player's uploads in SQL. Another player's do not exist here."""

import secrets
import time
from itertools import chain, count
from typing import Any, Final, NamedTuple

from sqlalchemy import ColumnElement, Engine, Row, Update, delete, insert, select, update

from tachiai_bots.quotas import Asker, require_room, taking_turns
from tachiai_bots.runs.queries import timestamp
from tachiai_bots.tables import uploads
from tachiai_bots.uploads.reading import MAX_NAME, Upload, built_in_parent, tidy_name
from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.games.reading import shown
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.problems import Problem
from tachiai_shared.sheets import Checked, sheets_of

_FIELDS: Final = ("id", "name", "game", "filename", "created_at", "size", "warning_count", "origin")
_SUMMARY: Final = uploads.c[(*_FIELDS, "parent_id", "parent_name")]


class Parent(NamedTuple):
    """A built-in ruleset has only a name."""

    name: str
    id: str | None = None
    checked: Checked | None = None


class Shelf:
    def __init__(self, engine: Engine, asker: Asker) -> None:
        self._engine = engine
        self._asker = asker
        self._is_own = uploads.c.owner == asker.owner

    def parent(self, game: Game, reference: str) -> Parent | None:
        """Returns that upload or built-in ruleset, or None for an upload that is gone."""
        if name := built_in_parent(game, reference):
            return Parent(name)
        found = select(*uploads.c["name", "ruleset", "warnings"]).where(self._is_own)
        with self._engine.connect() as connection:
            row = connection.execute(found.filter_by(id=reference, game=game.id)).first()
        return Parent(row.name, reference, Checked(row.ruleset, row.warnings)) if row else None

    def add(self, upload: Upload, name: str | None, parent: Parent | None) -> tuple[str, bool]:
        """Returns its id, and whether it is new: the same file sent again is the same upload.

        A name that is taken gets a number.
        """
        ruleset, warnings = upload.checked
        game = GAMES[ruleset["game"]]
        with taking_turns(self._engine, self._asker.address, self._asker.owner) as connection:
            kept = connection.execute(
                select(*uploads.c["id", "name", "digest"]).where(self._is_own)
            ).all()
            for id in (row.id for row in kept if row.digest == upload.digest):
                # An earlier release may have read the same file as other cards.
                if (
                    connection.scalar(select(uploads.c.ruleset).where(uploads.c.id == id))
                    == ruleset
                ):
                    return id, False
            require_room(connection, self._asker, "upload", upload.size)
            id, taken = f"u_{secrets.token_hex(12)}", {row.name for row in kept}
            # The parent may have been renamed or deleted since it was read.
            names, parent_id = {row.id: row.name for row in kept}, parent.id if parent else None
            connection.execute(
                insert(uploads).values(
                    id=id,
                    **self._asker.columns,
                    name=_free_name(game, tidy_name(name or ruleset["name"]), taken),
                    game=game.id,
                    filename=upload.filename,
                    digest=upload.digest,
                    created_at=time.time(),
                    size=upload.size,
                    warning_count=len(warnings),
                    warnings=warnings,
                    ruleset=ruleset,
                    file=upload.file,
                    origin=upload.origin,
                    parent_id=parent_id if parent_id in names else None,
                    parent_name=names.get(parent_id, parent.name) if parent else None,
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
        _game_of(row)
        checked = Checked(row.ruleset | {"name": row.name}, row.warnings)
        return _summary(row) | checked.in_language(lang)

    def file(self, id: str) -> tuple[str, bytes]:
        row = self._find(id, uploads.c.filename, uploads.c.file)
        return row.filename, row.file

    def rename(self, id: str, name: str) -> None:
        game, name = _game_of(self._find(id, uploads.c.game)), tidy_name(name)
        with taking_turns(self._engine, self._asker.owner) as connection:
            others = select(uploads.c.name).where(self._is_own, uploads.c.id != id)
            if _free_name(game, name, set(connection.scalars(others))) != name:
                detail = f"{shown(name)} is the name of another upload, or of a built-in ruleset."
                raise Problem("name_taken", f"{detail} Choose another.")
            connection.execute(update(uploads).where(uploads.c.id == id).values(name=name))
            connection.execute(self._change_children(id).values(parent_name=name))

    def remove(self, id: str) -> Json:
        summary = _summary(self._find(id, *_SUMMARY))
        with taking_turns(self._engine, self._asker.owner) as connection:
            connection.execute(delete(uploads).where(uploads.c.id == id))
            connection.execute(self._change_children(id).values(parent_id=None))
        return summary

    def _change_children(self, id: str) -> Update:
        return update(uploads).where(self._is_own, uploads.c.parent_id == id)

    def _find(self, id: str, *columns: ColumnElement[Any]) -> Row[Any]:
        with self._engine.connect() as connection:
            row = connection.execute(
                select(*columns).where(self._is_own, uploads.c.id == id)
            ).first()
        if row is None:
            raise Problem("not_found", "You have no upload with that id.")
        return row


def _game_of(row: Row[Any]) -> Game:
    if row.game not in GAMES:
        detail = f"This server no longer has the game {row.game}. You can still download the file."
        raise Problem("not_found", detail)
    return GAMES[row.game]


def _free_name(game: Game, name: str, taken: set[str]) -> str:
    numbered = (f"{name[: MAX_NAME - 6]} ({number})" for number in count(2))
    names = chain([] if _is_built_in(game, name) else [name], numbered)
    return next(candidate for candidate in names if candidate not in taken)


def _is_built_in(game: Game, name: str) -> bool:
    """Other cards under such a name would be called "custom" in a report."""
    try:
        game.ruleset_reference(sheets_of(game).name_id(name) if "sheets" in game.parts else name)
    except InvalidInput:
        return False
    return True


def _summary(row: Row[Any]) -> Json:
    fields = {name: getattr(row, name) for name in _FIELDS}
    parent = row.parent_name and {"id": row.parent_id, "name": row.parent_name}
    return fields | {"created_at": timestamp(row.created_at), "parent": parent}
