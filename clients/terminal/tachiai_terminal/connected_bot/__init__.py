"""The parts of `tachiai connect`."""
