"""The page where people play."""
