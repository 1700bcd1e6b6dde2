"""The matchmaker's tables. Times are whole milliseconds (`_ms`) or microseconds (`_us`)."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite

metadata = MetaData()


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


players = Table(
    "matchmaker_players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text),
    Column("name_key", Text),
    _required("bot", Boolean),
    # active, banned or deleted; or suspended, for a hosted bot whose owner is banned
    _required("standing", Text),
    _required("created_ms", BigInteger),
    Column("bot_version", Text),
    Column("owner_id", Text),  # of a hosted bot
    Index("matchmaker_players_by_name", "name_key", unique=True),
    Index("matchmaker_players_by_owner", "owner_id"),
)

# Most columns are the fields of `Upload`. `games` and `accept` are JSON.
programs = Table(
    "matchmaker_programs",
    metadata,
    # The order of uploading.
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    *(_required(name, Text) for name in ("id", "owner_id", "address", "name")),
    *(_required(name, Text) for name in ("version", "language", "games", "accept", "status")),
    _required("created_ms", BigInteger),
    Column("error", Text),
    Column("bot_id", Text),
    _required("source", LargeBinary),  # JSON in zlib
    Index("matchmaker_programs_by_id", "id", unique=True),
    Index("matchmaker_programs_by_owner", "owner_id"),
    Index("matchmaker_programs_by_bot", "bot_id"),
    Index("matchmaker_programs_by_status", "status"),
)

program_logs = Table(
    "matchmaker_program_logs",
    metadata,
    Column("bot_id", Text, primary_key=True),
    Column("match", Text, primary_key=True),
    _required("owner_id", Text),
    _required("created_us", BigInteger),
    _required("size", Integer),
    _required("content", LargeBinary),
    Index("matchmaker_program_logs_by_age", "owner_id", "created_us", "size"),
)

# Deleted accounts whose words and cards are still stored elsewhere: see `play/erasure.py`.
erasures = Table("matchmaker_erasures", metadata, Column("player_id", Text, primary_key=True))

# What names look like: see `names.shapes_of`. Older names that look alike have one row among them.
name_shapes = Table(
    "matchmaker_name_shapes",
    metadata,
    Column("shape", Text, primary_key=True),
    _required("player_id", Text),
)

version_results = Table(
    "matchmaker_version_results",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("bot_version", Text, primary_key=True),
    _required("wins", Integer),
    _required("draws", Integer),
    _required("losses", Integer),
    _required("last_played_ms", BigInteger),
    Index("matchmaker_version_results_by_age", "player_id", "last_played_ms"),
)

tokens = Table(
    "matchmaker_tokens",
    metadata,
    Column("id", Text, primary_key=True),
    _required("player_id", Text),
    _required("sha256", Text),
    Column("label", Text),
    _required("created_ms", BigInteger),
    *(Column(name, Text) for name in ("scopes", "application", "application_origin", "parent_id")),
    *(Column(name, BigInteger) for name in ("expires_ms", "used_ms")),
    Column("is_session", Boolean, nullable=False, server_default=false()),
    Index("matchmaker_tokens_by_player", "player_id", "sha256", unique=True),
)

passwords = Table(
    "matchmaker_passwords",
    metadata,
    Column("player_id", Text, primary_key=True),
    _required("argon2", Text),
    _required("addresses", Text),
)

# The columns are the fields of `Code`.
codes = Table(
    "matchmaker_codes",
    metadata,
    Column("sha256", Text, primary_key=True),
    _required("kind", Text),
    _required("status", Text),
    _required("expires_ms", BigInteger),
    *(Column(name, Text) for name in ("player_id", "maker_id", "token_id")),
    Column("token_expires_ms", BigInteger),
    *(Column(name, Text) for name in ("scope", "client_id", "redirect_uri", "code_challenge")),
    *(Column(name, Text) for name in ("user_code", "address")),
    Index("matchmaker_codes_by_age", "expires_ms"),
    Index("matchmaker_codes_by_player", "player_id"),
    Index("matchmaker_codes_by_address", "address"),
    Index("matchmaker_codes_by_user_code", "user_code", unique=True),
)

# The columns from `rating` to `easy_wins` hold the fields of `Rating`.
ratings = Table(
    "matchmaker_ratings",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    _required("rating", Double),
    _required("deviation", Double),
    _required("volatility", Double),
    _required("rated_ms", BigInteger),
    _required("games", Integer),
    _required("proven_games", Integer),
    _required("easy_wins_day", Integer),
    _required("easy_wins", Integer),
    _required("listed", Boolean),
    _required("listed_until_ms", BigInteger),
    Index("matchmaker_ratings_by_rank", "game", "listed", "rating", "player_id"),
)

_BY_END = ("game", "status", "public", "finished_ms", "created_us")
_CUSTOM = text("ruleset IS NOT NULL")
_BY_LINK = text("link_owner IS NOT NULL")

links = Table(
    "matchmaker_links",
    metadata,
    Column("id", Text, primary_key=True),
    *(_required(name, Text) for name in ("owner_id", "game", "ruleset_name")),
    Column("ruleset", LargeBinary),  # JSON, until the link is closed
    _required("created_ms", BigInteger),
    Column("closed_ms", BigInteger),
    Index("matchmaker_links_by_owner", "owner_id"),
)

rulesets = Table(
    "matchmaker_rulesets",
    metadata,
    Column("digest", Text, primary_key=True),
    _required("content", LargeBinary),  # JSON in zlib
    # The id of the match that brought it here, whose starter paid for it.
    _required("first_match", Text),
)

matches = Table(
    "matchmaker_matches",
    metadata,
    # The order of settling, which is the order in which ratings changed.
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    _required("id", Text),
    _required("game", Text),
    _required("status", Text),
    _required("public", Boolean),  # Terms.is_listed
    _required("created_us", BigInteger),
    _required("finished_ms", BigInteger),
    _required("rated", Boolean),
    _required("format", Integer),
    _required("summary", Text),
    _required("transcript", LargeBinary),
    Column("tournament", Text),
    # The `match` and the `index` of its `from`.
    Column("taken_from", Text),
    Column("taken_at", Integer),
    # The digest of a custom ruleset.
    Column("ruleset", Text),
    # The id of the account by whose play link it came.
    Column("link_owner", Text),
    Index(
        "matchmaker_matches_by_link",
        *("link_owner", "game", "status", "created_us"),
        sqlite_where=_BY_LINK,
        postgresql_where=_BY_LINK,
    ),
    Index(
        "matchmaker_matches_by_ruleset", "ruleset", sqlite_where=_CUSTOM, postgresql_where=_CUSTOM
    ),
    Index("matchmaker_matches_by_tournament", "tournament", "created_us"),
    Index("matchmaker_matches_by_id", "id", unique=True),
    Index("matchmaker_matches_by_age", "game", "status", "public", "created_us"),
    Index("matchmaker_matches_by_end", *_BY_END),
)

# A long match's lists, in pages, so that a read need not unpack all of them.
match_parts = Table(
    "matchmaker_match_parts",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("kind", Text, primary_key=True),  # events, log or times
    Column("page", Integer, primary_key=True),
    _required("content", LargeBinary),
)

# A seat repeats what lists filter by, so that any page of any history is a few index ranges.
seats = Table(
    "matchmaker_seats",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("seat", Integer, primary_key=True),
    _required("player_id", Text),
    _required("game", Text),
    _required("status", Text),
    _required("public", Boolean),
    _required("created_us", BigInteger),
    _required("rating", Integer),
    Column("rating_change", Integer),
    _required("finished_ms", BigInteger),
    # The feedback after a link's match.
    Column("fun", Integer),
    Column("comment", Text),
    Index("matchmaker_seats_by_age", "player_id", "game", "status", "public", "created_us"),
    Index("matchmaker_seats_by_end", "player_id", *_BY_END),
)


def insert_unless_there(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table).on_conflict_do_nothing()
    return postgresql.insert(table).on_conflict_do_nothing()
