"""Changes to an account that its sessions must follow. Each may be repeated after a failure.

Each writes the database first. Signing in reads the account again once its session exists, so no
session slips in between the two steps. Each gives False if there is no such account.
"""

from stoneage.database import accounts, notice_settings
from stoneage.history.ids import AccountId
from stoneage.people import passwords
from stoneage.runtime.context import Context
from stoneage.store.people import sessions


async def set_password(
    context: Context, account: AccountId, password_hash: str | None, spare: str | None = None
) -> bool:
    """Ends every session but the one with the id `spare`."""
    found = await context.database.write(accounts.set_password, account, password_hash)
    await sessions.end_all(context.redis, account, spare)
    return found


async def reset(context: Context, account: AccountId) -> str:
    """Takes away the password, the sessions and the mail address. Gives a new recovery code."""
    code = passwords.new_recovery_code()
    # Whoever has taken the account over may have set the address, and could reset it again.
    await context.database.write(
        notice_settings.change, account, address=None, pending_address=None
    )
    await context.database.write(accounts.set_recovery, account, passwords.recovery_hash(code))
    await set_password(context, account, None)
    return code
