"""Simulations on a server: the lab's plans, kept in SQL and played chunk by chunk by workers."""
