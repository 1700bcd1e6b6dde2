"""The rules API: validates and applies actions, with no token and no storage."""
