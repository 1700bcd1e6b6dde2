"""Play tachiai's games from Python, offline or on a server."""
