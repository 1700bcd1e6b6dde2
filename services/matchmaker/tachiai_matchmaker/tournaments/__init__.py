"""Running tournaments: entries, matches, results and repeats."""
