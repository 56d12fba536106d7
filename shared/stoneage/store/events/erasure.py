"""What Redis holds for erasing names: marks on erased seats, and dead letters that have names."""

from collections.abc import Callable, Sequence

from stoneage.history.ids import GameId, partition_of
from stoneage.history.record import Record
from stoneage.history.stored_game import StoredGame
from stoneage.rules.seats import SeatNumber
from stoneage.store.chat import messages
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Command, Redis, pairs

# Far longer than any write to the archive can be under way.
MARK_SECONDS = 24 * 3600
DEAD_LETTERS_A_READ = 200


async def mark_erased(redis: Redis, game: GameId, seats: Sequence[SeatNumber]) -> None:
    """What those seats have said in the chat goes at once."""
    await messages.erase_seats(redis, game, seats)
    marks = _marks(game)
    commands: list[Command] = [("SADD", marks, *seats), ("EXPIRE", marks, MARK_SECONDS)]
    await redis.pipeline(partition_of(game), commands)


async def erased_seats(redis: Redis, game: GameId) -> list[SeatNumber]:
    return [
        SeatNumber(int(seat))
        for seat in await redis.call(partition_of(game), "SMEMBERS", _marks(game))
    ]


async def without_erased(redis: Redis, game: StoredGame) -> StoredGame:
    gone = {f"name:{seat}" for seat in await erased_seats(redis, game.id)}
    fields = {name: value for name, value in game.record.fields.items() if name not in gone}
    return game._replace(record=Record(fields))


async def delete_dead_letters(
    redis: Redis, partition: int, matches: Callable[[bytes], bool]
) -> int:
    """Deletes those whose original entry, as JSON, `matches`. Returns how many there were."""
    stream, found, after = keys_of(partition).dead, [], b"-"
    count = ("COUNT", DEAD_LETTERS_A_READ)
    while page := await redis.call(partition, "XRANGE", stream, after, "+", *count):
        found += [entry_id for entry_id, fields in page if matches(pairs(fields)[b"entry"])]
        after = b"(" + page[-1][0]
    if found:
        await redis.call(partition, "XDEL", stream, *found)
    return len(found)


def _marks(game: GameId) -> str:
    return keys_of(partition_of(game)).named(f"erased:{game}")
