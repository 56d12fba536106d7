"""An account's days off, as it reads them."""

from stoneage.schemas.base import Schema, Time


class DaysOffStatus(Schema):
    allowance: int
    """How many days off an account has in any 365 days."""
    left: int
    """Those that are running count as taken."""
    since: Time | None
    until: Time | None
    """Both are null unless the account has days off at the moment."""
