"""Results and ratings in the database: the same figures, in whatever order they come."""

import asyncio
import random
from collections import defaultdict

import pytest
from sqlalchemy import select, text

from stoneage.database import accounts, profiles, ratings, rerating, results
from stoneage.database.tables import results as tables
from stoneage.history.ids import game_id
from stoneage.history.ratings import PROVISIONAL_GAMES, Entrant, Rating, rate
from stoneage.history.results import LEFT
from tests.support.results import add_accounts, made_up

PLAYERS = ["ada", "ben", "cyra", "dan", "eve", "fay"]


@pytest.fixture
def sql(database):
    with database.transaction(writes=True) as connection:
        add_accounts(connection, PLAYERS)
        yield connection


def some_games(rng, count):
    """Many end in the same millisecond."""
    return [
        made_up(
            players := rng.sample(PLAYERS, rng.choice([2, 2, 3, 4])),
            rng.randrange(count // 2),
            game_id(rng.choice([1, 10, 2]), rng.randbytes(15)),
            left=players[rng.randint(1, 6) :],
        )
        for _ in range(count)
    ]


def rated_in_order(games):
    """The definition: each game's ratings by account, and each account's last."""
    latest, by_game = defaultdict(Rating), {}
    for game in sorted(games, key=lambda each: (each.ended_ms, each.game)):
        keys = [(seat.account, game.pool) for seat in game.seats]
        entrants = [
            Entrant(latest[key], seat.rank, seat.outcome in LEFT)
            for key, seat in zip(keys, game.seats, strict=True)
        ]
        after = rate(entrants)
        by_game[game.game] = [(e.rating.shown, new) for e, new in zip(entrants, after, strict=True)]
        latest.update(zip(keys, after, strict=True))
    return by_game, dict(latest)


def stored(connection):
    while rerating.rate_stale(connection):
        pass
    games = results.of_games(connection, connection.scalars(select(tables.results.c.game)).all())
    latest = {
        (a, pool): Rating(*rest) for a, pool, *rest in connection.execute(select(tables.ratings))
    }
    return {game: each.changes for game, each in games.items() if any(each.changes)}, latest


@pytest.mark.parametrize("seed", [1, 2])
def test_any_order_of_results_repeats_voids_and_erasure_gives_the_figures_of_a_rebuild(sql, seed):
    rng = random.Random(seed)
    games, voided = some_games(rng, 30), set()
    deliveries = rng.sample(games * 2, 60)
    for number, game in enumerate(deliveries):
        results.record(sql, [game, *rng.sample(deliveries[: number + 1], 1)])
        rerating.rate_stale(sql, limit=rng.randrange(3))
        if rng.random() < 0.1:
            assert results.void(sql, game.game, 0) == (game.game not in voided)
            voided.add(game.game)
        if number == 30:
            sql.execute(text("DELETE FROM accounts WHERE id = 'eve'"))
    by_game, latest = rated_in_order([game for game in games if game.game not in voided])
    expected = by_game, {key: rating for key, rating in latest.items() if key[0] != "eve"}
    assert voided
    assert stored(sql) == expected
    for table in (tables.ratings, tables.result_seats, tables.results):
        sql.execute(table.delete())
    results.record(sql, games)
    assert stored(sql) == expected
    sql.execute(text("UPDATE result_seats SET deviation = 1 WHERE pool IS NOT NULL"))
    after = ""
    while after is not None:
        after = rerating.mark_all_stale(sql, after, limit=7)
    assert stored(sql) == expected


async def test_copies_that_record_the_same_games_at_once_count_each_once(database):
    games = some_games(random.Random(3), 8)
    await database.write(add_accounts, PLAYERS)
    await asyncio.gather(*[database.write(results.record, [game]) for game in games * 2])
    assert await database.write(stored) == rated_in_order(games)


def test_a_late_result_makes_only_the_games_that_follow_from_it_stale(sql):
    pairs = [("ada", "ben"), ("dan", "eve"), ("ben", "cyra"), ("eve", "fay")]
    results.record(sql, [made_up(pair, 10 + at) for at, pair in enumerate(pairs)])
    assert not rerating.has_stale(sql)
    results.record(sql, [made_up(("ada", "cyra"), 1)])
    assert rerating.rate_stale(sql) == 2


def test_voiding_a_players_only_game_leaves_no_rating(sql):
    game = made_up(PLAYERS[:2], 1)
    unrated = made_up(PLAYERS[:2], 2)._replace(pool=None)
    assert not results.void(sql, game.game, 0)
    results.record(sql, [game, unrated])
    assert [results.void(sql, each.game, 0) for each in (game, game, unrated)] == [
        True,
        False,
        False,
    ]
    assert stored(sql) == ({}, {})


def test_pages_give_each_game_once_though_many_end_at_one_time(sql):
    games = [made_up(PLAYERS[:2], at) for at in (1, 2, 2, 2, 2, 2, 3)]
    results.record(sql, games)
    for limit in (1, 2, 7):
        pages = [results.games_of(sql, "ada", None, limit)]
        while pages[-1].next:
            pages.append(results.games_of(sql, "ada", pages[-1].next, limit))
        assert [each.result for page in pages for each in page.games] == sorted(
            games, key=lambda each: (each.ended_ms, each.game), reverse=True
        )


def test_the_leaderboard_lacks_the_provisional_and_the_banned(sql):
    def leaders():
        return [name for name, _ in ratings.best(sql, "duel", 10)]

    results.record(sql, [made_up(("ben", "ada"), at) for at in range(PROVISIONAL_GAMES - 1)])
    assert leaders() == []
    results.record(sql, [made_up(("cyra", "ada"), 20), made_up(("cyra", "ben"), 21)])
    assert (leaders(), ratings.best(sql, "group", 10)) == (["ben", "ada"], [])
    accounts.set_banned(sql, "ben", True)
    assert leaders() == ["ada"]


def test_a_long_course_is_thinned_and_ends_at_the_rating_of_today(sql, monkeypatch):
    monkeypatch.setattr(ratings, "MAX_POINTS", 4)
    results.record(sql, [made_up(PLAYERS[:2], at) for at in range(11)])
    course = ratings.courses(sql, "ada")["duel"]
    assert [point.games for point in course] == [2, 5, 8, 11]
    assert course[-1].rating == ratings.current(sql, "ada", "duel").value


def test_averages_leave_out_the_games_that_were_left_or_cut_short(sql):
    cut_short = made_up(("ada", "ben"), 1, left=["ben"])._replace(reason="resignation")
    left = made_up(("ben", "cyra", "ada"), 2, left=["ada"])
    results.record(sql, [cut_short, left, made_up(("ada", "ben"), 3), made_up(("ben", "ada"), 4)])
    totals = profiles.totals(sql, "ada")
    assert totals.outcomes == {"won": 2, "lost": 1, "resigned": 1}
    assert (totals.averaged, totals.averages["in_play"], totals.averages["culture"]) == (2, 85, 16)
