"""Plans, and running their chunks: the same in a local pool and on Celery workers."""
