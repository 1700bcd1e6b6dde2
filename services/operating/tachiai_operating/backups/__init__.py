"""What `tachiai admin` does: reaching a server's stores, and backing them up."""
