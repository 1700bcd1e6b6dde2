"""The Python runner. It is imported once, while the runner is built, and never on the host."""
