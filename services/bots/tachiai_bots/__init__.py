"""The house bots, the lab, and the service that runs them on Celery."""
