"""Running anybody's bot, and playing one game between bots."""
