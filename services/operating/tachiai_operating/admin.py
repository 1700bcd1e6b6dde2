"""Finds the server that an admin command acts on, and words its failures."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from tachiai_matchmaker.admin import AdminError
from tachiai_operating import data_folder
from tachiai_operating.data_folder import DataFolder, InUse
from tachiai_operating.stores import supervise_stores
from tachiai_shared.command_error import CommandError
from tachiai_shared.settings import Settings
from tachiai_shared.storage import sql


@contextlib.contextmanager
def _in_one_line() -> Iterator[None]:
    try:
        yield
    except AdminError as error:
        raise CommandError(str(error)) from None
    except sql.UNAVAILABLE:
        raise CommandError("The database cannot be reached, or has no tables yet.", 1) from None


def _is_by_settings(data: Path | None) -> bool:
    settings = Settings.from_env()
    return data is None and bool(settings.redis_url and settings.database_url)


def listening_address(data: Path | None) -> str | None:
    """Returns the host and port of the running `tachiai up`. Call it within `target_settings`."""
    if _is_by_settings(data):
        return None
    return (DataFolder(data or data_folder.DEFAULT).published() or {}).get(data_folder.LISTENING)


@contextlib.contextmanager
def target_settings(
    data: Path | None, *, restoring: bool = False, replacing: bool = False
) -> Iterator[Settings]:
    """Gives the settings of the `tachiai up` in that folder, or with none, the environment's.

    If `up` is not running, its Redis runs for as long as this lasts. When `replacing`, it starts
    empty if it cannot load its files.
    """
    if _is_by_settings(data):
        with _in_one_line():
            yield Settings.from_env()
        return
    folder = DataFolder(data or data_folder.DEFAULT)
    if not (restoring or folder.exists):
        raise CommandError(
            f"{folder.path} holds no tachiai data. Give the --data of `tachiai up`, "
            "or set TACHIAI_REDIS_URL and TACHIAI_DATABASE_URL."
        )
    with _in_one_line(), contextlib.ExitStack() as stack:
        try:
            lock = stack.enter_context(folder.claim())
        except InUse:
            variables = folder.published()
            if restoring or variables is None:
                raise
        else:
            stores = supervise_stores(folder, lock, discard_damaged=replacing)
            variables = stack.enter_context(stores).env
        yield Settings.from_env(variables)
        if restoring:
            folder.mark_migrated()
