"""What `tachiai eval` and `tachiai playtest` share, and how they look in a terminal."""
