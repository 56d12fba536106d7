"""What every fault is given."""

import random
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

# The share of faults that hit both machines at once.
BOTH = 0.15


class Blow:
    """One dealing of a fault: its dice, how long it should last, and its place in the journal."""

    def __init__(self, deployment, journal, kind, seed, seconds):
        self.deployment, self.seconds, self.rng = deployment, seconds, random.Random(seed)
        self._journal, self._kind = journal, kind

    @contextmanager
    def in_force(self, victims=""):
        with self._journal.in_force(self._kind, victims) as self._entry:
            yield

    def note(self, detail):
        self._entry.victims += f" {detail}"

    @asynccontextmanager
    async def on(self, *victims):
        """Waits until no other fault has any of the victims, and is then in force."""
        async with AsyncExitStack() as stack:
            for each in victims:
                await stack.enter_async_context(self.deployment.busy[each])
            with self.in_force(", ".join(each.name for each in victims)):
                yield victims

    def on_some(self, choices, both=BOTH):
        """One of the choices, or now and then all."""
        return self.on(*(choices if self.rng.random() < both else [self.rng.choice(choices)]))
