"""A bot that `tachiai connect` leaves playing on a server."""
