"""A match from its start until it is settled, and reading it afterwards."""
