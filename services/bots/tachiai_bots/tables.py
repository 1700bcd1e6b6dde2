"""The bots service's tables. Times are seconds since 1970."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    true,
)

metadata = MetaData()
OWNERS_PAGE = "+comments"

simulations = Table(
    "bots_simulations",
    metadata,
    Column("id", String, primary_key=True),
    Column("kind", String, nullable=False),
    Column("status", String, nullable=False),
    Column("owner", String),
    # A short hash of where the owner asked from.
    Column("address", String),
    # Whether it has only built-in rulesets, and so is in the public list while it is shared.
    Column("listed", Boolean, nullable=False),
    Column("shared", Boolean, nullable=False, server_default=true()),
    # Signs the cookies with which its owner's browser opens its page.
    Column("secret", String),
    # The upload's id or the built-in ruleset's name that a balance search began from.
    Column("parent", String),
    # Set only on the scheduled run of that date.
    Column("night", Date),
    Column("idempotency_key", String),
    Column("request_digest", String),
    Column("request_id", String),
    Column("created_at", Double, nullable=False),
    Column("finished_at", Double),
    Column("games_done", Integer, nullable=False),
    Column("games_total", Integer, nullable=False),
    # What it has really used: processor time, its chunks' results, and its plan, report and pages.
    Column("seconds", Double, nullable=False, server_default="0"),
    Column("result_bytes", Integer, nullable=False, server_default="0"),
    Column("stored_bytes", Integer, nullable=False, server_default="0"),
    Column("error", String),
    # What lists show of the plan, which may be large.
    Column("summary", JSON, nullable=False),
    Column("plan", JSON, nullable=False),
    Column("report", JSON(none_as_null=True)),
    Index("bots_simulations_night", "night", unique=True),
    Index("bots_simulations_owner", "owner", "idempotency_key", unique=True),
    Index("bots_simulations_bytes", "owner", "stored_bytes"),
    Index("bots_simulations_address", "address", "stored_bytes"),
    Index("bots_simulations_status", "status", "address"),
    Index("bots_simulations_newest", "created_at", "id"),
    Index("bots_simulations_newest_of_kind", "kind", "created_at", "id"),
)

#: Only unfinished runs have chunks.
chunks = Table(
    "bots_chunks",
    metadata,
    Column("simulation", ForeignKey(simulations.c.id, ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    # When a worker may take it: later than now while one holds it, and null once it has a result.
    Column("due_at", Double),
    Column("attempts", Integer, nullable=False),
    Column("result", JSON(none_as_null=True)),
    Index("bots_chunks_due", "simulation", "due_at"),
)

#: The plan of an unfinished run, where it has more than is kept, such as the records of matches.
whole_plans = Table(
    "bots_whole_plans",
    metadata,
    Column("simulation", ForeignKey(simulations.c.id, ondelete="CASCADE"), primary_key=True),
    Column("plan", JSON, nullable=False),
)

pages = Table(
    "bots_pages",
    metadata,
    Column("simulation", ForeignKey(simulations.c.id, ondelete="CASCADE"), primary_key=True),
    # With `OWNERS_PAGE` after it, for a page that has players' comments.
    Column("language", String, primary_key=True),
    Column("gzipped_html", LargeBinary, nullable=False),
)

#: The processor time that each run used lately. A row outlasts its run by a few minutes.
usage = Table(
    "bots_usage",
    metadata,
    Column("id", String, primary_key=True),
    Column("address", String),
    Column("owner", String),
    Column("seconds", Double, nullable=False),
)

#: Times that sweeps keep: when the nightly schedule was first looked at, and the clock's readings.
schedules = Table(
    "bots_schedules",
    metadata,
    Column("name", String, primary_key=True),
    Column("since", Double, nullable=False),
)

#: A designer's versions of his cards, each private to its owner.
uploads = Table(
    "bots_uploads",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", String, nullable=False),
    Column("address", String),
    Column("name", String, nullable=False),
    Column("game", String, nullable=False),
    Column("filename", String, nullable=False),
    Column("digest", String, nullable=False),
    Column("created_at", Double, nullable=False),
    # Bytes of the file, the ruleset and the warnings together, which the quota counts.
    Column("size", Integer, nullable=False),
    Column("warning_count", Integer, nullable=False),
    # As read on the day, so that a version stays the same cards when the reader changes.
    Column("warnings", JSON, nullable=False),
    Column("ruleset", JSON, nullable=False),
    Column("file", LargeBinary, nullable=False),
    Column("origin", String, nullable=False, server_default="sheet"),
    # The id is null for a built-in ruleset, and once that upload is deleted.
    Column("parent_id", String),
    Column("parent_name", String),
    Index("bots_uploads_name", "owner", "name", unique=True),
    Index("bots_uploads_address", "address", "size"),
)

designers = Table(
    "bots_designers",
    metadata,
    Column("owner", String, primary_key=True),
    Column("game", String, primary_key=True),
    Column("goals", JSON(none_as_null=True)),
    # A person's seconds for a decision, from the latest playtest that had real matches.
    Column("pace", Double),
)
