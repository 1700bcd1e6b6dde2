"""Sumo!, a card game for two by scoclol. docs/sumo.md has its rules."""
