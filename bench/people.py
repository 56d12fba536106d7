"""How long my games, a profile and the leaderboard take, with many accounts and results."""

import random
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from statistics import median, quantiles

import argon2
import psycopg

from bench.host import host
from bench.load import Figures
from bench.population import id_of, name_of, populate
from stoneage.config.settings import Settings
from stoneage.database import accounts
from stoneage.database.access import Database
from stoneage.database.location import Location
from stoneage.history.ids import AccountId
from tests.support.api import Api, bearer
from tests.support.people import PASSWORD
from tests.support.postgres import Postgres

ACCOUNTS = 100_000
RESULTS_AN_ACCOUNT = 10
SAMPLES_A_RUN = 200
# This many of the accounts with the most games are measured by themselves, and sign in.
KEENEST = 20

# The requests of one page, each a path and a session.
Page = Sequence[tuple[str, str | None]]


def people(runs: int, size: int = ACCOUNTS) -> Iterator[tuple[str, Figures]]:
    with tempfile.TemporaryDirectory(prefix="stoneage-bench-") as folder:
        yield from _measure("SQLite", f"sqlite:///{folder}/people.sqlite", runs, size)
    with Postgres() as postgres:
        yield from _measure("PostgreSQL", postgres.new_database(), runs, size)


def _measure(kind: str, url: str, runs: int, size: int) -> Iterator[tuple[str, Figures]]:
    started, games = time.perf_counter(), size * RESULTS_AN_ACCOUNT
    _load(url, size, games)
    seconds = time.perf_counter() - started
    with host(database_url=url, requests_per_minute=1_000_000) as server:
        api, rng, count = server.server.api, random.Random(1), runs * SAMPLES_A_RUN
        most = api.get(f"/v1/players/{name_of(0)}").json()["counts"]["played"]
        loaded = {"accounts": size, "results": games, "most_games": most, "seconds": seconds}
        yield f"{kind}, loading", loaded
        sessions = [_sign_in(api, number) for number in range(KEENEST)]
        pages: dict[str, list[Page]] = {
            "my games, of the keenest": [
                [("me/games", rng.choice(sessions))] for _ in range(count)
            ],
            "a profile, of anyone": [_profile(rng.randrange(size)) for _ in range(count)],
            "a profile, of the keenest": [_profile(rng.randrange(KEENEST)) for _ in range(count)],
            "the leaderboard": [
                [(f"leaderboard?pool={rng.choice(['duel', 'group'])}", None)] for _ in range(count)
            ],
        }
        for label, samples in pages.items():
            # The first answer of a route also builds its models.
            _, *times = [_milliseconds(api, page) for page in [samples[0], *samples]]
            p99 = quantiles(times, n=100, method="inclusive")[-1]
            yield f"{kind}, {label}", {"p50_ms": median(times), "p99_ms": p99}


def _load(url: str, size: int, games: int) -> None:
    location = Location(Settings.model_validate({"database_url": url}))
    location.create()
    with closing(Database(location)) as database, database.transaction(writes=True) as connection:
        populate(connection, size, games)
        hashed = argon2.PasswordHasher(time_cost=1, memory_cost=64).hash(PASSWORD)
        for number in range(KEENEST):
            accounts.set_password(connection, AccountId(id_of(number)), hashed)
    if location.file is None:
        # A running server's autovacuum does this as the rows come.
        with psycopg.connect(url, autocommit=True) as direct:
            direct.execute("VACUUM ANALYZE")


def _sign_in(api: Api, number: int) -> str:
    answer = api.post("/v1/sessions", json={"name": name_of(number), "password": PASSWORD})
    return str(answer.raise_for_status().json()["token"])


def _profile(number: int) -> Page:
    return [(f"players/{name_of(number)}{route}", None) for route in ("", "/ratings", "/games")]


def _milliseconds(api: Api, page: Page) -> float:
    """Of all its requests, one after the other."""
    started = time.perf_counter()
    for path, session in page:
        api.get(f"/v1/{path}", headers=bearer(session)).raise_for_status()
    return (time.perf_counter() - started) * 1000
