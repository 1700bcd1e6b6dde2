"""The format of print: paper and lettering, on which a game draws its own cards."""
