"""Reports and the moderators' log, on SQLite and on PostgreSQL."""

import pytest
from sqlalchemy import delete

from stoneage.database import accounts, moderating, moderation_log, reports
from stoneage.database.accounts import Account
from stoneage.database.moderation_log import PAGE, Act
from stoneage.database.tables.accounts import accounts as table


def report(id_, reported=None):
    return reports.Report(id_, 1, None, reported, None, None, None, "name", "", "{}")


async def test_erasing_an_account_leaves_of_it_only_its_id_in_the_log(database):
    await database.write(accounts.add, Account("a", "Rude", 0))
    assert await database.write(reports.file, report("r", "a"))
    renaming = await database.write(moderating.record, Act("1", 5, "m", "rename", "a"))
    assert await database.write(moderating.record, renaming._replace(at_ms=9)) == renaming
    assert (await database.read(moderating.formerly_called, "rude")).name.startswith("Player ")
    await database.write(lambda each: each.execute(delete(table)))
    assert await database.read(reports.oldest_open) == ([], 0)
    assert await database.read(moderating.former_names_of, ["a"]) == {}
    assert not await database.write(reports.file, report("late", "a"))
    with pytest.raises(moderating.NothingToDoError):
        await database.write(moderating.record, Act("2", 6, "m", "ban", "a"))
    assert await database.read(moderation_log.latest) == [renaming]


async def test_the_log_is_paged_with_no_gap_even_within_one_millisecond(database):
    acts = [Act(f"{number:03}", 1_800_000_000_000, None, "mute") for number in range(PAGE + 2)]
    await database.write(lambda each: [moderation_log.add(each, act) for act in acts])
    first = await database.read(moderation_log.latest)
    rest = await database.read(moderation_log.latest, (first[-1].at_ms, first[-1].id))
    assert (len(first), first + rest) == (PAGE, acts[::-1])


async def test_a_closed_report_is_kept_for_a_time(database):
    for id_ in "abc":
        await database.write(reports.file, report(id_))
    await database.write(reports.close, "a", 10)
    await database.write(reports.close, "b", 11 + reports.KEEP_CLOSED_MS)
    kept = [await database.read(reports.by_id, id_) for id_ in "abc"]
    assert [each and each.id for each in kept] == [None, "b", "c"]
    assert await database.read(reports.oldest_open) == ([report("c")], 1)
