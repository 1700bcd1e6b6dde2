"""Playtests: what bots' games say of a ruleset."""
