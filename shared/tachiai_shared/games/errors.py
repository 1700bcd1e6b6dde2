"""The two ways in which a game refuses: an action against the rules, or input that is no game."""


class IllegalAction(Exception):
    """An action that the rules refuse. `detail` tells the player what would have worked."""

    def __init__(self, rule: str, detail: str, index: int = 0) -> None:
        super().__init__(rule, detail)
        self.rule = rule
        self.detail = detail
        self.index = index

    def __str__(self) -> str:
        return self.detail


class InvalidInput(ValueError):
    """A malformed or impossible value. `field` is its dotted path: `state.players.0.hand`."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(field, message)
        self.field = field
        self.message = message

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message
