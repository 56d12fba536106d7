"""What a process needs of each service that it runs."""

from collections.abc import Awaitable, Callable
from typing import Protocol

PeriodicTask = Callable[[], Awaitable[None]]


class Runnable(Protocol):
    name: str

    async def start(self) -> None: ...

    async def stop(self) -> None: ...
