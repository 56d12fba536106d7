"""`Idempotency-Key`: which game a request has created, so that a repeat gets that game again.

Only keyed digests and the game's id are kept. The answer is derived afresh.
"""

import hmac
from typing import NamedTuple, Self

from stoneage.gateway.bodies import NewGame
from stoneage.gateway.problems import Problem, Trouble
from stoneage.runtime.context import Context
from stoneage.store.keys import META, keys_of
from stoneage.store.redis.client import Redis

KEEP_SECONDS = 24 * 3600


class Attempt(NamedTuple):
    redis: Redis
    key: str
    fingerprint: str

    @classmethod
    async def of(cls, context: Context, caller: str, key: str, body: NewGame) -> Self:
        secret = await context.secret()

        def digest(text: str) -> str:
            return hmac.new(secret, f"idempotency {text}".encode(), "sha256").hexdigest()[:32]

        name = keys_of(META).named(f"idempotency:{digest(f'{caller} {key}')}")
        return cls(context.redis, name, digest(body.model_dump_json(exclude_defaults=True)))

    async def earlier_game(self) -> str | None:
        return self._game_in(await self.redis.call(META, "GET", self.key))

    async def settle_on(self, game: str) -> str:
        """This game, unless a twin of the request has just settled on another."""
        value = f"{self.fingerprint} {game}"
        stored = await self.redis.call(
            META, "SET", self.key, value, "NX", "GET", "EX", KEEP_SECONDS
        )
        return self._game_in(stored) or game

    def _game_in(self, stored: bytes | None) -> str | None:
        if stored is None:
            return None
        fingerprint, game = stored.decode().split()
        if fingerprint != self.fingerprint:
            raise Problem(Trouble.IDEMPOTENCY_KEY_REUSED)
        return game
