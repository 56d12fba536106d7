"""Only its commit is written to the disk before a move is answered and shown."""

import asyncio
import os
import signal

import pytest
from redis.asyncio import Redis

from stoneage.config.settings import Settings
from stoneage.embedded.launcher import EmbeddedRedis
from stoneage.gateway.access.tokens import TokenClaims
from stoneage.gateway.games import moves
from stoneage.gateway.games.durability import Durability
from stoneage.gateway.protocol.bodies import MoveRequest
from stoneage.gateway.protocol.errors import Problem
from stoneage.history import writing
from stoneage.history.game import Game
from stoneage.history.ids import game_id
from stoneage.messaging.request_reply import RequestClient
from stoneage.placement import app as placement
from stoneage.projection import app as projection
from stoneage.rules.causes import Answer
from stoneage.rules.engine import PHASES
from stoneage.rules.events import SeatPlan
from stoneage.rules.moves import Starve
from stoneage.runtime.context import Context, now_ms
from stoneage.store.events.append import Outcome, Write, append
from stoneage.store.keys import keys_of
from stoneage.store.queues.inbox import unsent
from stoneage.store.queues.submit import Submission, direct_channel, submit
from stoneage.store.redis.errors import RedisUnavailableError
from tests.support.api import SEED
from tests.support.waiting import PATIENCE_SECONDS

KEYS = keys_of(0)
GAME = game_id(0, bytes(15))
CHANNEL = direct_channel(0, "placement")


class Table:
    """One game on the embedded Redis, with placement, the projection and a gateway's submitter."""

    def __init__(self, embedded, folder):
        self.embedded, self.folder = embedded, folder
        self.redis = Redis.from_url(embedded.url)
        self.context = context = Context(Settings(data=folder), embedded.url)
        self.placement, self.projection = placement.create(context), projection.create(context)
        self.other_process = Context(Settings(data=folder), embedded.url)
        self.use_gateway_in(self.other_process)

    def use_gateway_in(self, context):
        self.submitter = moves.MoveSubmitter(context, RequestClient(context), Durability(context))

    async def open(self):
        created = writing.create(GAME, [SeatPlan()] * 2, SEED, now_ms(), seed_chosen=True)
        opened = writing.follow(created.game, now_ms(), PHASES)
        for seen, step in ((Game(GAME), created), (created.game, opened)):
            await append(self.context.redis, 0, "table", [Write(unsent(GAME), seen, Outcome(step))])
        self.decision = opened.game.state.decision
        await self.projection.start()
        await self.shows(2)

    async def start_placement(self):
        await self.placement.start()
        await self.until(lambda: self.redis.pubsub_shardchannels(CHANNEL))

    async def move(self, spot="hunt", reissues=0):
        claims = TokenClaims(kind="seat", seat=self.decision.seat, reissues=reissues)
        move = {"type": "place", "spot": spot, "people": 1}
        request = MoveRequest.model_validate({"decision": self.decision.id, "move": move})
        return await self.submitter.submit(GAME, claims, request)

    async def shows(self, seq):
        async def stored():
            return await self.redis.hget(KEYS.view(GAME), "seq") == b"%d" % seq

        await self.until(stored)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not await condition():
                await asyncio.sleep(0.01)

    def on_disk(self):
        return b"".join(file.read_bytes() for file in self.folder.rglob("*.incr.aof"))

    async def crash_redis(self):
        os.kill((await self.redis.info("server"))["process_id"], signal.SIGKILL)
        await asyncio.to_thread(self.embedded.stop)
        await asyncio.to_thread(self.embedded.ensure_running)
        await self.redis.connection_pool.disconnect()

    async def close(self):
        await asyncio.gather(self.placement.stop(), self.projection.stop())
        for context in (self.context, self.other_process):
            await context.listeners.close()
            await context.redis.close()
        await self.redis.aclose()


@pytest.fixture
async def table(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(projection, "SAVE_EVERY_SECONDS", 3_600)  # So only when it stops.
    monkeypatch.setattr(moves, "DIRECT_SECONDS", PATIENCE_SECONDS)
    monkeypatch.setattr(moves, "ANSWER_SECONDS", PATIENCE_SECONDS)
    folder = tmp_path_factory.mktemp("redis")
    with EmbeddedRedis(folder) as embedded:
        table = Table(embedded, folder)
        await table.open()
        yield table
        await table.close()


@pytest.fixture(params=["in another process", "in the same process"])
def any_gateway(request, table):
    if request.param == "in the same process":
        table.use_gateway_in(table.context)


@pytest.mark.usefixtures("any_gateway")
async def test_a_move_is_answered_and_shown_after_one_write_and_its_view_is_saved_later(table):
    await table.start_placement()
    before = len(table.on_disk())
    assert (await table.move()).seq == 3
    await table.shows(3)
    written = table.on_disk()[before:]
    assert written.count(KEYS.log(GAME).encode()) == 1
    for other in (KEYS.inbox("placement"), KEYS.view(GAME), "tries:", "leases"):
        assert other.encode() not in written

    await table.projection.stop()
    assert KEYS.view(GAME).encode() in table.on_disk()[before:]
    assert (await table.redis.xpending(KEYS.feed, "projection"))["pending"] == 0


async def test_a_move_within_one_process_does_not_go_through_redis(table):
    await table.start_placement()
    table.use_gateway_in(table.context)
    async with table.redis.pubsub() as watcher:
        await watcher.ssubscribe(CHANNEL)
        await watcher.get_message(timeout=PATIENCE_SECONDS)
        assert (await table.move()).seq == 3
        await table.redis.spublish(CHANNEL, "")
        assert (await watcher.get_message(timeout=PATIENCE_SECONDS))["data"] == b""


@pytest.mark.usefixtures("any_gateway")
async def test_every_way_gives_the_same_answers(table, monkeypatch):
    async def outcome(*spot, **token):
        try:
            return (await table.move(*spot, **token)).seq
        except Problem as problem:
            return problem.code.name

    await table.start_placement()
    assert await outcome(reissues=1) == "BAD_TOKEN"
    assert await outcome("hut") == "WRONG_NUMBER_OF_PEOPLE"
    monkeypatch.setattr(moves, "TRIES_WINDOW_SECONDS", 10**10)  # So that it never ends.
    tries = f"tries:{table.decision.seat}"
    await table.redis.hset(KEYS.game(GAME), tries, f"2:0 {table.context.settings.move_tries}")
    assert await outcome() == "TOO_MANY_MOVES"
    await table.redis.hdel(KEYS.game(GAME), tries)
    rivals = await asyncio.gather(outcome(), outcome("forest"), outcome())
    assert rivals == [3, "ALREADY_ANSWERED", 3]
    assert await table.redis.xlen(KEYS.log(GAME)) == 3


async def test_a_view_that_redis_lost_in_a_crash_is_made_again(table):
    await table.start_placement()
    await table.move()
    await table.shows(3)
    assert KEYS.view(GAME).encode() not in table.on_disk()
    await table.crash_redis()
    await table.shows(3)


async def test_a_move_waits_in_the_inbox_while_no_copy_listens(table):
    moving = asyncio.create_task(table.move())
    await table.until(lambda: table.redis.xlen(KEYS.inbox("placement")))
    await table.start_placement()
    assert (await moving).seq == 3


@pytest.mark.parametrize("committed_meanwhile", [True, False])
async def test_a_move_is_answered_once_its_gateway_listens_again(
    table, monkeypatch, committed_meanwhile
):
    monkeypatch.setattr(moves, "ANSWER_SECONDS", 10 * PATIENCE_SECONDS)
    moving = asyncio.create_task(table.move())
    await table.until(lambda: table.redis.xlen(KEYS.inbox("placement")))
    replies, may_reconnect = KEYS.replies(table.other_process.copy_id), asyncio.Event()
    monkeypatch.setattr(table.other_process.redis, "forget", lambda _: may_reconnect.wait())
    await table.redis.client_kill_filter(_type="pubsub")
    read, refusals, looked = table.other_process.logs.answer_to, ["loading"], asyncio.Event()

    async def read_at_the_second_try(game, decision):
        if refusals:
            raise RedisUnavailableError(refusals.pop())
        commit = await read(game, decision)
        looked.set()
        return commit

    monkeypatch.setattr(table.other_process.logs, "answer_to", read_at_the_second_try)

    if committed_meanwhile:
        await table.start_placement()
        await table.shows(3)
    assert not await table.redis.pubsub_shardchannels(replies)
    may_reconnect.set()
    await asyncio.wait_for(looked.wait(), PATIENCE_SECONDS)
    if not committed_meanwhile:
        await table.start_placement()
    assert (await asyncio.wait_for(moving, PATIENCE_SECONDS)).seq == 3


async def test_a_move_that_a_listening_copy_does_not_answer_goes_into_the_inbox(table, monkeypatch):
    monkeypatch.setattr(moves, "DIRECT_SECONDS", 0.01)
    async with table.redis.pubsub() as frozen:
        await frozen.ssubscribe(CHANNEL)
        await table.until(lambda: table.redis.pubsub_shardchannels(CHANNEL))
        moving = asyncio.create_task(table.move())
        await table.until(lambda: table.redis.xlen(KEYS.inbox("placement")))
    await table.start_placement()
    assert (await moving).seq == 3
    assert await table.redis.xlen(KEYS.log(GAME)) == 3


async def test_a_move_does_not_overtake_an_inbox_with_a_backlog(table):
    await table.redis.xadd(KEYS.inbox("placement"), {"game": GAME}, id=f"{now_ms() - 60_000}-0")
    async with table.redis.pubsub() as listener:
        await listener.ssubscribe(CHANNEL)
        await table.until(lambda: table.redis.pubsub_shardchannels(CHANNEL))
        answer = Answer(by="player", seat=0, decision=table.decision.id, move=Starve())
        moves = [Submission(GAME, answer, direct=True)]
        assert await submit(table.context.redis, 0, moves) == [b"queued"]
        await table.redis.delete(KEYS.inbox("placement"))
        assert await submit(table.context.redis, 0, moves) == [b"sent"]
