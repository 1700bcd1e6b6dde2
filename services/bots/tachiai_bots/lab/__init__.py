"""Duels and playtests, the same in a local pool and on Celery workers."""
