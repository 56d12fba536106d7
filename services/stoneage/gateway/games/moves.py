"""A player's move, from its arrival to its answer. HTTP and WebSocket both come through here."""

import time

import orjson

from stoneage.gateway.access.tokens import TokenClaims
from stoneage.gateway.games.batcher import Batcher
from stoneage.gateway.games.durability import Durability
from stoneage.gateway.protocol.bodies import Moving
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.history.commit import canonical
from stoneage.history.ids import partition_of
from stoneage.messaging.request_reply import Reply, RequestClient
from stoneage.observability import metrics
from stoneage.observability.logs import logger
from stoneage.rules.causes import Answer
from stoneage.rules.refusals import Refusal
from stoneage.runtime.context import Context
from stoneage.store.events.durability import CommitRef
from stoneage.store.queues.submit import Routing, Submission, submission

ANSWER_SECONDS = 3.0
TRIES_WINDOW_SECONDS = 10


class MoveSubmitter:
    def __init__(
        self, context: Context, request_client: RequestClient, durability: Durability
    ) -> None:
        self._context = context
        self._request_client = request_client
        self._durability = durability
        self._batcher = Batcher[Submission, Reply | None](self._send_batch)
        self._log = logger("gateway")
        self._accepted = metrics.MOVES.labels("gateway")

    async def submit(self, game: str, claims: TokenClaims, moving: Moving) -> CommitRef | None:
        """The receipt once the move is safe; None if its outcome is not known yet."""
        started = time.perf_counter()
        answer = Answer(by="player", seat=claims.seat, decision=moving.decision, move=moving.move)
        partition = partition_of(game)
        await self._request_client.channel(partition).subscribed()
        reply_to, answered = self._request_client.expect()
        self._batcher.add(partition, Submission(game, answer, claims.reissues, reply_to), answered)
        reply = await answered or {}
        if "seq" in reply:
            receipt: CommitRef | None = CommitRef(game, reply["seq"], reply["hash"])
        else:
            try:
                receipt = await self._without_receipt(game, answer, reply)
            except Problem as problem:
                metrics.REFUSALS.labels("gateway", problem.code.name.lower()).inc()
                raise
        if receipt is None or not await self._durability.is_durable(receipt):
            return None
        self._accepted.inc()
        metrics.MOVE_SECONDS.observe(time.perf_counter() - started)
        if self._context.settings.log_moves:
            self._log.info("accepted", game=game, seq=receipt.seq, decision=answer.decision)
        return receipt

    async def _without_receipt(self, game: str, answer: Answer, reply: Reply) -> CommitRef | None:
        routing: Routing = reply.get("routing", b"queued")
        if routing == b"revoked":
            raise Problem(ErrorCode.BAD_TOKEN)
        if routing == b"limited":
            wait = TRIES_WINDOW_SECONDS - int(time.time()) % TRIES_WINDOW_SECONDS
            raise Problem(ErrorCode.TOO_MANY_MOVES, retry_after=wait)
        refusal = Refusal[reply["refusal"]] if "refusal" in reply else None
        if refusal is not None and refusal is not Refusal.DECISION_NOT_OPEN:
            raise Problem(refusal)
        # The decision is closed, or the answer went missing: the log knows.
        receipt = await self._earlier_answer(game, answer)
        if receipt is None and (refusal is not None or routing == b"closed"):
            raise Problem(Refusal.DECISION_NOT_OPEN)
        return receipt

    async def _earlier_answer(self, game: str, answer: Answer) -> CommitRef | None:
        commit = await self._context.logs.answer_to(game, answer.decision)
        if commit is None:
            return None
        cause = commit["cause"]
        if cause["seat"] != answer.seat or cause["move"] != orjson.loads(canonical(answer.move)):
            raise Problem(ErrorCode.ALREADY_ANSWERED)
        return CommitRef(game, commit["seq"], commit["hash"])

    async def _send_batch(self, partition: int, moves: list[Submission]) -> list[Reply | None]:
        """A move that is queued will be answered by its service."""
        window = int(time.time()) // TRIES_WINDOW_SECONDS
        command = submission(partition, moves, window, self._context.settings.move_tries)
        try:
            routings: list[Routing] = await self._context.redis.call(partition, *command)
        finally:
            # Not sooner: a move must never be called queued before it is.
            self._request_client.limit([move.reply for move in moves], ANSWER_SECONDS)
        return [None if each == b"queued" else {"routing": each} for each in routings]
