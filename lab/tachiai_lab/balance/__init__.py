"""The search for the fewest changes to a ruleset that meet a designer's goals."""
