"""When games that went wrong are too many for the others to say how strong a bot is."""


def are_too_many(spoilt: int, games: int) -> bool:
    """Returns whether they are over a tenth of the games."""
    return 10 * spoilt > games
