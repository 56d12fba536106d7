"""Running queries. A query is a plain function whose first parameter is a `Connection`."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, exc

from stoneage.database import locks, schema
from stoneage.database.engines import CONNECTIONS, LOCK_SECONDS, engine_for
from stoneage.database.errors import DatabaseUnavailableError, NoDatabaseError
from stoneage.database.location import Location

P = ParamSpec("P")
T = TypeVar("T")

# How long a caller waits for a query, its wait for a connection included.
WAIT_SECONDS = 15.0
# How long a writing transaction may keep its locks between two statements.
IDLE_SECONDS = 15.0


class Database:
    """Queries run in threads of their own, so a database that hangs holds up nothing else."""

    def __init__(self, location: Location) -> None:
        self._location = location
        self._engine = engine_for(location)
        self._threads = ThreadPoolExecutor(CONNECTIONS, "database")
        self._upgrading = threading.Lock()
        self._up_to_date = False

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._in_thread(lambda each: query(each, *args, **kwargs), writes=False)

    async def write(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """One transaction. After DatabaseUnavailableError it may still have been committed."""
        return await self._in_thread(lambda each: query(each, *args, **kwargs), writes=True)

    @contextmanager
    def transaction(self, *, writes: bool) -> Iterator[Connection]:
        """Blocks, and has no time limit. The first one brings the tables up to date."""
        with self._upgrading:
            if not self._up_to_date:
                with self.as_it_is(writes=True) as connection:
                    schema.upgrade(connection)
                self._up_to_date = True
        with self.as_it_is(writes=writes) as connection:
            yield connection

    @contextmanager
    def as_it_is(self, *, writes: bool) -> Iterator[Connection]:
        """A transaction on the tables as they are, whichever release made them."""
        if not self._location.exists:
            raise NoDatabaseError("this server has no database")
        try:
            with self._engine.connect().execution_options(writes=writes) as each, each.begin():
                yield each
        except exc.TimeoutError:
            raise DatabaseUnavailableError("every connection is in use") from None
        except exc.DBAPIError as error:
            if not _is_outage(error):
                raise
            raise DatabaseUnavailableError(" ".join(str(error.orig).split())) from None

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._engine.dispose()

    async def _in_thread(self, query: Callable[[Connection], T], writes: bool) -> T:
        def run() -> T:
            with self.transaction(writes=writes) as connection:
                if writes:
                    locks.limit_waits(connection, LOCK_SECONDS, IDLE_SECONDS)
                return query(connection)

        try:
            async with asyncio.timeout(WAIT_SECONDS):
                return await asyncio.wrap_future(self._threads.submit(run))
        except TimeoutError:
            raise DatabaseUnavailableError(f"no answer within {WAIT_SECONDS:.0f} s") from None


def _is_outage(error: exc.DBAPIError) -> bool:
    """As against a fault in the query, which would only fail again."""
    # SQLite gives the bare kind for a file that is damaged, or is no database.
    damaged = type(error) is exc.DatabaseError
    # PostgreSQL's codes for a standby, which takes no writes, and for a missing privilege.
    refused = getattr(error.orig, "sqlstate", None) in ("25006", "42501")
    lost = error.connection_invalidated or isinstance(error, exc.InterfaceError)
    return damaged or refused or lost or isinstance(error, exc.OperationalError)
