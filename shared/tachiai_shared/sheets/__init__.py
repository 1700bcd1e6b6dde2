"""Rulesets as spreadsheets."""
