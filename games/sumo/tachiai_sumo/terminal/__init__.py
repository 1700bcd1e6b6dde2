"""Sumo in a terminal."""
