"""Trains the forecast of `master`."""
