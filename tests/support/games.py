"""Whole games in memory, written through the same code as the services write them."""

import hashlib
import random

import orjson

from stoneage.history import writing
from stoneage.history.commit import Commit, hash_of
from stoneage.rules import engine
from stoneage.rules.causes import Answer
from stoneage.rules.engine import PHASES
from stoneage.rules.events import SeatPlan
from stoneage.rules.moves import Buy, parse_move
from stoneage.rules.refusals import Refusal

START_MS = 1_767_268_800_000  # 2026-01-01T12:00:00Z
PERSON, OPEN, BOT = SeatPlan(), SeatPlan(open=True), SeatPlan(bot="random")


class Table:
    """One game. Each method appends its commit and all that follow, or returns the Refusal."""

    def __init__(self, seats=(PERSON, PERSON), seed="01" * 32, game_id="game", **options):
        self.now_ms = START_MS
        self.steps = []
        self._append(writing.create(game_id, seats, seed, self.now_ms, **options))

    @property
    def game(self):
        return self.steps[-1].game

    @property
    def state(self):
        return self.game.state

    @property
    def entries(self):
        return [step.entry for step in self.steps]

    @property
    def commits(self):
        return [Commit.model_validate_json(step.entry.commit) for step in self.steps]

    @property
    def lines(self):
        """The commits as plain JSON data."""
        return [orjson.loads(step.entry.commit) for step in self.steps]

    @property
    def events(self):
        return [event for step in self.steps for event in step.events]

    def wait(self, seconds):
        self.now_ms += round(seconds * 1000)

    def join(self, seat, nonce="", identity=None):
        return self._append(writing.join(self.game, seat, nonce, self.now_ms, identity))

    def act(self, action):
        return self._append(writing.act(self.game, action, self.now_ms))

    def move(self, move=None, by=None):
        """Answers the open decision, by default with the first legal move."""
        decision = self.state.decision
        move = parse_move(move) if move else engine.legal_moves(self.state)[0]
        by = by or ("bot" if self.state.seats[decision.seat].played_by_bot else "player")
        cause = Answer(by=by, seat=decision.seat, decision=decision.id, move=move)
        return self._append(writing.answer(self.game, cause, self.now_ms, PHASES))

    def time_out(self):
        self.now_ms = self.game.deadline_ms
        return self.move(by="clock")

    def play(self, rng, until=lambda state: False, covets=("card", "building")):
        while not self.state.over and not until(self.state):
            self.wait(rng.uniform(0.2, 3))
            refusal = self.move(keen_move(self.state, rng, covets))
            assert refusal is None, refusal
        return self

    def _append(self, step):
        if isinstance(step, Refusal):
            return step
        while step is not None:
            self.steps.append(step)
            step = writing.follow(step.game, self.now_ms, PHASES)
        return None


def keen_move(state, rng, covets=("card", "building")):
    """A random legal move that leans toward buying, so that games end in about 15 rounds."""
    moves = engine.legal_moves(state)
    liked = [move for move in moves if isinstance(move, Buy)]
    if state.decision.kind == "place" and state.tribes[state.decision.seat].goods.resources > 2:
        liked = [move for move in moves if move.spot.startswith(covets)]
    return rng.choice(liked if liked and rng.random() < 0.8 else moves)


def random_game(number, players=2, until=lambda state: False, builders=False, **options):
    """The same game for the same `number`. Its last seat joins with a nonce."""
    seed = hashlib.sha256(f"game {number}".encode()).hexdigest()
    table = Table([*[PERSON] * (players - 1), OPEN], seed, f"game-{number}", **options)
    table.join(players - 1, f"nonce-{number}")
    if builders:
        return table.play(random.Random(number), until, covets=("building_1", "building_2"))
    return table.play(random.Random(number), until)


def rechained(lines):
    """Commits renumbered and hashed again, as a forger would."""
    chain, prev = [], None
    for seq, line in enumerate(lines, 1):
        fields = {**line, "seq": seq, "prev": prev}
        prev = hash_of(fields)
        chain.append({**fields, "hash": prev})
    return chain


def jsonl(lines):
    return b"".join(orjson.dumps(line) + b"\n" for line in lines)
