"""What the services have in common: the games, the HTTP plumbing and the settings."""
