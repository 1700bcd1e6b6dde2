"""The routes of the bots service, with their schemas and metrics."""
