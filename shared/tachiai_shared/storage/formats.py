"""How a process refuses stored data that is not of the format that it reads."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sqlalchemy import Connection, Engine, event, inspect

from tachiai_shared.settings import SettingError
from tachiai_shared.storage import sql


class OtherFormat(SettingError):
    """A store holds an earlier format, which `migrate` updates, or a later one."""

    def __init__(self, store: str, found: str, needed: str, is_earlier: bool) -> None:
        remedy = (
            "Back up, stop every part, and run `tachiai migrate` or `tachiai up`."
            if is_earlier
            else "Use the later release that wrote it, or restore a backup from before the upgrade."
        )
        super().__init__(f"{store} holds data of format {found}, and not {needed}. {remedy}")
        self.is_earlier = is_earlier


@dataclass(frozen=True)
class Schema:
    """One service's tables."""

    #: Holds the Alembic revisions. Revision `0001` is the file `r0001_*.py`, and so on.
    folder: Path
    version_table: str

    @cached_property
    def revision(self) -> str:
        """The last revision, which is the only one that the service reads."""
        return max(file.name for file in self.folder.glob("r[0-9]*.py"))[1:5]

    def check(self, connection: Connection) -> bool:
        """Returns whether the tables exist. Raises `OtherFormat` if at another revision."""
        if not inspect(connection).has_table(self.version_table):
            return False
        found = connection.exec_driver_sql(f"SELECT version_num FROM {self.version_table}").scalar()
        if found and found != self.revision:
            raise OtherFormat("The database", found, self.revision, found < self.revision)
        return bool(found)

    def create_engine(self, database_url: str, timeout: float = sql.TIMEOUT) -> Engine:
        """Returns an engine that checks the revision on each connection that it opens."""
        engine = sql.create_engine(database_url, timeout)
        event.listen(engine, "engine_connect", self._check_once)
        return engine

    def _check_once(self, connection: Connection) -> None:
        if not connection.info.get(self):
            try:
                connection.info[self] = self.check(connection)
                connection.rollback()
            except BaseException:
                connection.close()  # The caller never gets it.
                raise
