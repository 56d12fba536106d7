"""A private game against a bot, which passes through every service and is then ended."""

import time
from collections.abc import Callable
from typing import Any

import orjson

from stoneage.doctor.remote import Fault, Remote
from stoneage.preflight.findings import Finding

NAME = "stoneage doctor"
POLL_SECONDS = 0.05
# Far more than one round takes.
MAX_MOVES = 60

View = dict[str, Any]


class TrialGame:
    def __init__(self, remote: Remote, key: str | None) -> None:
        body: dict[str, Any] = {"seats": [{"name": NAME}, {"bot": "greedy"}]}
        if key:
            body["ref"] = NAME  # So that the platform's webhooks can pass over it.
        created = remote.post("/v1/games", key, body).json()
        self.remote = remote
        self.id: str = created["id"]
        self.path = f"/v1/games/{self.id}"
        self.token: str = created["seats"][0]["token"]
        self._key = key
        # The last decision that was answered. A view may lag, and still show it as open.
        self._answered = -1

    def own_turn(self) -> View:
        return self._view_when(self._is_own_turn, "the game does not come back to its player")

    def next_move(self) -> dict[str, Any]:
        self.own_turn()
        legal = self.remote.get(f"{self.path}/moves", self.token).json()
        return {"decision": legal["decision"], "move": legal["moves"][0]}

    def note_answered(self, move: dict[str, Any]) -> None:
        self._answered = move["decision"]

    def move(self) -> int:
        """Gives the number of its commit."""
        move = self.next_move()
        receipt = self.remote.post(f"{self.path}/moves", self.token, move).json()
        self.note_answered(move)
        return int(receipt["seq"])

    def finish_the_round(self) -> Finding:
        for _ in range(MAX_MOVES):
            if self.own_turn()["round"] > 1:
                return Finding("ok", "game", "a round was played against a bot")
            self.move()
        raise self.remote.stalled("the first round does not end")

    def end(self) -> Finding:
        """Aborting leaves no result, but without a key it is allowed only before the first move."""
        try:
            if self.remote.post(f"{self.path}/abort", self._key or self.token).status != 200:
                self.remote.post(f"{self.path}/resign", self.token).json()
            self._view_when(lambda view: view["status"] != "playing", "it does not end")
        except Fault as fault:
            problem = f"the trial game may still be running, since {fault.problem}"
            raise Fault(problem, f"end it with `stoneage abort {self.id}`") from None
        return Finding("ok", "clean-up", f"the trial game {self.id} has ended")

    def check_signature(self) -> Finding:
        deadline = time.monotonic() + self.remote.patience
        while time.monotonic() < deadline:
            export = self.remote.get(f"{self.path}/export")
            if export.status != 200:
                raise export.fault()
            if "signature" in orjson.loads(export.body.splitlines()[-1]):
                return Finding("ok", "audit", "the game was audited and signed")
            time.sleep(10 * POLL_SECONDS)
        raise self.remote.stalled("the audit service does not sign the game")

    def _is_own_turn(self, view: View) -> bool:
        decision = view["decision"]
        return bool(decision) and decision["seat"] == 0 and decision["id"] > self._answered

    def _view_when(self, condition: Callable[[View], bool], otherwise: str) -> View:
        deadline = time.monotonic() + self.remote.patience
        while not condition(view := self.remote.get(self.path, self.token).json()):
            if time.monotonic() > deadline:
                on_a_bot = view["decision"] and view["decision"]["seat"] != 0
                raise self.remote.stalled(
                    "the bots service makes no move" if on_a_bot else otherwise
                )
            time.sleep(POLL_SECONDS)
        return view
