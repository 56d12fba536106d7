"""A service's way into the log. It lets through only the events that the service declares."""

from collections.abc import Collection, Sequence

from stoneage.catalog.routing import Router, declared_subscriptions
from stoneage.gameplay.scheduling import due_ms
from stoneage.rules.events import Event
from stoneage.runtime.context import Context, now_ms
from stoneage.store.events.append import Write, append


class UndeclaredEventError(Exception):
    """A service tried to append an event that is not in its `emits`."""


class Publisher:
    def __init__(self, context: Context, service: str, emits: Collection[type[Event]]) -> None:
        self.service = service
        self._context = context
        self._emits = frozenset(emits)
        self._router = Router(declared_subscriptions())

    async def publish(self, partition: int, writes: Sequence[Write]) -> list[bool]:
        """Appends in one atomic call. Gives False for each write whose game changed meanwhile."""
        routed, cache = [self._routed(write) for write in writes], self._context.games
        games = [write.outcome.step and write.outcome.step.game for write in writes]
        with cache.proposing([game for game in games if game]):
            applied = await append(self._context.redis, partition, self.service, routed)
        for game, done in zip(games, applied, strict=True):
            if game and done:
                cache.keep(game)
        return [bool(done) for done in applied]

    def _routed(self, write: Write) -> Write:
        """Adds who hears of the commit, and when the table should look at the game again."""
        if write.outcome.step is None:
            return write
        game = write.outcome.step.game
        if not self._emits.issuperset(game.latest_events):
            names = sorted({each.__name__ for each in set(game.latest_events) - self._emits})
            raise UndeclaredEventError(f"{self.service} does not declare {', '.join(names)}")
        outcome = write.outcome._replace(
            notify=self._router.receivers(game),
            notify_if=self._router.receivers_if(game),
            due_ms=due_ms(game, self._context.settings, now_ms()),
        )
        return write._replace(outcome=outcome)
