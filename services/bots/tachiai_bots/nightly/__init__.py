"""The nightly run: what it plays, when it starts, and how it is compared with earlier ones."""
