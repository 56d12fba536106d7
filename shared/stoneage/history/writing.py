"""Making the next commit. The services, the verifier and the simulator all write through here."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from stoneage.history.commit import FORMAT, Entry, seal
from stoneage.history.game import Game, Secrets
from stoneage.history.times import format_time
from stoneage.rules import engine, table
from stoneage.rules.causes import Action, Answer, Cause, Join
from stoneage.rules.chance import commitment, nonce_hash
from stoneage.rules.events import CardDrawn, Clock, Event, GameCreated, SeatPlan, SeedRevealed
from stoneage.rules.evolve import fold
from stoneage.rules.refusals import Refusal
from stoneage.rules.state import RULES_VERSION


class Step(NamedTuple):
    """A commit that is ready to append: `entry` leads from the head `prev` to `game`."""

    game: Game
    prev: str | None
    entry: Entry
    events: Sequence[Event]


def create(
    game_id: str,
    seats: Sequence[SeatPlan],
    seed: str,
    at_ms: int,
    *,
    seed_chosen: bool = False,
    clock: Clock | None = None,
    public: bool = False,
) -> Step:
    created = GameCreated(
        rules=RULES_VERSION,
        commitment=commitment(seed),
        seed_chosen=seed_chosen,
        seats=tuple(seats),
        clock=clock,
        public=public,
    )
    return first(game_id, created, Secrets(seed.lower(), [""] * len(seats)), at_ms)


def first(game_id: str, created: GameCreated, secrets: Secrets, at_ms: int) -> Step:
    game = Game(game_id, secrets=secrets)
    return _commit(game, "table", None, [created], at_ms, {"seed": secrets.seed})


def join(game: Game, seat: int, nonce: str, at_ms: int) -> Step | Refusal:
    cause = Join(seat=seat, nonce_hash=nonce_hash(nonce))
    events = table.decide(game.state, cause)
    if isinstance(events, Refusal):
        return events
    game = game._replace(secrets=_secrets(game).with_nonce(seat, nonce))
    return _commit(game, "table", cause, events, at_ms, {"nonce": nonce})


def act(game: Game, action: Action, at_ms: int) -> Step | Refusal:
    """Any of the table's actions but joining, which needs the nonce itself."""
    events = table.decide(game.state, action)
    if isinstance(events, Refusal):
        return events
    return _commit(game, "table", action, events, at_ms, {})


def answer(game: Game, cause: Answer, at_ms: int) -> Step | Refusal:
    state, service = game.state, engine.holder(game.state)
    if service is None or state.decision is None or state.decision.id != cause.decision:
        return Refusal.DECISION_NOT_OPEN
    if state.decision.seat != cause.seat:
        return Refusal.NOT_YOUR_TURN
    if cause.by == "clock":
        deadline = game.deadline_ms
        if deadline is None or at_ms < deadline:
            return Refusal.TIME_NOT_UP
    attendance = table.attendance(state, cause)
    if isinstance(attendance, Refusal):
        return attendance
    events = engine.decide(state, cause.seat, cause.move, _secrets(game).chance)
    if isinstance(events, Refusal):
        return events
    return _commit(game, service, cause, attendance + events, at_ms, {})


def follow(game: Game, at_ms: int) -> Step | None:
    """The commit that the game's holder owes, if it owes one."""
    service = engine.holder(game.state)
    if service is None or service == "table" or game.state.decision is not None:
        return None
    return _commit(game, service, None, [], at_ms, {})


def _secrets(game: Game) -> Secrets:
    if game.secrets is None:
        raise ValueError(f"game {game.id} was read without its seed, so it cannot be played on")
    return game.secrets


def _commit(
    game: Game,
    service: engine.Holder,
    cause: Cause | None,
    events: list[Event],
    at_ms: int,
    private: dict[str, str],
) -> Step:
    secrets = _secrets(game)
    state, following = engine.settle(fold(game.state, events), secrets.chance, service)
    events += following
    if state.over:
        events.append(SeedRevealed(seed=secrets.seed, nonces=secrets.nonces))
    for index, event in enumerate(events):
        if type(event) is CardDrawn and event.card is not None:
            private["card"] = event.card
            events[index] = CardDrawn(seat=event.seat, card=None)
    # Machines' clocks differ, and a log's times never run backward.
    at_ms = max(at_ms, game.at_ms)
    digest, commit = seal(
        {
            "format": FORMAT,
            "game": game.id,
            "seq": game.seq + 1,
            "at": format_time(at_ms),
            "service": service,
            "cause": cause,
            "events": events,
            "prev": game.hash,
        }
    )
    entry = Entry(commit, orjson.dumps(private) if private else b"")
    return Step(game.moved_on(digest, at_ms, state, events, secrets), game.hash, entry, events)
