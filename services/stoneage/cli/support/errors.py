"""How a command fails."""

# Exit statuses: the command ran and found something wrong, or it could not use its input.
FAULT_FOUND = 1
BAD_USAGE = 2


class CommandError(Exception):
    """Ends a command with one clear line and no traceback."""

    def __init__(self, message: str, status: int = BAD_USAGE) -> None:
        super().__init__(message)
        self.status = status
