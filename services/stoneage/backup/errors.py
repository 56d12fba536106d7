"""Why a backup or a restore stops. Each message is one line that an operator can act on."""


class BackupError(Exception):
    """The file or the server cannot be used as they are. Trying again will not help."""


class InterruptedByRedisError(BackupError):
    """Redis failed over, moved a slot or refused a write. Trying again may help."""
