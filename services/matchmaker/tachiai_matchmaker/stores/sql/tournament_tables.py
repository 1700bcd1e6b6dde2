"""The tournaments' tables. An entrant's and a fixture's columns are the model's fields."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, Table, Text

from tachiai_matchmaker.stores.sql.tables import metadata

tournaments = Table(
    "matchmaker_tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("series", Text, nullable=False),
    Column("run", Integer, nullable=False),
    Column("organiser_id", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("created_ms", BigInteger, nullable=False),
    Column("due_ms", BigInteger),
    Column("due_service_ms", BigInteger),
    # Of the four JSON columns.
    Column("format", Integer, nullable=False),
    Column("conditions", Text, nullable=False),
    Column("details", Text, nullable=False),
    # What later runs are compared with.
    Column("duels", Text),
    # The standings and the cross-table, once it has ended.
    Column("results", Text),
    Index("matchmaker_tournaments_by_age", "status", "created_ms"),
    Index("matchmaker_tournaments_by_due", "due_ms"),
    Index("matchmaker_tournaments_by_service_due", "due_service_ms"),
    Index("matchmaker_tournaments_by_organiser", "organiser_id", "created_ms"),
    Index("matchmaker_tournaments_by_series", "series", "run", unique=True),
)

entrants = Table(
    "matchmaker_entrants",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("place", Integer, nullable=False),
    Column("entry", Text, nullable=False),
    Column("concurrency", Integer, nullable=False),
    Column("named", Boolean, nullable=False),
    Column("bot_version", Text),
    Column("rested_ms", BigInteger, nullable=False),
    Column("rested_service_ms", BigInteger, nullable=False),
    Column("address", Text),
    Column("removed", Boolean, nullable=False),
    Column("program", Text),
    Column("was_in", Boolean, nullable=False),
    Column("invitations", Integer, nullable=False),
    Column("decline_reason", Text),
    Column("sits_out", Boolean, nullable=False),
    Index("matchmaker_entrants_by_player", "player_id"),
)

fixtures = Table(
    "matchmaker_fixtures",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("round", Integer, nullable=False),
    Column("first", Text, nullable=False),
    Column("second", Text),
    Column("progress", Text, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("match", Text),
    Column("first_points", Double, nullable=False),
    Column("second_points", Double, nullable=False),
    Column("fault", Text),
    Index("matchmaker_fixtures_by_progress", "progress", "tournament_id", "number"),
)
