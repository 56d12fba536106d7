"""The errors that the store raises about Redis."""


class RedisUnavailableError(Exception):
    """Redis cannot do this now, and may later. A write may or may not have happened."""


class BadUrlError(ValueError):
    """A Redis URL that cannot be used. The message never repeats it: it may hold a password."""
