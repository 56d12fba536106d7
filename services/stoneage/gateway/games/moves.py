"""A player's move, from its arrival to its answer. HTTP and WebSocket both come through here."""

import time
from collections.abc import Awaitable, Callable

import orjson

from stoneage.gateway.access.tokens import TokenClaims
from stoneage.gateway.games.batcher import Batcher
from stoneage.gateway.games.durability import Durability
from stoneage.gateway.games.lost_replies import LostReplies
from stoneage.gateway.games.shortcut import Shortcut
from stoneage.gateway.protocol.bodies import MoveRequest
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.history.commit import canonical
from stoneage.history.ids import GameId, partition_of
from stoneage.messaging.request_reply import Reply, RequestClient
from stoneage.observability import metrics
from stoneage.observability.logs import logger
from stoneage.rules.causes import Answer
from stoneage.rules.refusals import Refusal
from stoneage.runtime.context import Context
from stoneage.store.events.durability import CommitRef
from stoneage.store.queues.sender import Sender
from stoneage.store.queues.submit import Routing, Submission, submit

# A move goes by pub/sub first. With no reply after this long, it is put into the service's inbox.
DIRECT_SECONDS = 1.0
# How long a move may wait in an inbox before its sender is told that there is no outcome yet.
ANSWER_SECONDS = 3.0
# Moves that change nothing are limited for each seat within this span.
TRIES_WINDOW_SECONDS = 10

Check = Callable[[], Awaitable[None]]

_UNANSWERED: Reply = {"routing": b"sent"}


class MoveSubmitter:
    def __init__(
        self, context: Context, request_client: RequestClient, durability: Durability
    ) -> None:
        self._context = context
        self._request_client = request_client
        self._durability = durability
        self._batcher = Batcher[Submission, Reply | None](self._send_batch)
        self._shortcut = Shortcut(context)
        self._lost_replies = LostReplies(context, request_client)
        self._log = logger("gateway")
        self._accepted = metrics.MOVES.labels("gateway")

    async def submit(
        self,
        game: GameId,
        claims: TokenClaims,
        request: MoveRequest,
        check_token: Check | None = None,
    ) -> CommitRef | None:
        """The move's commit, once it is durable; None if the outcome is not known yet.

        Redis refuses a replaced token, but only of a game that it holds. So `check_token` is
        called if the move found no open decision, before anything else is read.
        """
        started = time.perf_counter()
        answer = Answer(
            by="player",
            seat=claims.seat,
            decision=request.decision,
            move=request.move,
            signature=request.signature,
        )
        window = int(time.time()) // TRIES_WINDOW_SECONDS
        sender = Sender(claims.seat, claims.reissues, window, self._context.settings.move_tries)
        move = Submission(game, answer, sender)
        try:
            commit = await self._shortcut.commit(move) or await self._through_redis(
                move, check_token
            )
        except Problem as problem:
            metrics.REFUSALS.labels("gateway", problem.code.name.lower()).inc()
            raise
        if commit is None or not await self._durability.is_durable(commit):
            return None
        self._accepted.inc()
        metrics.MOVE_SECONDS.observe(time.perf_counter() - started)
        if self._context.settings.log_moves:
            self._log.info("accepted", game=game, seq=commit.seq, decision=answer.decision)
        return commit

    async def _through_redis(self, move: Submission, check_token: Check | None) -> CommitRef | None:
        reply = await self._ask(move, direct=True)
        if reply is _UNANSWERED:
            reply = await self._ask(move, direct=False)
        if "seq" in reply:
            return CommitRef(move.game, reply["seq"], reply["hash"])
        if check_token is not None and reply.get("routing") == b"closed":
            await check_token()
        return await self._resolve_without_commit(move.game, move.answer, reply)

    async def _ask(self, move: Submission, direct: bool) -> Reply:
        partition = partition_of(move.game)
        await self._request_client.channel(partition).subscribed()
        reply_to, answered = self._request_client.expect()
        self._batcher.add(partition, move._replace(reply=reply_to, direct=direct), answered)
        return await answered or {}

    async def _resolve_without_commit(
        self, game: GameId, answer: Answer, reply: Reply
    ) -> CommitRef | None:
        routing: Routing = reply.get("routing", b"queued")
        if routing == b"revoked":
            raise Problem(ErrorCode.BAD_TOKEN)
        if routing == b"older":
            raise Problem(Refusal.OLDER_RULES, "A game of format 1 takes only unsigned moves.")
        if routing == b"limited":
            wait = TRIES_WINDOW_SECONDS - int(time.time()) % TRIES_WINDOW_SECONDS
            raise Problem(ErrorCode.TOO_MANY_MOVES, retry_after=wait)
        refusal = Refusal[reply["refusal"]] if "refusal" in reply else None
        if refusal is not None and refusal is not Refusal.DECISION_NOT_OPEN:
            raise Problem(refusal)
        # The decision is closed, or no reply came. The log shows whether this move answered it.
        commit = await self._earlier_answer(game, answer)
        if commit is None and (refusal is not None or routing == b"closed"):
            raise Problem(Refusal.DECISION_NOT_OPEN)
        return commit

    async def _earlier_answer(self, game: GameId, answer: Answer) -> CommitRef | None:
        commit = await self._context.logs.answer_to(game, answer.decision)
        if commit is None:
            return None
        cause = commit["cause"]
        if cause["seat"] != answer.seat or cause["move"] != orjson.loads(canonical(answer.move)):
            raise Problem(ErrorCode.ALREADY_ANSWERED)
        return CommitRef(game, commit["seq"], commit["hash"])

    async def _send_batch(self, partition: int, moves: list[Submission]) -> list[Reply | None]:
        """None for each move that went on, since its reply will come from a rule service."""
        limit = self._request_client.limit
        # The timeouts start only afterwards, or a client could be told "queued" before its move is.
        try:
            routings = await submit(self._context.redis, partition, moves)
        except BaseException:
            limit([move.reply for move in moves], ANSWER_SECONDS)
            raise
        routed = list(zip(moves, routings, strict=True))
        limit([move.reply for move, way in routed if way == b"sent"], DIRECT_SECONDS, _UNANSWERED)
        limit([move.reply for move, way in routed if way != b"sent"], ANSWER_SECONDS)
        self._lost_replies.watch([move for move, way in routed if way == b"queued"], ANSWER_SECONDS)
        return [None if way in (b"sent", b"queued") else {"routing": way} for way in routings]
