"""What Redis keeps of a chat, and for how long it takes messages."""

from stoneage.config.settings import Settings
from stoneage.gateway.games import chat
from stoneage.history.ids import game_id
from stoneage.history.times import parse_time
from stoneage.runtime.context import Context
from stoneage.store.chat import messages
from stoneage.store.chat.erasure import forget_account
from stoneage.store.chat.messages import MAX_MESSAGES, Sitter
from stoneage.store.redis.client import Redis

GAME, OTHER = game_id(0, bytes(15)), game_id(0, b"\1" * 15)


async def test_the_newest_messages_are_kept_and_an_accounts_can_be_found(redis_url):
    redis = Redis(redis_url)
    for number in range(MAX_MESSAGES):
        await messages.say(redis, Sitter(GAME, 0, 0), None, str(number), None)
    for game in (GAME, OTHER):
        await messages.say(redis, Sitter(game, 1, 0), "ada", "Mine", None)
    kept = [each.text for each in await messages.of(redis, GAME)]
    assert kept == [*map(str, range(1, MAX_MESSAGES)), "Mine"]
    assert [each["game"] for each in await messages.written_by(redis, "ada")] == [GAME, OTHER]
    await forget_account(redis, "ada")
    assert len(await messages.of(redis, GAME)) == MAX_MESSAGES - 1
    assert await messages.of(redis, OTHER) == []
    await redis.close()


async def test_an_erased_message_is_not_in_what_redis_would_write_to_disk(redis_url):
    redis, rude = Redis(redis_url), "qZ7xW3kP"
    for seat, text in enumerate((rude, "Peace")):
        await messages.say(redis, Sitter(GAME, seat, 0), None, text, None)
    assert rude.encode() in await redis.call(0, "DUMP", messages.channel(GAME))
    await messages.erase_seats(redis, GAME, [0])
    assert rude.encode() not in await redis.call(0, "DUMP", messages.channel(GAME))
    await redis.close()


async def test_a_chat_closes_a_day_after_its_game_has_ended(server, monkeypatch):
    game = server.api.create()
    game.post("/abort", 0).raise_for_status()
    closing_ms = parse_time(game.commits()[-1]["at"]) + chat.OPEN_AFTER_THE_END_MS
    context = Context(Settings(data=server.data), server.redis_url)
    record = await context.logs.record(game.id)
    for now_ms, is_open in ((closing_ms - 1, True), (closing_ms, False)):
        monkeypatch.setattr(chat, "now_ms", lambda now_ms=now_ms: now_ms)
        assert await chat.is_open(context, game.id, record) is is_open
    await context.close()
