"""The versions of their cards that designers keep on the server."""
