"""Trains the network of `master`."""
