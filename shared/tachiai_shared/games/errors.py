"""How a game refuses an action or an input, and how it fails."""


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


class GameError(Exception):
    """A game's own code raised, or gave what the interface does not allow.

    The full text is for logs and for the game's author. It may name a hidden card, so players are
    shown only `public`.
    """

    def __init__(self, game: str, doing: str, cause: BaseException | str) -> None:
        said = cause if isinstance(cause, str) else f"{type(cause).__name__}: {cause}"
        super().__init__(game, doing, said)
        self.game = game
        self.public = f"The game {game} failed while {doing}."
        self._said = " ".join(said.split())[:300]

    def __str__(self) -> str:
        return f"{self.public} {self._said}"
