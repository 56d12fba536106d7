"""Simulated players, who keep a number of games going and record every answer for the check."""

import asyncio
import hashlib
import random
import time
from typing import NamedTuple

import orjson

from stoneage.bots.levels import choose
from stoneage.history.commit import canonical
from tests.faults.rig.channels import HttpChannel, SocketChannel
from tests.support.release import as_released

# The share of accepted moves that are sent again, as by a player who clicks twice.
REPEATED = 0.03
INVITED = "Cy"
MOST_MOVES = 3_000
TIMEOUTS_BEFORE_RELOADING = 3
# This clock never runs out. But the table restarts it after an outage, and so competes with the
# rule services to append to the log.
CLOCK = {"seconds": 3_600}


class AcceptedMove(NamedTuple):
    seq: int
    hash: str
    seat: int
    decision: int
    move: dict


class Wait(NamedTuple):
    """When a move was sent, when it was answered, and when the next decision was seen."""

    game: str
    sent: float
    answered: float
    seen: float


def fingerprint(view):
    """A hash of all that a view takes from the log."""
    if "bot_moves" not in view["players"][0]:  # A projection of the last release wrote it.
        view = as_released(view)
    players = [{**player, "name": None} for player in view["players"]]
    clock = view["clock"] and {**view["clock"], "now": None}
    plain = orjson.dumps({**view, "players": players, "clock": clock}, option=orjson.OPT_SORT_KEYS)
    return hashlib.blake2b(plain, digest_size=8).digest()


class PlayedGame:
    """What the players of one game were told, and at what time of day."""

    def __init__(self, created, transport, names=None):
        self.id, self.transport, self.names = created["id"], transport, names
        self.path = f"/v1/games/{self.id}"
        self.tokens = {
            seat["seat"]: seat["token"] for seat in created["seats"] if seat.get("token")
        }
        self.receipts = []
        # By the hash of each receipt: when its move was first sent, and when it was answered.
        self.receipt_times = {}
        # (seq, time) of each view or receipt that was newer than all before it.
        self._progress = [(0, time.time())]
        # (seq, hash, viewer, fingerprint) of each view that a player was sent.
        self.views = []
        # How many of them showed a player a card of their own that is hidden from the others.
        self.views_with_a_secret = 0
        # (seq, hash) of each commit that a socket was sent.
        self.pushed = set()
        # Signs that the server took back something it had shown. Only a failover may do that.
        # Both map a description to its time.
        self.taken_back = {}
        self.errors = {}
        self.over = False
        # The log as the server had it when it was checked.
        self.export = None

    @property
    def last_seq(self):
        return self.receipts[-1].seq if self.receipts else 0

    def time_of(self, seq):
        """The two times between which a commit was made, as far as the players could tell."""
        before = [at for seen, at in self._progress if seen < seq] or [self._progress[0][1]]
        return before[-1], next((at for seen, at in self._progress if seen >= seq), before[-1])

    def saw_error(self, error):
        self.errors.setdefault(error, time.time())

    def saw_taken_back(self, how):
        self.taken_back.setdefault(how, time.time())

    def saw_receipt(self, receipt, sent):
        if receipt not in self.receipts[-1:]:
            self.receipts.append(receipt)
            self.receipt_times[receipt.hash] = sent, time.time()
            self._saw(receipt.seq)

    def saw_view(self, view, viewer):
        self._saw(view["seq"])
        self.views.append((view["seq"], view["hash"], viewer, fingerprint(view)))
        names = [player["name"] for player in view["players"]]
        if view["status"] != "waiting" and names != self.names:
            self.saw_error(f"the view at commit {view['seq']} has the names {names}")
        if viewer is not None and view["status"] == "playing":
            self.views_with_a_secret += any(view["players"][viewer]["face_down"])

    def saw_commits(self, after, commits):
        for commit in commits:
            if commit["seq"] != after + 1:
                self.saw_error(f"a socket went from commit {after} to {commit['seq']}")
            after = commit["seq"]
            self.pushed.add((after, commit["hash"]))
        return after

    def _saw(self, seq):
        if seq > self._progress[-1][0]:
            self._progress.append((seq, time.time()))


def random_request(_table, rng):
    """The body that creates a game of two to four: people, invited people and bots."""
    others = [rng.choice([{"name": "Ben"}, {}, {"bot": "greedy"}]) for _ in range(3)]
    seats = [{"name": "Ada"}, *others[: rng.choice([1, 1, 2, 3])]]
    body = {"seats": seats, "seed": rng.randbytes(32).hex()}
    return body | ({"clock": CLOCK} if rng.random() < 0.3 else {})


class Players:
    """Odd tables use WebSockets, and even ones HTTP. With `key`, a platform owns the games."""

    def __init__(self, gateways, seed, tables, think_seconds, key=None, new_game=random_request):
        self._key, self._new_game = key, new_game
        self.games = []
        self.waits = []
        # Since when each game has waited for its next decision.
        self.waiting = {}
        # While this is clear, nobody moves.
        self.may_move = asyncio.Event()
        self.may_move.set()
        self.replacing = True
        self.think_seconds = think_seconds
        self._gateways = gateways
        self._seed = seed
        self._tasks = []
        for _ in range(tables):
            self.add_table()

    def add_table(self, game=None):
        table = len(self._tasks)
        rng = random.Random(f"{self._seed} {table}")
        self._tasks.append(asyncio.create_task(self._keep_playing(table, rng, game)))

    @property
    def moves(self):
        return len(self.waits)

    async def play_on(self, moves_each, seconds=90):
        """Returns once every running game has gone on by so many moves."""
        began = {game: len(game.receipts) for game in self.games if not game.over}
        async with asyncio.timeout(seconds):
            while len(self.games) < len(self._tasks):
                await asyncio.sleep(0.05)
                began = dict.fromkeys(self.games, 0) | began
            for game, moves in began.items():
                while not (game.over or game.errors or len(game.receipts) >= moves + moves_each):
                    await asyncio.sleep(0.05)

    async def reach(self, moves, seconds=90):
        """Whether so many moves had been made in time."""
        deadline = time.monotonic() + seconds
        while self.moves < moves and time.monotonic() < deadline:
            for task in filter(asyncio.Task.done, self._tasks):
                task.result()  # A player who has crashed must not pass for a stuck game.
            await asyncio.sleep(0.01)
        return self.moves >= moves

    async def all_answered(self, seconds=90):
        """Whether each move that has been sent by now leads to its next decision in time."""
        now = time.time()
        while any(sent < now and not game.errors for game, sent in self.waiting.items()):
            if time.time() > now + seconds:
                return False
            await asyncio.sleep(0.05)
        return True

    async def finish(self, seconds):
        """Starts no more games, and plays the rest as fast as they go."""
        self.replacing, self.think_seconds = False, 0
        _, late = await asyncio.wait(self._tasks, timeout=seconds)
        await self.stop()
        for task in set(self._tasks) - late:
            task.result()

    async def stop(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)

    def start_afresh(self):
        """After `stop`: the players take up their games from what the server has."""
        self._tasks, self.waiting = [], {}
        for game in self.games:
            if not game.over:
                self.add_table(game)

    async def resigned_game(self, rng):
        """One more game, which ends as soon as it has begun."""
        game = await self._create(0, rng, {"seats": [{"name": "Ada"}, {"name": "Ben"}]})
        self.games.append(game)
        status, answer = await self._gateways.request_until_answered(
            "POST", f"{game.path}/resign", game.tokens[0]
        )
        assert status == 200 or b"game_over" in answer, f"resigning {game.id}: {status} {answer}"
        game.over = True
        return game

    async def _keep_playing(self, table, rng, game):
        # Tables differ in pace, so that games begin and end throughout a run.
        pace = rng.uniform(0.2, 1.8)
        await asyncio.sleep(rng.uniform(0, 2 * self.think_seconds))
        while True:
            if game is None or game.over:
                game = await self._create(table, rng, self._new_game(table, rng))
                self.games.append(game)
            channel = game.transport(self._gateways, game)
            try:
                await self._play(game, channel, rng, pace)
            except AssertionError as error:
                game.saw_error(str(error))
                return
            finally:
                await channel.close()
            if not self.replacing:
                return

    async def _create(self, table, rng, body):
        seats = body["seats"]
        status, created = await self._gateways.request_until_answered(
            "POST", "/v1/games", self._key, body
        )
        assert status == 201, f"creating a game: {status} {created}"
        names = [seat.get("name") if seat else INVITED for seat in seats]
        game = PlayedGame(orjson.loads(created), SocketChannel if table % 2 else HttpChannel, names)
        for seat in [index for index, seat in enumerate(seats) if not seat]:
            joining = {"name": INVITED, "nonce": rng.randbytes(16).hex()}
            path, invitation = f"{game.path}/join", game.tokens[seat]
            status, joined = await self._gateways.request_until_answered(
                "POST", path, invitation, joining
            )
            assert status == 200, f"joining {game.id}: {status} {joined}"
            game.tokens[seat] = orjson.loads(joined)["token"]
        return game

    async def _play(self, game, channel, rng, pace):
        view = await self._next_turn(game, channel)
        for _ in range(MOST_MOVES):
            if view["status"] != "playing":
                game.over = True
                return
            await asyncio.sleep(rng.uniform(0, 2 * pace * self.think_seconds))
            await self.may_move.wait()
            seat, move = view["decision"]["seat"], orjson.loads(canonical(choose("greedy", view)))
            self.waiting[game] = time.time()
            if not await self._move(game, channel, seat, view["decision"]["id"], move):
                await channel.reload()
            answered = time.time()
            view = await self._next_turn(game, channel)
            self.waits.append(Wait(game.id, self.waiting.pop(game), answered, time.time()))
            if rng.random() < REPEATED:
                await self._repeat(game)
        raise AssertionError(f"still not over after {MOST_MOVES} moves")

    async def _move(self, game, channel, seat, decision, move):
        sent = time.time()
        answer = await channel.move(seat, {"decision": decision, "move": move})
        if "hash" not in answer:
            game.saw_taken_back(f"decision {decision} was refused: {answer['code']}")
            return False
        game.saw_receipt(AcceptedMove(answer["seq"], answer["hash"], seat, decision, move), sent)
        return True

    async def _repeat(self, game):
        if game.receipts:
            await self._move(game, HttpChannel(self._gateways, game), *game.receipts[-1][2:])

    async def _next_turn(self, game, channel):
        """The first view since the last receipt in which a person is to move, or the end."""
        timeouts = 0
        while True:
            if (view := await channel.next_view()) is None:
                timeouts += 1
                await self._repeat(game)
                if timeouts % TIMEOUTS_BEFORE_RELOADING == 0:
                    await channel.reload()
                continue
            mine = view["decision"] and view["decision"]["seat"] in game.tokens
            if view["seq"] >= game.last_seq and (mine or view["status"] in ("finished", "aborted")):
                return view
