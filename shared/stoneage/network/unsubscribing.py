"""The token in a mail's link to unsubscribe. It is derived, and so works for as long as the mail
is kept."""

import hmac

from stoneage.history.ids import AccountId


def token_for(secret: bytes, account: AccountId) -> str:
    signature = hmac.digest(secret, f"unsubscribe {account}".encode(), "sha256")[:16]
    return f"{account}.{signature.hex()}"


def account_of(secret: bytes, token: str) -> AccountId | None:
    account = AccountId(token.rpartition(".")[0])
    is_ours = token.isascii() and hmac.compare_digest(token, token_for(secret, account))
    return account if is_ours else None
