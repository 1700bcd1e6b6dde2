"""How a command fails."""

#: Not 1, which a scheduled job reads as a verdict.
FAILED_RUN = 3


class CommandError(Exception):
    """Ends the command with one line on standard error. Status 2 means bad input."""

    def __init__(self, message: str, status: int = 2) -> None:
        super().__init__(message)
        self.status = status
