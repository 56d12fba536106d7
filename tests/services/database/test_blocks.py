"""Blocks, on SQLite and on PostgreSQL."""

from sqlalchemy import delete, insert

from stoneage.database import blocks
from stoneage.database.tables.accounts import accounts


async def with_accounts(database, *names):
    rows = [{"id": name, "name": name, "name_key": name, "created_ms": 0} for name in names]
    await database.write(lambda each: each.execute(insert(accounts), rows))


async def test_a_block_keeps_two_accounts_apart_until_it_is_undone_or_one_is_erased(database):
    await with_accounts(database, "ada", "bo", "cy")
    for other in ("bo", "bo", "cy"):
        assert await database.write(blocks.add, "ada", other, 1)
    assert await database.read(blocks.among, ["bo", "ada"]) == {frozenset({"ada", "bo"})}
    assert await database.read(blocks.among, ["bo", "cy"]) == set()
    await database.write(blocks.remove, "ada", "bo")
    assert await database.read(blocks.of, "ada") == [("cy", 1)]
    await database.write(lambda each: each.execute(delete(accounts).where(accounts.c.id == "cy")))
    assert await database.read(blocks.of, "ada") == []


async def test_an_account_blocks_only_so_many(database, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_BLOCKS", 1)
    await with_accounts(database, "ada", "bo", "cy")
    added = [await database.write(blocks.add, "ada", other, 1) for other in ("bo", "cy", "bo")]
    assert added == [True, False, True]
