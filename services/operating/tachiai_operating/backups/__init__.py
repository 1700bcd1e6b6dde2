"""Backs up a server's stores, and restores them."""
