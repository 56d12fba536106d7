"""Replacing every service by another version, one copy at a time, while games go on."""

import asyncio
import json
import math
import random
import signal
import sys
import time
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from standardwebhooks.webhooks import Webhook

from stoneage.history.times import parse_time
from tests.faults.rig.engines import HOST
from tests.faults.rig.load import playing
from tests.faults.rig.players import random_request
from tests.support.archiving import BOTS
from tests.support.platforms import Platform
from tests.support.processes import stoneage
from tests.support.release import SERVICES
from tests.support.sockets import open_socket
from tests.support.waiting import PATIENCE_SECONDS, until

THIS_VERSION = sys.executable
TABLES = 4
MOVES_IN_EACH_MIX = 4
# With this seed, greedy players hold a face-down card from their second round on.
EARLY_FACE_DOWN_CARD = {"seats": [{"name": "Åse"}, {"name": "李雷"}], "seed": f"{62:064x}"}


def shuffled_services(seed):
    order = random.Random(seed).sample(sorted(SERVICES), len(SERVICES))
    print(f"Seed {seed} replaces the services in this order: {', '.join(order)}")
    return order


def new_game(table, rng):
    """Table 1 plays on WebSockets, and nearly always has a secret to keep."""
    return EARLY_FACE_DOWN_CARD if table == 1 else random_request(table, rng)


@asynccontextmanager
async def under_load(services, receiver, seed):
    """The services must be running, in one version."""
    key = services.command("keys", "add", "portal", python=services.copies[0].python).strip()
    webhook = Platform(f"http://{HOST}:{services.gateways()[0]}", key).hook(receiver.url)
    async with playing(services, TABLES, seed=seed, key=key, new_game=new_game) as play:
        rollout = Rollout(play, key, webhook, receiver)
        await rollout.play_on()
        yield rollout


class Rollout:
    def __init__(self, play, key, webhook, receiver):
        self.play, self._services = play, play.services
        self._key, self._webhook, self._receiver = key, webhook, receiver
        # Games that began and ended within one mix of versions, beside the players' long ones.
        self._short_games = []
        # Until then a copy of the release was running, so no game may have a newer format.
        self._release_ran_until_ms = math.inf

    def running(self, service=None):
        copies = self._services.of(service) if service else self._services.copies
        return [copy for copy in copies if not copy.stopped_on_purpose]

    def platform(self, gateway=None):
        port = (gateway or self.running("gateway")[-1]).port
        return Platform(f"http://{HOST}:{port}", self._key)

    async def replace(self, service, python, meanwhile=lambda: None):
        """Starts the new copy, lets both work, calls `meanwhile`, and then stops the old one."""
        await self.replace_together([service], python, meanwhile)

    async def replace_together(self, services, python, meanwhile=lambda: None):
        old = [copy for copy in self.running() if copy.service in services]
        await asyncio.to_thread(self._services.add, services, python)
        await asyncio.gather(self.play_on(), asyncio.to_thread(self._play_short_games))
        await asyncio.to_thread(meanwhile)
        if [copy for copy in self.running() if copy.python != THIS_VERSION] == old:
            self._release_ran_until_ms = time.time() * 1000
        for copy in old:
            await asyncio.to_thread(copy.stop, signal.SIGTERM)
        await self.play_on()

    async def play_on(self):
        """Until every game has moved, and a socket has been sent a face-down card."""
        players = self.play.players

        def secrets_seen():
            return sum(game.views_with_a_secret for game in players.games)

        before = secrets_seen()
        await players.play_on(MOVES_IN_EACH_MIX)
        async with asyncio.timeout(PATIENCE_SECONDS):
            while secrets_seen() == before and not any(game.errors for game in players.games):
                await asyncio.sleep(0.05)
        assert [error for game in players.games for error in game.errors] == []

    async def finish(self, release, folder):
        """Plays every game out, and checks that both versions find nothing lost or altered."""
        findings = await self.play.findings()
        assert findings == [], "\n".join(map(str, findings[:20]))
        self.verify(release, folder)

    def verify(self, release, folder):
        """Once the games are over: both versions verify each, and the webhooks tell of each."""
        platform = self.platform()
        listed = platform.get("/v1/games", params={"limit": 100}).raise_for_status().json()
        games = {game["id"] for game in listed["games"]}
        assert listed["next"] is None
        assert games >= {game.id for game in [*self.play.players.games, *self._short_games]}

        (exports := folder / "exports").mkdir()
        (keys := folder / "keys.json").write_bytes(platform.get("/v1/signing-keys").content)
        last_hashes, newer = {}, set()
        for game in games:
            export = until(lambda game=game: _signed_export(platform, game), f"{game} to end")
            (exports / f"{game}.jsonl").write_text(export, encoding="utf-8")
            commits = [line for line in map(json.loads, export.splitlines()) if "hash" in line]
            if {commit["format"] for commit in commits} != {1}:
                assert parse_time(commits[0]["at"]) > self._release_ran_until_ms, game
                newer.add(game)
            last_hashes[game] = commits[-1]["hash"]
        for command, too_new in ((stoneage, set()), (release.stoneage, newer)):
            verified = command("verify", exports, "--key", keys, "--json")
            verdicts = {
                Path(each["file"]).stem: each["verdict"]
                for each in json.loads(verified.stdout)["files"]
            }
            expected = {game: "unreadable" if game in too_new else "verified" for game in games}
            assert verdicts == expected, verified.stdout
        self._check_webhooks(last_hashes)

    def _check_webhooks(self, last_hashes):
        receiver = self._receiver
        started = receiver.wait_for("game.started", len(last_hashes))
        ended = receiver.wait_for("game.ended", len(last_hashes))
        assert sorted(event["data"]["game"] for event in started) == sorted(last_hashes)
        assert {event["data"]["game"]: event["data"]["hash"] for event in ended} == last_hashes
        assert receiver.events("game.turn")
        self.platform().wait_until_delivered()
        # Its own check of a signature would refuse a message that is five minutes old.
        signer = Webhook(self._webhook["secret"])
        for heard in receiver.heard:
            sent = datetime.fromtimestamp(int(heard.headers["webhook-timestamp"]), UTC)
            expected = signer.sign(heard.headers["webhook-id"], sent, heard.body.decode())
            assert heard.headers["webhook-signature"] == expected

    def _play_short_games(self):
        """A whole game of bots passes through every service. Each gateway takes every request."""
        bots = self.platform().create(BOTS)
        self._short_games += [
            bots,
            *[_use_the_table(self.platform(each)) for each in self.running("gateway")],
        ]
        assert bots.ended()["status"] == "finished"


def _use_the_table(platform):
    game = platform.create([{"name": "Ada", "ref": "user-1"}, {}], clock={"seconds": 3600})
    game.join(1, "Ben", "a-nonce-of-its-own")
    game.settled()
    for action in ("pause", "resume"):
        game.post(f"/{action}", platform.key).raise_for_status()
    reissued = game.post("/reissue", platform.key, {"seat": 0}).raise_for_status()
    game.tokens[0] = reissued.json()["token"]
    game.move(*game.turn()).raise_for_status()
    game.settled()
    assert [player["ref"] for player in game.view(platform.key)["players"]] == ["user-1", None]
    with open_socket(game) as spectator:
        game.post("/resign", 0).raise_for_status()
        view = spectator.view_when(lambda view: view["status"] == "finished")
    assert [(each["name"], each["ref"]) for each in view["players"]] == [
        ("Ada", None),
        ("Ben", None),
    ]
    return game


def _signed_export(platform, game):
    export = platform.get(f"/v1/games/{game}/export").raise_for_status().text
    return export if "signature" in json.loads(export.splitlines()[-1]) else None
