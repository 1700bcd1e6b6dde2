"""Redis and SQL. Only these modules know a key, a script or a table."""
