"""Accounts, their tokens and their quotas."""
