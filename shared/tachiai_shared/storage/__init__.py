"""Connections to Redis and SQL that fail quickly, and the runner of each service's migrations."""
