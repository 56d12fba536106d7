"""The loop of every service that writes to logs: catch up, respond, append, and try again."""

from collections.abc import Awaitable, Callable, Sequence

from stoneage.config.settings import Settings
from stoneage.history.game import Game
from stoneage.history.writing import Step
from stoneage.observability import metrics
from stoneage.observability.logs import logger
from stoneage.rules.engine import holder
from stoneage.rules.events import GameStarted
from stoneage.rules.refusals import Refusal
from stoneage.runtime.context import Context, now_ms
from stoneage.store.events.append import Outcome, Write, append
from stoneage.store.queues.inbox import StreamEntry

# How long a game may wait on a service or a bot before the table wakes it.
WAKE_AFTER_MS = 5_000
# What is still contested after this many rounds is left pending, and comes again.
MAX_CONFLICTS = 20

Respond = Callable[[Game, StreamEntry, int], Outcome]
# Runs ahead of each round of responses, and may replace the games that they are given.
Prepare = Callable[[Context, int, Sequence[StreamEntry], dict[str, Game]], Awaitable[None]]


def due_ms(game: Game, settings: Settings) -> int:
    """When the table should look at a game if nothing more happens in it."""
    state = game.state
    if state.status == "waiting":
        return game.created_ms + settings.start_within_seconds * 1000
    if state.over:
        return game.at_ms + settings.archive_after_seconds * 1000
    if waits_on(game):
        return game.at_ms + WAKE_AFTER_MS
    return game.deadline_ms or game.at_ms + settings.idle_seconds * 1000


def waits_on(game: Game) -> str | None:
    """The service that must act next; None if a person must."""
    state = game.state
    if state.decision is not None:
        return "bots" if state.seats[state.decision.seat].played_by_bot else None
    return None if state.status == "waiting" else holder(state) or "audit"


def committed(step: Step, settings: Settings) -> Outcome:
    """Appends a step, answers with its receipt, and tells whoever must know."""
    game = step.game
    service = waits_on(game)
    notify = [service] if service else []
    persons_turn = service is None and game.state.decision is not None
    if persons_turn or service == "audit" or type(step.events[-1]) is GameStarted:
        notify.append("webhooks")
    return Outcome(step, receipt(game), notify, due_ms=due_ms(game, settings))


def receipt(game: Game) -> dict[str, object]:
    return {"seq": game.seq, "hash": game.hash}


def refused(refusal: Refusal) -> Outcome:
    return Outcome(reply={"refusal": refusal.name})


class Writer:
    def __init__(self, context: Context, service: str, respond: Respond, prepare: Prepare) -> None:
        self._prepare = prepare
        self._context = context
        self._service = service
        self._respond = respond
        self._log = logger(service)
        self._commits = metrics.COMMITS.labels(service)
        self._moves = metrics.MOVES.labels(service)

    async def handle(self, partition: int, messages: Sequence[StreamEntry]) -> None:
        games, waiting, conflicts = self._context.games, list(messages), 0
        while waiting and conflicts < MAX_CONFLICTS:
            seen = await games.as_sent(partition, waiting)
            await self._prepare(self._context, partition, waiting, seen)
            writes, waiting = self._decide(waiting, seen)
            with games.proposing([each.step.game for _, _, each in writes if each.step]):
                done = await append(self._context.redis, partition, self._service, writes)
            lost = [write.message for write, fitted in zip(writes, done, strict=True) if not fitted]
            self._note([write for write, fitted in zip(writes, done, strict=True) if fitted])
            conflicts += bool(lost)
            waiting = [message._replace(hash=None) for message in lost + waiting]

    def _decide(
        self, messages: Sequence[StreamEntry], games: dict[str, Game]
    ) -> tuple[list[Write], list[StreamEntry]]:
        """One change to each game at most: what follows it must see how it went."""
        writes, later, changed, now = [], [], set(), now_ms()
        for message in messages:
            if message.game in changed:
                later.append(message)
                continue
            game = games[message.game]
            outcome = self._respond(game, message, now)
            writes.append(Write(message, game, outcome))
            if outcome.writes:
                changed.add(message.game)
        return writes, later

    def _note(self, writes: Sequence[Write]) -> None:
        commits = moves = 0
        log_moves = self._context.settings.log_moves
        for message, seen, outcome in writes:
            step, reply = outcome.step, outcome.reply
            if step is not None:
                self._context.games.keep(step.game)
                commits += 1
                moves += bool(message.request) and self._service != "table"
                if log_moves or seen.seq == 0 or step.game.state.over:
                    self._log_commit(seen, step)
            elif reply and "refusal" in reply:
                code = reply["refusal"].lower()
                metrics.REFUSALS.labels(self._service, code).inc()
                if log_moves:
                    self._log.info("refused", game=seen.id, seq=seen.seq, code=code)
        self._commits.inc(commits)
        if moves:
            self._moves.inc(moves)

    def _log_commit(self, seen: Game, step: Step) -> None:
        game = step.game
        what = "game created" if seen.seq == 0 else "game over" if game.state.over else "committed"
        events = [event.type for event in step.events]
        self._log.info(
            what, game=game.id, seq=game.seq, decision=seen.state.decisions_asked, events=events
        )
