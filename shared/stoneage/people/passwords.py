"""Passwords and recovery codes: what is good enough, and hashing them off the event loop."""

import asyncio
import hashlib
import hmac
import re
import secrets
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import argon2

T = TypeVar("T")

LONGEST = 256
# As zxcvbn estimates it. That rules out common passwords, and their usual disguises.
FEWEST_GUESSES = 10**5
# It rates any two common words below that, so a longer password only has to be more than one
# common password, repeat or sequence.
SHORT = 12
FEWEST_GUESSES_IF_LONGER = 10**4
# zxcvbn's time grows quickly with the length.
_ESTIMATED_LENGTH = 40
HASHES_AT_ONCE = 2
MOST_WAITING = 256

# Argon2id, with the parameters that OWASP's Password Storage Cheat Sheet gives.
_HASHER = argon2.PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# Crockford's base 32, which has no letters that are mistaken for others.
_CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREADINGS = str.maketrans("OIL", "011")


class WeakPasswordError(Exception):
    """Its text names the rule."""


class BusyError(Exception):
    """Too many passwords are waiting to be hashed."""


class Passwords:
    def __init__(self, shortest: int) -> None:
        self._shortest = shortest
        self._threads = ThreadPoolExecutor(HASHES_AT_ONCE, "passwords")
        self._waiting = 0

    async def hash_new(self, password: str, name: str) -> str:
        """Raises WeakPasswordError."""
        await self._in_thread(lambda: check_strength(password, name, self._shortest))
        return await self._in_thread(lambda: _HASHER.hash(_normal(password)))

    async def matches(self, password: str, stored: str | None) -> bool:
        """Takes as long with no stored hash, so that the time tells nothing of the account."""
        return await self._in_thread(lambda: _matches(_normal(password), stored))

    async def _in_thread(self, work: Callable[[], T]) -> T:
        if self._waiting >= MOST_WAITING:
            raise BusyError
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._threads.submit(work))
        finally:
            self._waiting -= 1


def check_strength(password: str, name: str, shortest: int) -> None:
    from zxcvbn import zxcvbn

    password = _normal(password)
    if len(password) < shortest:
        raise WeakPasswordError(f"A password has at least {shortest} characters.")
    # Whoever guesses knows these words, so they add nothing.
    rest = re.sub(f"{re.escape(name)}|stone ?age", "", password, flags=re.IGNORECASE) or "x"
    # Both are rated, since a short name would cut a common password into uncommon pieces.
    guesses = min(zxcvbn(each[:_ESTIMATED_LENGTH])["guesses"] for each in {password, rest})
    if guesses < (FEWEST_GUESSES if len(password) <= SHORT else FEWEST_GUESSES_IF_LONGER):
        raise WeakPasswordError("That password is too easy to guess. Try a few unrelated words.")


def new_recovery_code() -> str:
    """120 random bits, so a plain hash keeps it as safe as a slow one."""
    groups = ("".join(secrets.choice(_CODE_ALPHABET) for _ in range(4)) for _ in range(6))
    return "-".join(groups)


def recovery_hash(code: str) -> str:
    """The same however the code was copied out: in any case, and with any spaces or dashes."""
    essence = re.sub(r"[^0-9A-Z]", "", _normal(code).upper()).translate(_MISREADINGS)
    return hashlib.sha256(essence.encode()).hexdigest()


def is_recovery_code(code: str, stored: str | None) -> bool:
    return hmac.compare_digest(recovery_hash(code), stored or "")


def _normal(password: str) -> str:
    """Keyboards differ in whether "ä" is one character or two."""
    return unicodedata.normalize("NFKC", password)


def _matches(password: str, stored: str | None) -> bool:
    if stored is None:
        _HASHER.hash(password)
        return False
    try:
        return _HASHER.verify(stored, password)
    except argon2.exceptions.VerifyMismatchError:
        return False
