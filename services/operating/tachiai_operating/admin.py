"""Which server's stores an admin command acts on."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from tachiai_operating import data_folder
from tachiai_operating.data_folder import DataFolder, InUse
from tachiai_operating.stores import supervise_stores
from tachiai_shared.command_error import CommandError
from tachiai_shared.settings import Settings


@contextlib.contextmanager
def target_settings(
    data: Path | None, *, restoring: bool = False, replacing: bool = False
) -> Iterator[Settings]:
    """Those of the `tachiai up` in that folder, or with no folder, those of the environment.

    If `up` is not running, its Redis runs for as long as this lasts. When `replacing`, it starts
    empty if it cannot load its files.
    """
    settings = Settings.from_env()
    if data is None and settings.redis_url and settings.database_url:
        yield settings
        return
    folder = DataFolder(data or data_folder.DEFAULT)
    if not (restoring or folder.exists):
        raise CommandError(
            f"{folder.path} holds no tachiai data. Give the --data of `tachiai up`, "
            "or set TACHIAI_REDIS_URL and TACHIAI_DATABASE_URL."
        )
    with contextlib.ExitStack() as stack:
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
