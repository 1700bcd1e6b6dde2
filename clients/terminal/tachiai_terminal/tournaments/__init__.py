"""Tournaments in a terminal: following them, printing them, and judging their bots."""
