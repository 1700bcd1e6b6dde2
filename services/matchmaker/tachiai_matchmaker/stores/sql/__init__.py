"""What lasts. Each function takes the connection, so that callers choose the transaction."""

# So that `tables.metadata` always has every table.
from tachiai_matchmaker.stores.sql import tournament_tables as tournament_tables
