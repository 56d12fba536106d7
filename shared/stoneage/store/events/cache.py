"""Games folded from their logs, and cached. Services that share a process share one of these."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from stoneage.history.commit import Entry, hash_in
from stoneage.history.game import BrokenLogError, Game, apply, parse_commit, read
from stoneage.history.ids import GameId, partition_of
from stoneage.store.events.logs import entries_of
from stoneage.store.keys import keys_of
from stoneage.store.queues.inbox import StreamEntry
from stoneage.store.redis.client import Command, Redis

# The projection may be a few commits behind the writer, so several states of a game are kept.
STATES_KEPT = 4
LOGS_A_READ = 32
GAMES_A_CHECK = 500


class GameCache:
    """A state is looked up by its last commit's hash, so a stale state is never taken as new."""

    def __init__(self, redis: Redis, size: int) -> None:
        self._redis = redis
        self._size = size
        self._states: OrderedDict[GameId, tuple[Game, ...]] = OrderedDict()
        # The states whose commits have been sent to Redis and not yet confirmed, by hash.
        self._proposed: dict[str | None, Game] = {}

    def find(self, game: GameId, digest: str | None) -> Game | None:
        for state in self._states.get(game, ()):
            if state.hash == digest:
                return state
        if (proposed := self._proposed.get(digest)) is not None and proposed.id == game:
            # Callers get hashes from Redis, so this commit must have been appended.
            self.keep(proposed)
            return proposed
        return None

    def newest(self, game: GameId) -> Game | None:
        """The state that was cached last. The log may have gone further."""
        states = self._states.get(game)
        return states[0] if states else None

    @contextmanager
    def proposing(self, games: Sequence[Game]) -> Iterator[None]:
        """Lets `find` return these states while their commits are being appended.

        A reader in this process may get a commit from Redis before its writer gets the reply.
        This saves that reader from folding the commit again.
        """
        self._proposed.update({game.hash: game for game in games})
        try:
            yield
        finally:
            for game in games:
                self._proposed.pop(game.hash, None)

    def keep(self, game: Game) -> None:
        """Caches a state. Its last commit must be in the log."""
        known = self._states.pop(game.id, ())
        if known and known[0].seq >= game.seq:
            known = tuple(state for state in known if state.seq != game.seq)
        self._states[game.id] = (game, *known[: STATES_KEPT - 1])
        if len(self._states) > self._size:
            self._states.popitem(last=False)

    def drop(self, game: GameId) -> None:
        self._states.pop(game, None)

    async def drop_archived(self) -> None:
        """Evicts the games that have left Redis. Most services are not told when a game ends."""
        cached: dict[int, list[GameId]] = {}
        for game in self._states:
            cached.setdefault(partition_of(game), []).append(game)
        for partition, games in cached.items():
            for start in range(0, len(games), GAMES_A_CHECK):
                some = games[start : start + GAMES_A_CHECK]
                dues = await self._redis.call(partition, "ZMSCORE", keys_of(partition).due, *some)
                for game, due in zip(some, dues, strict=True):
                    if due is None:
                        self.drop(game)

    def follow(self, game: GameId, digest: str | None, commit: bytes) -> None:
        """Applies a commit that has no private field, if the state before it is cached."""
        if self.find(game, digest) is None and game in self._states:
            parsed = parse_commit(commit)
            if before := self.find(game, parsed.prev):
                self.keep(apply(before, parsed))

    async def for_entries(
        self, partition: int, entries: Sequence[StreamEntry]
    ) -> dict[GameId, Game]:
        """Each entry's game, at least as new as it was when any of its entries was sent."""
        wanted: dict[GameId, str | None] = {}
        for entry in entries:
            if wanted.setdefault(entry.game, entry.hash) != entry.hash:
                wanted[entry.game] = None
        return await self.load(partition, wanted)

    async def load(self, partition: int, wanted: Mapping[GameId, str | None]) -> dict[GameId, Game]:
        """Each game at that hash if cached, or else at its head. One not in Redis has seq 0.

        With no hash, a log that has lost its end is refused: a write from it would never fit.
        """
        found: dict[GameId, Game] = {}
        missing: list[GameId] = []
        for game, digest in wanted.items():
            if (state := self.find(game, digest)) is not None:
                found[game] = state
            else:
                missing.append(game)
        for start in range(0, len(missing), LOGS_A_READ):
            some = missing[start : start + LOGS_A_READ]
            found |= await self._catch_up(partition, {game: wanted[game] for game in some})
        return found

    async def _catch_up(
        self, partition: int, games: Mapping[GameId, str | None]
    ) -> dict[GameId, Game]:
        keys = keys_of(partition)
        to_head = [game for game, digest in games.items() if digest is None]
        # The records are read first, so a sound log is at least as long as its record says.
        reads: list[Command] = [("HMGET", keys.game(game), "seq", "hash") for game in to_head]
        known = [self._states[game][0] if game in self._states else Game(game) for game in games]
        # The last cached commit is read again. If its hash differs, a failover has replaced it.
        reads += [("XRANGE", keys.log(game.id), f"{game.seq}-0", "+") for game in known]
        replies = await self._redis.pipeline(partition, reads)
        heads = dict(zip(to_head, replies, strict=False))
        found: dict[GameId, Game] = {}
        for game, reply in zip(known, replies[len(heads) :], strict=True):
            entries = entries_of(game.id, reply)
            if game.seq == 0:
                found[game.id] = self._fold(game, entries)
                await asyncio.sleep(0)  # A whole log takes milliseconds, so let other tasks run.
            elif entries and hash_in(entries[0].commit) == game.hash:
                found[game.id] = self._fold(game, entries[1:])
            else:
                self.drop(game.id)
                found |= await self._catch_up(partition, {game.id: games[game.id]})
                continue
            if game.id in heads:
                _check_head(found[game.id], *heads[game.id])
        return found

    def _fold(self, game: Game, entries: Sequence[Entry]) -> Game:
        game = read(game, entries[:-STATES_KEPT])
        for entry in entries[-STATES_KEPT:]:
            game = read(game, [entry])
            self.keep(game)
        return game


def _check_head(game: Game, seq: bytes | None, digest: bytes) -> None:
    """Against its record. An empty log passes: the game may have been archived just now."""
    if seq and 0 < game.seq <= int(seq) and game.hash != digest.decode():
        raise BrokenLogError(f"the log of {game.id} lacks commit {int(seq)}, which is its latest")
