"""Which seats' players have a game before their eyes. It is never written to the disk."""

from collections.abc import Sequence

from stoneage.history.ids import GameId, partition_of
from stoneage.rules.seats import SeatNumber
from stoneage.store.keys import keys_of
from stoneage.store.notices import watchlist
from stoneage.store.redis.client import Redis, pairs
from stoneage.store.redis.functions import FunctionCall

RENEW_SECONDS = 10
# A look that is not renewed for this long has ended, as when a phone loses its network.
LAPSE_MS = 25_000
MAX_TABS_A_SEAT = 16


async def look(redis: Redis, game: GameId, seat: SeatNumber, tab: str, now_ms: int) -> None:
    call = FunctionCall("look")
    command = call.command(
        looking=call.key(_key(game)),
        seat=f"{seat} ",
        tab=tab,
        now_ms=now_ms,
        lapse_ms=LAPSE_MS,
        most=MAX_TABS_A_SEAT,
    )
    await redis.call(partition_of(game), *command)


async def look_away(redis: Redis, game: GameId, seat: SeatNumber, tab: str, check_ms: int) -> None:
    """A turn that was not told because of this look is seen to again by `check_ms`."""
    partition, call = partition_of(game), FunctionCall("look_away")
    command = call.command(
        looking=call.key(_key(game)),
        field=f"{seat} {tab}",
        watch=call.key(watchlist.key_of(partition)),
        game=game,
        check_ms=check_ms,
    )
    await redis.call(partition, *command)


async def looking_at(
    redis: Redis, partition: int, games: Sequence[GameId], now_ms: int
) -> list[dict[SeatNumber, int]]:
    """For each game, the seats that are looking, and when that lapses."""
    found = []
    for reply in await redis.pipeline(partition, [("HGETALL", _key(game)) for game in games]):
        looks = sorted((int(until), int(tab.split()[0])) for tab, until in pairs(reply).items())
        found.append({SeatNumber(seat): until for until, seat in looks if until > now_ms})
    return found


def _key(game: GameId) -> str:
    return keys_of(partition_of(game)).named(f"looking:{game}")
